sources += files(
  'lesson.c',
  'load.c',
  'notation.c',
  'samples.c',
  'sense.c',
  'settings.c',
  'shape.c',
  'template.c',
  'weights.c',
  'yaml-override.c',
  'yaml-read.c',
  'yaml.c',
)
libraries += dependency('yaml-0.1')
built_in += {
  'notations': files(
    'notations/course.yaml',
    'notations/default.yaml',
    'notations/hagan.yaml',
    'notations/han-kamber.yaml',
    'notations/mazur.yaml',
    'notations/negnevitsky.yaml',
    'notations/ng.yaml',
    'notations/nielsen.yaml',
  ),
}
