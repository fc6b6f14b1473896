/* Backpropagation. Read this file beside docs/maths.md, whose formula numbers it uses.
 * It does no input, output or allocation, and knows nothing of tracing. */
#include "net/activation.h"
#include "net/loss.h"
#include "net/net.h"

#include <string.h>

/* A row of a layer's matrix: everything that leaves one source. The bias row is the last. */
static inline double *row_of(double *matrix, const BpLayer *layer, int row) {
  return matrix + layer->first_weight + (gsize)row * layer->width;
}

static inline double input_of(const BpNet *net, const BpLayer *layer, int row) {
  return row == layer->sources ? 1 : net->a[layer->first_source + row];
}

/* z_j = bias_j + Σ_i w_ij · a_i */
static void weigh_inputs(BpNet *net, const BpLayer *layer) {
  double *restrict z = net->z + layer->first;
  memcpy(z, row_of(net->w, layer, layer->sources), sizeof *z * layer->width);
  for (int i = 0; i < layer->sources; i++) {
    const double *w = row_of(net->w, layer, i);
    double a = net->a[layer->first_source + i];
    for (int j = 0; j < layer->width; j++)
      z[j] += w[j] * a;
  }
}

const double *bp_compute_out(BpNet *net, const double *input) {
  memcpy(net->a, input, sizeof *input * net->layer[0].width);
  for (int l = 1; l < net->layers; l++) {
    const BpLayer *layer = &net->layer[l];
    int first = layer->first;
    weigh_inputs(net, layer);
    /* (1), (2) */
    bp_activations[layer->activation].apply(layer->width, net->z + first, net->settings.leak,
                                            net->a + first, net->slope + first);
  }
  return net->a + bp_net_output(net)->first;
}

/* back_i += Σ_j e_j · w_ij. Input nodes have no error, so their rows are passed over. */
static void send_errors_back(BpNet *net, const BpLayer *layer) {
  const double *e = net->e + layer->first;
  for (int i = MAX(0, net->layer[1].first - layer->first_source); i < layer->sources; i++) {
    const double *w = row_of(net->w, layer, i);
    double sum = 0;
    for (int j = 0; j < layer->width; j++)
      sum += e[j] * w[j];
    net->back[layer->first_source + i] += sum;
  }
}

/* Every error is found before any weight changes, because (5) needs the old weights. */
static void find_errors(BpNet *net, const double *target) {
  bp_net_measure(net, target);
  bp_losses[net->settings.loss].blame(net, bp_net_output(net), target); /* (3) */
  for (int node = net->layer[1].first; node < bp_net_output(net)->first; node++)
    net->back[node] = 0;
  for (int l = net->layers - 1; l > 1; l--) {
    const BpLayer *hidden = &net->layer[l - 1];
    send_errors_back(net, &net->layer[l]);
    bp_activation_backward(net, hidden, net->back + hidden->first); /* (5) */
  }
}

/* (4): Δw = momentum · previous Δw + scale · direction, and w = w + Δw. */
static inline void move_row(BpNet *net, const BpLayer *layer, int row, double scale,
                            const double *direction) {
  double *restrict w = row_of(net->w, layer, row);
  double *restrict dw = row_of(net->dw, layer, row);
  double momentum = net->settings.momentum;
  for (int j = 0; j < layer->width; j++) {
    dw[j] = momentum * dw[j] + scale * direction[j];
    w[j] += dw[j];
  }
}

/* Moving whole rows is simple and fast; the edges that do not exist are put back afterwards. */
static void erase_missing_edges(BpNet *net, const BpLayer *layer) {
  int start = layer->missing_edges ? 0 : layer->sources * layer->width;
  int end = (layer->sources + (layer->missing_biases ? 1 : 0)) * layer->width;
  for (int k = layer->first_weight + start; k < layer->first_weight + end; k++)
    if (!net->exists[k])
      net->w[k] = net->dw[k] = 0;
}

static void move_weights(BpNet *net, const BpLayer *layer, gboolean gathered) {
  double rate = net->settings.rate;
  int rows = layer->sources + (net->settings.bias_update == BP_BIAS_FROZEN ? 0 : 1);
  for (int i = 0; i < rows; i++) {
    if (gathered)
      move_row(net, layer, i, -rate, row_of(net->gradient, layer, i));
    else
      move_row(net, layer, i, rate * input_of(net, layer, i), net->e + layer->first);
  }
  erase_missing_edges(net, layer);
}

/* The rest of this file's helpers serve batches, L2 and shared biases alone. */

gboolean bp_net_gathers_gradient(const BpNet *net) {
  return net->held > 0 || net->settings.l2 != 0 || net->settings.bias_update == BP_BIAS_SHARED;
}

/* ∂E/∂w_ij = −e_j · a_i. A shared bias feeds the whole layer, so it gets the layer's sum. */
static void add_layer_gradient(const BpNet *net, const BpLayer *layer, double *sum) {
  const double *e = net->e + layer->first;
  for (int i = 0; i < layer->sources; i++) {
    double *restrict gradient = row_of(sum, layer, i);
    double a = net->a[layer->first_source + i];
    for (int j = 0; j < layer->width; j++)
      gradient[j] -= e[j] * a;
  }
  double layer_error = 0;
  for (int j = 0; j < layer->width; j++)
    layer_error += e[j];
  double *bias = row_of(sum, layer, layer->sources);
  for (int j = 0; j < layer->width; j++)
    bias[j] -= net->settings.bias_update == BP_BIAS_SHARED ? layer_error : e[j];
}

void bp_net_add_gradient(const BpNet *net, double *sum) {
  for (int l = 1; l < net->layers; l++)
    add_layer_gradient(net, &net->layer[l], sum);
}

static void gather_gradient(BpNet *net) {
  if (net->held == 0)
    memset(net->gradient, 0, sizeof *net->gradient * net->weights);
  bp_net_add_gradient(net, net->gradient);
  net->held++;
}

/* Adds λ · w, which spares the biases, and then takes the mean. */
static void finish_gradient(BpNet *net) {
  double samples = net->settings.reduction == BP_MEAN ? net->held : 1;
  for (int l = 1; l < net->layers; l++) {
    const BpLayer *layer = &net->layer[l];
    for (int i = 0; i <= layer->sources; i++) {
      double *restrict gradient = row_of(net->gradient, layer, i);
      const double *w = row_of(net->w, layer, i);
      double l2 = i < layer->sources ? net->settings.l2 : 0;
      for (int j = 0; j < layer->width; j++)
        gradient[j] = (gradient[j] + l2 * w[j]) / samples;
    }
  }
  net->held = 0;
}

void bp_hold_gradient(BpNet *net, const double *target) {
  find_errors(net, target);
  gather_gradient(net);
}

void bp_update_weight(BpNet *net, const double *target) {
  gboolean gathered = bp_net_gathers_gradient(net);
  find_errors(net, target);
  if (gathered) {
    gather_gradient(net);
    finish_gradient(net);
  }
  for (int l = 1; l < net->layers; l++)
    move_weights(net, &net->layer[l], gathered);
}
