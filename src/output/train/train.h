/* Whole runs: a lesson and its variants trained without recording, and what happened on the way.
 * Nothing here grows with the number of steps. */
#pragma once

#include "lesson/lesson.h"

/* Enough moments for a smooth curve. */
#define BP_PLOTTED_MOMENTS 200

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
  BpNet *net;             /* as trained; after a divergence, as at the last moment */
  gint64 steps;           /* that made `net` */
  BpRunEnd end;
  GError *divergence; /* which value overflowed, and when */
  gint64 overflowed;  /* in which step; 0 if in none, or if that is not known */
  int count;          /* of moments: evenly spaced from step 0 to `steps` */
  BpRunMoment *moment;
  int measured; /* a moment's figures come from at most this many samples of each part */
} BpTraining;

/* The runs of a lesson: one for each variant in `compare`, or else one. */
typedef struct BpStudy {
  const BpLesson *lesson;
  int count;
  BpTraining *training;
  BpPool *pool;
} BpStudy;

typedef struct {
  int moments;    /* at most this many after the start; 0 for BP_PLOTTED_MOMENTS */
  gboolean alone; /* the lesson as it is written, without its variants */
  /* Called every few milliseconds, unless NULL. Returning FALSE ends all runs where they are. */
  gboolean (*progress)(const char *label, gint64 done, gint64 total);
} BpStudyOptions;

/* Fails only if a variant is not a valid lesson. Borrows the lesson. */
BpStudy *bp_study_run(const BpLesson *lesson, BpStudyOptions options, GError **error);
void bp_study_free(BpStudy *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpStudy, bp_study_free)

/* "Training" or "Held out", in the current language. */
const char *bp_part_title(BpPart part);

/* Fails with the first divergence, if there was one. */
gboolean bp_study_check(const BpStudy *study, GError **error);

/* Trains again, to the same bits, and shows the network after each of `count` ascending numbers of
 * steps, from 0 to training->steps. The visitor gets a copy to compute in, for the call's length.
 */
typedef gboolean (*BpNetVisitor)(BpNet *net, gint64 step, gpointer data, GError **error);
gboolean bp_training_revisit(const BpTraining *training, const gint64 *steps, int count,
                             BpNetVisitor visit, gpointer data, GError **error);
