#include "check/reading/names.h"

#include "check/reading/result.h"
#include "formula/symbol.h"
#include "net/net.h"

enum { MOST_WEIGHTS_WITH_OTHERS = 500 };

void bp_meanings_add(BpMeanings *meanings, BpMeaning meaning) {
  if (meanings->count > 0 && meanings->item[0].doubtful != meaning.doubtful) {
    if (meaning.doubtful)
      return;
    meanings->count = 0;
  }
  for (int k = 0; k < meanings->count; k++)
    if (bp_address_equal(meanings->item[k].address, meaning.address))
      return;
  if (meanings->count < BP_MOST_MEANINGS)
    meanings->item[meanings->count++] = meaning;
}

/* People write a weight's one name for its old value and for its new one. */
BpMeaning bp_meaning_shown(const BpLesson *lesson, BpAddress address) {
  BpMeaning meaning = {address, bp_shown_sign(lesson, address), address.quantity == BP_OLD_W};
  if (meaning.may_be_old)
    meaning.address.quantity = BP_W;
  return meaning;
}

void bp_meanings_doubt_error(BpMeanings *meanings, const BpLesson *lesson, BpSlice name) {
  BpAddress at = meanings->item[0].address;
  if (meanings->count != 1 || at.quantity != BP_E || at.node < bp_net_output(lesson->net)->first ||
      !(bp_slice_is(name, "e|err") || bp_slice_mentions(name, "error|误差")) ||
      bp_slice_mentions(name, "term|项|δ|delta"))
    return;
  bp_meanings_add(meanings, bp_meaning_shown(lesson, bp_at_node(BP_DIFF, 0, at.node)));
  bp_meanings_add(meanings, bp_meaning_shown(lesson, bp_at_node(BP_LOSS, 0, at.node)));
}

static void add_node(BpNames *names, const char *name, int node) {
  BpKey key = bp_key_make(bp_slice(name), BP_RAISED_LAST);
  bp_key_table_add(names->pool, names->nodes, key.text, GINT_TO_POINTER(node + 1));
}

static void add_meaning(BpNames *names, GHashTable *table, const char *name, BpMeaning meaning) {
  for (BpRaised raised = BP_RAISED_LAST; raised <= BP_RAISED_DROPPED; raised++) {
    BpKey key = bp_key_make(bp_slice(name), raised);
    meaning.flat = raised != BP_RAISED_LAST;
    meaning.doubtful = raised == BP_RAISED_DROPPED;
    bp_key_table_add(names->pool, table, key.text,
                     bp_pool_copy(names->pool, &meaning, sizeof meaning));
    if (!meaning.flat && !strchr(key.text, '^'))
      return;
  }
}

/* A layer's one bias goes by its first node. */
static void add_symbol(BpNames *names, BpPool *scratch, BpAddress address) {
  const BpLesson *lesson = names->lesson;
  if (!bp_address_exists(lesson->net, address))
    return;
  gboolean whole = names->whole && address.node != BP_NONE;
  const char *text =
      bp_math_text(scratch, (whole ? bp_layer_symbol : bp_symbol)(scratch, lesson, address));
  BpAddress first = address;
  if (address.from == BP_BIAS && lesson->net->settings.bias_update != BP_BIAS_EACH)
    first.node = bp_net_layer_at(lesson->net, address.node)->first;
  g_autoptr(GString) raised = g_string_new(text);
  g_string_replace(raised, "[", "^[", 0); /* plain text leaves out the caret of b^[1] */
  if (first.node == address.node || !bp_address_exists(lesson->net, first) ||
      !g_str_equal(text, bp_math_text(scratch, bp_symbol(scratch, lesson, first))))
    add_meaning(names, names->symbols, raised->str, bp_meaning_shown(lesson, address));
}

static void add_node_symbols(BpNames *names, int node) {
  g_autoptr(BpPool) scratch = bp_pool_new();
  const BpLayer *layer = bp_net_layer_at(names->net, node);
  for (BpQuantity quantity = 0; quantity < BP_RATE; quantity++) {
    if (bp_quantity(quantity).owner == BP_OF_NODE && !(names->whole && quantity == BP_LOSS))
      add_symbol(names, scratch, bp_at_node(quantity, 0, node));
    for (int row = 0; bp_quantity(quantity).owner == BP_OF_EDGE && row <= layer->sources;
         row += names->whole ? MAX(layer->sources, 1) : 1)
      add_symbol(names, scratch, bp_at_edge(quantity, bp_layer_source(layer, row), node));
  }
}

static GHashTable *symbols_of(BpNames *names) {
  const BpNet *net = names->net;
  if (names->symbols)
    return names->symbols;
  names->symbols = bp_key_table_new();
  add_symbol(names, names->pool, bp_at_step(BP_LOSS));
  for (BpQuantity quantity = BP_RATE; quantity < BP_QUANTITY_COUNT; quantity++)
    add_symbol(names, names->pool, bp_at_step(quantity));
  for (int node = 0;
       node < net->nodes && (names->whole || net->weights <= BP_MOST_WEIGHTS_WITH_SYMBOLS);
       node += names->whole ? bp_net_layer_at(net, node)->width : 1)
    add_node_symbols(names, node);
  return names->symbols;
}

static BpNames *new_empty(const BpLesson *lesson) {
  BpNames *names = g_new(BpNames, 1);
  *names = (BpNames){.pool = bp_pool_new(),
                     .lesson = lesson,
                     .net = lesson->net,
                     .exact = g_hash_table_new(g_str_hash, g_str_equal),
                     .nodes = bp_key_table_new(),
                     .aliases = bp_key_table_new(),
                     .stems = bp_key_table_new()};
  names->count_layers = strstr(lesson->notation.symbol[BP_SYMBOL_Z], "<layer>") != NULL;
  names->are_arrays = strstr(lesson->notation.symbol[BP_SYMBOL_W], "<from-layer>") != NULL;
  return names;
}

BpNames *bp_names_new(const BpLesson *lesson) {
  BpNames *names = new_empty(lesson);
  for (int node = 0; node < lesson->net->nodes; node++) {
    const char *name = lesson->net->name[node];
    const char *label = bp_node_label(names->pool, lesson, node);
    g_hash_table_insert(names->exact, (gpointer)name, GINT_TO_POINTER(node + 1));
    add_node(names, name, node);
    if (label != name)
      add_node(names, label, node);
  }
  for (guint k = 0; k < lesson->aliases->len; k++) {
    const BpAlias *alias = &g_array_index(lesson->aliases, BpAlias, k);
    add_meaning(names, names->aliases, alias->name,
                (BpMeaning){alias->address, alias->sign, alias->address.quantity == BP_W});
  }
  return names;
}

static void add_layer_names(BpNames *names, int l) {
  const BpNet *net = names->net;
  int number = l + names->lesson->notation.first_layer;
  const char *words = l == 0                 ? "x|i|input|inputs|input layer|输入层"
                      : l == net->layers - 1 ? "o|output|outputs|output layer|输出层"
                      : net->layers == 3 ? "h|hid|hidden|hidden layer|隐藏层|隐层|隐含层"
                                         : "";
  g_autofree char *all =
      g_strdup_printf("%d|^%d|layer %d|第%d层|fc%d.|%s", number, number, number, number, l, words);
  g_auto(GStrv) each = g_strsplit(all, "|", -1);
  for (int k = 0; each[k]; k++)
    add_node(names, each[k], net->layer[l].first);
}

BpNames *bp_names_of_layers(BpNames *names, int first_layer) {
  if (names->layers[first_layer])
    return names->layers[first_layer];
  BpLesson *lesson = bp_pool_copy(names->pool, names->lesson, sizeof *lesson);
  lesson->notation.first_layer = first_layer;
  BpNames *layers = names->layers[first_layer] = new_empty(lesson);
  layers->whole = TRUE;
  for (int l = 0; l < lesson->net->layers; l++)
    add_layer_names(layers, l);
  return layers;
}

void bp_names_free(BpNames *names) {
  for (int k = 0; k < 2; k++)
    g_clear_pointer(&names->layers[k], bp_names_free);
  g_hash_table_unref(names->exact);
  g_hash_table_unref(names->nodes);
  g_hash_table_unref(names->aliases);
  g_hash_table_unref(names->stems);
  g_clear_pointer(&names->symbols, g_hash_table_unref);
  g_clear_pointer(&names->others, g_ptr_array_unref);
  bp_pool_free(names->pool);
  g_free(names);
}

const GPtrArray *bp_names_others(BpNames *names) {
  if (names->others)
    return names->others;
  g_auto(GStrv) presets = bp_notation_presets();
  names->others = g_ptr_array_new_with_free_func((GDestroyNotify)bp_names_free);
  for (int k = 0; presets[k] && names->net->weights <= MOST_WEIGHTS_WITH_OTHERS; k++) {
    BpLesson *lesson = bp_pool_copy(names->pool, names->lesson, sizeof *lesson);
    BpYaml preset = {BP_YAML_SCALAR, .file = "", .text = bp_pool_text(names->pool, presets[k])};
    if (bp_notation_read(names->pool, &preset, &lesson->notation, NULL))
      g_ptr_array_add(names->others, bp_names_new(lesson));
  }
  return names->others;
}

int bp_names_node(const BpNames *names, BpSlice name) {
  g_autofree char *text = bp_slice_dup(name);
  return GPOINTER_TO_INT(g_hash_table_lookup(names->exact, text)) - 1;
}

static int node_named(const BpNames *names, BpSlice name) {
  name = bp_slice_trim(name);
  return bp_slice_is(name, "bias") ? BP_BIAS : bp_names_node(names, name);
}

/* A name may hold commas of its own, so each comma is tried. */
static gboolean find_nodes(const BpNames *names, BpSlice inside, BpAddress *address) {
  if (bp_quantity(address->quantity).owner != BP_OF_EDGE) {
    *address = bp_at_node(address->quantity, 0, node_named(names, inside));
    return address->node >= 0 && bp_address_exists(names->net, *address);
  }
  for (const char *at = inside.start; at < inside.end; at++) {
    if (*at != ',')
      continue;
    address->from = node_named(names, (BpSlice){inside.start, at});
    address->node = node_named(names, (BpSlice){at + 1, inside.end});
    if (bp_address_exists(names->net, *address))
      return TRUE;
  }
  return FALSE;
}

/* Unlike bp_address_parse(), this minds the case, since E(o1) is a loss; and a sheet may have too
 * many lines for a search through the nodes on each. */
gboolean bp_names_find_address(const BpNames *names, BpSlice name, BpMeaning *meaning) {
  if (bp_slice_is_empty(name) || name.end - name.start > BP_LONGEST_NAME)
    return FALSE;
  const char *bracket = bp_slice_until(name, '(').end;
  BpSlice word = bp_slice_trim((BpSlice){name.start, bracket});
  gsize length = word.end - word.start;
  for (BpQuantity quantity = 0; quantity < BP_QUANTITY_COUNT; quantity++) {
    const char *known = bp_quantity(quantity).name;
    if (strncmp(known, word.start, length) != 0 || known[length])
      continue;
    *meaning = (BpMeaning){bp_at_step(quantity), 1, .by_address = TRUE};
    if (bracket == name.end)
      return bp_address_exists(names->net, meaning->address);
    return name.end[-1] == ')' &&
           find_nodes(names, (BpSlice){bracket + 1, name.end - 1}, &meaning->address);
  }
  return FALSE;
}

static void find_in(GHashTable *table, const char *key, BpMatch match, BpMeanings *found) {
  for (const BpKeyEntry *entry = g_hash_table_lookup(table, key); entry; entry = entry->next) {
    const BpMeaning *meaning = entry->value;
    if (bp_key_matches(key, entry->key, match) && (!meaning->flat || match != BP_MATCH_EXACT))
      bp_meanings_add(found, *meaning);
  }
}

void bp_names_find_listed(BpNames *names, const char *key, BpMatch match, BpMeanings *found) {
  find_in(names->aliases, key, match, found);
  if (!bp_meanings_are_settled(found))
    find_in(symbols_of(names), key, match, found);
}
