/* Each way of making a known mistake, as a rewrite of a value's formula. */
#pragma once

#include "check/mistake.h"
#include "check/span.h"

typedef struct BpRewriting BpRewriting;

typedef struct {
  BpMistake mistake;
  guint quantities; /* 1 << each quantity whose formula it can change */
  const BpExpr *(*apply)(const BpRewriting *at);
  int form;             /* tells `apply` which of its forms this is */
  gboolean takes_apart; /* it picks terms out of the right formula, so no other can go before it */
  const char *sentence; /* what was done, marked with N_() */
} BpRewrite;

/* The likeliest first. A mistake's first rewrite is its usual form. */
extern const BpRewrite bp_rewrites[];
extern const int bp_rewrite_count;

/* The mistaken formula, or NULL if the mistake cannot be made at this value. A new weight may then
 * be needed before its turn in the order of working, but no value ever needs itself. */
const BpExpr *bp_rewrite(BpPool *pool, const BpRewrite *rewrite, const BpLesson *lesson,
                         const BpStep *step, BpAddress address, const BpExpr *rule);

/* Likewise with two mistakes, as far as both can be made. Either may be NULL. */
const BpExpr *bp_rewrite_both(BpPool *pool, const BpRewrite *one, const BpRewrite *other,
                              const BpLesson *lesson, const BpStep *step, BpAddress address,
                              const BpExpr *rule);

/* Whether a value in `meant` could have been copied down as `written` by this slip of the pen. */
gboolean bp_slip_fits(BpMistake slip, BpWritten written, BpSpan meant);
const char *bp_slip_sentence(BpMistake slip);

/* A run from the start, unrounded, with one rewrite made wherever it can be. */
typedef struct BpMistakenRun BpMistakenRun;

BpMistakenRun *bp_mistaken_run_new(const BpLesson *lesson, const BpRewrite *rewrite);
void bp_mistaken_run_free(BpMistakenRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpMistakenRun, bp_mistaken_run_free)

/* Goes on to a step, which the run owns until the next call. Takes the values that it works from
 * `budget`. Returns NULL if they are too few, or if the rewrite changes nothing in this lesson. */
const BpStep *bp_mistaken_run_reach(BpMistakenRun *run, gint64 number, gint64 *budget);
