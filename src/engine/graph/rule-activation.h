/* The formulas that depend on the activation. */
#pragma once

#include "graph/site.h"

Expr bp_rule_a(const Site *at);

/* e from back(at, node) = −∂E/∂a: times the slope, or through softmax's Jacobian. */
Expr bp_rule_error_from(const Site *at, Term back);

/* The node of the layer with the largest z, leaving out `skipped` (BP_NONE for none). */
int bp_rule_top_node(const Site *at, int skipped);

/* Σ exp(z_k − z_base) over the layer, leaving out `skipped`. */
Expr bp_rule_shifted_sum(const Site *at, int base, int skipped);
