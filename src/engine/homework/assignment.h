/* What an exercise asks: its steps, and the values of each. */
#pragma once

#include "lesson/lesson.h"

typedef struct {
  int steps, count;
  BpStep *step[BP_MOST_EXERCISE_STEPS];
  GArray *asked[BP_MOST_EXERCISE_STEPS]; /* of BpAddress, in the order of working */
} BpAssignment;

/* Borrows the lesson. */
BpAssignment *bp_assignment_new(const BpLesson *lesson, GError **error);
void bp_assignment_free(BpAssignment *assignment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpAssignment, bp_assignment_free)
