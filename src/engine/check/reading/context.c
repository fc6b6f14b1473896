#include "check/reading/context.h"

#include "check/reading/aside.h"
#include "check/reading/place.h"
#include "net/net.h"

enum { SEVERAL = -9, LONGEST_HEADING = 200 };

static const char node_words[] = "node|neuron|unit|节点|结点|神经元|单元";
static const char output_words[] =
    "output node|output neuron|output unit|output layer|输出层|输出节点|输出神经元";
static const char new_words[] = "updated weight|updated bias|updated param|new weight|new bias|"
                                "new param|after the update|after updat|更新后|新权|新的权|新偏置";
static const char old_words[] = "old |initial|starting|original|given|before|更新前|初始|原|旧";
static const char after_words[] = "after the update|after updat|after the weight|with the new w|"
                                  "with new w|using the new w|with the updated|with updated|"
                                  "using the updated|更新后|用新";
static const char mean_words[] =
    "averag|avg|mean |mean:|sum over|summed|summing|total grad|combin|accumul|平均|汇总|累加";

/* Words that say nothing about which value is meant. */
static const char idle_words[] = "and |so |then |now |thus |hence |therefore |we |i |get |have |"
                                 "gives |with |its |the |'s |的|其|则|得|故|所以|因此|•|∴|→";

static gboolean is_in_word(const char *at) {
  gunichar character = g_utf8_get_char(at);
  return *at == '_' || bp_subscript(character) ||
         (g_unichar_isalnum(character) && !g_unichar_iswide(character));
}

/* A number is a node's name only after a word such as "unit". */
static int node_called(const BpNames *names, BpSlice word, gboolean announced) {
  BpKey key = bp_key_make(word, BP_RAISED_LAST);
  const BpKeyEntry *entry = g_hash_table_lookup(names->nodes, key.text);
  if (!entry || entry->next || (g_ascii_isdigit(*word.start) && !announced) ||
      (!key.text[1] && *key.text != *entry->key))
    return BP_NONE;
  int node = GPOINTER_TO_INT(entry->value) - 1;
  return node < names->net->layer[1].first ? BP_NONE : node;
}

/* "Hidden neuron 2" needs no name where there is one hidden layer. */
static int node_counted(const BpNet *net, BpSlice before, BpSlice word) {
  gboolean hidden = net->layers == 3 && bp_slice_mentions(before, "hidden|隐");
  const BpLayer *layer = hidden ? &net->layer[1] : bp_net_output(net);
  int position = word.end - word.start == 1 ? g_ascii_digit_value(*word.start) : 0;
  gboolean fits = position >= 1 && position <= layer->width && !g_ascii_isdigit(*net->name[0]);
  return fits && hidden != bp_slice_mentions(before, "output|输出") ? layer->first + position - 1
                                                                    : BP_NONE;
}

/* The one node that the text mentions, BP_NONE or SEVERAL. Moves the text past the mention. */
static int take_subject(const BpNames *names, BpSlice *text) {
  const BpLayer *output = bp_net_output(names->net);
  gboolean lone = output->width == 1 && !bp_slice_mentions(*text, "hidden|隐");
  const char *start = text->start;
  gboolean announced = FALSE;
  int subject = BP_NONE;
  int implied = BP_NONE;
  for (BpSlice rest = *text; !bp_slice_is_empty(rest);) {
    gsize phrase = lone && subject == BP_NONE ? bp_slice_starts(rest, output_words) : 0;
    if (lone && bp_slice_starts(rest, "output delta|output δ|output error|output bias"))
      phrase = strlen("output");
    if (phrase > 0) {
      implied = output->first;
      text->start = rest.start + phrase;
    }
    BpSlice word = {rest.start, rest.start + bp_slice_starts(rest, node_words)};
    gboolean announces = !bp_slice_is_empty(word);
    while (word.end < rest.end && !announces && is_in_word(word.end))
      word.end = g_utf8_next_char(word.end);
    int node = bp_slice_is_empty(word) ? BP_NONE : node_called(names, word, announced);
    if (node == BP_NONE && announced && names->lesson->notation.first_node == 1)
      node = node_counted(names->net, (BpSlice){start, word.start}, word);
    if (node != BP_NONE) {
      subject = subject == BP_NONE || subject == node ? node : SEVERAL;
      text->start = word.end;
    }
    announced = announces || bp_slice_is(word, "hidden") || (announced && *rest.start == ' ');
    rest.start = bp_slice_is_empty(word) ? g_utf8_next_char(rest.start) : word.end;
  }
  if (subject == BP_NONE)
    return implied;
  return implied == BP_NONE || implied == subject ? subject : SEVERAL;
}

BpSlice bp_skip_idle_words(BpSlice text) {
  return bp_slice_skip_all(text, " \t,.:*-", idle_words);
}

static BpMeanings stem_at(BpNames *names, BpSlice stem, int node) {
  if (bp_slice_is_empty(stem) || bp_slice_has_digit(stem))
    return (BpMeanings){0};
  BpMeanings found = bp_names_find_joined(names, "", stem, names->net->name[node]);
  gboolean fits =
      bp_meanings_are_settled(&found) && !found.item[0].bare && found.item[0].address.node == node;
  return fits ? found : (BpMeanings){0};
}

/* Where a word and a symbol both name the value, as in "error δ", the symbol decides. */
static BpMeanings meanings_at(BpNames *names, BpSlice stem, int node) {
  BpMeanings found = bp_slice_is(stem, "y") ? (BpMeanings){0} : stem_at(names, stem, node);
  BpSlice symbol = bp_last_word(stem);
  if (found.count == 0 && stem_at(names, (BpSlice){stem.start, symbol.start}, node).count > 0)
    found = stem_at(names, symbol, node);
  bp_meanings_doubt_error(&found, names->lesson, stem);
  return found;
}

BpMeanings bp_find_described(BpNames *names, BpSlice text) {
  if (bp_slice_starts(text, node_words) && !bp_slice_has_digit(text)) /* "Unit J" is no loss */
    return (BpMeanings){0};
  BpMeanings found = bp_names_find(names, text);
  if (found.count == 0 && bp_slice_is(text, "output|输出"))
    return bp_names_find(names, bp_slice("ŷ"));
  int node = found.count == 0 ? take_subject(names, &text) : BP_NONE;
  return node >= 0 ? meanings_at(names, bp_skip_idle_words(text), node) : found;
}

/* The node whose weighted sum stands just before, on the same line; or BP_NONE. */
static int node_just_summed(const BpReading *reading, BpSlice text) {
  const BpAnswer *last = bp_reading_last(reading);
  return last && last->kind == BP_ANSWER_VALUE && last->address.quantity == BP_Z &&
                 last->line == bp_plain_origin(reading->plain, text.start)->line
             ? last->address.node
             : BP_NONE;
}

static void set_subject(BpContext *context, int node, int line) {
  context->node = node == SEVERAL ? BP_NONE : node;
  context->line = line;
  context->reached = BP_NONE;
}

/* Whether w(0) or w(1) is the first weight, w(k) and w(k − 1) are step k's old or new one. */
BpSlice bp_reading_unstepped(const BpReading *reading, BpSlice name) {
  gboolean weight = bp_slice_starts(name, "w|b|θ") > 0;
  for (gint64 step = reading->step - weight; step <= reading->step; step++) {
    char mark[32];
    int length = g_snprintf(mark, sizeof mark, "(%" G_GINT64_FORMAT ")", step);
    if (name.end - name.start > length && memcmp(name.end - length, mark, length) == 0 &&
        name.end[-length - 1] != '^')
      return (BpSlice){name.start, name.end - length};
  }
  return name;
}

/* "x1 → h1" is a weight, or whatever the heading speaks of; and w5(2) is w5 in step 2. */
static BpMeanings find_of_edge(const BpReading *reading, BpSlice text) {
  BpMeanings found = {0};
  text = bp_skip_idle_words(text);
  if (bp_slice_mentions(text, "→"))
    found = bp_names_find_joined(reading->names, reading->context.of_edges, text, "");
  if (found.count == 0 && bp_reading_unstepped(reading, text).end < text.end)
    found = bp_names_find(reading->names, bp_reading_unstepped(reading, text));
  return found.count > 0 && found.item[0].address.from != BP_NONE ? found : (BpMeanings){0};
}

/* The trace lists its givens by their symbols. So "Input: X1" is not the input of a node x1, and a
 * "rate" further on in that list is an input's name. */
static BpName find_given(BpReading *reading, BpSlice text) {
  BpContext *context = &reading->context;
  text = bp_slice_skip(text, " ,");
  gsize label = bp_slice_starts(text, "input:|输入:|target:|目标值:");
  if (label > 0)
    context->listed = bp_slice_starts(text, "input|输入") ? BP_A : BP_TARGET;
  if (context->listed == BP_NONE)
    return (BpName){0};
  BpName name = {bp_slice_trim((BpSlice){text.start + label, text.end}), .head = text};
  BpMeanings found = {0};
  BpKey key = bp_key_make(name.text, BP_RAISED_LAST);
  bp_names_find_listed(reading->names, key.text, BP_MATCH_EXACT, &found);
  for (const BpMeaning *item = found.item; item < found.item + found.count; item++)
    if ((int)item->address.quantity == context->listed &&
        bp_address_is_given(reading->lesson->net, item->address))
      bp_meanings_add(&name.meanings, *item);
  context->listed = name.meanings.count > 0 ? context->listed : BP_NONE;
  return name;
}

/* A node's values come in the order of working, so a second "net" under h1 is another node's. */
BpName bp_reading_name(BpReading *reading, BpSlice text) {
  BpName name = find_given(reading, text);
  if (name.meanings.count == 0)
    name = bp_find_name(reading->names, text);
  if (name.meanings.count > 0 || bp_slice_is_empty(name.text) ||
      name.text.end - name.text.start > LONGEST_HEADING)
    return name;
  name.meanings = find_of_edge(reading, name.text);
  if (name.meanings.count > 0)
    return name;
  BpSlice stem = name.text;
  int named = take_subject(reading->names, &stem);
  int line = bp_plain_origin(reading->plain, stem.start)->line;
  if (named != BP_NONE || (reading->context.line && reading->context.line != line))
    set_subject(&reading->context, named, line);
  int node = named == SEVERAL ? SEVERAL : reading->context.node;
  gboolean carried = node == BP_NONE;
  node = carried ? node_just_summed(reading, name.text) : node;
  if (node < 0)
    return name;
  BpMeanings found = meanings_at(reading->names, bp_skip_idle_words(stem), node);
  BpQuantity quantity = found.item[0].address.quantity;
  if (found.count == 0 || (carried && quantity != BP_A) ||
      (!carried && (int)quantity <= reading->context.reached))
    return name;
  return (BpName){named == BP_NONE ? bp_skip_idle_words(stem) : name.text, found,
                  .head = name.head};
}

/* Straight after "step 2", the new weights are those that it starts from. */
void bp_reading_lead(BpReading *reading, BpSlice text) {
  BpContext *context = &reading->context;
  if (text.end - text.start < 3 || text.end - text.start > LONGEST_HEADING)
    return;
  bp_reading_mention_place(reading, text, FALSE);
  gboolean under_way = reading->step == 1 || context->gone_back;
  if (bp_slice_mentions(text, old_words))
    context->weights_new = FALSE;
  else if (under_way && bp_slice_mentions(text, new_words))
    context->weights_new = TRUE;
  if (under_way &&
      (bp_slice_mentions(text, after_words) ||
       bp_slice_is(bp_skip_idle_words(text), "new |updated |新|新的") ||
       (bp_slice_mentions(text, "again|再|重新") && bp_slice_mentions(text, "forward|前向|前馈"))))
    context->rerun = BP_RERUN_ANNOUNCED;
  if (reading->lesson->schedule.batch > 1 && !context->sample_named &&
      bp_slice_mentions(text, mean_words) && !bp_slice_mentions(text, "squar"))
    reading->sample = BP_NONE;
}

BpTier bp_tier_of(BpSlice text) {
  gboolean hidden = bp_slice_mentions(text, "hidden|隐");
  if (hidden == bp_slice_mentions(text, output_words))
    return BP_TIER_ANY;
  return hidden ? BP_TIER_HIDDEN : BP_TIER_OUTPUT;
}

const char *bp_stem_of_edges(BpSlice text, const char *otherwise) {
  if (bp_slice_mentions(text, new_words))
    return "w";
  if (bp_slice_mentions(text, "Δ|delta|change|变化|增量|修正"))
    return "Δw";
  if (bp_slice_mentions(text, "gradients|gradient:|grad |∂|∇|deriv|梯度") ||
      bp_slice_is(text, "gradient|grad"))
    return bp_slice_mentions(text, "descent|下降") ? "w" : "grad";
  return otherwise;
}

void bp_reading_heading(BpReading *reading, BpSlice text) {
  bp_reading_lead(reading, text);
  text.end = text.end - text.start <= LONGEST_HEADING ? text.end : text.start;
  bp_reading_mention_place(reading, text, TRUE);
  reading->context.tier = bp_tier_of(text);
  reading->context.of_edges =
      bp_stem_of_edges(text, reading->context.tier ? reading->context.of_edges : "w");
  set_subject(&reading->context, take_subject(reading->names, &text), 0);
}

void bp_reading_pause(BpReading *reading) {
  reading->context.listed = BP_NONE;
  if (reading->context.reached != BP_NONE)
    reading->context.node = BP_NONE;
}

gboolean bp_reading_may_mean_hidden(const BpReading *reading) {
  const BpContext *context = &reading->context;
  const BpAnswer *last = bp_reading_last(reading);
  int outputs = bp_net_output(reading->lesson->net)->first;
  return context->tier == BP_TIER_HIDDEN ||
         (context->node != BP_NONE ? context->node < outputs : context->reached != BP_NONE) ||
         (last && last->address.quantity == BP_Z && last->address.node < outputs);
}

/* Whether a name that is unknown would be a worked value's with 1 for its 0: a(h0), δ_h[0]. */
static gboolean counts_from_zero(BpNames *names, BpSlice text) {
  if (text.end - text.start > LONGEST_HEADING || !bp_slice_mentions(text, "h0|o0|[0]"))
    return FALSE;
  g_autofree char *shifted = g_strdelimit(bp_slice_dup(text), "0", '1');
  BpMeanings found = bp_find_name(names, bp_slice(shifted)).meanings;
  return bp_meanings_are_sure(&found) && found.item[0].address.from == BP_NONE &&
         !bp_address_is_given(names->net, found.item[0].address);
}

/* y is a target if it has a target's number, and else an output. After dz, dw is as likely a
 * gradient. */
BpName bp_reading_settle(BpReading *reading, const BpName *typed, double value) {
  BpContext *context = &reading->context;
  BpName name = *typed;
  BpMeaning *first = name.meanings.item;
  gboolean sure = bp_meanings_are_sure(&name.meanings);
  if (bp_meanings_are_y(&name.meanings) &&
      (bp_slice_has_digit(name.text) || !bp_reading_may_mean_hidden(reading)))
    name.meanings = (BpMeanings){1, {first[bp_is_target(reading->lesson, value)]}};
  context->from_zero |=
      name.meanings.count == 0 && value != 1 && counts_from_zero(reading->names, name.text);
  context->d_is_gradient |= !sure && bp_slice_starts(name.text, "dz|da_|da1|da2");
  if (context->d_is_gradient && sure && !first->by_address && bp_slice_starts(name.text, "dw"))
    bp_meanings_add(&name.meanings,
                    (BpMeaning){bp_at_edge(BP_GRAD, first->address.from, first->address.node)});
  return name;
}

/* Even among the new weights, "w5 = 0.4" is the old one if "w5' = 0.36" follows. */
static void follow_weight(BpReading *reading, BpAnswer *answer) {
  BpContext *context = &reading->context;
  if (context->renewed > 0) {
    BpAnswer *earlier = bp_reading_answer(reading, context->renewed - 1);
    earlier->may_be_old |= bp_address_equal(earlier->address, answer->address);
  }
  context->renewed = answer->may_be_old && context->weights_new ? reading->answers->len + 1 : 0;
  answer->may_be_old &= !context->weights_new;
}

void bp_reading_follow(BpReading *reading, BpAnswer *answer) {
  BpContext *context = &reading->context;
  BpAddress address = answer->address;
  if (address.quantity == BP_W)
    follow_weight(reading, answer);
  if (answer->kind != BP_ANSWER_VALUE || bp_address_is_given(reading->lesson->net, address))
    return;
  context->weights_new &= address.quantity > BP_LOSS;
  context->gone_back |= address.quantity >= BP_E && !answer->may_be_old;
  context->updated |= context->gone_back && address.quantity == BP_W &&
                      bp_net_layer_of(reading->lesson->net, address.node) == 1;
  if (address.node != context->node)
    context->node = BP_NONE;
  else if (address.from == BP_NONE && address.node != BP_NONE)
    context->reached = (int)address.quantity;
}
