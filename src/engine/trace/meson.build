core_sources += files(
  'address.c',
  'order.c',
  'probe.c',
  'run.c',
  'step.c',
)
