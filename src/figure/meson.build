sources += files(
  'theme.c',
)

sources += files('scene.c')
subdir('type')
subdir('canvas')
