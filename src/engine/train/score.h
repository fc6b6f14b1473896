/* How well a network does on a part of the samples, in the terms that suit the lesson's task. */
#pragma once

#include "lesson/lesson.h"

/* A larger confusion matrix cannot be taken in. */
#define BP_MOST_CONFUSED_CLASSES 32

/* One output, label or class. A figure with nothing to rest on is NAN. */
typedef struct {
  const char *name;
  double rmse, mae, r2;               /* of a regression, in the data's own units */
  double accuracy, precision, recall; /* of a label or a class */
} BpOutputScore;

typedef struct {
  int samples;
  double loss; /* the mean */
  int right;   /* samples in the right class, or with every label right */
  double rmse; /* over all outputs */
  int count;
  BpOutputScore *output;
  int *confusion; /* a row for each true class and a column for each predicted; or NULL */
} BpScore;

/* Computes in `net`. The arrays are in the pool. */
BpScore bp_score(BpPool *pool, const BpLesson *lesson, BpNet *net, BpPart part);

/* Whether the network has hidden layers and all are linear, so that one matrix does their work. */
gboolean bp_net_collapses(const BpNet *net);

/* That matrix: a row for each input, then the bias, and a column for each output's weighted sum. */
double *bp_net_collapse(BpPool *pool, BpNet *net);
