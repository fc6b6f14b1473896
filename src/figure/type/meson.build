sources += files('break.c', 'label.c', 'shape.c', 'typeset.c')
libraries += [dependency('pangocairo', version: '>= 1.44'), dependency('harfbuzz')]
