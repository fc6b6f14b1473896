sources += files('band.c', 'compose.c', 'network.c', 'screen.c', 'working.c')
