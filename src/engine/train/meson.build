sources += files('predict.c', 'save.c', 'score.c', 'train.c')
