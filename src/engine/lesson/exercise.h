/* The `exercise` key: which numbers differ between students, and which values they are asked. */
#pragma once

#include <bpstep/trace.h>

#define BP_MOST_EXERCISE_STEPS 4

typedef enum {
  BP_VARY_WEIGHTS,
  BP_VARY_BIASES,
  BP_VARY_INPUTS,
  BP_VARY_TARGETS,
  BP_VARY_COUNT
} BpVaried;

typedef struct {
  gboolean varies;
  int low, high; /* in multiples */
} BpVaryRange;

typedef struct {
  BpVaryRange range[BP_VARY_COUNT];
  double multiple; /* every drawn number is a multiple of this */
  int steps;
  guint quantities; /* 1 << quantity for each that is asked wherever it has a line */
  int count;        /* of values asked one by one; with neither, the notation's lines are asked */
  BpAddress *asked;
} BpExercise;
