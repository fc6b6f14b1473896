sources += files(
  'axis.c',
  'bars.c',
  'chart.c',
  'key.c',
  'label.c',
)
