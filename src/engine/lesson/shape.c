/* The `layers` key, as far as it gives the network's nodes and how far back each layer reaches. */
#include "base/text.h"
#include "lesson/parts.h"

#include <string.h>

typedef struct {
  int layers;
  int width[BP_MAX_LAYERS];
  int reach[BP_MAX_LAYERS];
  const BpYaml *nodes[BP_MAX_LAYERS]; /* a count or a list of names */
} Shape;

static gboolean read_width(const BpYaml *layer, int l, Shape *shape, GError **error) {
  static const char *const input_keys[] = {"nodes", NULL};
  static const char *const keys[] = {"nodes", "activation", "weights", "bias", "threshold", NULL};
  gboolean is_map = layer->kind == BP_YAML_MAP;
  if (is_map && l == 0 && bp_yaml_get(layer, "weights"))
    return bp_yaml_fail(layer, error,
                        _("the first layer is the input and has no weights. List its nodes first, "
                          "as '- [x1, x2]'."));
  if (is_map && !bp_yaml_check_keys(layer, l == 0 ? input_keys : keys, error))
    return FALSE;
  const BpYaml *nodes = shape->nodes[l] = is_map ? bp_yaml_get(layer, "nodes") : layer;
  if (!nodes)
    return bp_yaml_fail(layer, error, _("this layer needs 'nodes': a count, or a list of names"));
  if (nodes->kind != BP_YAML_LIST)
    return bp_yaml_int(nodes, 1, BP_MAX_WIDTH, &shape->width[l], error);
  shape->width[l] = nodes->count;
  return (nodes->count >= 1 && nodes->count <= BP_MAX_WIDTH) ||
         bp_yaml_fail(nodes, error, _("a layer has from 1 to %d nodes"), BP_MAX_WIDTH);
}

static gboolean check_size(const Shape *shape, const BpYaml *at, GError **error) {
  gint64 weights = 0;
  for (int l = 1; l < shape->layers; l++) {
    weights += shape->width[l];
    for (int source = shape->reach[l]; source < l; source++)
      weights += (gint64)shape->width[source] * shape->width[l];
  }
  return weights <= BP_MAX_WEIGHTS ||
         bp_yaml_fail(at, error, _("this network has %lld weights; the limit is %d"),
                      (long long)weights, BP_MAX_WEIGHTS);
}

static gboolean check_name(const BpYaml *name, GError **error) {
  if (name->kind != BP_YAML_SCALAR || !*name->text || strchr(name->text, '\n') ||
      g_utf8_strlen(name->text, -1) > BP_MAX_NAME_LENGTH)
    return bp_yaml_fail(name, error, _("a node's name is one line of 1 to %d characters"),
                        BP_MAX_NAME_LENGTH);
  if (g_ascii_strcasecmp(name->text, "bias") == 0)
    return bp_yaml_fail(
        name, error, _("'bias' is not a node's name. Give the next layer a 'bias' key instead."));
  if (strstr(name->text, "，") || strstr(name->text, "、"))
    return bp_yaml_fail(name, error, _("separate names with plain commas, as in [x1, x2]"));
  return TRUE;
}

/* Names the nodes, and fills `layer_of` from each name to its layer's number plus one. */
static gboolean name_nodes(const Shape *shape, BpNet *net, GHashTable *layer_of, GError **error) {
  for (int l = 0; l < shape->layers; l++) {
    for (int j = 0; j < shape->width[l]; j++) {
      const BpYaml *at = bp_yaml_item(shape->nodes[l], j);
      char **name = &net->name[net->layer[l].first + j];
      if (shape->nodes[l]->kind == BP_YAML_LIST) {
        if (!check_name(at, error))
          return FALSE;
        g_free(*name);
        *name = g_strstrip(g_strdup(at->text));
      }
      if (!g_hash_table_insert(layer_of, g_strdup(*name), GINT_TO_POINTER(l + 1)))
        return bp_yaml_fail(at, error, _("two nodes are named '%s'. Rename one."), *name);
    }
  }
  return TRUE;
}

/* A row named after a node of an earlier layer is a skip connection. */
static void find_reach(const BpLesson *lesson, Shape *shape, GHashTable *layer_of) {
  for (int l = 1; l < shape->layers; l++) {
    const BpYaml *rows = bp_lesson_layer_key(lesson, l, "weights");
    for (int k = 0; rows && rows->kind == BP_YAML_MAP && k < rows->count; k++) {
      int source = GPOINTER_TO_INT(g_hash_table_lookup(layer_of, rows->item[k]->key->text)) - 1;
      if (source >= 0)
        shape->reach[l] = MIN(shape->reach[l], source);
    }
  }
}

gboolean bp_lesson_read_shape(BpLesson *lesson, GError **error) {
  const BpYaml *layers = bp_lesson_require(lesson, "layers", "[2, 2, 1]", error);
  if (!layers)
    return FALSE;
  if (layers->kind != BP_YAML_LIST || layers->count < 2 || layers->count > BP_MAX_LAYERS)
    return bp_yaml_fail(
        layers, error,
        _("'layers' is a list of 2 to %d layers, in plain brackets and commas, such as [2, 2, 1]"),
        BP_MAX_LAYERS);
  Shape shape = {.layers = layers->count};
  for (int l = 0; l < shape.layers; l++) {
    shape.reach[l] = l - 1;
    if (!read_width(layers->item[l], l, &shape, error))
      return FALSE;
  }
  if (!check_size(&shape, layers, error))
    return FALSE;

  /* The reach depends on the names, and the default names come from a network. */
  g_autoptr(BpNet) named = bp_net_new(shape.layers, shape.width, NULL);
  g_autoptr(GHashTable) layer_of = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  if (!name_nodes(&shape, named, layer_of, error))
    return FALSE;
  find_reach(lesson, &shape, layer_of);
  if (!check_size(&shape, layers, error))
    return FALSE;
  lesson->net = bp_net_new(shape.layers, shape.width, shape.reach);
  g_strfreev(lesson->net->name);
  lesson->net->name = g_steal_pointer(&named->name);
  return TRUE;
}
