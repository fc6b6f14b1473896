/* The rules of BP_FORM_STEADY. The usual rules look at the step's numbers to keep clear of overflow
 * and of ln 0. These hold for any numbers, so a spreadsheet may change them afterwards. */
#include "formula/rule-writing.h"

/* exp(−x), but never above exp(700): a spreadsheet has no infinity. Only for a denominator, where
 * the difference is below 1e−300. */
static Expr falling_exponential(const Site *at, Expr x) {
  return APPLY(EXP, NEGATE(APPLY(MAX, x, NUMBER(-700))));
}

static Expr logistic(const Site *at) {
  return APPLY(QUOTIENT, NUMBER(1), SUM(NUMBER(1), falling_exponential(at, OWN(BP_Z))));
}

static Expr softplus(const Site *at) {
  Expr tail = APPLY(EXP, NEGATE(APPLY(ABS, OWN(BP_Z))));
  return SUM(APPLY(MAX, NUMBER(0), OWN(BP_Z)), APPLY(LN, SUM(NUMBER(1), tail)));
}

/* Σ exp(z_k − z_j) over the layer, leaving out one node or none. Over them all it is 1 / a_j. */
static Expr relative_sum(const Site *at, int skipped) {
  Expr *terms = bp_pool_array(at->pool, Expr, at->layer->width);
  for (int k = 0, node = at->layer->first; k < at->layer->width; k++, node++)
    if (node != skipped)
      terms[k] =
          node == at->node ? NUMBER(1) : falling_exponential(at, MINUS(OWN(BP_Z), OF(BP_Z, node)));
  return bp_expr_new(at->pool, BP_OP_SUM, at->layer->width, terms);
}

static Expr largest_of(const Site *at, int count, const Expr *values) {
  enum { MOST_ARGUMENTS = 255 }; /* of a spreadsheet's function */
  if (count <= MOST_ARGUMENTS)
    return bp_expr_new(at->pool, BP_OP_MAX, count, values);
  return APPLY(MAX, largest_of(at, count / 2, values),
               largest_of(at, count - count / 2, values + count / 2));
}

static Expr largest(const Site *at, BpQuantity quantity, int skipped) {
  Expr *values = bp_pool_array(at->pool, Expr, at->layer->width);
  int count = 0;
  for (int node = at->layer->first; node < at->layer->first + at->layer->width; node++)
    if (node != skipped)
      values[count++] = OF(quantity, node);
  return count == 1 ? values[0] : largest_of(at, count, values);
}

/* −ln a_j, by way of the largest output, which is never near 0. */
static Expr surprise(const Site *at) {
  return SUM(largest(at, BP_Z, BP_NONE), NEGATE(OWN(BP_Z)),
             NEGATE(APPLY(LN, largest(at, BP_A, BP_NONE))));
}

/* −ln(1 − a_j), from the other nodes' z. */
static Expr surprise_at_rest(const Site *at) {
  Expr top = largest(at, BP_Z, at->node);
  Expr *terms = bp_pool_array(at->pool, Expr, at->layer->width);
  for (int k = 0, node = at->layer->first; k < at->layer->width; k++, node++)
    terms[k] = node == at->node ? NULL : APPLY(EXP, MINUS(OF(BP_Z, node), top));
  return SUM(largest(at, BP_Z, BP_NONE), NEGATE(top), NEGATE(APPLY(LN, largest(at, BP_A, BP_NONE))),
             NEGATE(APPLY(LN, bp_expr_new(at->pool, BP_OP_SUM, at->layer->width, terms))));
}

static Expr output_loss(const Site *at) {
  Expr t = OWN(BP_TARGET);
  if (at->net->settings.loss == BP_CROSS_ENTROPY)
    return PRODUCT(t, surprise(at));
  if (at->layer->activation == BP_SOFTMAX)
    return SUM(PRODUCT(t, surprise(at)), PRODUCT(ONE_MINUS(t), surprise_at_rest(at)));
  return MINUS(softplus(at), PRODUCT(t, OWN(BP_Z)));
}

static Expr target_of(const Site *at, int node) {
  return OF(BP_TARGET, node);
}

static Expr pull_of_other(const Site *at, int other) {
  return other == at->node
             ? NULL
             : APPLY(QUOTIENT, ONE_MINUS(OF(BP_TARGET, other)), relative_sum(at, other));
}

static Expr softmax_error(const Site *at) {
  if (at->net->settings.loss == BP_CROSS_ENTROPY)
    return MINUS(OWN(BP_TARGET), PRODUCT(OWN(BP_A), over_layer(at, target_of)));
  return SUM(OWN(BP_TARGET), NEGATE(PRODUCT(NUMBER(at->layer->width), OWN(BP_A))),
             over_layer(at, pull_of_other));
}

static Expr activation(const Site *at) {
  switch (at->layer->activation) {
  case BP_SIGMOID:
    return logistic(at);
  case BP_SOFTPLUS:
    return softplus(at);
  case BP_SOFTMAX:
    return APPLY(QUOTIENT, NUMBER(1), relative_sum(at, BP_NONE));
  default:
    return NULL;
  }
}

/* Rounded working takes the logarithm of the rounded a, which no formula in z would match. */
Expr bp_rule_steady(const Site *at, BpQuantity quantity) {
  BpLoss loss = at->net->settings.loss;
  gboolean logarithmic = (loss == BP_CROSS_ENTROPY || loss == BP_BINARY_CROSS_ENTROPY) &&
                         at->layer == bp_net_output(at->net) && at->step->rounded == BP_NONE;
  if (quantity == BP_A)
    return activation(at);
  if (quantity == BP_SLOPE && at->layer->activation == BP_SOFTPLUS)
    return logistic(at);
  if (quantity == BP_LOSS && at->node != BP_NONE && logarithmic)
    return output_loss(at);
  if (quantity == BP_E && at->layer->activation == BP_SOFTMAX && logarithmic)
    return softmax_error(at);
  return NULL;
}
