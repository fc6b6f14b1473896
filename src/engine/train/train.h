/* Whole runs: a lesson and its variants trained without recording, and what happened on the way.
 * Nothing here grows with the number of steps. */
#pragma once

#include "lesson/lesson.h"
#include <bpstep/train.h>

/* The network measured between two steps. */
typedef struct {
  gint64 step;                /* steps taken; 0 at the start */
  double epoch;               /* the same in passes, maybe with a fraction */
  double loss[BP_PART_COUNT]; /* the mean over the part's samples; NAN if it has none */
  double *gradient; /* by layer, from 1: mean |∂E/∂w| over its edges and the samples */
  double weight[BP_MOST_WATCHED]; /* as lesson->plots.watched lists them */
} BpRunMoment;

typedef enum { BP_RUN_FINISHED, BP_RUN_STOPPED, BP_RUN_DIVERGED } BpRunEnd;

/* One run. */
typedef struct {
  const char *label;      /* such as "momentum 0.8"; "" if the lesson compares nothing */
  const BpLesson *lesson; /* the variant */
  const BpLesson *origin; /* the same; or the lesson itself, if their runs are alike */
  BpNet *net;             /* as trained; after a divergence, as at the last moment */
  gint64 steps;           /* that made `net` */
  BpRunEnd end;
  GError *divergence; /* which value overflowed, and when */
  gint64 overflowed;  /* in which step; 0 if in none, or if that is not known */
  int count;          /* of moments: evenly spaced from step 0 to `steps` */
  BpRunMoment *moment;
  int measured; /* a moment's figures come from at most this many samples of each part */
} BpTraining;

struct BpStudy {
  const BpLesson *lesson;
  int count;
  BpTraining *training;
  BpPool *pool;
};

/* "Training" or "Held out", in the current language. */
const char *bp_part_title(BpPart part);

/* Shows the network after each of `count` ascending numbers of
 * steps, from 0 to training->steps. The visitor gets a copy to compute in, for the call's length.
 */
typedef gboolean (*BpNetVisitor)(BpNet *net, gint64 step, gpointer data, GError **error);
gboolean bp_training_revisit(const BpTraining *training, const gint64 *steps, int count,
                             BpNetVisitor visit, gpointer data, GError **error);
