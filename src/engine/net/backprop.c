/* Backpropagation. Read this file beside docs/maths.md, whose formula numbers it uses.
 * It does no input, output or allocation, and knows nothing of tracing.
 *
 * As in the formulas, i is a source and j is a node that it feeds. A function that takes a Block
 * does its work for some of the i and j, and blocks.h calls it until all are done. On a first
 * reading, take the block to be the whole layer, and J(w) to be w[j]. */
#include "net/activation.h"
#include "net/blocks.h"
#include "net/corner.h"
#include "net/gradient.h"
#include "net/loss.h"
#include "net/net.h"

#include <string.h>

/* z_j = bias_j + Σ_i w_ij · a_i. A block goes on from where the one above it stopped. */
INLINE void weigh_inputs(BpNet *net, const BpLayer *layer, Block block) {
  const double *a = net->a + layer->first_source;
  const double *bias = row_of(net->w, layer, block, layer->sources);
  double *z = net->z + layer->first + block.left;
  const double *start = block.top == 0 ? bias : z;
  double sum[BLOCK_SIZE];
  FOR_EACH_J(block, J(sum) = J(start));
  for (int i = block.top; i < block.bottom; i++) {
    const double *w = row_of(net->w, layer, block, i);
    FOR_EACH_J(block, J(sum) += J(w) * a[i]);
  }
  FOR_EACH_J(block, J(z) = J(sum));
}

VECTORISED void feed_forward(BpNet *net) {
  for (int l = 1; l < net->layers; l++) {
    const BpLayer *layer = &net->layer[l];
    int first = layer->first;
    FOR_EACH_BLOCK_FAST(layer, DOWNWARDS, weigh_inputs(net, layer, block));
    if (bp_has_corner(net, layer))
      bp_settle_on_corner(net, layer);
    /* (1), (2) */
    bp_activations[layer->activation].apply(layer->width, net->z + first, net->settings.leak,
                                            net->a + first, net->slope + first);
  }
}

const double *bp_compute_out(BpNet *net, const double *input) {
  memcpy(net->a, input, sizeof *input * net->layer[0].width);
  feed_forward(net);
  return net->a + bp_net_output(net)->first;
}

/* back_i += Σ_j e_j · w_ij, for `count` sources side by side, so that no sum waits for another. */
INLINE void sum_errors(BpNet *net, const BpLayer *layer, int top, int count) {
  const double *e = net->e + layer->first;
  const double *w = row_of(net->w, layer, (Block){0}, top);
  double *back = net->back + layer->first_source + top;
  gssize width = layer->width;
  double sum[4];
  FOR_EACH_I(count, sum[i] = e[0] * w[i * width]);
  for (int j = 1; j < width; j++)
    FOR_EACH_I(count, sum[i] += e[j] * w[i * width + j]);
  FOR_EACH_I(count, back[i] += sum[i]);
}

/* Input nodes have no error, so their rows are passed over. */
INLINE void send_errors_back(BpNet *net, const BpLayer *layer) {
  int i = MAX(0, net->layer[1].first - layer->first_source);
  for (; i + 4 <= layer->sources; i += 4)
    sum_errors(net, layer, i, 4);
  for (; i < layer->sources; i++)
    sum_errors(net, layer, i, 1);
}

/* Every error is found before any weight changes, because (5) needs the old weights. */
INLINE void find_errors(BpNet *net, const double *target) {
  for (int node = net->layer[1].first; node < bp_net_output(net)->first; node++)
    net->back[node] = 0;
  bp_net_measure(net, target);
  bp_losses[net->settings.loss].blame(net, bp_net_output(net), target); /* (3) */
  for (int l = net->layers - 1; l > 1; l--) {
    const BpLayer *hidden = &net->layer[l - 1];
    send_errors_back(net, &net->layer[l]);
    bp_activation_backward(net, hidden, net->back + hidden->first); /* (5) */
  }
}

/* (4): Δw = momentum · previous Δw + scale · direction, and w = w + Δw. */
INLINE void move_row(BpNet *net, const BpLayer *layer, Block block, int i, double momentum,
                     double scale, const double *direction) {
  double *w = row_of(net->w, layer, block, i);
  double *dw = row_of(net->dw, layer, block, i);
  FOR_EACH_J(block, {
    J(dw) = momentum * J(dw) + scale * J(direction);
    J(w) += J(dw);
  });
}

/* w_ij moves by rate · a_i · e_j. A bias is a weight whose input is 1. */
INLINE void follow_errors(BpNet *net, const BpLayer *layer, Block block, BpSettings settings) {
  const double *a = net->a + layer->first_source;
  double e[BLOCK_SIZE]; /* a copy, which can stay in registers */
  FOR_EACH_J(block, J(e) = J(net->e + layer->first + block.left));
  for (int i = block.top; i < block.bottom; i++)
    move_row(net, layer, block, i, settings.momentum, settings.rate * a[i], e);
  if (block.bottom == layer->sources && settings.bias_update != BP_BIAS_FROZEN)
    move_row(net, layer, block, layer->sources, settings.momentum, settings.rate, e);
}

VECTORISED void learn_from_sample(BpNet *net, const double *target) {
  find_errors(net, target);
  for (const BpLayer *layer = net->layer + 1; layer <= bp_net_output(net); layer++)
    FOR_EACH_BLOCK_FAST(layer, UPWARDS, follow_errors(net, layer, block, net->settings));
}

void bp_hold_gradient(BpNet *net, const double *target) {
  find_errors(net, target);
  bp_gradient_gather(net);
}

/* In a batch, under L2 or with shared biases, w_ij moves by −rate · ∂E/∂w_ij instead. */
INLINE void follow_gradient(BpNet *net, const BpLayer *layer, Block block, BpSettings settings) {
  gboolean with_bias = block.bottom == layer->sources && settings.bias_update != BP_BIAS_FROZEN;
  for (int i = block.top; i < block.bottom + with_bias; i++)
    move_row(net, layer, block, i, settings.momentum, -settings.rate,
             row_of(net->gradient, layer, block, i));
}

VECTORISED void learn_from_gradient(BpNet *net, const double *target) {
  bp_hold_gradient(net, target);
  bp_gradient_finish(net);
  for (const BpLayer *layer = net->layer + 1; layer <= bp_net_output(net); layer++)
    FOR_EACH_BLOCK(layer, UPWARDS, follow_gradient(net, layer, block, net->settings));
}

/* Moving whole rows is simple and fast; the edges that do not exist are put back afterwards. */
static void erase_missing_edges(BpNet *net, const BpLayer *layer) {
  int start = layer->missing_edges ? 0 : layer->sources * layer->width;
  int end = (layer->sources + (layer->missing_biases ? 1 : 0)) * layer->width;
  for (int k = layer->first_weight + start; k < layer->first_weight + end; k++)
    if (!net->exists[k])
      net->w[k] = net->dw[k] = 0;
}

void bp_update_weight(BpNet *net, const double *target) {
  if (bp_net_gathers_gradient(net))
    learn_from_gradient(net, target);
  else
    learn_from_sample(net, target);
  for (const BpLayer *layer = net->layer + 1; layer <= bp_net_output(net); layer++)
    erase_missing_edges(net, layer);
}
