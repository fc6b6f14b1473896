/* Working a lesson with a mistake. */
#pragma once

#include "check/rewrite.h"

/* A run from the start, unrounded, with one rewrite made wherever it can be. */
typedef struct BpMistakenRun BpMistakenRun;

BpMistakenRun *bp_mistaken_run_new(const BpLesson *lesson, const BpRewrite *rewrite);
void bp_mistaken_run_free(BpMistakenRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpMistakenRun, bp_mistaken_run_free)

/* Goes on to a step, which the run owns until the next call. Takes the values that it works from
 * `budget`. Returns NULL if they are too few, or if the rewrite changes nothing in this lesson. */
const BpStep *bp_mistaken_run_reach(BpMistakenRun *run, gint64 number, gint64 *budget);

/* Step `number` as worked, without rounding, by someone who has made the mistake wherever it can be
 * made, from step 1 on. Its values may be infinite. Not for slips, nor for a step that is too large
 * to replay. The caller frees the result. */
BpStep *bp_mistake_work(const BpLesson *lesson, BpMistake mistake, gint64 number);

/* Whether the mistake changes any formula in the lesson's first `steps` steps. That depends on the
 * shape and the settings, not on the weights. FALSE for slips. */
gboolean bp_mistake_can_show(const BpLesson *lesson, BpMistake mistake, gint64 steps);
