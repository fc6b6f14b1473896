/* The rules of BP_FORM_STEADY. The usual rules look at the step's numbers to keep clear of overflow
 * and of ln 0. These hold for any numbers, so a spreadsheet may change them afterwards. */
#pragma once

#include "graph/site.h"

/* NULL where the usual rule is steady already. */
Expr bp_rule_steady(const Site *at);
