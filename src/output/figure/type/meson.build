sources += files('break.c', 'label.c', 'shape.c', 'typeset.c')
libraries += [
  dependency('cairo-ft'),
  dependency('fontconfig'),
  dependency('harfbuzz'),
  dependency('pangocairo', version: '>= 1.44'),
]
