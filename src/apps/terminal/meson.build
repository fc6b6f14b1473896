sources += files('terminal.c')
libraries += dependency('ncursesw')
