/* The catalogue of known mistakes. */
#pragma once

#include "lesson/lesson.h"

/* The commonest first. */
typedef enum {
  BP_MISTAKE_SLOPE_OF_Z,
  BP_MISTAKE_ACTIVATION_TWICE,
  BP_MISTAKE_BIAS_DROPPED,
  BP_MISTAKE_BIAS_NOT_UPDATED,
  BP_MISTAKE_UPDATED_WEIGHTS,
  BP_MISTAKE_SLOPE_DROPPED,
  BP_MISTAKE_SLOPE_EXTRA,
  BP_MISTAKE_FACTOR,
  BP_MISTAKE_SIGN,
  BP_MISTAKE_WRONG_SLOPE,
  BP_MISTAKE_MOMENTUM_DROPPED,
  BP_MISTAKE_MOMENTUM_FORM,
  BP_MISTAKE_RATE_DROPPED,
  BP_MISTAKE_TRANSPOSED,
  BP_MISTAKE_ONE_PATH,
  BP_MISTAKE_WRONG_END,
  BP_MISTAKE_EXP_SIGN,
  BP_MISTAKE_WEIGHTS_NOT_CARRIED, /* these four are named after any other cause that fits as well */
  BP_MISTAKE_ACTIVATION_DROPPED,
  BP_MISTAKE_DIFF_SENT_BACK,
  BP_MISTAKE_GRADIENT_NOT_ZEROED,
  BP_MISTAKE_POWER_OF_TEN, /* from here on, slips of the pen, which change no formula */
  BP_MISTAKE_LOST_MINUS,
  BP_MISTAKE_SWAPPED_DIGITS,
  BP_MISTAKE_COUNT,
  BP_MISTAKE_FIRST_SLIP = BP_MISTAKE_POWER_OF_TEN
} BpMistake;

const char *bp_mistake_id(BpMistake mistake);    /* "updated-weights" */
const char *bp_mistake_title(BpMistake mistake); /* a few words, in the current language */

/* The idea to think about again, as a sentence that holds no value. */
const char *bp_mistake_hint(BpMistake mistake);

/* A sentence that names several causes, of which any could be the one. */
const char *bp_mistakes_undecided(BpPool *pool, const BpMistake *causes, int count);

/* Step `number` as worked, without rounding, by someone who has made the mistake wherever it can be
 * made, from step 1 on. Its values may be infinite. Not for slips. The caller frees the result. */
BpStep *bp_mistake_work(const BpLesson *lesson, BpMistake mistake, gint64 number, GError **error);

/* Whether the mistake changes any formula in the lesson's first `steps` steps. That depends on the
 * shape and the settings, not on the weights. FALSE for slips. */
gboolean bp_mistake_can_show(const BpLesson *lesson, BpMistake mistake, gint64 steps);
