/* −0.3 + 0.1 + 0.2 is 0 on paper, but 2.8e−17 in binary. Where a slope jumps at 0, that speck would
 * choose the wrong side and change the whole step, so it is taken for the 0 that it is. */
#pragma once

#include <glib.h>
#include <math.h>

/* Whether a sum is only what rounding left of terms whose sizes add up to `size`. */
static inline gboolean bp_is_speck(double sum, double size) {
  return fabs(sum) <= 1e-15 * size;
}

/* Above this, no sum of a person's numbers is a speck, and nothing need be looked at. */
#define BP_LARGEST_SPECK 1e-12
