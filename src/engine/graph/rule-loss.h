/* The formulas that depend on the loss: an output's share of it, and its error. */
#pragma once

#include "graph/site.h"

Expr bp_rule_output_loss(const Site *at);
Expr bp_rule_output_error(const Site *at);
