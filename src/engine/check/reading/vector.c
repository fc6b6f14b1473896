/* Whose numbers a list holds: those of the names before it, or of a whole layer. Nothing is read
 * unless its order is certain. */
#include "base/error.h"
#include "check/reading/reading.h"
#include "net/net.h"
#include "trace/address.h"

enum { MOST_NAMES = 16, MUCH_NEARER = 4 };

/* For one number. */
static const BpList single = {.rows = 1, .columns = 1};

static const BpNet *net_of(const BpReading *reading) {
  return reading->names->lesson->net;
}

static BpSlice item_at(const BpList *list, int index) {
  return g_array_index(list->items, BpSlice, index);
}

static double value_at(const BpList *list, int index) {
  BpTypedNumber number = {0};
  bp_read_number(item_at(list, index), &number);
  return number.value;
}

/* Only the course's arrays are sure to have the biases in a last row. */
static gboolean has_bias_row(const BpReading *reading, const BpLayer *layer, const BpList *list) {
  return bp_names_are_arrays(reading->names) && layer->missing_biases == 0 &&
         list->rows == layer->sources + 1 && list->columns == layer->width;
}

static gboolean fits(const BpReading *reading, BpAddress first, const BpList *list) {
  if (first.node == BP_NONE)
    return FALSE;
  const BpLayer *layer = bp_net_layer_at(net_of(reading), first.node);
  if (first.from != BP_NONE && has_bias_row(reading, layer, list))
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
  gboolean output = first.node == bp_net_output(net_of(reading))->first;
  if (first.from != BP_NONE)
    return MIN(list->rows, list->columns) > 1;
  return list != &single && reading->names->lesson->schedule.batch == 1 && first.node > 0 &&
         tier != (output ? BP_TIER_HIDDEN : BP_TIER_OUTPUT);
}

/* "w2 = [0.4, 0.3]" is as likely the weights of node 2. */
static gboolean is_of_one_node(const BpReading *reading, BpSlice name, const BpList *list) {
  return !bp_slice_is_empty(name) && *name.start == 'w' && list->rows == 1 &&
         bp_is_number(bp_slice_skip(name, "w_")) && !reading->context.numbers_layers &&
         !bp_names_count_layers(reading->names);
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
static BpName find_layer(BpReading *reading, BpSlice head, const BpList *list) {
  int own = reading->names->lesson->notation.first_layer;
  BpName name = find_fitting(reading, head, own, list);
  BpName other = bp_names_count_layers(reading->names) || reading->context.numbers_layers
                     ? (BpName){0}
                     : find_fitting(reading, head, 1 - own, list);
  reading->context.numbers_layers |= list != &single && name.meanings.count == 1 &&
                                     other.meanings.count == 0 && bp_slice_has_digit(name.text);
  name.text = name.meanings.count == 0 && other.meanings.count > 0 ? other.text : name.text;
  for (int k = 0; k < other.meanings.count; k++)
    if (!bp_address_is_given(net_of(reading), other.meanings.item[k].address))
      bp_meanings_add(&name.meanings, other.meanings.item[k]);
  bp_meanings_doubt_error(&name.meanings, reading->names->lesson, name.text);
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
         (bp_names_count_layers(reading->names) &&
          (bp_slice_mentions(name->text, "^|[|¹|²|³|⁴") || bp_slice_is(name->text, "a0")));
}

BpName bp_reading_lone_node(BpReading *reading, const BpName *typed) {
  BpName name = find_layer(reading, typed->head, &single);
  name.is_new = typed->is_new;
  return name.meanings.count > 0 && is_surely_layer(reading, &name) ? name : *typed;
}

static BpAddress address_at(const BpLayer *layer, BpAddress first, const BpList *list, BpRows rows,
                            int index) {
  int row = index / list->columns;
  int column = index % list->columns;
  if (first.from < 0)
    first.node += index;
  else if (rows == BP_ROWS_INTO)
    first = bp_at_edge(first.quantity, bp_layer_source(layer, column), layer->first + row);
  else
    first = bp_at_edge(first.quantity, bp_layer_source(layer, row), layer->first + column);
  return first;
}

static double distance_from_start(const BpNet *net, BpAddress first, const BpList *list,
                                  BpRows rows) {
  double distance = 0;
  for (int k = 0; k < (int)list->items->len; k++) {
    BpAddress at = address_at(bp_net_layer_at(net, first.node), first, list, rows, k);
    distance += ABS(value_at(list, k) - net->w[bp_net_edge(net, at.from, at.node)]);
  }
  return distance;
}

static BpRows turned_if(gboolean turned, BpRows rows) {
  return turned && rows ? BP_ROWS_FROM + BP_ROWS_INTO - rows : rows;
}

/* The starting weights show which way round a square matrix is. Any other goes as the sheet's
 * earlier ones did, or as the notation or PyTorch has it. Failing that, the first step's new
 * weights may still be much nearer the starting ones one way round. */
static BpRows find_square_rows(const BpReading *reading, const BpName *name, const BpList *list) {
  BpAddress first = name->meanings.item[0].address;
  double from = distance_from_start(net_of(reading), first, list, BP_ROWS_FROM);
  double into = distance_from_start(net_of(reading), first, list, BP_ROWS_INTO);
  BpRows nearer = from < into ? BP_ROWS_FROM : BP_ROWS_INTO;
  if (MIN(from, into) == 0 && from != into)
    return nearer;
  if (reading->context.rows)
    return turned_if(list->turned, reading->context.rows);
  if (reading->names->lesson->notation.weights == BP_WEIGHTS_DESTINATION_FIRST ||
      bp_slice_mentions(name->text, ".weight"))
    return turned_if(list->turned, BP_ROWS_INTO);
  return first.quantity == BP_W && reading->step == 1 &&
                 MUCH_NEARER * MIN(from, into) < MAX(from, into)
             ? nearer
             : BP_ROWS_UNKNOWN;
}

static BpRows find_rows(BpReading *reading, const BpName *name, const BpList *list) {
  const BpLayer *layer = bp_net_layer_at(net_of(reading), name->meanings.item[0].address.node);
  BpRows rows = list->columns == layer->width ? BP_ROWS_FROM : BP_ROWS_INTO;
  if (MIN(list->rows, list->columns) == 1)
    return rows;
  if (list->rows == list->columns && list->rows == layer->sources)
    rows = find_square_rows(reading, name, list);
  reading->context.rows = turned_if(list->turned, rows);
  return rows;
}

static void add_layer(BpReading *reading, const BpName *name, const BpList *list, BpSlice written) {
  BpAddress first = name->meanings.item[0].address;
  const BpLayer *layer = bp_net_layer_at(net_of(reading), first.node);
  if (first.from == BP_BIAS && has_bias_row(reading, layer, list))
    first.from = layer->first_source;
  BpRows rows = first.from < 0 ? BP_ROWS_FROM : find_rows(reading, name, list);
  if (rows == BP_ROWS_UNKNOWN) {
    bp_reading_refuse(reading, name, written,
                      _("A square matrix can be read either way round. Write its starting weights "
                        "first, in the same way; or give each weight its own name."));
    return;
  }
  BpName one = *name;
  for (int k = 0; k < (int)list->items->len; k++) {
    one.meanings.item[0].address = address_at(layer, first, list, rows, k);
    bp_reading_add(reading, &one, item_at(list, k));
  }
}

/* Takes the last of several names from the head. It may hold a comma of its own, as w_h1,o1 does.
 */
static BpName take_last_name(BpNames *names, BpSlice *head, const char *separators) {
  for (const char *at = head->end; at > head->start && head->end - at < BP_LONGEST_NAME;) {
    at = g_utf8_prev_char(at);
    gsize length = bp_slice_starts((BpSlice){at, head->end}, separators);
    BpName name = {bp_slice_trim((BpSlice){at + length, head->end})};
    name.meanings = length > 0 ? bp_names_find(names, name.text) : name.meanings;
    if (bp_meanings_are_sure(&name.meanings)) {
      for (head->end = at; head->end > head->start && strchr(",;& ", head->end[-1]);)
        head->end--;
      return name;
    }
  }
  return (BpName){0};
}

/* In "the errors of h1 and h2", a node alone has the quantity of the others. */
static gboolean add_each(BpReading *reading, const BpName *typed, const BpList *list) {
  BpName name[MOST_NAMES];
  BpSlice head = bp_slice_trim(typed->head);
  int count = (int)list->items->len;
  if (count > MOST_NAMES || bp_slice_is_empty(head))
    return FALSE;
  gboolean bracketed = bp_slice_starts(head, "(|[") && strchr(")]", head.end[-1]);
  head = (BpSlice){head.start + bracketed, head.end - bracketed};
  const char *separators = bracketed ? ",|;|&| " : ", and |,| and |和|与";
  BpMeaning shared = {.bare = TRUE};
  for (int k = count; k-- > 0;) {
    name[k] = k > 0 ? take_last_name(reading->names, &head, separators)
                    : bp_find_name(reading->names, head);
    if (!bp_meanings_are_sure(&name[k].meanings))
      return FALSE;
    shared = name[k].meanings.item[0].bare ? shared : name[k].meanings.item[0];
  }
  for (int k = 0; k < count; k++) {
    BpMeaning *meaning = name[k].meanings.item;
    BpAddress alike = shared.address;
    alike.node = meaning->address.node;
    if (meaning->bare && !shared.bare && alike.node != shared.address.node &&
        bp_address_exists(net_of(reading), alike)) {
      *meaning = shared;
      meaning->address = alike;
    }
    name[k].is_new = typed->is_new;
    bp_reading_add(reading, &name[k], item_at(list, k));
  }
  return TRUE;
}

static gboolean restates_sample(const BpReading *reading, const BpList *list) {
  g_autofree double *values = g_new(double, list->items->len);
  for (int k = 0; k < (int)list->items->len; k++)
    values[k] = value_at(list, k);
  return bp_is_sample(reading->names->lesson, values, (int)list->items->len);
}

void bp_reading_add_list(BpReading *reading, const BpName *typed, const BpList *list,
                         BpSlice written) {
  if (add_each(reading, typed, list) || restates_sample(reading, list))
    return;
  BpName name = find_layer(reading, typed->head, list);
  name.is_new = typed->is_new;
  name = bp_reading_settle(reading, &name, G_MAXDOUBLE);
  if (bp_meanings_are_sure(&name.meanings))
    add_layer(reading, &name, list, written);
  else if (name.meanings.count > 0)
    bp_reading_refuse(reading, &name, written,
                      _("These numbers could be more than one layer's or quantity's. Give each "
                        "value its own name, or name the book's --notation."));
  else if (typed->meanings.count > 0 || !bp_slice_is_empty(bp_find_decimal(written, 1)))
    bp_reading_refuse(reading, typed, written,
                      bp_pool_printf(reading->sheet->pool,
                                     _("No vector or matrix of this name has %d × %d numbers. "
                                       "'bpstep trace LESSON --matrix' shows their names."),
                                     list->rows, list->columns));
}
