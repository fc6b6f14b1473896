sources += files(
  'csv.c',
  'error.c',
  'input.c',
  'language.c',
  'number-exact.c',
  'number-read.c',
  'number.c',
  'output.c',
  'pool.c',
  'text.c',
)
libraries += dependency('gio-2.0')
libraries += cc.find_library('csv', has_headers: 'csv.h')
