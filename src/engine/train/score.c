#include "train/score.h"

#include "net/loss.h"
#include "net/net.h"

#include <math.h>

typedef struct {
  double squares, distances; /* of target − output */
  double mean, variation;    /* of the targets, by Welford's method */
  int actual, predicted, both;
} Tally;

static double share(double part, double whole) {
  return whole > 0 ? part / whole : NAN;
}

static void tally_amount(Tally *tally, int seen, double output, double target) {
  double from_mean = target - tally->mean;
  tally->squares += (target - output) * (target - output);
  tally->distances += fabs(target - output);
  tally->mean += from_mean / seen;
  tally->variation += from_mean * (target - tally->mean);
}

static gboolean tally_verdict(Tally *tally, gboolean predicted, gboolean actual) {
  tally->predicted += predicted;
  tally->actual += actual;
  tally->both += predicted && actual;
  return predicted == actual;
}

static void tally_sample(const BpLesson *lesson, BpScore *score, Tally *tallies,
                         const double *output, const double *target) {
  int first = bp_net_output(lesson->net)->first;
  int predicted = bp_lesson_class_of(lesson, output);
  int actual = bp_lesson_class_of(lesson, target);
  gboolean right = lesson->task != BP_TASK_REGRESSION;
  score->samples++;
  for (int j = 0; j < score->count; j++) {
    if (lesson->task == BP_TASK_CLASSES)
      right &= tally_verdict(&tallies[j], predicted == j, actual == j);
    else if (lesson->task == BP_TASK_LABELS)
      right &= tally_verdict(&tallies[j], output[j] >= lesson->cut, target[j] >= lesson->cut);
    else
      tally_amount(&tallies[j], score->samples, bp_lesson_unscale(lesson, first + j, output[j]),
                   bp_lesson_unscale(lesson, first + j, target[j]));
  }
  score->right += right;
  if (score->confusion)
    score->confusion[actual * score->count + predicted]++;
}

static BpOutputScore sum_up(const char *name, const Tally *tally, int samples) {
  int wrong = tally->predicted + tally->actual - 2 * tally->both;
  return (BpOutputScore){.name = name,
                         .rmse = sqrt(share(tally->squares, samples)),
                         .mae = share(tally->distances, samples),
                         .r2 = 1 - share(tally->squares, tally->variation),
                         .accuracy = share(samples - wrong, samples),
                         .precision = share(tally->both, tally->predicted),
                         .recall = share(tally->both, tally->actual)};
}

BpScore bp_score(BpPool *pool, const BpLesson *lesson, BpNet *net, BpPart part) {
  const BpSamples *samples = bp_lesson_part(lesson, part);
  const BpLayer *layer = bp_net_output(net);
  gboolean classes = lesson->task == BP_TASK_CLASSES;
  BpScore score = {.count = classes ? bp_lesson_class_count(lesson) : layer->width};
  g_autofree Tally *tallies = g_new0(Tally, score.count);
  if (classes && score.count <= BP_MOST_CONFUSED_CLASSES)
    score.confusion = bp_pool_array(pool, int, score.count *score.count);
  for (gsize k = 0; k < (gsize)samples->count; k++) {
    const double *target = samples->target + k * layer->width;
    const double *output = bp_compute_out(net, samples->input + k * net->layer[0].width);
    score.loss += bp_net_measure(net, target);
    tally_sample(lesson, &score, tallies, output, target);
  }

  score.output = bp_pool_array(pool, BpOutputScore, score.count);
  for (int j = 0; j < score.count; j++) {
    const char *name =
        classes ? bp_lesson_class_name(lesson, j) : bp_lesson_column(lesson, layer->first + j);
    score.output[j] = sum_up(name, &tallies[j], score.samples);
    score.rmse += tallies[j].squares;
  }
  score.loss = share(score.loss, score.samples);
  score.rmse = sqrt(share(score.rmse, (double)score.samples * score.count));
  return score;
}

gboolean bp_net_collapses(const BpNet *net) {
  for (int l = 1; l < net->layers - 1; l++)
    if (net->layer[l].activation != BP_LINEAR)
      return FALSE;
  return net->layers > 2;
}

/* The sums at the origin are the bias, and a unit of one input adds that input's row. */
double *bp_net_collapse(BpPool *pool, BpNet *net) {
  const BpLayer *output = bp_net_output(net);
  int inputs = net->layer[0].width;
  double *matrix = bp_pool_array(pool, double, (gsize)(inputs + 1) * output->width);
  const double *bias = matrix + (gsize)inputs * output->width;
  for (int i = inputs; i >= 0; i--) {
    g_autofree double *unit = g_new0(double, inputs + 1);
    unit[i] = 1;
    bp_compute_out(net, unit);
    for (int j = 0; j < output->width; j++)
      matrix[i * output->width + j] = net->z[output->first + j] - bias[j];
  }
  return matrix;
}
