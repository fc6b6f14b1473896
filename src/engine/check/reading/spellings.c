#include "check/reading/spellings.h"

#include "net/net.h"
#include "trace/address.h"

/* Stems that are not quantities. */
enum { STEM_INPUT = BP_QUANTITY_COUNT, STEM_BIAS, STEM_THRESHOLD, STEM_TOTAL };

/* A word that names a quantity before or after its node: the "net" of net_h1. */
typedef struct {
  gboolean own; /* the notation's, which outranks a common one */
  int quantity;
} BpStem;

static const struct {
  int quantity;
  const char *keys;
} common_stems[] = {
    {BP_Z, "z|net|netinput|in|I|sum|weightedsum|input|preactivation|pre-activation|加权和|净输入|"
           "输入|输入值|加权输入"},
    {BP_A, "a|out|output|O|o|act|activation|激活值|激活|输出|输出值|y|ŷ|yhat|ypred|prediction|"
           "predicted|predictedoutput|networkoutput|network'soutput|finaloutput|预测值|网络输出|"
           "最终输出"},
    {STEM_INPUT, "x|input|输入"},
    {BP_TARGET, "t|T|y|target|targetoutput|desiredoutput|目标|目标值|期望输出"},
    {BP_DIFF, "diff|difference|差值"},
    {BP_LOSS, "E|L|loss|损失"},
    {STEM_TOTAL, "E|L|J|C|loss|cost|Etotal|Etot|Ltotal|totalloss|losstotal|totalerror|E总|损失|"
                 "总损失|总误差|CE"},
    {BP_SLOPE, "slope|斜率"},
    {BP_BACK, "back|backwardsum"},
    {BP_E, "e|δ|Err|err|error|errorterm|localgradient|layerErr|误差|误差项"},
    {BP_OLD_W, "w|weight|权重|权值"},
    {BP_DW, "weightdelta|权重变化量"},
    {BP_GRAD, "grad|gradient|梯度"},
    {STEM_BIAS, "b|bias|偏置"},
    {STEM_THRESHOLD, "θ|threshold|阈值"},
    {BP_RATE, "η|lr|rate|learningrate|学习率"},
    {BP_MOMENTUM, "momentum|动量"},
};

enum { LONGEST_STEM = 20 };

static void add_stem(BpNames *names, const char *key, BpStem stem) {
  bp_key_table_add(names->pool, names->stems, key, bp_pool_copy(names->pool, &stem, sizeof stem));
}

/* The notation's own letters come first: Hagan's e is a difference, whatever follows it. */
static void add_stems(BpNames *names) {
  static const struct {
    BpSymbol symbol;
    BpQuantity quantity;
  } own[] = {{BP_SYMBOL_Z, BP_Z},       {BP_SYMBOL_A, BP_A},       {BP_SYMBOL_TARGET, BP_TARGET},
             {BP_SYMBOL_DIFF, BP_DIFF}, {BP_SYMBOL_LOSS, BP_LOSS}, {BP_SYMBOL_BACK, BP_BACK},
             {BP_SYMBOL_E, BP_E}};
  for (gsize k = 0; k < G_N_ELEMENTS(own); k++) {
    const char *pattern = names->lesson->notation.symbol[own[k].symbol];
    g_autofree char *letters = g_strndup(pattern, strcspn(pattern, "_^<\\,"));
    if (bp_slice_starts(bp_slice(pattern + strlen(letters)), "_{<|^{"))
      add_stem(names, letters, (BpStem){TRUE, own[k].quantity});
  }
  for (gsize k = 0; k < G_N_ELEMENTS(common_stems); k++) {
    g_auto(GStrv) keys = g_strsplit(common_stems[k].keys, "|", -1);
    for (char **key = keys; *key; key++)
      add_stem(names, *key, (BpStem){FALSE, common_stems[k].quantity});
  }
}

int bp_search_nodes(const BpSearch *search, const char *key, int *nodes) {
  int count = 0;
  const BpKeyEntry *entry = g_hash_table_lookup(search->names->nodes, key);
  for (; entry && count < BP_MOST_MEANINGS; entry = entry->next)
    if (bp_key_matches(key, entry->key, search->match))
      nodes[count++] = GPOINTER_TO_INT(entry->value) - 1;
  return count;
}

static void add(const BpSearch *search, BpAddress address, gboolean doubtful) {
  const BpLesson *lesson = search->names->lesson;
  if (!bp_address_exists(lesson->net, address))
    return;
  BpMeaning meaning = bp_meaning_shown(lesson, address);
  meaning.doubtful = doubtful;
  bp_meanings_add(search->found, meaning);
}

/* A bias is never a negated threshold, but a θ is whichever the lesson has. */
void bp_search_add_at(const BpSearch *search, int stem, int node, gboolean doubtful) {
  const BpNet *net = search->names->net;
  BpAddress bias = bp_at_edge(BP_W, BP_BIAS, node);
  if (stem == STEM_BIAS && bp_address_exists(net, bias))
    bp_meanings_add(search->found, (BpMeaning){bias, 1, TRUE, .doubtful = doubtful});
  else if (stem == STEM_THRESHOLD)
    add(search, bp_at_edge(BP_OLD_W, BP_BIAS, node), doubtful);
  else if (stem == STEM_INPUT && node < net->layer[1].first)
    add(search, bp_at_node(BP_A, 0, node), doubtful);
  else if (stem < BP_QUANTITY_COUNT)
    add(search, bp_at_node(stem, 0, node), doubtful);
}

/* Only the input or the output has a t2; z2 may be any layer's second node, or the second layer. */
static void find_by_position(const BpSearch *search, int stem, int position) {
  const BpNet *net = search->names->net;
  const BpNotation *notation = &search->names->lesson->notation;
  gboolean one_layer =
      stem == STEM_INPUT || stem == BP_TARGET || stem == BP_DIFF || stem == BP_LOSS;
  gboolean sure = one_layer && notation->first_node == 1 &&
                  notation->nodes != BP_NODES_ACROSS_NETWORK && !g_ascii_isdigit(*net->name[0]);
  /* Only Ng's Z2 is always a layer. */
  gboolean by_layer = strstr(notation->symbol[BP_SYMBOL_Z], "[<layer>]") != NULL;
  int layer = position - notation->first_layer;
  for (int l = stem == STEM_INPUT ? 0 : 1; l < net->layers && (one_layer || !by_layer); l++)
    if (position <= net->layer[l].width)
      bp_search_add_at(search, stem, net->layer[l].first + position - 1, !sure);
  for (int k = 0; !one_layer && layer > 0 && layer < net->layers &&
                  k < MIN(net->layer[layer].width, BP_MOST_MEANINGS);
       k++)
    bp_search_add_at(search, stem, net->layer[layer].first + k,
                     !by_layer || net->layer[layer].width > 1);
}

/* Books count the input as layer 0 or as layer 1, so z_1^(2) is sure only if just one count fits.
 */
static void find_in_layer(const BpSearch *search, int stem, const char *index) {
  const BpLesson *lesson = search->names->lesson;
  const BpNet *net = lesson->net;
  const char *raised = strchr(index, '^');
  BpKey part;
  int position = bp_key_number(bp_key_cut(&part, index, raised));
  if (!position || search->names->whole || lesson->schedule.batch > 1 ||
      lesson->notation.first_node != 1 || g_ascii_isdigit(*net->name[0]))
    return;
  for (int first = 0; first <= 1; first++) {
    int l = bp_key_number(raised + 1) - first;
    if (l >= 0 && l < net->layers && position <= net->layer[l].width &&
        (!search->names->count_layers || first == lesson->notation.first_layer))
      bp_search_add_at(search, stem, net->layer[l].first + position - 1, FALSE);
  }
}

/* Books number the weights in both orders, so w2 is sure only if both give the same edge. */
static void find_numbered_edge(const BpSearch *search, BpQuantity quantity, int number) {
  const BpNet *net = search->names->net;
  gboolean doubtful =
      g_ascii_isdigit(*net->name[0]) || search->names->lesson->notation.nodes != BP_NODES_BY_NAME;
  for (const BpLayer *layer = net->layer + 1; layer < net->layer + net->layers; layer++) {
    int place = number - 1;
    number -= layer->sources * layer->width;
    if (layer->missing_edges > 0)
      return;
    if (number > 0)
      continue;
    int from = layer->first_source;
    int to = layer->first;
    add(search, bp_at_edge(quantity, from + place % layer->sources, to + place / layer->sources),
        doubtful);
    add(search, bp_at_edge(quantity, from + place / layer->width, to + place % layer->width),
        doubtful);
    return;
  }
}

static void find_edge_between(const BpSearch *search, BpQuantity quantity, const char *first,
                              const char *second) {
  int sources[BP_MOST_MEANINGS] = {BP_BIAS};
  int nodes[BP_MOST_MEANINGS];
  gboolean bias = bp_slice_is(bp_slice(first), "bias|b|threshold|偏置|阈值");
  int count = bp_search_nodes(search, first, sources);
  count = MAX(count, bias);
  for (int j = count ? bp_search_nodes(search, second, nodes) : 0; j-- > 0;) {
    for (int i = 0; i < count; i++) {
      add(search, bp_at_edge(quantity, sources[i], nodes[j]), FALSE);
      add(search, bp_at_edge(quantity, nodes[j], sources[i]), FALSE);
    }
  }
}

/* Two nodes have one edge at most, so they may come in either order. */
static void find_edge(const BpSearch *search, BpQuantity quantity, const char *key) {
  BpKey first;
  BpKey second;
  const char *end = key + strlen(key);
  for (const char *at = key; at < end; at = g_utf8_next_char(at)) {
    gboolean in_number = at > key && g_ascii_isdigit(*at) && g_ascii_isdigit(at[-1]);
    if (at > key && (!in_number || search->match != BP_MATCH_EXACT))
      find_edge_between(search, quantity, bp_key_cut(&first, key, at),
                        bp_key_cut(&second, at, end));
  }
  if (search->found->count == 0 && search->match != BP_MATCH_EXACT && bp_key_number(key) &&
      !search->names->whole)
    find_numbered_edge(search, quantity, bp_key_number(key));
}

/* A layer's matrix, or with no index any layer's vector or matrix. */
static void find_of_layer(const BpSearch *search, int stem, const char *index) {
  const BpNet *net = search->names->net;
  gboolean matrix = stem < BP_RATE && bp_quantities[stem].owner == BP_OF_EDGE;
  int nodes[BP_MOST_MEANINGS];
  int named = bp_search_nodes(search, index, nodes) ? bp_net_layer_of(net, nodes[0]) : BP_NONE;
  named += named >= 0 && g_ascii_isdigit(*index) && search->names->are_arrays;
  for (int l = 1; l < net->layers; l++) {
    if (matrix && (l == named || !*index))
      add(search, bp_at_edge(stem, net->layer[l].first_source, net->layer[l].first), !*index);
    else if (!*index && (stem == BP_Z || stem == BP_A || stem == BP_E))
      bp_search_add_at(search, stem, net->layer[l].first, TRUE);
  }
}

/* Without a node, "out" or "a" may be any node's, but ŷ is the output's. */
static gboolean means_output(const char *key, int stem, const char *index) {
  if (*index)
    return stem != BP_TARGET && (bp_slice_is(bp_slice(index), "o|out") || g_str_equal(index, "L"));
  return stem == BP_TARGET ||
         (stem == BP_A && bp_slice_starts(bp_slice(key), "y|ŷ|pred|network|final|预测|网络|最终"));
}

static void find_indexed(const BpSearch *search, const char *key, int stem, const char *index) {
  const BpLayer *output = bp_net_output(search->names->net);
  gboolean whole = search->names->whole;
  int nodes[BP_MOST_MEANINGS];
  int count = bp_search_nodes(search, index, nodes);
  if (whole)
    find_of_layer(search, stem, index);
  if (stem == STEM_TOTAL || (stem >= BP_RATE && stem < BP_QUANTITY_COUNT)) {
    if (!*index)
      add(search, bp_at_step(stem == STEM_TOTAL ? BP_LOSS : stem), FALSE);
  } else if (stem < BP_RATE && bp_quantities[stem].owner == BP_OF_EDGE) {
    find_edge(search, stem, index);
  } else if ((whole || output->width == 1) && count == 0 && means_output(key, stem, index)) {
    bp_search_add_at(search, stem, output->first, FALSE);
  } else if (count == 0 && search->match != BP_MATCH_EXACT && bp_key_number(index) && !whole) {
    find_by_position(search, stem, bp_key_number(index));
  } else {
    for (int k = 0; k < count; k++)
      bp_search_add_at(search, stem, nodes[k], FALSE);
  }
}

static const BpKeyEntry *find_stem(const BpSearch *search, const char *key, BpKey *singular) {
  if (g_hash_table_size(search->names->stems) == 0)
    add_stems(search->names);
  const BpKeyEntry *entry = g_hash_table_lookup(search->names->stems, key);
  gsize length = strlen(key);
  gboolean plural = !entry && length > 2 && key[length - 1] == 's';
  bp_key_cut(singular, key, key + length - plural - (plural && g_str_has_suffix(key, "ses")));
  return plural ? g_hash_table_lookup(search->names->stems, singular->text) : entry;
}

static void find_with_stem(const BpSearch *search, const char *typed, const char *index) {
  BpMeanings own = {0};
  BpMeanings common = {0};
  BpKey key;
  for (const BpKeyEntry *entry = find_stem(search, typed, &key); entry; entry = entry->next) {
    const BpStem *stem = entry->value;
    BpSearch inner = {search->names, search->match, stem->own ? &own : &common};
    if (!bp_key_matches(key.text, entry->key, search->match))
      continue;
    find_indexed(&inner, key.text, stem->quantity, index);
    if (inner.found->count == 0 && strchr(index, '^') &&
        bp_slice_is(bp_slice(key.text), "z|net|a|δ|b"))
      find_in_layer(&inner, stem->quantity, index);
  }
  const BpMeanings *chosen = bp_meanings_are_settled(&own) ? &own : &common;
  for (int k = 0; k < chosen->count; k++)
    bp_meanings_add(search->found, chosen->item[k]);
}

/* A stem that follows its node must be a word: "h1 error", but not "h1 a". */
static void find_spelt(const BpSearch *search, const char *key) {
  BpKey stem;
  BpKey index;
  int nodes[BP_MOST_MEANINGS];
  const char *end = key + strlen(key);
  int count = bp_search_nodes(search, key, nodes);
  for (int k = 0; k < count && !g_ascii_isdigit(*key); k++)
    bp_meanings_add(search->found, (BpMeaning){bp_at_node(BP_A, 0, nodes[k]), 1, .bare = TRUE});
  for (const char *at = key; at < end && count == 0;) {
    at = g_utf8_next_char(at);
    if (at - key <= LONGEST_STEM)
      find_with_stem(search, bp_key_cut(&stem, key, at), at);
    if ((end - at > 2 || g_str_equal(at, "δ")) && end - at <= LONGEST_STEM)
      find_with_stem(search, at, bp_key_cut(&index, key, at));
  }
}

void bp_search_simple(const BpSearch *search, const char *key) {
  bp_names_find_listed(search->names, key, search->match, search->found);
  if (!bp_meanings_are_settled(search->found) && search->match != BP_MATCH_EXACT) {
    find_spelt(&(BpSearch){search->names, BP_MATCH_EXACT, search->found}, key);
    if (!bp_meanings_are_settled(search->found))
      find_spelt(search, key);
  }
}
