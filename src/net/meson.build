core_sources += files(
  'activation.c',
  'backprop.c',
  'loss.c',
  'net.c',
  'random.c',
)
