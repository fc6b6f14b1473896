/* The spellings that books and people commonly use, whatever the lesson's notation. A name is a
 * stem and its nodes (net_h1, w46); a weight may be marked as new, old or a change (w5', Δw5); and
 * two names make a derivative or a difference. Everything here works on keys. */
#include "check/reading/names.h"

#include "formula/symbol.h"
#include "net/net.h"
#include "trace/address.h"

/* Stems that are not quantities. */
enum { STEM_INPUT = BP_QUANTITY_COUNT, STEM_BIAS, STEM_THRESHOLD, STEM_TOTAL };

static const struct {
  int quantity;
  const char *keys;
} common_stems[] = {
    {BP_Z,
     "z|net|netinput|in|I|sum|weightedsum|input|preactivation|pre-activation|加权和|净输入|输入"},
    {BP_A, "a|out|output|O|o|act|activation|y|ŷ|yhat|激活值|激活|输出|输出值|outputy|输出y"},
    {STEM_INPUT, "x|input|输入"},
    {BP_TARGET, "t|T|y|target|targetoutput|desiredoutput|目标|目标值|期望输出"},
    {BP_DIFF, "diff|difference|差值"},
    {BP_LOSS, "E|L|loss|损失"},
    {STEM_TOTAL, "E|L|J|C|loss|cost|Etotal|Etot|Ltotal|totalloss|losstotal|totalerror|E总|损失|"
                 "总损失|总误差|CE"},
    {BP_SLOPE, "slope|斜率"},
    {BP_BACK, "back|backwardsum"},
    {BP_E, "e|δ|Err|err|error|errorterm|localgradient|误差|误差项|误差项δ"},
    {BP_OLD_W, "w|weight|权重|权值"},
    {BP_DW, "weightdelta|权重变化量"},
    {BP_GRAD, "grad|gradient|梯度"},
    {STEM_BIAS, "b|bias|偏置"},
    {STEM_THRESHOLD, "θ|threshold|阈值"},
    {BP_RATE, "η|lr|rate|learningrate|学习率"},
    {BP_MOMENTUM, "momentum|动量"},
};

enum { LONGEST_STEM = 20 };

static const char new_marks[] =
    "'|+|newvalue|new|updatedvalue|updated|after|next|t+1|k+1|n+1|更新后|更新|新值|新";
static const char old_marks[] =
    "oldvalue|old|initialvalue|initial|starting|before|更新前|初始|原值|原|旧值|旧";
static const char change_marks[] = "Δ|δ|change|变化量|增量|修正量";
static const char gradient_marks[] = "gradient|grad|∇|梯度";

typedef struct {
  BpNames *names;
  BpMatch match;
  BpMeanings *found;
} Search;

typedef void (*Finder)(const Search *search, const char *key);

static gboolean is_settled(const BpMeanings *found) {
  return found->count > 0 && !found->item[0].doubtful;
}

static void add_stem(BpNames *names, BpSlice key, int quantity, gboolean own) {
  BpStem stem = {own, quantity};
  bp_key_table_add(names->pool, names->stems, bp_slice_text(names->pool, key),
                   bp_pool_copy(names->pool, &stem, sizeof stem));
}

/* The notation's own letters come first: Hagan's e is a difference, whatever follows it. */
void bp_names_add_stems(BpNames *names) {
  static const struct {
    BpSymbol symbol;
    BpQuantity quantity;
  } own[] = {{BP_SYMBOL_Z, BP_Z},       {BP_SYMBOL_A, BP_A},       {BP_SYMBOL_TARGET, BP_TARGET},
             {BP_SYMBOL_DIFF, BP_DIFF}, {BP_SYMBOL_LOSS, BP_LOSS}, {BP_SYMBOL_BACK, BP_BACK},
             {BP_SYMBOL_E, BP_E}};
  for (gsize k = 0; k < G_N_ELEMENTS(own); k++) {
    const char *pattern = names->lesson->notation.symbol[own[k].symbol];
    BpSlice letters = {pattern, pattern + strcspn(pattern, "_^<\\,")};
    if (g_str_has_prefix(letters.end, "_{<") || g_str_has_prefix(letters.end, "^{"))
      add_stem(names, letters, own[k].quantity, TRUE);
  }
  for (gsize k = 0; k < G_N_ELEMENTS(common_stems); k++) {
    for (const char *key = common_stems[k].keys, *end = key; *end; key = end + 1) {
      end = strchrnul(key, '|');
      add_stem(names, (BpSlice){key, end}, common_stems[k].quantity, FALSE);
    }
  }
}

static const char *copy_part(BpKey *part, const char *start, const char *end) {
  start += start < end && *start == ',';
  end -= start < end && end[-1] == ',';
  *(char *)mempcpy(part->text, start, end - start) = '\0';
  return part->text;
}

/* Appends the nodes of this name to `nodes`, and returns how many there are. */
static int nodes_named(const Search *search, const char *key, int *nodes) {
  int count = 0;
  const BpKeyEntry *entry = bp_key_table_find(search->names->nodes, key);
  for (; entry && count < BP_MOST_MEANINGS; entry = entry->next)
    if (bp_key_matches(key, entry->key, search->match))
      nodes[count++] = GPOINTER_TO_INT(entry->value) - 1;
  return count;
}

static void add(const Search *search, BpAddress address, gboolean doubtful) {
  const BpLesson *lesson = search->names->lesson;
  if (!bp_address_exists(lesson->net, address))
    return;
  BpMeaning meaning = bp_meaning_shown(lesson, address);
  meaning.doubtful = doubtful;
  bp_meanings_add(search->found, meaning);
}

/* A bias is never a negated threshold, but a θ is whichever the lesson has. */
static void add_at_node(const Search *search, int stem, int node, gboolean doubtful) {
  const BpNet *net = search->names->lesson->net;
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

static int number_of(const char *key) {
  guint64 number = 0;
  return g_ascii_isdigit(*key) && g_ascii_string_to_unsigned(key, 10, 1, 1 << 20, &number, NULL)
             ? (int)number
             : 0;
}

/* Only the input or the output has a t2; z2 may be any layer's second node, or the second layer. */
static void find_by_position(const Search *search, int stem, int position) {
  const BpNet *net = search->names->lesson->net;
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
      add_at_node(search, stem, net->layer[l].first + position - 1, !sure);
  for (int k = 0; !one_layer && layer > 0 && layer < net->layers &&
                  k < MIN(net->layer[layer].width, BP_MOST_MEANINGS);
       k++)
    add_at_node(search, stem, net->layer[layer].first + k,
                !by_layer || net->layer[layer].width > 1);
}

/* Books count the input as layer 0 or as layer 1, so z_1^(2) is sure only if just one count fits.
 */
static void find_in_layer(const Search *search, int stem, const char *index) {
  const BpLesson *lesson = search->names->lesson;
  const BpNet *net = lesson->net;
  const char *raised = strchr(index, '^');
  gboolean counted = strstr(lesson->notation.symbol[BP_SYMBOL_Z], "<layer>") != NULL;
  BpKey part;
  int position = number_of(copy_part(&part, index, raised));
  if (!position || lesson->schedule.batch > 1 || lesson->notation.first_node != 1 ||
      g_ascii_isdigit(*net->name[0]))
    return;
  for (int first = 0; first <= 1; first++) {
    int l = number_of(raised + 1) - first;
    if (l >= 0 && l < net->layers && position <= net->layer[l].width &&
        (!counted || first == lesson->notation.first_layer))
      add_at_node(search, stem, net->layer[l].first + position - 1, FALSE);
  }
}

/* Books number the weights in both orders, so w2 is sure only if both give the same edge. */
static void find_numbered_edge(const Search *search, BpQuantity quantity, int number) {
  const BpNet *net = search->names->lesson->net;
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
    add(search,
        bp_at_edge(quantity, from + place % layer->sources, layer->first + place / layer->sources),
        doubtful);
    add(search,
        bp_at_edge(quantity, from + place / layer->width, layer->first + place % layer->width),
        doubtful);
    return;
  }
}

static void find_edge_between(const Search *search, BpQuantity quantity, const char *first,
                              const char *second) {
  int sources[BP_MOST_MEANINGS] = {BP_BIAS};
  int nodes[BP_MOST_MEANINGS];
  gboolean bias = bp_slice_is(bp_slice(first), "bias|b|threshold|偏置|阈值");
  int count = nodes_named(search, first, sources);
  count = MAX(count, bias);
  for (int j = count ? nodes_named(search, second, nodes) : 0; j-- > 0;) {
    for (int i = 0; i < count; i++) {
      add(search, bp_at_edge(quantity, sources[i], nodes[j]), FALSE);
      add(search, bp_at_edge(quantity, nodes[j], sources[i]), FALSE);
    }
  }
}

/* Two nodes have one edge at most, so they may come in either order. */
static void find_edge(const Search *search, BpQuantity quantity, const char *key) {
  BpKey first;
  BpKey second;
  const char *end = key + strlen(key);
  for (const char *at = key; at < end; at = g_utf8_next_char(at)) {
    gboolean in_number = at > key && g_ascii_isdigit(*at) && g_ascii_isdigit(at[-1]);
    if (at > key && (!in_number || search->match != BP_MATCH_EXACT))
      find_edge_between(search, quantity, copy_part(&first, key, at), copy_part(&second, at, end));
  }
  if (search->found->count == 0 && search->match != BP_MATCH_EXACT && number_of(key))
    find_numbered_edge(search, quantity, number_of(key));
}

static void find_indexed(const Search *search, int stem, const char *index) {
  const BpLayer *output = bp_net_output(search->names->lesson->net);
  int nodes[BP_MOST_MEANINGS];
  int count = nodes_named(search, index, nodes);
  if (stem == STEM_TOTAL || (stem >= BP_RATE && stem < BP_QUANTITY_COUNT)) {
    if (!*index)
      add(search, bp_at_step(stem == STEM_TOTAL ? BP_LOSS : stem), FALSE);
  } else if (stem < BP_QUANTITY_COUNT && bp_quantities[stem].owner == BP_OF_EDGE) {
    find_edge(search, stem, index);
  } else if (output->width == 1 && count == 0 &&
             (*index ? stem != BP_TARGET && bp_slice_is(bp_slice(index), "o|out")
                     : stem == BP_TARGET || stem == BP_A)) {
    add_at_node(search, stem, output->first, FALSE);
  } else if (count == 0 && search->match != BP_MATCH_EXACT && number_of(index)) {
    find_by_position(search, stem, number_of(index));
  } else {
    for (int k = 0; k < count; k++)
      add_at_node(search, stem, nodes[k], FALSE);
  }
}

/* Without a node, "out" or "a" may be any node's, but ŷ is the output's. */
static void find_with_stem(const Search *search, const char *key, const char *index) {
  BpMeanings own = {0};
  BpMeanings common = {0};
  const BpKeyEntry *entry = bp_key_table_find(search->names->stems, key);
  for (; entry; entry = entry->next) {
    const BpStem *stem = entry->value;
    gboolean vague = !*index && stem->quantity == BP_A && !bp_slice_mentions(bp_slice(key), "y|ŷ");
    Search inner = {search->names, search->match, stem->own ? &own : &common};
    if (vague || !bp_key_matches(key, entry->key, search->match))
      continue;
    find_indexed(&inner, stem->quantity, index);
    if (inner.found->count == 0 && strchr(index, '^') && bp_slice_is(bp_slice(key), "z|net|a|δ|b"))
      find_in_layer(&inner, stem->quantity, index);
  }
  const BpMeanings *chosen = is_settled(&own) ? &own : &common;
  for (int k = 0; k < chosen->count; k++)
    bp_meanings_add(search->found, chosen->item[k]);
}

/* A stem that follows its node must be a word: "h1 error", but not "h1 a". */
static void find_spelt(const Search *search, const char *key) {
  BpKey stem;
  BpKey index;
  int nodes[BP_MOST_MEANINGS];
  const char *end = key + strlen(key);
  int count = nodes_named(search, key, nodes);
  for (int k = 0; k < count && !g_ascii_isdigit(*key); k++)
    bp_meanings_add(search->found, (BpMeaning){bp_at_node(BP_A, 0, nodes[k]), 1, .bare = TRUE});
  for (const char *at = key; at < end && count == 0;) {
    at = g_utf8_next_char(at);
    if (at - key <= LONGEST_STEM)
      find_with_stem(search, copy_part(&stem, key, at), at);
    if (end - at > 2 && end - at <= LONGEST_STEM)
      find_with_stem(search, at, copy_part(&index, key, at));
  }
}

static void find_simple(const Search *search, const char *key) {
  bp_names_find_listed(search->names, key, search->match, search->found);
  if (!is_settled(search->found) && search->match != BP_MATCH_EXACT) {
    find_spelt(&(Search){search->names, BP_MATCH_EXACT, search->found}, key);
    if (!is_settled(search->found))
      find_spelt(search, key);
  }
}

static BpMeanings meanings_by(const Search *search, Finder find, const char *key) {
  BpMeanings found = {0};
  for (BpMatch match = 0; match <= search->match && !is_settled(&found); match++)
    find(&(Search){search->names, match, &found}, key);
  return found;
}

/* Takes a mark from the front, or from the end, where it stands before any raised numbers. */
static gboolean take_mark(const char *key, const char *marks, BpKey *rest) {
  const char *end = strchrnul(key, '^');
  gsize length = bp_slice_starts((BpSlice){key, end}, marks);
  if (length > 0 && *key != '\'' && *key != '+')
    return *copy_part(rest, key + length, key + strlen(key)) != '\0';
  for (const char *at = MAX(key + 1, end - LONGEST_STEM); at < end; at++) {
    if (bp_slice_is((BpSlice){at, end}, marks)) {
      g_strlcat((char *)copy_part(rest, key, at), end, sizeof rest->text);
      return TRUE;
    }
  }
  return FALSE;
}

/* Adds another quantity of each weight that the key names. */
static void add_of_weight(const Search *search, const char *key, BpQuantity quantity) {
  BpMeanings weights = meanings_by(search, find_simple, key);
  for (int k = 0; k < weights.count; k++) {
    BpMeaning meaning = weights.item[k];
    if (meaning.address.quantity != BP_W && meaning.address.quantity != BP_OLD_W)
      continue;
    meaning.address.quantity = quantity;
    meaning.may_be_old = FALSE;
    if (quantity == BP_DW && search->names->lesson->notation.update_subtracted)
      meaning.sign = -meaning.sign;
    bp_meanings_add(search->found, meaning);
  }
}

static void find_marked(const Search *search, const char *key) {
  static const struct {
    const char *marks;
    BpQuantity quantity;
  } kinds[] = {
      {old_marks, BP_OLD_W}, {new_marks, BP_W}, {change_marks, BP_DW}, {gradient_marks, BP_GRAD}};
  BpKey rest;
  for (gsize k = 0; k < G_N_ELEMENTS(kinds); k++)
    if (take_mark(key, kinds[k].marks, &rest))
      add_of_weight(search, rest.text, kinds[k].quantity);
}

/* dw is the trace's own word for Δw, but dW and db are as often Ng's gradients. A node's d is
 * its delta in some books, and its desired output in others. */
static void find_after_d(const Search *search, const char *key) {
  gboolean gradient = *search->names->lesson->notation.symbol[BP_SYMBOL_GRAD] == 'd';
  int nodes[BP_MOST_MEANINGS];
  for (int k = *key == 'd' ? nodes_named(search, key + 1, nodes) : 0; k-- > 0;) {
    add_at_node(search, BP_E, nodes[k], TRUE);
    add_at_node(search, BP_TARGET, nodes[k], TRUE);
  }
  if (*key != 'd' || !bp_slice_starts(bp_slice(key + 1), "w|b"))
    return;
  if (!gradient)
    add_of_weight(search, key + 1, BP_DW);
  if (gradient || key[1] != 'w')
    add_of_weight(search, key + 1, BP_GRAD);
}

static void add_signed(const Search *search, BpAddress address, int sign) {
  if (bp_address_exists(search->names->lesson->net, address))
    bp_meanings_add(search->found, (BpMeaning){address, sign});
}

/* One output's share of the loss has the same derivatives as the total only at that output. */
static void add_loss_derivative(const Search *search, BpAddress loss, const char *key) {
  BpMeanings below = meanings_by(search, find_simple, key);
  BpAddress at = below.item[0].address;
  if (below.count == 0 || (loss.node != BP_NONE && loss.node != at.node))
    return;
  add_of_weight(search, key, BP_GRAD);
  if (bp_meanings_are_sure(&below) && at.quantity == BP_Z)
    add_signed(search, bp_at_node(BP_E, 0, at.node), -1);
  if (!bp_meanings_are_sure(&below) || at.quantity != BP_A)
    return;
  add_signed(search, bp_at_node(BP_BACK, 0, at.node), -1);
  if (search->names->lesson->net->settings.loss == BP_HALF_SQUARED)
    add_signed(search, bp_at_node(BP_DIFF, 0, at.node), -1);
}

static gboolean find_one(const Search *search, const char *key, BpAddress *address) {
  BpMeanings found = meanings_by(search, find_simple, key);
  *address = found.item[0].address;
  return bp_meanings_are_sure(&found);
}

/* Every factor of the chain rule is one of the step's values. */
static void find_derivative(const Search *search, const char *key) {
  BpKey part;
  BpAddress above;
  BpAddress below;
  const char *slash = strchr(key, '/');
  gsize length = bp_slice_starts(bp_slice(key), "∂|d");
  gsize lower = slash ? bp_slice_starts(bp_slice(slash), "/∂|/d") : 0;
  if (!length || !lower || !find_one(search, copy_part(&part, key + length, slash), &above))
    return;
  if (above.quantity == BP_LOSS)
    add_loss_derivative(search, above, slash + lower);
  if (!find_one(search, slash + lower, &below))
    return;
  if (above.quantity == BP_A && below.quantity == BP_Z && above.node == below.node)
    add_signed(search, bp_at_node(BP_SLOPE, 0, above.node), 1);
  if (above.quantity == BP_Z && below.quantity == BP_W && above.node == below.node)
    add_signed(search, bp_at_node(BP_A, 0, below.from), 1);
  if (above.quantity == BP_Z && below.quantity == BP_A)
    add_signed(search, bp_at_edge(BP_OLD_W, below.node, above.node), 1);
}

/* σ(z) is the activation, and σ'(z) its slope. */
static void find_function(const Search *search, const char *key) {
  BpAddress z;
  gsize length = bp_slice_starts(bp_slice(key), "σ|φ|f|g|sigmoid|tanh|relu");
  gboolean prime = key[length] == '\'';
  if (length > 0 && find_one(search, key + length + prime, &z) && z.quantity == BP_Z)
    add_signed(search, bp_at_node(prime ? BP_SLOPE : BP_A, 0, z.node), 1);
}

static void find_difference(const Search *search, const char *key) {
  BpKey part;
  BpAddress left;
  BpAddress right;
  const char *minus = strchr(key, '-');
  if (!minus || !find_one(search, copy_part(&part, key, minus), &left) ||
      !find_one(search, minus + 1, &right) || left.node != right.node)
    return;
  if (MIN(left.quantity, right.quantity) == BP_A && MAX(left.quantity, right.quantity) == BP_TARGET)
    add_signed(search, bp_at_node(BP_DIFF, 0, left.node), left.quantity == BP_TARGET ? 1 : -1);
}

static void find_any(const Search *search, const char *key) {
  static const Finder compounds[] = {find_marked, find_after_d, find_derivative, find_function,
                                     find_difference};
  find_simple(search, key);
  for (gsize k = 0; k < G_N_ELEMENTS(compounds) && search->match != BP_MATCH_EXACT; k++)
    if (!is_settled(search->found))
      compounds[k](search, key);
}

/* In a batch, a last raised number says whose loss or gradient this is. */
void bp_names_find_key(BpNames *names, const char *key, BpMatch match, BpMeanings *found) {
  Search search = {names, match, found};
  const char *raised = strrchr(key, '^');
  BpKey rest;
  find_any(&search, key);
  if (is_settled(found) || !raised || names->lesson->schedule.batch == 1)
    return;
  BpMeanings whole = meanings_by(&search, find_any, copy_part(&rest, key, raised));
  BpMeaning *meaning = whole.item;
  meaning->place = number_of(raised + 1);
  if (bp_meanings_are_sure(&whole) && meaning->place > 0 && meaning->address.slot == BP_NONE &&
      (meaning->address.quantity == BP_LOSS || meaning->address.quantity == BP_GRAD))
    bp_meanings_add(found, *meaning);
}
