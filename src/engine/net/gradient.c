#include "net/gradient.h"

#include "net/blocks.h"
#include "net/net.h"

#include <string.h>

/* ∂E/∂w_ij = −e_j · a_i */
INLINE void add_weights(const BpNet *net, const BpLayer *layer, Block block, double *sum) {
  const double *e = net->e + layer->first + block.left;
  for (int i = block.top; i < block.bottom; i++) {
    double *gradient = row_of(sum, layer, block, i);
    double a = net->a[layer->first_source + i];
    FOR_EACH_J(block, J(gradient) -= J(e) * a);
  }
}

/* A shared bias feeds the whole layer, so it gets the layer's sum. */
INLINE void add_biases(const BpNet *net, const BpLayer *layer, double *sum) {
  const double *e = net->e + layer->first;
  gboolean shared = net->settings.bias_update == BP_BIAS_SHARED;
  double layer_error = 0;
  for (int j = 0; j < layer->width && shared; j++)
    layer_error += e[j];
  double *bias = row_of(sum, layer, (Block){0}, layer->sources);
  for (int j = 0; j < layer->width; j++)
    bias[j] -= shared ? layer_error : e[j];
}

VECTORISED void add_layers(const BpNet *net, double *sum) {
  for (const BpLayer *layer = net->layer + 1; layer <= bp_net_output(net); layer++) {
    FOR_EACH_BLOCK(layer, UPWARDS, add_weights(net, layer, block, sum));
    add_biases(net, layer, sum);
  }
}

void bp_net_add_gradient(const BpNet *net, double *sum) {
  add_layers(net, sum);
}

void bp_gradient_gather(BpNet *net) {
  if (net->held == 0)
    memset(net->gradient, 0, sizeof *net->gradient * net->weights);
  add_layers(net, net->gradient);
  net->held++;
}

/* Adds λ · w, which spares the biases, and then takes the mean. */
INLINE void finish_block(BpNet *net, const BpLayer *layer, Block block, double samples) {
  gboolean with_bias = block.bottom == layer->sources;
  for (int i = block.top; i < block.bottom + with_bias; i++) {
    double *gradient = row_of(net->gradient, layer, block, i);
    const double *w = row_of(net->w, layer, block, i);
    double l2 = i < layer->sources ? net->settings.l2 : 0;
    FOR_EACH_J(block, J(gradient) = (J(gradient) + l2 * J(w)) / samples);
  }
}

VECTORISED void finish_layers(BpNet *net, double samples) {
  for (const BpLayer *layer = net->layer + 1; layer <= bp_net_output(net); layer++)
    FOR_EACH_BLOCK(layer, DOWNWARDS, finish_block(net, layer, block, samples));
}

void bp_gradient_finish(BpNet *net) {
  finish_layers(net, net->settings.reduction == BP_MEAN ? net->held : 1);
  net->held = 0;
}
