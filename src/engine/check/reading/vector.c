#include "check/reading/vector.h"

#include "base/language.h"
#include "check/reading/answer.h"
#include "check/reading/aside.h"
#include "check/reading/context.h"
#include "check/reading/layer.h"
#include "net/net.h"

enum { MOST_NAMES = 16, MUCH_NEARER = 4 };

static BpSlice item_at(const BpList *list, int index) {
  return g_array_index(list->items, BpSlice, index);
}

static double value_at(const BpList *list, int index) {
  BpTypedNumber number = {0};
  bp_read_number(item_at(list, index), &number);
  return number.value;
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
  double from = distance_from_start(reading->lesson->net, first, list, BP_ROWS_FROM);
  double into = distance_from_start(reading->lesson->net, first, list, BP_ROWS_INTO);
  BpRows nearer = from < into ? BP_ROWS_FROM : BP_ROWS_INTO;
  if (MIN(from, into) == 0 && from != into)
    return nearer;
  if (reading->context.rows)
    return turned_if(list->turned, reading->context.rows);
  if (reading->lesson->notation.weights == BP_WEIGHTS_DESTINATION_FIRST ||
      bp_slice_mentions(name->text, ".weight"))
    return turned_if(list->turned, BP_ROWS_INTO);
  return first.quantity == BP_W && reading->step == 1 &&
                 MUCH_NEARER * MIN(from, into) < MAX(from, into)
             ? nearer
             : BP_ROWS_UNKNOWN;
}

static BpRows find_rows(BpReading *reading, const BpName *name, const BpList *list) {
  const BpLayer *layer = bp_net_layer_at(reading->lesson->net, name->meanings.item[0].address.node);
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
  const BpLayer *layer = bp_net_layer_at(reading->lesson->net, first.node);
  if (first.from == BP_BIAS && bp_reading_has_bias_row(reading, layer, list))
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
    bp_reading_add_number(reading, &one, item_at(list, k));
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
        bp_address_exists(reading->lesson->net, alike)) {
      *meaning = shared;
      meaning->address = alike;
    }
    name[k].is_new = typed->is_new;
    bp_reading_add_number(reading, &name[k], item_at(list, k));
  }
  return TRUE;
}

static gboolean restates_sample(const BpReading *reading, const BpList *list) {
  g_autofree double *values = g_new(double, list->items->len);
  for (int k = 0; k < (int)list->items->len; k++)
    values[k] = value_at(list, k);
  return bp_is_sample(reading->lesson, values, (int)list->items->len);
}

/* Adds an answer for each of two or more numbers, or says why not. */
static void add_list(BpReading *reading, const BpName *typed, const BpList *list, BpSlice written) {
  if (add_each(reading, typed, list) || restates_sample(reading, list))
    return;
  BpName name = bp_reading_find_layer(reading, typed->head, list);
  name.is_new = typed->is_new;
  name = bp_reading_settle(reading, &name, G_MAXDOUBLE);
  if (bp_meanings_are_sure(&name.meanings))
    add_layer(reading, &name, list, written);
  else if (name.meanings.count > 0)
    bp_reading_refuse(reading, &name, written,
                      _("These numbers could be more than one layer's or quantity's. Give each "
                        "value its own name, or name the book's --notation."));
  else if (typed->meanings.count > 0 || bp_has_decimals(written, 1))
    bp_reading_refuse(reading, typed, written,
                      bp_pool_printf(reading->pool,
                                     _("No vector or matrix of this name has %d × %d numbers. "
                                       "'bpstep trace LESSON --matrix' shows their names."),
                                     list->rows, list->columns));
}

static gboolean is_accountants(const BpReading *reading, BpSlice written) {
  BpSlice before = {reading->plain->text->str, written.start};
  return *bp_plain_origin(reading->plain, written.start)->start == '(' &&
         !strchr("+-[", written.start[1]) && bp_slice_holds(bp_plain_text(reading->plain), '\t') &&
         !bp_slice_ends(bp_slice_trim(before), "=|≈");
}

void bp_reading_add(BpReading *reading, const BpName *name, BpSlice written) {
  written = bp_slice_trim(written);
  if (bp_is_number(written) || !bp_is_list(written)) {
    bp_reading_add_number(reading, name, written);
    return;
  }
  g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(BpSlice));
  BpList list = {items};
  bp_find_list(written, &list);
  if (items->len == 1 && is_accountants(reading, written))
    bp_reading_add_unread(reading, name, written,
                          _("In a table, brackets may stand for a minus. Write the sign."));
  else if (items->len == 1)
    bp_reading_add_number(reading, name, g_array_index(items, BpSlice, 0));
  else
    add_list(reading, name, &list, written);
}
