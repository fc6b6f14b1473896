/* The formula of each activation and of its slope. */
#include "formula/rule-writing.h"

#include <math.h>

/* exp() overflows at 709.8, and is 0 below −745. */
#define LARGEST_EXPONENT 700

static Expr logistic(const Site *at, Expr z) {
  return APPLY(QUOTIENT, NUMBER(1), SUM(NUMBER(1), APPLY(EXP, NEGATE(z))));
}

static Expr softplus(const Site *at, Expr z) {
  return APPLY(LN, SUM(NUMBER(1), APPLY(EXP, z)));
}

const BpExpr *bp_rule_activation(BpPool *pool, BpActivation activation, const BpExpr *z) {
  const Site *at = &(Site){.pool = pool};
  switch (activation) {
  case BP_SIGMOID:
    return logistic(at, z);
  case BP_TANH:
    return APPLY(TANH, z);
  case BP_RELU:
    return APPLY(MAX, NUMBER(0), z);
  case BP_LEAKY_RELU:
    return APPLY(MAX, PRODUCT(SETTING(BP_LEAK), z), z);
  case BP_SOFTPLUS:
    return softplus(at, z);
  case BP_LINEAR:
    return z;
  case BP_SOFTMAX:
  case BP_ACTIVATION_COUNT:
    break;
  }
  g_return_val_if_reached(NULL);
}

const BpExpr *bp_rule_slope(BpPool *pool, BpActivation activation, const BpExpr *z,
                            const BpExpr *a) {
  const Site *at = &(Site){.pool = pool};
  switch (activation) {
  case BP_SIGMOID:
    return PRODUCT(a, ONE_MINUS(a));
  case BP_TANH:
    return ONE_MINUS(APPLY(SQUARE, a));
  case BP_RELU:
    return APPLY(IF_POSITIVE, z, NUMBER(1), NUMBER(0));
  case BP_LEAKY_RELU:
    return APPLY(IF_POSITIVE, z, NUMBER(1), SETTING(BP_LEAK));
  case BP_SOFTPLUS:
    return logistic(at, z);
  case BP_LINEAR:
    return NUMBER(1);
  case BP_SOFTMAX:
  case BP_ACTIVATION_COUNT:
    break;
  }
  g_return_val_if_reached(NULL);
}

int bp_rule_top_node(const Site *at, int skipped) {
  int top = BP_NONE;
  for (int node = at->layer->first; node < at->layer->first + at->layer->width; node++)
    if (node != skipped && (top == BP_NONE || value_of(at, BP_Z, node) > value_of(at, BP_Z, top)))
      top = node;
  return top;
}

/* Here at->node is the base, and at->from is the node left out. */
static Expr shifted_exponential(const Site *at, int node) {
  return node == at->from ? NULL : APPLY(EXP, MINUS(OF(BP_Z, node), OWN(BP_Z)));
}

Expr bp_rule_shifted_sum(const Site *at, int base, int skipped) {
  Site shifted = *at;
  shifted.node = base;
  shifted.from = skipped;
  return over_layer(&shifted, shifted_exponential);
}

static Expr exponential(const Site *at, int node) {
  return APPLY(EXP, OF(BP_Z, node));
}

static Expr softmax(const Site *at) {
  int top = bp_rule_top_node(at, BP_NONE);
  if (fabs(value_of(at, BP_Z, top)) < LARGEST_EXPONENT)
    return APPLY(QUOTIENT, exponential(at, at->node), over_layer(at, exponential));
  return APPLY(QUOTIENT, APPLY(EXP, MINUS(OWN(BP_Z), OF(BP_Z, top))),
               bp_rule_shifted_sum(at, top, BP_NONE));
}

Expr bp_rule_a(const Site *at) {
  BpActivation activation = at->layer->activation;
  if (activation == BP_SOFTMAX)
    return softmax(at);
  if (activation == BP_SOFTPLUS && value_of(at, BP_Z, at->node) > LARGEST_EXPONENT)
    return SUM(OWN(BP_Z), softplus(at, NEGATE(OWN(BP_Z))));
  return bp_rule_activation(at->pool, activation, OWN(BP_Z));
}

Expr bp_rule_error_from(const Site *at, Term back) {
  if (at->layer->activation != BP_SOFTMAX)
    return PRODUCT(OWN(BP_SLOPE), back(at, at->node));
  BpExpr *mean = bp_expr_copy(at->pool, over_layer(at, back));
  for (int k = 0; k < mean->count; k++)
    mean->operand[k] = PRODUCT(OF(BP_A, mean->index[k]), mean->operand[k]);
  return PRODUCT(OWN(BP_A), MINUS(back(at, at->node), mean));
}
