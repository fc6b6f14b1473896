core_sources += files(
  'address.c',
  'milestones.c',
  'order.c',
  'probe.c',
  'run.c',
  'step.c',
)
