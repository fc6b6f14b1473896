#include "report/predictions.h"

#include "base/number.h"
#include "net/net.h"
#include "report/fields.h"

/* Returns the outputs in the data's own units, in the pool. */
static const double *predict(BpPool *pool, const BpPredictions *predictions, gsize row) {
  const BpLesson *lesson = predictions->lesson;
  const BpLayer *layer = bp_net_output(lesson->net);
  int width = lesson->net->layer[0].width;
  g_autofree double *input = g_new(double, width);
  for (int i = 0; i < width; i++)
    input[i] = bp_lesson_scale(lesson, i, predictions->input[row * width + i]);
  double *output =
      bp_pool_copy(pool, bp_compute_out(predictions->net, input), sizeof(double) * layer->width);
  for (int j = 0; j < layer->width; j++)
    output[j] = bp_lesson_unscale(lesson, layer->first + j, output[j]);
  return output;
}

static const char *output_name(const BpLesson *lesson, int j) {
  const BpLayer *layer = bp_net_output(lesson->net);
  return lesson->data.classes && layer->width > 1 ? lesson->data.classes[j]
                                                  : bp_lesson_column(lesson, layer->first + j);
}

/* The class, or the labels that are on. */
static const char *verdict(BpPool *pool, const BpLesson *lesson, const double *output) {
  int width = bp_net_output(lesson->net)->width;
  if (lesson->task == BP_TASK_CLASSES || width == 1)
    return bp_lesson_class_name(lesson, bp_lesson_class_of(lesson, output));
  GString *labels = g_string_new(NULL);
  for (int j = 0; j < width; j++)
    if (output[j] >= lesson->cut)
      g_string_append_printf(labels, "%s%s", labels->len ? ", " : "", output_name(lesson, j));
  return bp_pool_take(pool, g_string_free(labels, FALSE));
}

/* What a table has room for. */
typedef struct {
  int inputs, targets, outputs;
  gboolean verdict;
} Shown;

static void add_headings(BpPool *pool, BpBlock *table, const BpLesson *lesson, Shown shown) {
  bp_table_add_text(table, _("Sample"));
  for (int i = 0; i < shown.inputs; i++)
    bp_table_add_text(table, bp_lesson_column(lesson, i));
  for (int j = 0; j < shown.targets; j++)
    bp_table_add_text(table, shown.verdict
                                 ? _("Target")
                                 : bp_pool_printf(pool, _("%s target"), output_name(lesson, j)));
  for (int j = 0; j < shown.outputs; j++)
    bp_table_add_text(table, output_name(lesson, j));
  if (shown.verdict)
    bp_table_add_text(table, _("Prediction"));
}

static void add_givens(BpPool *pool, BpBlock *table, const double *values, int count,
                       int decimals) {
  for (int k = 0; k < count; k++)
    bp_table_add_math(table, bp_math_number(pool, bp_number_given(values[k], decimals).text));
}

void bp_predictions_add(BpDocument *document, const char *caption,
                        const BpPredictions *predictions) {
  enum { MOST_INPUTS = 6, MOST_OUTPUTS = 10 };
  BpPool *pool = document->pool;
  const BpLesson *lesson = predictions->lesson;
  int inputs = lesson->net->layer[0].width;
  int outputs = bp_net_output(lesson->net)->width;
  Shown shown = {inputs <= MOST_INPUTS ? inputs : 0, .verdict = lesson->task != BP_TASK_REGRESSION};
  shown.outputs = outputs <= MOST_OUTPUTS || !shown.verdict ? outputs : 0;
  shown.targets = !predictions->target ? 0 : shown.verdict ? 1 : outputs;
  BpBlock *table = bp_document_table(
      document, caption, 1 + shown.inputs + shown.targets + shown.outputs + shown.verdict);
  add_headings(pool, table, lesson, shown);
  for (gsize row = 0; row < (gsize)predictions->count; row++) {
    const double *output = predict(pool, predictions, row);
    bp_table_add_math(table, bp_math_integer(pool, (gint64)row + 1));
    add_givens(pool, table, predictions->input + row * inputs, shown.inputs, lesson->decimals);
    if (predictions->target && shown.verdict)
      bp_table_add_text(table, verdict(pool, lesson, predictions->target + row * outputs));
    else if (predictions->target)
      add_givens(pool, table, predictions->target + row * outputs, shown.targets, lesson->decimals);
    for (int j = 0; j < shown.outputs; j++)
      bp_table_add_math(table, bp_math_fixed(pool, output[j], lesson->decimals));
    if (shown.verdict)
      bp_table_add_text(table, verdict(pool, lesson, output));
  }
}

static void append_row(GString *out, const BpPredictions *predictions, int row, gboolean json) {
  g_autoptr(BpPool) pool = bp_pool_new();
  const BpLesson *lesson = predictions->lesson;
  const double *output = predict(pool, predictions, row);
  BpFields fields = bp_fields_open(out, json);
  bp_fields_number(&fields, "sample", row + 1);
  BpFields outputs = bp_fields_list(&fields, "output");
  for (int j = 0; j < bp_net_output(lesson->net)->width; j++)
    bp_fields_number(&outputs, NULL, output[j]);
  bp_fields_close(&outputs);
  if (lesson->task != BP_TASK_REGRESSION)
    bp_fields_text(&fields, "prediction", verdict(pool, lesson, output));
  bp_fields_close(&fields);
}

static void append_names(GString *out, const BpLesson *lesson, gboolean json) {
  BpFields names = {out, json};
  for (int j = 0; j < bp_net_output(lesson->net)->width; j++)
    bp_fields_text(&names, NULL, output_name(lesson, j));
}

void bp_predictions_append_csv(GString *out, const BpPredictions *predictions) {
  append_names(g_string_append(out, "sample,"), predictions->lesson, FALSE);
  g_string_append(out, predictions->lesson->task == BP_TASK_REGRESSION ? "\n" : ",prediction\n");
  for (int row = 0; row < predictions->count; row++)
    append_row(out, predictions, row, FALSE);
}

void bp_predictions_append_json(GString *out, const BpPredictions *predictions) {
  append_names(g_string_append(out, "{\"outputs\": ["), predictions->lesson, TRUE);
  g_string_append(out, "], \"predictions\": [");
  for (int row = 0; row < predictions->count; row++)
    append_row(g_string_append(out, row ? ",\n  " : "\n  "), predictions, row, TRUE);
  g_string_append(out, "\n]}\n");
}
