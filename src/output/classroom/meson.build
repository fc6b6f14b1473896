sources += files('exercise.c', 'handout.c', 'marks.c')
