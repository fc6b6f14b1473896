sources += files(
  'build.c',
  'call.c',
  'commands.c',
  'common.c',
  'figure-options.c',
  'help.c',
  'lessons.c',
  'new.c',
  'trace.c',
  'train.c',
)
