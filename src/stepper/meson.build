sources += files(
  'band.c',
  'compose.c',
  'keys.c',
  'network.c',
  'screen.c',
  'stepper.c',
  'walk.c',
  'working.c',
)
