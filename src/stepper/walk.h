/* One recorded step, with the values that the stepper stops at. */
#pragma once

#include "formula/line.h"

typedef struct {
  BpStep *step;
  BpView view;
  GArray *stops; /* of BpAddress, in the order of working */
  int *stop_of;  /* by bp_step_index() */
} BpWalk;

/* Takes the step. A walk is counted, since several places may lie in it. */
BpWalk *bp_walk_new(const BpLesson *lesson, BpStep *step, gboolean every_value);
BpWalk *bp_walk_ref(BpWalk *walk);
void bp_walk_unref(BpWalk *walk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpWalk, bp_walk_unref)

static inline BpAddress bp_walk_address(const BpWalk *walk, int stop) {
  return g_array_index(walk->stops, BpAddress, stop);
}

static inline int bp_walk_length(const BpWalk *walk) {
  return (int)walk->stops->len;
}

/* The stop at which a value is worked; for one that has no line, the next. A given has −1. */
int bp_walk_stop(const BpWalk *walk, BpAddress address);

typedef enum { BP_BY_VALUE, BP_BY_LAYER, BP_BY_PHASE } BpStride;

/* The first stop of the value, layer or phase that holds `stop`; and of the next, which after the
 * last is the walk's length. */
int bp_walk_start_of(const BpWalk *walk, int stop, BpStride stride);
int bp_walk_end_of(const BpWalk *walk, int stop, BpStride stride);

/* What the value's line is worked from, left to right and without repeats: a new array. */
GArray *bp_walk_operands(const BpWalk *walk, BpAddress address);
