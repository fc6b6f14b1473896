#include "check/reading/compounds.h"

#include "check/reading/spellings.h"
#include "net/net.h"
#include "trace/address.h"

static const char new_marks[] =
    "'|+|*|newvalue|new|updatedvalue|updated|after|next|t+1|k+1|n+1|更新后|更新|新值|新";
static const char old_marks[] =
    "oldvalue|old|initialvalue|initial|starting|before|更新前|初始|原值|原|旧值|旧";
static const char change_marks[] = "Δ|δ|change|变化量|增量|修正量";
static const char gradient_marks[] = "gradients|gradient|grad|.grad|∇|梯度";

typedef void (*Finder)(const BpSearch *search, const char *key);

static BpMeanings meanings_by(const BpSearch *search, Finder find, const char *key) {
  BpMeanings found = {0};
  for (BpMatch match = 0; match <= search->match && !bp_meanings_are_settled(&found); match++)
    find(&(BpSearch){search->names, match, &found}, key);
  return found;
}

/* Takes a mark from the front, or from the end, where it stands before any raised numbers. */
static gboolean take_mark(const char *key, const char *marks, BpKey *rest) {
  const char *end = key + strcspn(key, "^");
  gsize length = bp_slice_starts((BpSlice){key, end}, marks);
  if (length > 0 && !strchr("'+*", *key))
    return *bp_key_cut(rest, key + length, key + strlen(key)) != '\0';
  length = *key ? bp_slice_ends((BpSlice){key + 1, MAX(end, key + 1)}, marks) : 0;
  if (length > 0) {
    bp_key_cut(rest, key, end - length);
    g_strlcat(rest->text, end, sizeof rest->text);
  }
  return length > 0;
}

/* Adds another quantity of each weight that the key names. */
static void add_of_weight(const BpSearch *search, const char *key, BpQuantity quantity) {
  BpMeanings weights = meanings_by(search, bp_search_simple, key);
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

static void find_marked(const BpSearch *search, const char *key) {
  static const struct {
    const char *marks;
    BpQuantity quantity;
  } kinds[] = {
      {old_marks, BP_OLD_W}, {new_marks, BP_W}, {change_marks, BP_DW}, {gradient_marks, BP_GRAD}};
  BpKey rest;
  for (gsize k = 0; k < G_N_ELEMENTS(kinds); k++)
    if (take_mark(key, kinds[k].marks, &rest))
      add_of_weight(search, rest.text, kinds[k].quantity);
  if (g_str_has_prefix(key, "∇") && take_mark(key + strlen("∇"), "C|E|J|L", &rest)) /* ∇_w C */
    add_of_weight(search, rest.text, BP_GRAD);
}

/* dw is the trace's own word for Δw, but dW and db are as often Ng's gradients. A node's d is
 * its delta in some books, and its desired output in others. */
static void find_after_d(const BpSearch *search, const char *key) {
  gboolean gradient = *search->names->lesson->notation.symbol[BP_SYMBOL_GRAD] == 'd';
  int nodes[BP_MOST_MEANINGS];
  for (int k = *key == 'd' ? bp_search_nodes(search, key + 1, nodes) : 0; k-- > 0;) {
    bp_search_add_at(search, BP_E, nodes[k], TRUE);
    bp_search_add_at(search, BP_TARGET, nodes[k], TRUE);
  }
  if (*key != 'd' || !bp_slice_starts(bp_slice(key + 1), "w|b"))
    return;
  if (!gradient)
    add_of_weight(search, key + 1, BP_DW);
  if (gradient || key[1] != 'w')
    add_of_weight(search, key + 1, BP_GRAD);
}

static void add_signed(const BpSearch *search, BpAddress address, int sign) {
  if (bp_address_exists(search->names->net, address))
    bp_meanings_add(search->found, (BpMeaning){address, sign});
}

/* One output's share of the loss has the same derivatives as the total only at that output. */
static void add_loss_derivative(const BpSearch *search, BpAddress loss, const char *key) {
  BpMeanings below = meanings_by(search, bp_search_simple, key);
  BpAddress at = below.item[0].address;
  if (below.count == 0 || (loss.node != BP_NONE && loss.node != at.node))
    return;
  add_of_weight(search, key, BP_GRAD);
  if (bp_meanings_are_sure(&below) && at.quantity == BP_Z)
    add_signed(search, bp_at_node(BP_E, 0, at.node), -below.item[0].sign);
  if (!bp_meanings_are_sure(&below) || at.quantity != BP_A)
    return;
  add_signed(search, bp_at_node(BP_BACK, 0, at.node), -below.item[0].sign);
  if (search->names->net->settings.loss == BP_HALF_SQUARED)
    add_signed(search, bp_at_node(BP_DIFF, 0, at.node), -below.item[0].sign);
}

/* In a formula y is the output, unless it is set against one. */
static gboolean find_one(const BpSearch *search, const char *key, BpAddress *address) {
  BpMeanings found = meanings_by(search, bp_search_simple, key);
  *address = found.item[0].address;
  return (bp_meanings_are_sure(&found) && found.item[0].sign > 0) || bp_meanings_are_y(&found);
}

/* Every factor of the chain rule is one of the step's values. */
static void find_derivative(const BpSearch *search, const char *key) {
  BpKey part;
  BpAddress above;
  BpAddress below;
  const char *slash = strchr(key, '/');
  gsize length = bp_slice_starts(bp_slice(key), "∂|d");
  gsize lower = slash ? bp_slice_starts(bp_slice(slash), "/∂|/d") : 0;
  if (!length || !lower || !find_one(search, bp_key_cut(&part, key + length, slash), &above))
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
static void find_function(const BpSearch *search, const char *key) {
  BpAddress z;
  gsize length = bp_slice_starts(bp_slice(key), "σ|φ|f|g|sigmoid|tanh|relu");
  gboolean prime = key[length] == '\'';
  if (length > 0 && find_one(search, key + length + prime, &z) && z.quantity == BP_Z)
    add_signed(search, bp_at_node(prime ? BP_SLOPE : BP_A, 0, z.node), 1);
}

static void find_difference(const BpSearch *search, const char *key) {
  BpKey part;
  BpAddress left;
  BpAddress right;
  const char *minus = strchr(key, '-');
  if (!minus || !find_one(search, bp_key_cut(&part, key, minus), &left) ||
      !find_one(search, minus + 1, &right) || left.node != right.node)
    return;
  if (left.quantity == BP_A && right.quantity == BP_A) {
    BpMeanings first = meanings_by(search, bp_search_simple, part.text);
    BpMeanings second = meanings_by(search, bp_search_simple, minus + 1);
    left.quantity = bp_meanings_are_y(&first) ? BP_TARGET : BP_A;
    right.quantity = bp_meanings_are_y(&second) ? BP_TARGET : BP_A;
  }
  if (MIN(left.quantity, right.quantity) == BP_A && MAX(left.quantity, right.quantity) == BP_TARGET)
    add_signed(search, bp_at_node(BP_DIFF, 0, left.node), left.quantity == BP_TARGET ? 1 : -1);
}

/* A sigmoid's a(1 − a). */
static void find_product(const BpSearch *search, const char *key) {
  BpKey part;
  BpAddress a;
  const char *minus = strstr(key, "1-");
  if (!minus || !find_one(search, minus + 2, &a) || a.quantity != BP_A ||
      bp_net_layer_at(search->names->net, a.node)->activation != BP_SIGMOID)
    return;
  const char *first = bp_key_cut(&part, key, minus);
  if (g_str_has_prefix(first, minus + 2) &&
      (!first[strlen(minus + 2)] || bp_slice_is(bp_slice(first + strlen(minus + 2)), "*|×|·")))
    add_signed(search, bp_at_node(BP_SLOPE, 0, a.node), 1);
}

static void find_any(const BpSearch *search, const char *key) {
  static const Finder compounds[] = {find_marked,   find_after_d, find_derivative,
                                     find_function, find_product, find_difference};
  bp_search_simple(search, key);
  for (gsize k = 0; k < G_N_ELEMENTS(compounds) && search->match != BP_MATCH_EXACT; k++)
    if (!bp_meanings_are_settled(search->found))
      compounds[k](search, key);
}

/* In a batch, a last raised number says whose loss or gradient this is. */
static void find_key(BpNames *names, const char *key, BpMatch match, BpMeanings *found) {
  BpSearch search = {names, match, found};
  const char *raised = strrchr(key, '^');
  BpKey rest;
  find_any(&search, key);
  if (bp_meanings_are_settled(found) || !raised || names->lesson->schedule.batch == 1)
    return;
  search.match = raised - key == 1 ? MIN(match, BP_MATCH_WITHOUT_COMMAS) : match; /* e is not E */
  BpMeanings whole = meanings_by(&search, find_any, bp_key_cut(&rest, key, raised));
  BpMeaning *meaning = whole.item;
  meaning->place = bp_key_number(raised + 1);
  if (bp_meanings_are_sure(&whole) && meaning->place > 0 && meaning->address.slot == BP_NONE &&
      (meaning->address.quantity == BP_LOSS || meaning->address.quantity == BP_GRAD))
    bp_meanings_add(found, *meaning);
}

BpMeanings bp_names_find(BpNames *names, BpSlice name) {
  BpMeanings found = {0};
  name = bp_slice_trim(name);
  if (bp_names_find_address(names, name, found.item)) {
    found.count = 1;
    return found;
  }
  BpKey key = bp_key_make(name, BP_RAISED_LAST);
  /* A letter alone has only its case to go by: e is not E. Nor is e1 a node's loss. */
  BpMatch loosest = strlen(key.text) > 1 ? BP_MATCH_ANY_CASE : BP_MATCH_WITHOUT_COMMAS;
  for (BpMatch match = 0; match <= loosest && *key.text && !bp_meanings_are_settled(&found);
       match++) {
    BpMeanings stricter = found;
    find_key(names, key.text, match, &found);
    BpAddress first = found.item[0].address;
    if (match == BP_MATCH_ANY_CASE && *key.text == 'e' && first.quantity == BP_LOSS &&
        first.node != BP_NONE)
      found = stricter;
  }
  /* Spelt out, the capital may be only that of a heading or a sentence. */
  if (found.count == 0 && g_str_has_prefix(key.text, "Δ") && bp_slice_starts(name, "Delta")) {
    key.text[1] = "δ"[1];
    find_key(names, key.text, BP_MATCH_ANY_CASE, &found);
  }
  return found;
}

BpMeanings bp_names_find_joined(BpNames *names, const char *first, BpSlice middle,
                                const char *last) {
  int length = (int)MIN(middle.end - middle.start, BP_LONGEST_NAME + 1);
  g_autofree char *text = g_strdup_printf("%s %.*s %s", first, length, middle.start, last);
  return bp_names_find(names, bp_slice(text));
}
