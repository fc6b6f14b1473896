sources += files('canvas.c', 'emit.c', 'paint.c', 'pdf.c', 'png.c', 'raster.c', 'svg.c')
libraries += [dependency('cairo-pdf', version: '>= 1.16'), dependency('libdeflate')]
