/* Where a run has diverged. */
#pragma once

#include "lesson/lesson.h"

/* Finds the first value, in the order of working, that is infinite or not a number. */
gboolean bp_step_find_overflow(const BpStep *step, BpAddress *address);

/* Says which that is, as a BP_ERROR_DIVERGED. Returns FALSE. */
gboolean bp_lesson_fail_diverged(const BpLesson *lesson, const BpStep *step, GError **error);
