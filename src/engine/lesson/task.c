/* What a network's inputs and outputs stand for: columns, units, classes and labels. */
#include "lesson/parts.h"
#include "net/activation.h"
#include "net/net.h"

#include <math.h>

/* Books aim a sigmoid at 0.1 and 0.9, or at 0.01 and 0.99, as often as at 0 and 1. */
static gboolean is_yes_or_no(double target, double no) {
  static const double margins[] = {0, 0.01, 0.1};
  for (gsize k = 0; k < G_N_ELEMENTS(margins); k++)
    if (fabs(target - no - margins[k]) < 1e-9 || fabs(1 - target - margins[k]) < 1e-9)
      return TRUE;
  return FALSE;
}

static BpTask inferred_task(const BpLesson *lesson, double no) {
  const BpLayer *output = bp_net_output(lesson->net);
  const double *target = lesson->samples.target;
  gboolean two_valued = TRUE;
  gboolean one_hot = output->width > 1;
  for (int sample = 0; sample < lesson->samples.count; sample++) {
    int yeses = 0;
    for (int j = 0; j < output->width; j++, target++) {
      two_valued &= is_yes_or_no(*target, no);
      yeses += *target >= lesson->cut;
    }
    one_hot &= yeses == 1;
  }
  if (output->activation == BP_SOFTMAX || (two_valued && one_hot))
    return BP_TASK_CLASSES;
  return two_valued ? BP_TASK_LABELS : BP_TASK_REGRESSION;
}

gboolean bp_lesson_read_task(BpLesson *lesson, GError **error) {
  double no = 0;
  for (gsize k = 0; k < (gsize)lesson->samples.count * bp_net_output(lesson->net)->width; k++)
    no = lesson->samples.target[k] < 0 ? -1 : no;
  lesson->cut = (no + 1) / 2;
  if (!bp_yaml_number(bp_lesson_key(lesson, "cut"), &lesson->cut, error))
    return FALSE;
  if (lesson->task == BP_TASK_UNSTATED)
    lesson->task = inferred_task(lesson, no);
  return TRUE;
}

int bp_lesson_class_count(const BpLesson *lesson) {
  return MAX(2, bp_net_output(lesson->net)->width);
}

int bp_lesson_class_of(const BpLesson *lesson, const double *outputs) {
  int width = bp_net_output(lesson->net)->width;
  return width == 1 ? outputs[0] >= lesson->cut : bp_largest(width, outputs);
}

const char *bp_lesson_class_name(const BpLesson *lesson, int index) {
  const BpLayer *output = bp_net_output(lesson->net);
  if (lesson->data.classes)
    return lesson->data.classes[index];
  if (output->width > 1)
    return bp_lesson_column(lesson, output->first + index);
  return index ? "1" : lesson->cut <= 0 ? "-1" : "0";
}

const char *bp_lesson_column(const BpLesson *lesson, int node) {
  const char *column = lesson->data.column ? lesson->data.column[node] : NULL;
  return column ? column : lesson->net->name[node];
}

double bp_lesson_scale(const BpLesson *lesson, int node, double value) {
  const BpScale *scale = lesson->data.scale;
  return scale ? (value - scale[node].offset) / scale[node].spread : value;
}

double bp_lesson_unscale(const BpLesson *lesson, int node, double value) {
  const BpScale *scale = lesson->data.scale;
  return scale ? value * scale[node].spread + scale[node].offset : value;
}
