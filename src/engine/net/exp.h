/* exp(), for the one place that spends half of a small network's training in it. */
#pragma once

#include <math.h>

#if defined(__x86_64__) && defined(__LP64__) && defined(__GLIBC__)
/* glibc's exp() calls this and then checks the result for errno, which costs a tenth of a step.
 * The bits are the same, also at an overflow. Only a versioned name still reaches it. */
double bp_glibc_exp(double x) __attribute__((const));

static inline double bp_exp(double x) {
  __asm__(".symver bp_glibc_exp, __exp_finite@GLIBC_2.15");
  return bp_glibc_exp(x);
}
#else
#define bp_exp exp
#endif
