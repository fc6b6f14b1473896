/* A study's figures for programs: one walk, which a row of CSV or an object of JSON transcribes. */
#include "base/number.h"
#include "base/text.h"
#include "report/training.h"
#include "train/score.h"

#include <math.h>

typedef struct {
  const char *variant;
  gint64 step;
  const char *part, *measure;
  const char *of, *to; /* an output, class, layer or source; and a matrix's column */
  double value;
} Figure;

typedef struct {
  GString *out;
  void (*append)(GString *out, const Figure *figure);
  Figure figure; /* its first three fields are kept from one to the next */
} Walk;

static const char *const part_names[] = {"training", "held-out"};

void bp_append_figure(GString *out, double value, const char *absent) {
  g_string_append(out, isfinite(value) ? bp_number_exact(value).text : absent);
}

static void put(Walk *walk, const char *measure, const char *of, const char *to, double value) {
  walk->figure.measure = measure;
  walk->figure.of = of;
  walk->figure.to = to;
  walk->figure.value = value;
  walk->append(walk->out, &walk->figure);
}

static void put_score(Walk *walk, const BpScore *score, gboolean amounts) {
  put(walk, "samples", "", "", score->samples);
  put(walk, "loss", "", "", score->loss);
  put(walk, amounts ? "rmse" : "accuracy", "", "",
      amounts ? score->rmse : (double)score->right / score->samples);
  for (int i = 0; i < score->count; i++) {
    const BpOutputScore *output = &score->output[i];
    put(walk, amounts ? "rmse" : "accuracy", output->name, "",
        amounts ? output->rmse : output->accuracy);
    put(walk, amounts ? "mae" : "precision", output->name, "",
        amounts ? output->mae : output->precision);
    put(walk, amounts ? "r2" : "recall", output->name, "", amounts ? output->r2 : output->recall);
    for (int j = 0; score->confusion && j < score->count; j++)
      put(walk, "confusion", output->name, score->output[j].name,
          score->confusion[i * score->count + j]);
  }
}

static void put_moment(BpPool *pool, Walk *walk, const BpNet *net, const BpRunMoment *moment) {
  walk->figure.step = moment->step;
  for (int part = BP_PART_COUNT - 1; part >= 0; part--) {
    walk->figure.part = part_names[part];
    if (!isnan(moment->loss[part]))
      put(walk, "running-loss", "", "", moment->loss[part]);
  }
  for (int l = 1; l < net->layers; l++)
    put(walk, "gradient", bp_pool_printf(pool, "%d", l), "", moment->gradient[l]);
}

static void put_collapsed(BpPool *pool, Walk *walk, BpNet *net) {
  const BpLayer *output = &net->layer[net->layers - 1];
  const double *entry = bp_net_collapse(pool, net);
  walk->figure.part = "";
  for (int i = 0; i <= net->layer[0].width; i++)
    for (int j = 0; j < output->width; j++)
      put(walk, "collapsed", i < net->layer[0].width ? net->name[i] : "bias",
          net->name[output->first + j], *entry++);
}

static void put_training(Walk *walk, const BpTraining *training) {
  g_autoptr(BpPool) pool = bp_pool_new();
  const BpLesson *lesson = training->lesson;
  walk->figure.variant = training->label;
  for (int k = 0; k < training->count; k++)
    put_moment(pool, walk, training->net, &training->moment[k]);
  if (training->end == BP_RUN_DIVERGED)
    return;
  for (int part = 0; part < BP_PART_COUNT && bp_lesson_part(lesson, part)->count > 0; part++) {
    BpScore score = bp_score(pool, lesson, training->net, part);
    walk->figure.part = part_names[part];
    put_score(walk, &score, lesson->task == BP_TASK_REGRESSION);
  }
  if (bp_net_collapses(training->net))
    put_collapsed(pool, walk, training->net);
}

static void append_csv(GString *out, const Figure *figure) {
  bp_text_append_csv(out, figure->variant);
  g_string_append_printf(out, ",%lld,%s,%s,", (long long)figure->step, figure->part,
                         figure->measure);
  bp_text_append_csv(out, figure->of);
  bp_text_append_csv(g_string_append_c(out, ','), figure->to);
  bp_append_figure(g_string_append_c(out, ','), figure->value, "");
  g_string_append_c(out, '\n');
}

void bp_study_append_csv(GString *out, const BpStudy *study) {
  Walk walk = {g_string_append(out, "variant,step,part,measure,of,to,value\n"), append_csv};
  for (int k = 0; k < study->count; k++)
    put_training(&walk, &study->training[k]);
}

static void append_json(GString *out, const Figure *figure) {
  g_string_append_printf(out, "%s\n    {\"step\": %lld, \"part\": \"%s\", \"measure\": \"%s\"",
                         out->str[out->len - 1] == '[' ? "" : ",", (long long)figure->step,
                         figure->part, figure->measure);
  if (*figure->of)
    bp_text_append_json(g_string_append(out, ", \"of\": "), figure->of);
  if (*figure->to)
    bp_text_append_json(g_string_append(out, ", \"to\": "), figure->to);
  bp_append_figure(g_string_append(out, ", \"value\": "), figure->value, "null");
  g_string_append_c(out, '}');
}

void bp_study_append_json(GString *out, const BpStudy *study) {
  static const char *const ends[] = {"finished", "stopped", "diverged"};
  Walk walk = {g_string_append(out, "{\"runs\": ["), append_json};
  for (int k = 0; k < study->count; k++) {
    const BpTraining *training = &study->training[k];
    g_string_append_printf(out, "%s\n  {\"variant\": ", k ? "," : "");
    bp_text_append_json(out, training->label);
    g_string_append_printf(out, ", \"steps\": %lld, \"end\": \"%s\", \"figures\": [",
                           (long long)training->steps, ends[training->end]);
    put_training(&walk, training);
    g_string_append(out, "\n  ]}");
  }
  g_string_append(out, "\n]}\n");
}
