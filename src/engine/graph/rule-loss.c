#include "graph/rule-loss.h"

#include "graph/rule-activation.h"
#include "net/loss.h"

#include <math.h>

/* Nearer than these to 0 or 1, an output's ln a or ln(1 − a) has lost digits, so z is used. */
#define NEAR_ZERO 1e-290
#define NEAR_ONE (1 - 1e-4)

static gboolean is_saturated(const Site *at, int node) {
  double a = value_of(at, BP_A, node);
  return bp_losses[at->net->settings.loss].logarithmic && !(at->form & BP_FORM_TEXTBOOK) &&
         (a < NEAR_ZERO || (a > NEAR_ONE && at->net->settings.loss == BP_BINARY_CROSS_ENTROPY));
}

/* ln Σ exp(z), leaving out one node or none. */
static Expr log_sum(const Site *at, int skipped) {
  int top = bp_rule_top_node(at, skipped);
  return SUM(OF(BP_Z, top), APPLY(LN, bp_rule_shifted_sum(at, top, skipped)));
}

Expr bp_rule_output_loss(const Site *at) {
  Expr t = OWN(BP_TARGET);
  Expr z = OWN(BP_Z);
  if (!is_saturated(at, at->node))
    return FORMULA(bp_losses[at->net->settings.loss].share);
  if (at->net->settings.loss == BP_CROSS_ENTROPY)
    return PRODUCT(t, MINUS(log_sum(at, BP_NONE), z));
  if (at->layer->activation == BP_SOFTMAX)
    return SUM(log_sum(at, BP_NONE), NEGATE(PRODUCT(t, z)),
               NEGATE(PRODUCT(ONE_MINUS(t), log_sum(at, at->node))));
  return FORMULA(value_of(at, BP_Z, at->node) > 0 ? "(1 - target) * z + ln(1 + exp(-z))"
                                                  : "ln(1 + exp(z)) - target * z");
}

static Expr back_of_loss(const Site *at, int node) {
  Site other = *at;
  other.node = node;
  return bp_site_formula(&other, bp_losses[at->net->settings.loss].back, NULL, NULL);
}

static Expr cross_entropy_error(const Site *at) {
  Expr total = bp_rule_layer_sum(at, BP_TARGET);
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
    return bp_rule_error_from(at, back_of_loss);
  return SUM(OWN(BP_TARGET), NEGATE(PRODUCT(NUMBER(at->layer->width), OWN(BP_A))),
             bp_rule_series(at, BP_OVER_OTHER_NODES, at->layer->first, end, pull_of_other));
}

Expr bp_rule_output_error(const Site *at) {
  if (!bp_losses[at->net->settings.loss].logarithmic)
    return bp_rule_error_from(at, back_of_loss);
  if (at->net->settings.loss == BP_CROSS_ENTROPY)
    return cross_entropy_error(at);
  return at->layer->activation == BP_SOFTMAX ? binary_softmax_error(at) : OWN(BP_DIFF);
}
