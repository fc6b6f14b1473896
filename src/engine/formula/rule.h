/* The formula of every value, in the trace's own signs. */
#pragma once

#include "formula/expr.h"

/* Ways of writing a rule that give the same number. */
typedef enum {
  BP_FORM_PLAIN = 0,
  BP_FORM_VIA_GRADIENT = 1 << 0, /* Δw from grad, even where e · a would do */
  BP_FORM_BIAS_LAST = 1 << 1,
  BP_FORM_OUTPUT_FIRST = 1 << 2, /* diff as −(a − t) */
  BP_FORM_STEADY = 1 << 3,       /* good for any numbers, and not only for the step's own */
} BpForm;

/* Returns NULL for a given value. Where the step's numbers would overflow the textbook formula, or
 * lose its digits, the rule is an equal formula that does not. */
const BpExpr *bp_rule(BpPool *pool, const BpStep *step, BpAddress address, BpForm form);

/* The activation and slope of one node, over any operands. Not for softmax. */
const BpExpr *bp_rule_activation(BpPool *pool, BpActivation activation, const BpExpr *z);
const BpExpr *bp_rule_slope(BpPool *pool, BpActivation activation, const BpExpr *z,
                            const BpExpr *a);

/* The course's number for the rule, 1 to 5, or 0 if it has none. */
int bp_rule_number(const BpNet *net, BpAddress address);

/* Whether Δw must go by way of grad: in a batch, under L2, or with shared biases. */
gboolean bp_rule_needs_gradient(const BpStep *step);
