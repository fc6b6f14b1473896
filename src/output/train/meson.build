sources += files(
  'figures.c',
  'predict.c',
  'report.c',
  'save.c',
  'score.c',
  'train.c',
)
