sources += files(
  'error.c',
  'input.c',
  'language.c',
  'number-read.c',
  'number.c',
  'output.c',
  'pool.c',
  'text.c',
)
libraries += dependency('gio-2.0')
