sources += files(
  'build.c',
  'call.c',
  'check.c',
  'commands.c',
  'common.c',
  'draw.c',
  'figure-options.c',
  'help.c',
  'lessons.c',
  'new.c',
  'slides.c',
  'plot.c',
  'step.c',
  'trace.c',
  'train.c',
)
libraries += dependency('ncursesw')
