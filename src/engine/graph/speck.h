/* Telling a small value from what binary rounding left of a 0. */
#pragma once

#include "trace/address.h"

/* The step's value; or 0 if it is 0 on paper, such as 0.3 − 0.1 × 3, or a product with that. */
double bp_value_on_paper(const BpStep *step, BpAddress address);
