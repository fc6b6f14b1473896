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

/* "data: d.csv" is short for "data: {file: d.csv}". */
void bp_lesson_spell_out_data(BpPool *pool, BpYaml *source);

/* Parts of reading the samples. The second infers the task and the cut, if the lesson states none.
 */
gboolean bp_lesson_read_data(BpLesson *lesson, GError **error);
gboolean bp_lesson_read_task(BpLesson *lesson, GError **error);

/* One text for every reader, or a mapping with one for each language; and the reader's one. */
gboolean bp_lesson_read_texts(const BpYaml *yaml, const char **texts, GError **error);
const char *bp_lesson_pick_text(const char *const *texts, const char *fallback);

/* Refuses combinations that make no sense, and warns of targets out of reach. */
gboolean bp_lesson_check_sense(BpLesson *lesson, GError **error);

/* A key of the lesson, or of one layer; NULL if it is not there. */
const BpYaml *bp_lesson_key(const BpLesson *lesson, const char *key);
const BpYaml *bp_lesson_layer_key(const BpLesson *lesson, int layer, const char *key);

/* The same for a key that must be there; `example` shows how to write it. */
const BpYaml *bp_lesson_require(const BpLesson *lesson, const char *key, const char *example,
                                GError **error);

void bp_lesson_warn(BpLesson *lesson, const BpYaml *at, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
