#include "check/reading/layer.h"

#include "check/reading/context.h"
#include "check/reading/place.h"
#include "net/net.h"

/* For one number. */
static const BpList single = {.rows = 1, .columns = 1};

/* Only the course's arrays are sure to have the biases in a last row. */
gboolean bp_reading_has_bias_row(const BpReading *reading, const BpLayer *layer,
                                 const BpList *list) {
  return reading->names->are_arrays && layer->missing_biases == 0 &&
         list->rows == layer->sources + 1 && list->columns == layer->width;
}

static gboolean fits(const BpReading *reading, BpAddress first, const BpList *list) {
  if (first.node == BP_NONE)
    return FALSE;
  const BpLayer *layer = bp_net_layer_at(reading->lesson->net, first.node);
  if (first.from != BP_NONE && bp_reading_has_bias_row(reading, layer, list))
    return layer->missing_edges == 0;
  if (first.from < 0)
    return list->rows * list->columns == layer->width && MIN(list->rows, list->columns) == 1 &&
           (first.from == BP_NONE || layer->missing_biases == 0);
  return layer->missing_edges == 0 && first.from == layer->first_source &&
         ((list->rows == layer->width && list->columns == layer->sources) ||
          (list->rows == layer->sources && list->columns == layer->width));
}

/* A name with no layer, as in "z = […]", goes by its length and by what the words nearby say. */
static gboolean is_likely(const BpReading *reading, BpSlice head, BpAddress first,
                          const BpList *list) {
  BpTier tier = bp_tier_of(head) ? bp_tier_of(head) : reading->context.tier;
  gboolean output = first.node == bp_net_output(reading->lesson->net)->first;
  if (first.from != BP_NONE)
    return MIN(list->rows, list->columns) > 1;
  return list != &single && reading->lesson->schedule.batch == 1 && first.node > 0 &&
         tier != (output ? BP_TIER_HIDDEN : BP_TIER_OUTPUT);
}

/* "w2 = [0.4, 0.3]" is as likely the weights of node 2. */
static gboolean is_of_one_node(const BpReading *reading, BpSlice name, const BpList *list) {
  return !bp_slice_is_empty(name) && *name.start == 'w' && list->rows == 1 &&
         bp_is_number(bp_slice_skip(name, "w_")) && !reading->context.numbers_layers &&
         !reading->names->count_layers;
}

/* The layers that the name may stand for if the input is layer `first_layer`, and that have the
 * list's shape. */
static BpName find_fitting(BpReading *reading, BpSlice head, int first_layer, const BpList *list) {
  BpNames *layers = bp_names_of_layers(reading->names, first_layer);
  BpName name = bp_find_name(layers, head);
  if (name.meanings.count == 0 && bp_reading_unstepped(reading, head).end < head.end)
    name = bp_find_name(layers, bp_reading_unstepped(reading, head));
  BpMeanings all = name.meanings;
  if (is_of_one_node(reading, name.text, list))
    all.count = 0;
  name.meanings.count = 0;
  for (int k = 0; k < all.count && all.count < BP_MOST_MEANINGS; k++)
    if (fits(reading, all.item[k].address, list) &&
        (!all.item[k].doubtful || is_likely(reading, head, all.item[k].address, list)))
      name.meanings.item[name.meanings.count++] = all.item[k];
  BpMeaning *only = name.meanings.item;
  if (name.meanings.count == 1 && !bp_reading_earlier(reading, only->address))
    only->doubtful = FALSE;
  return name;
}

/* Books count the input as layer 0 or as layer 1. Unless the notation or the sheet has shown which,
 * both counts are tried. */
BpName bp_reading_find_layer(BpReading *reading, BpSlice head, const BpList *list) {
  int own = reading->lesson->notation.first_layer;
  BpName name = find_fitting(reading, head, own, list);
  BpName other = reading->names->count_layers || reading->context.numbers_layers
                     ? (BpName){0}
                     : find_fitting(reading, head, 1 - own, list);
  reading->context.numbers_layers |= list != &single && name.meanings.count == 1 &&
                                     other.meanings.count == 0 && bp_slice_has_digit(name.text);
  name.text = name.meanings.count == 0 && other.meanings.count > 0 ? other.text : name.text;
  for (int k = 0; k < other.meanings.count; k++)
    if (!bp_address_is_given(reading->lesson->net, other.meanings.item[k].address))
      bp_meanings_add(&name.meanings, other.meanings.item[k]);
  bp_meanings_doubt_error(&name.meanings, reading->lesson, name.text);
  return name;
}

/* z2 may be a node's, and e^2 a square. A bare "output" may be that of any node under discussion.
 */
static gboolean is_surely_layer(const BpReading *reading, const BpName *name) {
  const BpAnswer *last = bp_reading_last(reading);
  if (!bp_slice_has_digit(name->text))
    return !name->meanings.item[0].bare ||
           (name->text.start == bp_skip_idle_words(name->head).start &&
            !bp_reading_may_mean_hidden(reading) && (!last || last->kind != BP_ANSWER_UNREAD));
  return reading->context.numbers_layers || bp_slice_mentions(name->text, "^(|^[|⁽") ||
         (reading->names->count_layers &&
          (bp_slice_mentions(name->text, "^|[|¹|²|³|⁴") || bp_slice_is(name->text, "a0")));
}

BpName bp_reading_lone_node(BpReading *reading, const BpName *typed) {
  BpName name = bp_reading_find_layer(reading, typed->head, &single);
  name.is_new = typed->is_new;
  return name.meanings.count > 0 && is_surely_layer(reading, &name) ? name : *typed;
}
