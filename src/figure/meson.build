sources += files(
  'theme.c',
)
