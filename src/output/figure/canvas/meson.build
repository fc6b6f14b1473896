sources += files(
  'canvas.c',
  'deflate.c',
  'emit.c',
  'gif.c',
  'outline.c',
  'pdf-cff.c',
  'pdf-font.c',
  'pdf-page.c',
  'pdf.c',
  'png.c',
  'pptx-slide.c',
  'pptx.c',
  'raster.c',
  'svg.c',
  'tikz.c',
)
libraries += [
  dependency('cairo', version: '>= 1.16'),
  dependency('cgif', version: '>= 0.2'),
  dependency('libisal'),
  dependency('libpng'),
  dependency('minizip'),
]
