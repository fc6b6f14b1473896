core_sources += files(
  'address.c',
  'milestones.c',
  'probe.c',
  'run.c',
  'step.c',
)
