core_sources += files(
  'activation.c',
  'backprop.c',
  'corner.c',
  'gradient.c',
  'loss.c',
  'net.c',
  'random.c',
)
