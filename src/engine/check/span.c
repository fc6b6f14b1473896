#include "check/span.h"

#include <math.h>

/* Two ways of working one value in doubles agree to about this. */
#define SAME_VALUE 1e-13

/* What is all but a tie may be rounded either way. */
#define HALF 0.5001

BpSpan bp_span_hull(BpSpan a, BpSpan b) {
  return (BpSpan){fmin(a.low, b.low), fmax(a.high, b.high), a.point, a.origin | b.origin};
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
  double scale = pow(10, places_for(bound, rounding));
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

/* Any function that is not named here rises. */
static BpSpan apply(BpOp op, BpSpan a) {
  double (*function)(double) = bp_operators[op].apply;
  if (op == BP_OP_NEGATE)
    return (BpSpan){-a.high, -a.low, -a.point, a.origin};
  if (op == BP_OP_SQUARE)
    return multiply(magnitude(a), magnitude(a));
  if (op == BP_OP_ABS)
    return magnitude(a);
  if (op == BP_OP_LN && a.high > 0)
    a.low = fmax(a.low, 0);
  return function ? (BpSpan){function(a.low), function(a.high), function(a.point), a.origin} : a;
}

/* A sum and a maximum rise with both operands. */
static BpSpan combine(BpOp op, BpSpan a, BpSpan b) {
  double (*function)(double, double) = bp_operators[op].combine;
  if (op == BP_OP_PRODUCT || op == BP_OP_QUOTIENT)
    return multiply(a, op == BP_OP_QUOTIENT ? reciprocal(b) : b);
  return (BpSpan){function(a.low, b.low), function(a.high, b.high), function(a.point, b.point),
                  a.origin | b.origin};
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
  return written.exact ? 0 : 1 / pow(10, CLAMP(written.decimals, -300, 300));
}

int bp_written_figures(BpWritten written) {
  if (written.value == 0)
    return 0;
  return written.decimals + 1 + (int)floor(log10(fabs(written.value)) + 1e-14);
}

int bp_written_zeros(BpWritten written) {
  int zeros = 0;
  while (!written.exact && zeros < written.decimals &&
         fmod(round(written.value / bp_written_unit(written)), pow(10, zeros + 1)) == 0)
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
