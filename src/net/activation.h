/* The activations, each beside its derivative. */
#pragma once

#include <bpstep/net.h>

typedef struct {
  const char *name;
  /* Fills a and slope for a layer of `width` nodes. Softmax has no slope. */
  void (*apply)(int width, const double *z, double leak, double *a, double *slope);
  double lowest, highest; /* of a */
} BpActivationKind;

extern const BpActivationKind bp_activations[BP_ACTIVATION_COUNT];

/* Turns back = −∂E/∂a into e = −∂E/∂z. `back` may be `e` itself. */
void bp_activation_backward(BpNet *net, const BpLayer *layer, const double *back);

/* ln(1 + exp(z)), finite for every z. */
double bp_softplus(double z);

/* ln Σ exp(z), leaving out the node `skipped` (−1 for none). */
double bp_log_sum_exp(int width, const double *z, int skipped);

int bp_largest(int width, const double *values);
