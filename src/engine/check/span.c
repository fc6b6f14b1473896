#include "check/span.h"

#include <math.h>

/* Two ways of working one value in doubles agree to about this. */
#define SAME_VALUE 1e-13

/* What is all but a tie may be rounded either way. */
#define HALF 0.5001

BpSpan bp_span_hull(BpSpan a, BpSpan b) {
  return (BpSpan){fmin(a.low, b.low), fmax(a.high, b.high), a.point, a.origin | b.origin};
}

BpSpan bp_span_overlap(BpSpan a, BpSpan b) {
  return (BpSpan){fmax(a.low, b.low), fmin(a.high, b.high), a.point, a.origin | b.origin};
}

static double power_of_ten(int exponent) {
  static const double small[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10};
  return exponent >= 0 && exponent < (int)G_N_ELEMENTS(small) ? small[exponent] : pow(10, exponent);
}

static int places_for(double value, const BpRounding *rounding) {
  if (rounding->figures == 0 || rounding->fewest >= rounding->decimals)
    return rounding->decimals;
  int places = rounding->figures - 1 - (int)floor(log10(fabs(value)));
  return MIN(rounding->decimals, MAX(places, rounding->fewest));
}

/* The furthest that rounding takes a bound in the direction `outwards`, which is ±1. A tie may go
 * either way. One more place is tried too, for those who carry a digit that they do not write. */
static double round_bound(double bound, int outwards, const BpRounding *rounding) {
  if (bound == 0 || !isfinite(bound))
    return bound;
  double value = bound * outwards;
  double furthest = value;
  double scale = power_of_ten(places_for(bound, rounding));
  for (int extra = 0; extra < 2 && fabs(value) * scale < 1e14; extra++) {
    double whole = rounding->cuts && value < 0 ? ceil(value * scale) : floor(value * scale + HALF);
    furthest = fmax(furthest, whole / scale);
    scale *= 10;
  }
  return furthest * outwards;
}

BpSpan bp_span_rounded(BpSpan span, const BpRounding *rounding) {
  if (rounding->decimals == BP_UNROUNDED && rounding->figures == 0)
    return span;
  span.low = round_bound(span.low, -1, rounding);
  span.high = round_bound(span.high, 1, rounding);
  return span;
}

static BpSpan add(BpSpan a, BpSpan b) {
  return (BpSpan){a.low + b.low, a.high + b.high, a.point + b.point, a.origin | b.origin};
}

static double times(double x, double y) {
  return x == 0 || y == 0 ? 0 : x * y;
}

static BpSpan multiply(BpSpan a, BpSpan b) {
  double p = times(a.low, b.low);
  double q = times(a.low, b.high);
  double r = times(a.high, b.low);
  double s = times(a.high, b.high);
  return (BpSpan){MIN(MIN(p, q), MIN(r, s)), MAX(MAX(p, q), MAX(r, s)), a.point * b.point,
                  a.origin | b.origin};
}

static BpSpan reciprocal(BpSpan a) {
  if (a.low < 0 && a.high > 0)
    return (BpSpan){-INFINITY, INFINITY, 1 / a.point, a.origin};
  return (BpSpan){a.high == 0 ? -INFINITY : 1 / a.high, a.low == 0 ? INFINITY : 1 / a.low,
                  1 / a.point, a.origin};
}

static BpSpan magnitude(BpSpan a) {
  double least = a.low <= 0 && a.high >= 0 ? 0 : fmin(fabs(a.low), fabs(a.high));
  return (BpSpan){least, fmax(fabs(a.low), fabs(a.high)), fabs(a.point), a.origin};
}

static double sign_of(double x) {
  return (x > 0) - (x < 0);
}

static BpSpan rising(double (*function)(double), BpSpan a) {
  return (BpSpan){function(a.low), function(a.high), function(a.point), a.origin};
}

static BpSpan apply(BpOp op, BpSpan a) {
  switch (op) {
  case BP_OP_NEGATE:
    return (BpSpan){-a.high, -a.low, -a.point, a.origin};
  case BP_OP_SQUARE:
    return multiply(magnitude(a), magnitude(a));
  case BP_OP_EXP:
    return rising(exp, a);
  case BP_OP_LN:
    a.low = a.high > 0 ? fmax(a.low, 0) : a.low;
    return rising(log, a);
  case BP_OP_TANH:
    return rising(tanh, a);
  case BP_OP_ABS:
    return magnitude(a);
  case BP_OP_SIGN:
    return rising(sign_of, a);
  default:
    return a;
  }
}

static BpSpan combine(BpOp op, BpSpan a, BpSpan b) {
  switch (op) {
  case BP_OP_PRODUCT:
    return multiply(a, b);
  case BP_OP_QUOTIENT:
    return multiply(a, reciprocal(b));
  case BP_OP_MAX:
    return (BpSpan){fmax(a.low, b.low), fmax(a.high, b.high), fmax(a.point, b.point),
                    a.origin | b.origin};
  default:
    return add(a, b);
  }
}

typedef struct {
  const BpRounding *rounding;
  BpSpanLookup lookup;
  gpointer data;
} Evaluation;

static BpSpan evaluate(const Evaluation *how, const BpExpr *expr, gboolean inner);

static BpSpan noisy(const Evaluation *how, BpSpan span) {
  span.low *= 1 - copysign(how->rounding->noise, span.low);
  span.high *= 1 + copysign(how->rounding->noise, span.high);
  return span;
}

static BpSpan choose(const Evaluation *how, const BpExpr *expr) {
  BpSpan test = evaluate(how, expr->operand[0], TRUE);
  BpSpan taken = evaluate(how, expr->operand[test.point > 0 ? 1 : 2], TRUE);
  taken.origin |= test.origin;
  if (test.point > 0 ? test.low > 0 : test.high <= 0)
    return taken;
  return bp_span_hull(taken, evaluate(how, expr->operand[test.point > 0 ? 2 : 1], TRUE));
}

/* Any two of the three may have been multiplied, and rounded, first. */
static BpSpan multiply_three(const Evaluation *how, const BpExpr *expr) {
  BpSpan factor[3];
  for (int k = 0; k < 3; k++)
    factor[k] = evaluate(how, expr->operand[k], TRUE);
  BpSpan result = multiply(multiply(factor[0], factor[1]), factor[2]);
  for (int k = 0; k < 3; k++) {
    BpSpan pair = multiply(factor[(k + 1) % 3], factor[(k + 2) % 3]);
    result = bp_span_hull(result, multiply(bp_span_rounded(pair, how->rounding), factor[k]));
  }
  return result;
}

static BpSpan fold(const Evaluation *how, const BpExpr *expr, gboolean inner) {
  BpSpan result = evaluate(how, expr->operand[0], inner || expr->op != BP_OP_NEGATE);
  for (int k = 1; k < expr->count; k++)
    result = noisy(how, combine(expr->op, result, evaluate(how, expr->operand[k], TRUE)));
  return apply(expr->op, result);
}

static gboolean makes_digits(BpOp op) {
  return op >= BP_OP_PRODUCT && op <= BP_OP_TANH;
}

static BpSpan evaluate(const Evaluation *how, const BpExpr *expr, gboolean inner) {
  if (expr->op == BP_OP_NUMBER)
    return bp_span_at(expr->number);
  if (expr->op == BP_OP_VALUE)
    return noisy(how, how->lookup(how->data, expr->address));
  if (expr->op == BP_OP_IF_POSITIVE)
    return choose(how, expr);
  gboolean three = expr->op == BP_OP_PRODUCT && expr->count == 3;
  BpSpan result = noisy(how, three ? multiply_three(how, expr) : fold(how, expr, inner));
  /* A sum of numbers that have so many decimals has no more, but it may have more figures. */
  gboolean by_figures = how->rounding->fewest < 0;
  return inner && (makes_digits(expr->op) || by_figures) ? bp_span_rounded(result, how->rounding)
                                                         : result;
}

BpSpan bp_span_evaluate(const BpExpr *expr, const BpRounding *rounding, BpSpanLookup lookup,
                        gpointer data) {
  return evaluate(&(Evaluation){rounding, lookup, data}, expr, FALSE);
}

double bp_written_unit(BpWritten written) {
  return written.exact ? 0 : 1 / power_of_ten(CLAMP(written.decimals, -300, 300));
}

int bp_written_figures(BpWritten written) {
  if (written.value == 0)
    return 0;
  return written.decimals + 1 + (int)floor(log10(fabs(written.value)) + 1e-14);
}

int bp_written_zeros(BpWritten written) {
  int zeros = 0;
  while (!written.exact && zeros < written.decimals &&
         fmod(round(written.value / bp_written_unit(written)), power_of_ten(zeros + 1)) == 0)
    zeros++;
  return zeros;
}

BpSpan bp_written_span(BpWritten written, double slack) {
  return bp_span_around(written.value, (HALF + slack) * bp_written_unit(written) +
                                           BP_DOUBLE_NOISE * fabs(written.value));
}

gboolean bp_written_is(BpWritten written, double value) {
  return fabs(written.value - value) <= SAME_VALUE * fabs(value) ||
         (written.value == 0 && written.decimals < 15 && fabs(value) < 1e-15);
}

gboolean bp_written_shows(BpWritten written, double value) {
  return bp_span_meets(bp_written_span(written, 0),
                       bp_span_around(value, SAME_VALUE * fabs(value)));
}
