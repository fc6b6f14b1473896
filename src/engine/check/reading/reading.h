/* The state of reading one sheet. */
#pragma once

#include "check/reading/plain.h"
#include "check/reading/result.h"
#include "check/reading/tokens.h"

/* The line of an answer that has turned out to be only working. It is left out at the end. */
#define BP_NO_ANSWER 0

/* A heading such as "After the update" has come, and perhaps some weights since. */
typedef enum { BP_RERUN_NONE, BP_RERUN_ANNOUNCED, BP_RERUN_POSSIBLE } BpRerun;

/* Whether the rows of a matrix run from a source, or into a node. */
typedef enum { BP_ROWS_UNKNOWN, BP_ROWS_FROM, BP_ROWS_INTO } BpRows;
typedef enum { BP_TIER_ANY, BP_TIER_HIDDEN, BP_TIER_OUTPUT } BpTier;

/* What headings and earlier answers say about the next ones. */
typedef struct {
  int node;             /* that the heading names, or BP_NONE */
  int line;             /* the only line that it holds for, or 0 */
  int reached;          /* the last quantity given for that node, or BP_NONE */
  BpTier tier;          /* the layers that the heading speaks of */
  const char *of_edges; /* the stem for an edge that has none: "w", "Δw" or "grad" */
  gboolean weights_new; /* though unmarked */
  guint renewed;        /* one past the last weight that was taken as new for that reason, or 0 */
  gboolean gone_back;   /* this step has had an error or an update */
  gboolean updated;     /* and has renewed a weight of the first layer, where the work ends */
  BpRerun rerun;
  int listed; /* BP_A or BP_TARGET while a list of inputs or targets goes on, or BP_NONE */
  gboolean sample_named; /* on the line in hand */

  /* The sheet's habits. */
  gboolean d_is_gradient;
  gboolean numbers_layers; /* z2 is a layer's, counted as in the notation */
  gboolean from_zero;      /* it counts nodes from 0, and the lesson does not */
  BpRows rows;
} BpContext;

typedef struct {
  BpPool *pool;
  GArray *answers; /* the sheet's, like the pool */
  BpNames *names;
  const BpLesson *lesson;
  const BpPlain *plain; /* the line in hand, which every slice points into */

  /* Where the next answer belongs. */
  gint64 step;
  int sample;
  gboolean step_named;  /* since the last answer */
  gint64 possible_step; /* of a heading such as "Step 2: errors", which may only number a part */
  gboolean likely;      /* that heading spoke of a sample or an iteration */
  guint step_start;     /* the first answer of this step */
  gboolean step_lost;   /* the work has moved on, but not clearly to any step */
  BpContext context;

  guint unfinished;        /* one past an answer that is working without a result, or 0 */
  gboolean decimal_commas; /* some number has shown that the comma is one */
  gboolean has_formulas;
  GArray *asides; /* of guint: the latest results of side working, which wait to be used */
} BpReading;

static inline BpAnswer *bp_reading_answer(const BpReading *reading, guint index) {
  return &g_array_index(reading->answers, BpAnswer, index);
}

static inline BpAnswer *bp_reading_last(const BpReading *reading) {
  guint count = reading->answers->len;
  return count > 0 ? bp_reading_answer(reading, count - 1) : NULL;
}
