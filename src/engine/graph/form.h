/* Ways of writing a formula that give the same number. */
#pragma once

typedef enum {
  BP_FORM_PLAIN = 0,
  BP_FORM_VIA_GRADIENT = 1 << 0, /* Δw from grad, even where e · a would do */
  BP_FORM_BIAS_LAST = 1 << 1,
  BP_FORM_OUTPUT_FIRST = 1 << 2, /* diff as −(a − t) */
  BP_FORM_STEADY = 1 << 3,       /* good for any numbers, and not only for the step's own */
  BP_FORM_TEXTBOOK = 1 << 4,     /* with ln a, even where a is nearly 0 or 1 */
} BpForm;
