sources += files(
  'band.c',
  'compose.c',
  'keys.c',
  'network.c',
  'screen.c',
  'stepper.c',
  'tour.c',
  'working.c',
)
