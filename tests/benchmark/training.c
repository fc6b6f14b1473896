/* Online training with momentum, by the path that `bpstep train` takes, against FANN in doubles
 * with its exact sigmoid. Both start from the same weights and see the same samples.
 *
 * Arguments, if any, are the shapes to time, such as 64-32-10 or sparse:784-128-10. */
#include "net/net.h"
#include "net/random.h"
#include <bpstep/trace.h>

#include <doublefann.h>
#include <math.h>
#include <string.h>
#include <time.h>

/* FANN keeps these two as floats, which hold them exactly. */
#define RATE 0.125
#define MOMENTUM 0.75

/* An input that is on in one sparse sample alone leaves its Δw long enough to turn subnormal. */
enum { DENSE_SAMPLES = 256, SPARSE_SAMPLES = 4096, TURNS = 31, WEIGHTS_IN_TURN = 4000000 };

static const char *const usual_shapes[] = {
    "2-2-1",          "2-10-2",           "4-8-8-3",
    "5-8-6-2",        "16-16-4",          "64-32-10",
    "100-100-100-10", "784-30-10",        "784-128-10",
    "sparse:4-8-8-3", "sparse:64-32-10",  "sparse:784-128-10",
    "7-9-11-5",       "13-23-7",          "45-31-19-6",
    "301-67-13",      "sparse:517-93-11", NULL};

typedef struct {
  BpNet *net;
  BpSamples samples;
  BpRun *run;
  struct fann *fann;
  int fann_sample;
} Race;

static BpNet *new_net(const char *shape, BpRandom *random) {
  g_auto(GStrv) words = g_strsplit(shape, "-", -1);
  int layers = (int)g_strv_length(words);
  g_autofree int *widths = g_new(int, layers);
  for (int l = 0; l < layers; l++)
    widths[l] = (int)CLAMP(g_ascii_strtoll(words[l], NULL, 10), 1, 4096);
  BpNet *net = bp_net_new(layers, widths, NULL);
  net->settings.rate = RATE;
  net->settings.momentum = MOMENTUM;
  for (const BpLayer *layer = net->layer + 1; layer <= bp_net_output(net); layer++)
    for (int k = 0; k < (layer->sources + 1) * layer->width; k++)
      net->w[layer->first_weight + k] = bp_random_between(random, -1, 1) / sqrt(layer->sources);
  return net;
}

/* Sparse inputs are like the pixels of handwriting: some are often on, and some hardly ever. */
static BpSamples new_samples(const BpNet *net, gboolean sparse, BpRandom *random) {
  int count = sparse ? SPARSE_SAMPLES : DENSE_SAMPLES;
  int inputs = net->layer[0].width;
  int outputs = bp_net_output(net)->width;
  BpSamples samples = {count, g_new0(double, count *inputs), g_new0(double, count *outputs)};
  for (int sample = 0; sample < count; sample++) {
    for (int i = 0; i < inputs; i++) {
      double chance = sparse ? pow(1 - (i + 0.5) / inputs, 4) : 1;
      if (bp_random_between(random, 0, 1) < chance)
        samples.input[sample * inputs + i] = bp_random_between(random, sparse ? 0 : -1, 1);
    }
    samples.target[sample * outputs + bp_random_below(random, outputs)] = outputs > 1 || sample % 2;
  }
  return samples;
}

/* FANN keeps the weights by destination, the bias last, and doubles the sigmoid's steepness. */
static struct fann *new_fann(const BpNet *net) {
  g_autofree unsigned *widths = g_new(unsigned, net->layers);
  for (int l = 0; l < net->layers; l++)
    widths[l] = net->layer[l].width;
  struct fann *fann = fann_create_standard_array(net->layers, widths);
  fann_set_activation_function_hidden(fann, FANN_SIGMOID);
  fann_set_activation_function_output(fann, FANN_SIGMOID);
  fann_set_activation_steepness_hidden(fann, 0.5);
  fann_set_activation_steepness_output(fann, 0.5);
  fann_set_train_error_function(fann, FANN_ERRORFUNC_LINEAR);
  fann_set_learning_rate(fann, RATE);
  fann_set_learning_momentum(fann, MOMENTUM);
  double *weight = fann->weights;
  for (const BpLayer *layer = net->layer + 1; layer <= bp_net_output(net); layer++)
    for (int j = 0; j < layer->width; j++)
      for (int i = 0; i <= layer->sources; i++)
        *weight++ = net->w[layer->first_weight + i * layer->width + j];
  return fann;
}

static double cpu_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Each of these two returns the microseconds that a step took. */

static double time_bpstep(Race *race, int steps) {
  double loss = 0;
  double start = cpu_seconds();
  if (!bp_run_advance(race->run, steps, &loss))
    g_error("the run diverged");
  return 1e6 * (cpu_seconds() - start) / steps;
}

static double time_fann(Race *race, int steps) {
  gsize inputs = race->net->layer[0].width;
  gsize outputs = bp_net_output(race->net)->width;
  double start = cpu_seconds();
  for (int step = 0; step < steps; step++) {
    fann_train(race->fann, race->samples.input + race->fann_sample * inputs,
               race->samples.target + race->fann_sample * outputs);
    if (++race->fann_sample == race->samples.count)
      race->fann_sample = 0;
  }
  return 1e6 * (cpu_seconds() - start) / steps;
}

/* Only the first steps can be compared, because FANN clips the slope of a saturated node. */
static void expect_same_work(Race *race) {
  enum { STEPS = 3 };
  time_bpstep(race, STEPS);
  time_fann(race, STEPS);
  g_autoptr(BpNet) trained = bp_net_copy(bp_run_net(race->run));
  const double *ours = bp_compute_out(trained, race->samples.input);
  const double *theirs = fann_run(race->fann, race->samples.input);
  for (int j = 0; j < bp_net_output(trained)->width; j++)
    g_assert_cmpfloat_with_epsilon(ours[j], theirs[j], 1e-12);
}

static int compare_doubles(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values) {
  qsort(values, TURNS, sizeof *values, compare_doubles);
  return values[TURNS / 2];
}

/* They take short turns, so that noise falls on both alike. A first pass is not counted. */
static void report(Race *race, const char *name) {
  double ours[TURNS], theirs[TURNS], ratio[TURNS];
  int steps = MAX(128, WEIGHTS_IN_TURN / (race->net->weights + 100));
  time_bpstep(race, race->samples.count);
  time_fann(race, race->samples.count);
  for (int turn = 0; turn < TURNS; turn++) {
    ours[turn] = time_bpstep(race, steps);
    theirs[turn] = time_fann(race, steps);
    ratio[turn] = theirs[turn] / ours[turn];
  }
  g_print("%-20s %10.3f %10.3f %8.2f\n", name, median(ours), median(theirs), median(ratio));
}

static void race_on(const char *name) {
  gboolean sparse = g_str_has_prefix(name, "sparse:");
  BpRandom random = bp_random_new(1);
  Race race = {new_net(sparse ? strchr(name, ':') + 1 : name, &random)};
  race.samples = new_samples(race.net, sparse, &random);
  race.run = bp_run_new(race.net, &race.samples, (BpSchedule){.batch = 1});
  race.fann = new_fann(race.net);
  expect_same_work(&race);
  report(&race, name);
  fann_destroy(race.fann);
  bp_run_free(race.run);
  g_free(race.samples.input);
  g_free(race.samples.target);
  bp_net_free(race.net);
}

int main(int argc, char **argv) {
  g_print("%-20s %10s %10s %8s\n", "microseconds a step", "bpstep", "FANN", "ratio");
  for (const char *const *name = argc > 1 ? (const char **)argv + 1 : usual_shapes; *name; name++)
    race_on(*name);
  return 0;
}
