/* The formula of each loss, and of the output error that it causes. */
#include "formula/rule-writing.h"

#include <math.h>

/* Nearer than these to 0 or 1, an output's ln a or ln(1 − a) has lost digits, so z is used. */
#define NEAR_ZERO 1e-290
#define NEAR_ONE (1 - 1e-4)

static gboolean is_saturated(const Site *at, int node) {
  double a = value_of(at, BP_A, node);
  return a < NEAR_ZERO || (a > NEAR_ONE && at->net->settings.loss == BP_BINARY_CROSS_ENTROPY);
}

/* ln Σ exp(z), leaving out one node or none. */
static Expr log_sum(const Site *at, int skipped) {
  int top = bp_rule_top_node(at, skipped);
  return SUM(OF(BP_Z, top), APPLY(LN, bp_rule_shifted_sum(at, top, skipped)));
}

static Expr cross_entropy(const Site *at) {
  if (is_saturated(at, at->node))
    return PRODUCT(OWN(BP_TARGET), MINUS(log_sum(at, BP_NONE), OWN(BP_Z)));
  return NEGATE(PRODUCT(OWN(BP_TARGET), APPLY(LN, OWN(BP_A))));
}

static Expr binary_cross_entropy(const Site *at) {
  Expr t = OWN(BP_TARGET);
  Expr z = OWN(BP_Z);
  if (!is_saturated(at, at->node))
    return NEGATE(SUM(PRODUCT(t, APPLY(LN, OWN(BP_A))),
                      PRODUCT(ONE_MINUS(t), APPLY(LN, ONE_MINUS(OWN(BP_A))))));
  if (at->layer->activation == BP_SOFTMAX)
    return SUM(log_sum(at, BP_NONE), NEGATE(PRODUCT(t, z)),
               NEGATE(PRODUCT(ONE_MINUS(t), log_sum(at, at->node))));
  if (value_of(at, BP_Z, at->node) > 0)
    return SUM(PRODUCT(ONE_MINUS(t), z), bp_rule_activation(at->pool, BP_SOFTPLUS, NEGATE(z)));
  return MINUS(bp_rule_activation(at->pool, BP_SOFTPLUS, z), PRODUCT(t, z));
}

Expr bp_rule_output_loss(const Site *at) {
  switch (at->net->settings.loss) {
  case BP_HALF_SQUARED:
    return PRODUCT(APPLY(QUOTIENT, NUMBER(1), NUMBER(2)), APPLY(SQUARE, OWN(BP_DIFF)));
  case BP_SQUARED:
    return APPLY(SQUARE, OWN(BP_DIFF));
  case BP_ABSOLUTE:
    return APPLY(ABS, OWN(BP_DIFF));
  case BP_CROSS_ENTROPY:
    return cross_entropy(at);
  default:
    return binary_cross_entropy(at);
  }
}

/* Each of these is −∂E/∂a for one loss. */

static Expr half_squared_back(const Site *at, int node) {
  return OF(BP_DIFF, node);
}

static Expr squared_back(const Site *at, int node) {
  return PRODUCT(NUMBER(2), OF(BP_DIFF, node));
}

static Expr absolute_back(const Site *at, int node) {
  return APPLY(SIGN, OF(BP_DIFF, node));
}

static Expr binary_back(const Site *at, int node) {
  return APPLY(QUOTIENT, OF(BP_DIFF, node), PRODUCT(OF(BP_A, node), ONE_MINUS(OF(BP_A, node))));
}

static Expr target_of(const Site *at, int node) {
  return OF(BP_TARGET, node);
}

static Expr cross_entropy_error(const Site *at) {
  Expr total = over_layer(at, target_of);
  if (fabs(bp_expr_evaluate_in(total, at->step) - 1) < 1e-14)
    return OWN(BP_DIFF);
  return MINUS(OWN(BP_TARGET), PRODUCT(OWN(BP_A), total));
}

static Expr pull_of_other(const Site *at, int other) {
  if (other == at->node)
    return NULL;
  Expr absent = ONE_MINUS(OF(BP_TARGET, other));
  if (value_of(at, BP_A, other) > NEAR_ONE)
    return APPLY(QUOTIENT, absent, bp_rule_shifted_sum(at, at->node, other));
  return APPLY(QUOTIENT, PRODUCT(absent, OWN(BP_A)), ONE_MINUS(OF(BP_A, other)));
}

/* The second form is the first, multiplied out so that nothing is divided by a saturated output. */
static Expr binary_softmax_error(const Site *at) {
  int end = at->layer->first + at->layer->width;
  gboolean saturated = FALSE;
  for (int node = at->layer->first; node < end; node++)
    saturated |= is_saturated(at, node);
  if (!saturated)
    return bp_rule_error_from(at, binary_back);
  return SUM(OWN(BP_TARGET), NEGATE(PRODUCT(NUMBER(at->layer->width), OWN(BP_A))),
             bp_rule_series(at, BP_OVER_OTHER_NODES, at->layer->first, end, pull_of_other));
}

Expr bp_rule_output_error(const Site *at) {
  switch (at->net->settings.loss) {
  case BP_HALF_SQUARED:
    return bp_rule_error_from(at, half_squared_back);
  case BP_SQUARED:
    return bp_rule_error_from(at, squared_back);
  case BP_ABSOLUTE:
    return bp_rule_error_from(at, absolute_back);
  case BP_CROSS_ENTROPY:
    return cross_entropy_error(at);
  default:
    return at->layer->activation == BP_SOFTMAX ? binary_softmax_error(at) : OWN(BP_DIFF);
  }
}
