sources += files('break.c', 'label.c', 'shape.c', 'typeset.c')
libraries += [
  dependency('fontconfig'),
  dependency('harfbuzz'),
  dependency('pangocairo', version: '>= 1.44'),
]
