/* Evaluating a formula over intervals: everything that honest rounding could make of it. */
#pragma once

#include "graph/expr.h"

/* What a span has been worked out from. */
typedef enum {
  BP_SPAN_ASTRAY = 1 << 0,   /* a wrong value */
  BP_SPAN_SUPPOSED = 1 << 1, /* something that is only being tried */
  BP_SPAN_INFERRED = 1 << 2, /* a skipped value, as the cause of an earlier mistake would have it */
} BpSpanOrigin;

typedef struct {
  double low, high;
  double point; /* from the numbers just as they were written */
  guint origin;
} BpSpan;

#define BP_UNROUNDED 400 /* more decimals than a double has */
#define BP_DOUBLE_NOISE 0x1p-50
#define BP_FLOAT_NOISE 0x1p-23

/* How someone rounds: to `decimals` places, or to `figures` significant digits where that is
 * coarser but still keeps `fewest` places. */
typedef struct {
  int decimals;
  int figures, fewest; /* no figures are counted if 0 */
  gboolean cuts;       /* digits may be dropped without rounding up */
  double noise;        /* the relative error of one operation */
} BpRounding;

static inline BpSpan bp_span_at(double value) {
  return (BpSpan){value, value, value, 0};
}

static inline BpSpan bp_span_around(double value, double radius) {
  return (BpSpan){value - radius, value + radius, value, 0};
}

/* FALSE if either is not a number. */
static inline gboolean bp_span_meets(BpSpan a, BpSpan b) {
  return a.low <= b.high && b.low <= a.high;
}

/* It keeps the first span's point. */
BpSpan bp_span_hull(BpSpan a, BpSpan b);

/* The value may or may not have been rounded. */
BpSpan bp_span_rounded(BpSpan span, const BpRounding *rounding);

/* So may each product, quotient and function inside the formula, but not its result. */
typedef BpSpan (*BpSpanLookup)(gpointer data, BpAddress address);
BpSpan bp_span_evaluate(const BpExpr *expr, const BpRounding *rounding, BpSpanLookup lookup,
                        gpointer data);

/* A number as someone wrote it. */
typedef struct {
  double value;
  int decimals;
  gboolean exact; /* a fraction */
} BpWritten;

/* One in the last digit. */
double bp_written_unit(BpWritten written);
int bp_written_figures(BpWritten written);
int bp_written_zeros(BpWritten written); /* in which its decimals end */

/* Everything that rounds to it, and `slack` units more on each side. */
BpSpan bp_written_span(BpWritten written, double slack);

/* Whether it is this very value, but for binary noise. */
gboolean bp_written_is(BpWritten written, double value);

/* Whether it is this value, to the digits written. */
gboolean bp_written_shows(BpWritten written, double value);
