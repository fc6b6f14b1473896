/* The stages of reading a lesson, in order. Each reads its keys from lesson->source. */
#pragma once

#include "lesson/lesson.h"

gboolean bp_lesson_read_shape(BpLesson *lesson, GError **error);
gboolean bp_lesson_read_settings(BpLesson *lesson, GError **error);
gboolean bp_lesson_read_weights(BpLesson *lesson, GError **error);
gboolean bp_lesson_read_samples(BpLesson *lesson, GError **error);
gboolean bp_lesson_read_schedule(BpLesson *lesson, GError **error);
gboolean bp_lesson_read_exercise(BpLesson *lesson, GError **error);
gboolean bp_lesson_read_plots(BpLesson *lesson, GError **error);
gboolean bp_lesson_read_variants(BpLesson *lesson, GError **error);

/* Parts of reading the samples. The second infers the task and the cut, if the lesson states none.
 */
gboolean bp_lesson_read_data(BpLesson *lesson, GError **error);
gboolean bp_lesson_read_task(BpLesson *lesson, GError **error);

/* Refuses combinations that make no sense, and warns of targets out of reach. */
gboolean bp_lesson_check_sense(BpLesson *lesson, GError **error);
