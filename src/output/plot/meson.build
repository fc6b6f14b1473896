sources += files(
  'activations.c',
  'axis.c',
  'bars.c',
  'chart.c',
  'contour.c',
  'fit.c',
  'history.c',
  'kinds.c',
  'plots.c',
  'regions.c',
  'series.c',
)
