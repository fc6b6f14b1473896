/* The core against the plain loops of the formulas, bit for bit, on every shape of block. */
#include "net/net.h"
#include "net/random.h"
#include "trace/step.h"

#include <math.h>
#include <string.h>

enum { WIDEST = 37, SAMPLES = 6 };

static double *weight(const BpNet *net, double *matrix, int from, int node) {
  int edge = bp_net_edge(net, from, node);
  g_assert_cmpint(edge, >=, 0);
  return matrix + edge;
}

static void plain_forward(BpNet *net, const double *input) {
  memcpy(net->a, input, sizeof *input * net->layer[0].width);
  for (int j = net->layer[1].first; j < net->nodes; j++) {
    const BpLayer *layer = bp_net_layer_at(net, j);
    double z = *weight(net, net->w, BP_BIAS, j);
    for (int i = layer->first_source; i < layer->first; i++)
      z += *weight(net, net->w, i, j) * net->a[i];
    net->a[j] = 1 / (1 + exp(-z));
  }
}

static void plain_errors(BpNet *net, const double *target) {
  int first_output = bp_net_output(net)->first;
  for (int i = net->nodes - 1; i >= net->layer[1].first; i--) {
    double back = i >= first_output ? target[i - first_output] - net->a[i] : 0;
    for (int j = i + 1; j < net->nodes; j++)
      if (bp_net_edge(net, i, j) >= 0)
        back += net->e[j] * *weight(net, net->w, i, j);
    net->e[i] = net->a[i] * (1 - net->a[i]) * back;
  }
}

static void plain_update(BpNet *net, int from, int node, int place, int batch) {
  BpSettings settings = net->settings;
  double a = from == BP_BIAS ? 1 : net->a[from];
  double *w = weight(net, net->w, from, node);
  double *dw = weight(net, net->dw, from, node);
  double *sum = weight(net, net->gradient, from, node);
  *sum = (place == 0 ? 0 : *sum) - net->e[node] * a;
  if (place < batch - 1)
    return;
  double gradient = (*sum + (from == BP_BIAS ? 0 : settings.l2 * *w)) / batch;
  *dw = settings.momentum * *dw +
        (batch == 1 ? settings.rate * a * net->e[node] : -settings.rate * gradient);
  *w += *dw;
}

static void plain_train(BpNet *net, const BpSamples *samples, int batch) {
  for (int sample = 0; sample < samples->count; sample++) {
    plain_forward(net, samples->input + sample * net->layer[0].width);
    plain_errors(net, samples->target + sample * bp_net_output(net)->width);
    for (int j = net->layer[1].first; j < net->nodes; j++) {
      const BpLayer *layer = bp_net_layer_at(net, j);
      for (int row = 0; row <= layer->sources; row++)
        plain_update(net, bp_layer_source(layer, row), j, sample % batch, batch);
    }
  }
}

static void fill(double *values, int count, BpRandom *random) {
  for (int k = 0; k < count; k++)
    values[k] = bp_random_between(random, -1, 1);
}

static void expect_plain_bits(const int *widths, int batch) {
  BpRandom random = bp_random_new(widths[1]);
  double input[SAMPLES * WIDEST], target[SAMPLES * WIDEST];
  g_autoptr(BpNet) start = bp_net_new(4, widths, NULL);
  start->settings = (BpSettings){.rate = 0.3, .momentum = 0.8, .l2 = batch > 1 ? 0.1 : 0};
  fill(start->w, start->weights, &random);
  fill(input, G_N_ELEMENTS(input), &random);
  fill(target, G_N_ELEMENTS(target), &random);
  BpSamples samples = {SAMPLES, input, target};
  g_autoptr(BpRun) run = bp_run_new(start, &samples, (BpSchedule){.batch = batch});
  g_assert_true(bp_run_advance(run, SAMPLES / batch, NULL));
  g_autoptr(BpNet) plain = bp_net_copy(start);
  plain_train(plain, &samples, batch);
  for (int k = 0; k < start->weights; k++) {
    g_assert_cmpfloat(bp_run_net(run)->w[k], ==, plain->w[k]);
    g_assert_cmpfloat(bp_run_net(run)->dw[k], ==, plain->dw[k]);
  }
}

static void test_bits(gconstpointer batch) {
  for (int width = 1; width <= WIDEST; width++) {
    expect_plain_bits((int[]){3, width, 16, width}, GPOINTER_TO_INT(batch));
    expect_plain_bits((int[]){WIDEST, width, WIDEST + 1 - width, 2}, GPOINTER_TO_INT(batch));
  }
}

/* The input is on in the first sample alone. Its Δw then shrinks by 0.8 a step, and in the end
 * would stay at twice the smallest subnormal number. */
static void test_spent_deltas(void) {
  enum { COUNT = 4000 };
  g_autofree double *input = g_new0(double, COUNT);
  g_autofree double *target = g_new0(double, COUNT);
  input[0] = 1;
  BpSamples samples = {COUNT, input, target};
  g_autoptr(BpNet) start = bp_net_new(2, (int[]){1, 1}, NULL);
  start->settings = (BpSettings){.rate = 1, .momentum = 0.8};
  g_autoptr(BpRun) run = bp_run_new(start, &samples, (BpSchedule){.batch = 1});
  for (int step = 0; step < COUNT; step++) {
    g_assert_true(bp_run_advance(run, 1, NULL));
    double dw = bp_run_net(run)->dw[0];
    g_assert_cmpint(fpclassify(dw), !=, FP_SUBNORMAL);
    g_assert_cmpfloat_with_epsilon(dw, -0.125 * pow(0.8, step), 1e-260 + fabs(dw) * 1e-11);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/kernel/online-bits-are-the-plain-loops", GINT_TO_POINTER(1), test_bits);
  g_test_add_data_func("/kernel/batch-bits-are-the-plain-loops", GINT_TO_POINTER(3), test_bits);
  g_test_add_func("/kernel/deltas-never-turn-subnormal", test_spent_deltas);
  return g_test_run();
}
