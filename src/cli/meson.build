sources += files(
  'build.c',
  'call.c',
  'check.c',
  'commands.c',
  'common.c',
  'figure-options.c',
  'help.c',
  'lessons.c',
  'new.c',
  'trace.c',
  'train.c',
)
