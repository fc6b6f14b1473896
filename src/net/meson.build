core_sources += files(
  'activation.c',
  'backprop.c',
  'gradient.c',
  'loss.c',
  'net.c',
  'random.c',
)
