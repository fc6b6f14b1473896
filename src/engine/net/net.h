/* What the rest of bpstep needs of the core, beyond the public header. */
#pragma once

#include <bpstep/net.h>

static inline const BpLayer *bp_net_output(const BpNet *net) {
  return &net->layer[net->layers - 1];
}

static inline const BpLayer *bp_net_layer_at(const BpNet *net, int node) {
  return &net->layer[bp_net_layer_of(net, node)];
}

static inline gboolean bp_layer_has_bias(const BpLayer *layer) {
  return layer->sources > 0 && layer->missing_biases < layer->width;
}

/* The source of a row of the layer's matrix: a node, or BP_BIAS for the last. */
static inline int bp_layer_source(const BpLayer *layer, int row) {
  return row == layer->sources ? BP_BIAS : layer->first_source + row;
}

gboolean bp_net_uses(const BpNet *net, BpActivation activation);

/* Whether the coming update needs a gradient for each weight, or only e · a. */
static inline gboolean bp_net_gathers_gradient(const BpNet *net) {
  return net->held > 0 || net->settings.l2 != 0 || net->settings.bias_update == BP_BIAS_SHARED;
}

/* Adds the latest sample's ∂E/∂w to `sum`, which is indexed like w. */
void bp_net_add_gradient(const BpNet *net, double *sum);

/* Fills diff and loss for the sample just computed, without learning. Returns the sample's loss. */
double bp_net_measure(BpNet *net, const double *target);

/* The loss of the sample last measured or learnt from. */
double bp_net_sample_loss(const BpNet *net);

/* λ/2 · Σ w² at the present weights, which a step adds to the sum of its samples' losses. */
double bp_net_penalty(const BpNet *net);

/* A sum over a batch as the lesson reduces it: to its mean, or not at all. */
double bp_net_reduce(const BpNet *net, double sum, int samples);
