core_sources += files(
  'activation.c',
  'backprop.c',
  'constant.c',
  'corner.c',
  'gradient.c',
  'loss.c',
  'matrix.c',
  'net.c',
  'random.c',
)
