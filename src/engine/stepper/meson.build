sources += files('keys.c', 'quiz.c', 'stepper.c', 'tour.c')
