/* Every value of the chosen steps as CSV or JSON, in the trace's own names and signs. */
#include "base/number.h"
#include "base/text.h"
#include "net/activation.h"
#include "report/trace.h"
#include "trace/probe.h"

enum { DRAIN_AT = 1 << 16 };

static void append_integer(GString *out, const char *before, gint64 number) {
  g_string_append(g_string_append(out, before), bp_number_exact((double)number).text);
}

void bp_append_csv_address(GString *out, const BpStep *step, BpAddress address) {
  append_integer(out, "", step->number);
  g_string_append_c(out, ',');
  if (address.slot != BP_NONE)
    append_integer(out, "", step->sample[address.slot] + 1);
  g_string_append(g_string_append_c(out, ','), bp_quantity(address.quantity).name);
  bp_text_append_csv(g_string_append_c(out, ','), bp_node_name(step->net, address.from));
  bp_text_append_csv(g_string_append_c(out, ','), bp_node_name(step->net, address.node));
}

static void append_json_node(GString *out, const char *before, const BpNet *net, int node) {
  g_string_append(out, before);
  if (node == BP_NONE)
    g_string_append(out, "null");
  else
    bp_text_append_json(out, bp_node_name(net, node));
}

void bp_append_json_address(GString *out, const BpStep *step, BpAddress address) {
  append_integer(out, "\"step\": ", step->number);
  if (address.slot == BP_NONE)
    g_string_append(out, ", \"sample\": null");
  else
    append_integer(out, ", \"sample\": ", step->sample[address.slot] + 1);
  bp_text_append_json(g_string_append(out, ", \"quantity\": "), bp_quantity(address.quantity).name);
  append_json_node(out, ", \"from\": ", step->net, address.from);
  append_json_node(out, ", \"node\": ", step->net, address.node);
}

typedef struct Stream Stream;
struct Stream {
  const BpTraceJob *job;
  /* `probed` is the finite difference as text, or NULL. */
  void (*append)(Stream *stream, const BpStep *step, BpAddress address, const char *probed);
  BpOutput *output;
  GString *text;
  gboolean started;
};

static void append_csv_row(Stream *stream, const BpStep *step, BpAddress address,
                           const char *probed) {
  GString *out = stream->text;
  bp_append_csv_address(out, step, address);
  g_string_append(g_string_append_c(out, ','), bp_number_exact(bp_step_value(step, address)).text);
  if (stream->job->style.gradient_check)
    g_string_append(g_string_append_c(out, ','), probed ? probed : "");
  g_string_append_c(out, '\n');
}

static void append_json_row(Stream *stream, const BpStep *step, BpAddress address,
                            const char *probed) {
  GString *out = g_string_append(stream->text, stream->started ? ",\n    {" : "\n    {");
  stream->started = TRUE;
  bp_append_json_address(out, step, address);
  g_string_append(g_string_append(out, ", \"value\": "),
                  bp_number_exact(bp_step_value(step, address)).text);
  if (probed)
    g_string_append(g_string_append(out, ", \"finite_difference\": "), probed);
  g_string_append_c(out, '}');
}

static gboolean write_step(const BpStep *step, gpointer data, GError **error) {
  Stream *stream = data;
  g_autoptr(GArray) order = bp_graph_order(step);
  g_autoptr(BpNet) scratch = stream->job->style.gradient_check ? bp_probe_scratch(step) : NULL;
  for (guint k = 0; k < order->len; k++) {
    BpAddress address = g_array_index(order, BpAddress, k);
    BpDigits probed = {""};
    if (scratch && address.quantity == BP_GRAD && address.slot == BP_NONE)
      probed = bp_number_exact(bp_probe(scratch, step, address.from, address.node).gradient);
    stream->append(stream, step, address, *probed.text ? probed.text : NULL);
    if (stream->text->len >= DRAIN_AT || k == order->len - 1)
      bp_output_drain(stream->output, stream->text);
  }
  return bp_output_check(stream->output, error);
}

static gboolean write_steps(Stream *stream, GError **error) {
  const BpTraceJob *job = stream->job;
  return (!job->style.gradient_check || bp_gradient_check_size(job->lesson, TRUE, error)) &&
         bp_replay_each(job->lesson, job->steps, job->round, write_step, stream, error);
}

gboolean bp_trace_write_csv(const BpTraceJob *job, BpOutput *output, GError **error) {
  g_autoptr(GString) text = g_string_new("step,sample,quantity,from,node,value");
  g_string_append(text, job->style.gradient_check ? ",finite_difference\n" : "\n");
  Stream stream = {job, append_csv_row, output, text, FALSE};
  return write_steps(&stream, error);
}

static void append_json_layer(GString *out, const BpNet *net, int l) {
  const BpLayer *layer = &net->layer[l];
  g_string_append(out, l ? ",\n    {\"nodes\": [" : "\n    {\"nodes\": [");
  for (int j = 0; j < layer->width; j++)
    append_json_node(out, j ? ", " : "", net, layer->first + j);
  g_string_append_c(out, ']');
  if (l > 0)
    bp_text_append_json(g_string_append(out, ", \"activation\": "),
                        bp_activations[layer->activation].name);
  g_string_append_c(out, '}');
}

gboolean bp_trace_write_json(const BpTraceJob *job, BpOutput *output, GError **error) {
  g_autoptr(GString) text = g_string_new("{\n  \"title\": ");
  bp_text_append_json(text, bp_lesson_title(job->lesson));
  g_string_append(text, ",\n  \"layers\": [");
  for (int l = 0; l < job->lesson->net->layers; l++)
    append_json_layer(text, job->lesson->net, l);
  g_string_append(text, "\n  ],\n  \"values\": [");
  Stream stream = {job, append_json_row, output, text, FALSE};
  if (!write_steps(&stream, error))
    return FALSE;
  bp_output_text(output, "\n  ]\n}\n");
  return TRUE;
}
