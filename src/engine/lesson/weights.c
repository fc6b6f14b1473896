/* Each layer's starting weights and biases: typed as named rows, or drawn from the seed. */
#include "base/text.h"
#include "lesson/function-names.h"
#include "lesson/parts.h"
#include "net/net.h"
#include "net/random.h"
#include "trace/address.h"

#include <math.h>

typedef enum { XAVIER, HE, RANGE } Scheme;

typedef struct {
  int scheme;
  double range[2];
  BpRandom random;
} Init;

static gboolean read_init(const BpYaml *yaml, Init *init, GError **error) {
  static const char *const schemes[] = {"xavier", "he", NULL};
  if (yaml && (g_ascii_isdigit(*yaml->text) || g_str_has_prefix(yaml->text, "zero")))
    return bp_yaml_fail(yaml, error,
                        _("to start every weight at one value, give it twice, as in [0.5, 0.5]"));
  if (!yaml || yaml->kind != BP_YAML_LIST)
    return bp_function_read(yaml, schemes, 1, &init->scheme, error);
  char *ends[] = {(char *)_("the lowest"), (char *)_("the highest")};
  init->scheme = RANGE;
  if (!bp_yaml_numbers(yaml, 2, ends, FALSE, init->range, error))
    return FALSE;
  return (init->range[0] <= init->range[1] && isfinite(init->range[1] - init->range[0])) ||
         bp_yaml_fail(yaml, error, _("a range runs from low to high, such as [-1, 1]"));
}

static void draw_layer(BpNet *net, const BpLayer *layer, Init *init) {
  double bound = sqrt(6.0 / (layer->sources + (init->scheme == XAVIER ? layer->width : 0)));
  double low = init->scheme == RANGE ? init->range[0] : -bound;
  double high = init->scheme == RANGE ? init->range[1] : bound;
  double *w = net->w + layer->first_weight;
  for (int k = 0; k < (layer->sources + 1) * layer->width; k++)
    w[k] = bp_random_between(&init->random, low, high);
  double *bias = w + (gsize)layer->sources * layer->width;
  for (int j = 1; j < layer->width && net->settings.bias_update == BP_BIAS_SHARED; j++)
    bias[j] = bias[0];
}

/* NAN stands for an edge that does not exist. */
static void set_weight(BpNet *net, int from, int node, double value) {
  if (isnan(value))
    bp_net_remove_edge(net, from, node);
  else
    net->w[bp_net_edge(net, from, node)] = value;
}

typedef struct {
  BpNet *net;
  const BpLayer *layer, *previous;
  gboolean *has_row; /* by node */
  const BpYaml *first_from, *first_into;
} Rows;

static gboolean fail_row_name(const Rows *rows, const BpYaml *key, GError **error) {
  if (g_ascii_strcasecmp(key->text, "bias") == 0)
    return bp_yaml_fail(key, error,
                        _("'bias' goes beside 'weights', not inside it. Indent it less."));
  int count = rows->previous->width + rows->layer->width;
  g_autofree const char **names = g_new0(const char *, count + 1);
  for (int k = 0; k < count; k++)
    names[k] = rows->net->name[rows->previous->first + k];
  g_autofree char *advice = bp_text_suggest(key->text, names);
  return bp_yaml_fail(key, error,
                      _("unknown node '%s': it is not in this layer or an earlier one. %s"),
                      key->text, advice);
}

/* A row named after a source runs from it, across this layer. A row named after one of the layer's
 * own nodes runs into it, across the previous layer. */
static gboolean read_row(Rows *rows, const BpYaml *row, GError **error) {
  int named = bp_node_named(rows->net, row->key->text);
  if (named < 0 || named >= rows->layer->first + rows->layer->width)
    return fail_row_name(rows, row->key, error);
  gboolean into = named >= rows->layer->first;
  const BpYaml **first = into ? &rows->first_into : &rows->first_from;
  *first = *first ? *first : row->key;
  if (rows->first_into && rows->first_from)
    return bp_yaml_fail(row->key, error,
                        _("row '%s' runs from a source, but row '%s' runs into a node. Name all of "
                          "a layer's rows one way."),
                        rows->first_from->text, rows->first_into->text);

  const BpLayer *across = into ? rows->previous : rows->layer;
  g_autofree double *values = g_new(double, across->width);
  if (!bp_yaml_numbers(row, across->width, rows->net->name + across->first, TRUE, values, error))
    return FALSE;
  for (int k = 0; k < across->width; k++) {
    int other = across->first + k;
    set_weight(rows->net, into ? other : named, into ? named : other, values[k]);
  }
  rows->has_row[named] = TRUE;
  return TRUE;
}

static gboolean read_rows(BpNet *net, int l, const BpYaml *yaml, GError **error) {
  g_autofree gboolean *has_row = g_new0(gboolean, net->nodes);
  Rows rows = {net, &net->layer[l], &net->layer[l - 1], .has_row = has_row};
  if (yaml->kind != BP_YAML_MAP)
    return bp_yaml_fail(yaml, error,
                        _("name each row of 'weights' after its node, as in '%s: [0.1, 0.2]', so "
                          "that the matrix cannot be read the wrong way round"),
                        net->name[rows.previous->first]);
  for (int k = 0; k < yaml->count; k++)
    if (!read_row(&rows, yaml->item[k], error))
      return FALSE;

  const BpLayer *needed = rows.first_into ? rows.layer : rows.previous;
  for (int node = needed->first; node < needed->first + needed->width; node++)
    if (!has_row[node])
      return bp_yaml_fail(yaml->key, error,
                          _("the row for '%s' is missing. Add it, with ~ for any edge that does "
                            "not exist."),
                          net->name[node]);
  for (int from = rows.layer->first_source; from < rows.previous->first; from++)
    for (int j = 0; j < rows.layer->width && !has_row[from]; j++)
      bp_net_remove_edge(net, from, rows.layer->first + j);
  return TRUE;
}

static gboolean says_none(const BpYaml *yaml) {
  static const char *const words[] = {"~", "null", "none", "false", "no", "off", NULL};
  return bp_text_choose(yaml->text, words) >= 0;
}

/* One number stands for every node. With `yaml` NULL the layer has no bias. */
static gboolean read_bias(BpNet *net, const BpLayer *layer, const BpYaml *yaml, int sign,
                          GError **error) {
  g_autofree double *values = g_new(double, layer->width);
  gboolean listed = yaml && yaml->kind == BP_YAML_LIST;
  values[0] = NAN;
  if (listed && !bp_yaml_numbers(yaml, layer->width, net->name + layer->first, TRUE, values, error))
    return FALSE;
  if (!listed && yaml && !says_none(yaml) && !bp_yaml_number(yaml, values, error))
    return FALSE;
  for (int j = 0; j < layer->width; j++) {
    double value = values[listed ? j : 0];
    if (listed && net->settings.bias_update == BP_BIAS_SHARED && value != values[0])
      return bp_yaml_fail(yaml, error,
                          _("a shared bias is one number for the whole layer. Give one, or remove "
                            "'bias-update: shared'."));
    set_weight(net, BP_BIAS, layer->first + j, sign * value);
  }
  return TRUE;
}

static gboolean read_layer(BpLesson *lesson, int l, Init *init, GError **error) {
  BpNet *net = lesson->net;
  const BpYaml *rows = bp_lesson_layer_key(lesson, l, "weights");
  const BpYaml *bias = bp_lesson_layer_key(lesson, l, "bias");
  const BpYaml *threshold = bp_lesson_layer_key(lesson, l, "threshold");
  if (bias && threshold)
    return bp_yaml_fail(threshold->key, error,
                        _("a layer has 'bias', which is added, or 'threshold', which is "
                          "subtracted, not both"));
  if (!rows)
    draw_layer(net, &net->layer[l], init);
  else if (!read_rows(net, l, rows, error))
    return FALSE;
  lesson->threshold[l] = threshold != NULL;
  bias = threshold ? threshold : bias;
  if (!rows)
    lesson->start[l] = bias && !says_none(bias) ? BP_START_RANDOM_BUT_BIAS : BP_START_RANDOM;
  return (!rows && !bias) || read_bias(net, &net->layer[l], bias, threshold ? -1 : 1, error);
}

/* Beside typed weights, random ones may well be an oversight. */
static void warn_if_mixed(BpLesson *lesson) {
  const BpNet *net = lesson->net;
  gboolean any_typed = FALSE;
  for (int l = 1; l < net->layers; l++)
    any_typed |= lesson->start[l] != BP_START_RANDOM;
  for (int l = 1; l < net->layers && any_typed; l++) {
    if (lesson->start[l] == BP_START_TYPED)
      continue;
    g_autofree char *nodes =
        bp_text_list((const char **)net->name + net->layer[l].first, net->layer[l].width);
    bp_lesson_warn(lesson, bp_lesson_key(lesson, "layers")->item[l],
                   _("the weights into %s are random, from seed %lld, because this layer has no "
                     "'weights'."),
                   nodes, (long long)lesson->schedule.seed);
    lesson->mixed = TRUE;
  }
}

gboolean bp_lesson_read_weights(BpLesson *lesson, GError **error) {
  Init init = {.scheme = XAVIER, .random = bp_random_new(lesson->schedule.seed)};
  if (!read_init(bp_lesson_key(lesson, "init"), &init, error))
    return FALSE;
  for (int l = 1; l < lesson->net->layers; l++)
    if (!read_layer(lesson, l, &init, error))
      return FALSE;
  warn_if_mixed(lesson);
  return TRUE;
}
