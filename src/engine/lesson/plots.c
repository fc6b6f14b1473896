/* The `plots` key: which pictures of its run a lesson wants. */
#include "lesson/parts.h"
#include "net/net.h"
#include "trace/address.h"

const char *const bp_plot_names[] = {"loss",      "activations", "gradients", "regions",
                                     "animation", "fit",         "weights",   NULL};

/* A shorter run is there to be traced. */
enum { FEWEST_STEPS_TO_PLOT = 20 };

const char *bp_plot_objection(const BpLesson *lesson, BpPlotKind kind) {
  gboolean regression = lesson->task == BP_TASK_REGRESSION;
  if ((kind == BP_PLOT_REGIONS || kind == BP_PLOT_ANIMATION) &&
      (regression || lesson->net->layer[0].width != 2))
    return _("decision regions need two inputs, and a task of classes or labels");
  if (kind == BP_PLOT_FIT && !regression)
    return _("a fit needs 'task: regression'");
  return NULL;
}

static gboolean read_watched(BpLesson *lesson, const BpYaml *list, GError **error) {
  BpPlots *plots = &lesson->plots;
  plots->watched_count = bp_yaml_length(list);
  if (plots->watched_count > BP_MOST_WATCHED)
    return bp_yaml_fail(list, error, _("one plot shows at most %d weights"), BP_MOST_WATCHED);
  for (int k = 0; k < plots->watched_count; k++) {
    const BpYaml *item = bp_yaml_item(list, k);
    if (!bp_address_parse(lesson->net, item->text, &plots->watched[k]) ||
        plots->watched[k].quantity != BP_W)
      return bp_yaml_fail(item, error,
                          _("'%s' is not a weight of this network. Write it in quotes, as "
                            "\"w(x1,h1)\"."),
                          item->text);
  }
  return TRUE;
}

static gboolean read_marked(BpLesson *lesson, const BpYaml *name, GError **error) {
  lesson->plots.marked = bp_node_named(lesson->net, name->text);
  return lesson->plots.marked >= lesson->net->layer[1].first ||
         bp_yaml_fail(name, error, _("'%s' is not a hidden or output node"), name->text);
}

/* A plot is a word, or "word: detail". */
static gboolean read_plot(BpLesson *lesson, const BpYaml *item, GError **error) {
  const BpYaml *detail = item->kind == BP_YAML_MAP && item->count == 1 ? item->item[0] : NULL;
  int kind = 0;
  if (!bp_yaml_choice(detail ? detail->key : item, bp_plot_names, &kind, error))
    return FALSE;
  if (bp_plot_objection(lesson, kind))
    return bp_yaml_fail(item, error, "%s", bp_plot_objection(lesson, kind));
  if (kind != BP_PLOT_ANIMATION && !(lesson->plots.wanted & ~(1U << BP_PLOT_ANIMATION)))
    lesson->plots.first = kind;
  lesson->plots.wanted |= 1U << kind;
  if (!detail)
    return TRUE;
  if (kind == BP_PLOT_WEIGHTS)
    return read_watched(lesson, detail, error);
  return kind == BP_PLOT_ACTIVATIONS
             ? read_marked(lesson, detail, error)
             : bp_yaml_fail(detail, error, _("only 'weights' and 'activations' take a detail"));
}

/* The output layer's weights first, since there are fewest of them. */
static void watch_by_default(const BpNet *net, BpPlots *plots) {
  for (const BpLayer *layer = bp_net_output(net); layer > net->layer; layer--) {
    for (int k = 0; k < (layer->sources + 1) * layer->width; k++) {
      int from = bp_layer_source(layer, k / layer->width);
      if (plots->watched_count == BP_MOST_WATCHED)
        return;
      if (net->exists[layer->first_weight + k])
        plots->watched[plots->watched_count++] =
            bp_at_edge(BP_W, from, layer->first + k % layer->width);
    }
  }
}

gboolean bp_lesson_read_plots(BpLesson *lesson, GError **error) {
  static const BpPlotKind usual[] = {BP_PLOT_LOSS, BP_PLOT_REGIONS, BP_PLOT_FIT};
  const BpYaml *list = bp_lesson_key(lesson, "plots");
  lesson->plots.marked = BP_NONE;
  for (int k = 0; list && list->kind != BP_YAML_NULL && k < bp_yaml_length(list); k++)
    if (!read_plot(lesson, bp_yaml_item(list, k), error))
      return FALSE;
  for (gsize k = 0; !list && k < G_N_ELEMENTS(usual); k++)
    if (bp_lesson_to_train(lesson) >= FEWEST_STEPS_TO_PLOT && !bp_plot_objection(lesson, usual[k]))
      lesson->plots.wanted |= 1U << usual[k];
  if (lesson->plots.watched_count == 0)
    watch_by_default(lesson->net, &lesson->plots);
  return TRUE;
}
