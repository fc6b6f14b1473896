#include "check/reading/grid.h"

#include "base/language.h"
#include "check/reading/answer.h"
#include "check/reading/aside.h"
#include "check/reading/chain.h"
#include "check/reading/context.h"
#include "check/reading/list.h"
#include "check/reading/place.h"
#include "check/reading/vector.h"

#include <math.h>

enum { MOST_COLUMNS = 256, LONGEST_STEM = 4 };

typedef enum { STEP, SAMPLE, QUANTITY, FROM, NODE, VALUE, ROLE_COUNT } Role;

static const char *const role_words[ROLE_COUNT] = {
    "step|iteration|步|步骤", "sample|样本", "quantity",
    "from|source|起点|从",    "node",        "value|result|answer|my answer|值|数值|结果|答案"};

struct BpGrid {
  int width; /* of the headings; 0 before the first row */
  const char *heading[MOST_COLUMNS];
  int column[ROLE_COUNT];
  gboolean edges;  /* "from" and "to" head two columns side by side */
  gboolean layout; /* it only describes the layers, as a trace's setup does */
  gboolean places; /* steps or samples head some columns */
};

typedef struct {
  BpReading *reading;
  BpNames *names;
  BpGrid *grid;
  int count;
  BpSlice cell[MOST_COLUMNS];
} Row;

BpGrid *bp_grid_new(void) {
  BpGrid *grid = g_new(BpGrid, 1);
  bp_grid_end(grid);
  return grid;
}

void bp_grid_end(BpGrid *grid) {
  *grid = (BpGrid){0};
  for (Role role = 0; role < ROLE_COUNT; role++)
    grid->column[role] = BP_NONE;
}

static BpSlice cell_for(const Row *row, Role role) {
  int column = row->grid->column[role];
  const char *end = row->cell[row->count - 1].end;
  return column >= 0 && column < row->count ? row->cell[column] : (BpSlice){end, end};
}

/* In aligned text, an empty corner leaves the headings one short. */
static const char *heading_of(const Row *row, int column) {
  column -= row->grid->width == row->count - 1;
  return column >= 0 && column < row->grid->width ? row->grid->heading[column] : "";
}

static gboolean is_corner(BpSlice cell) {
  return (bp_slice_mentions(cell, "→") ||
          (bp_slice_starts(cell, "from|从") && bp_slice_mentions(cell, "to|到"))) &&
         !bp_is_symbol(cell) && !bp_has_relation(cell);
}

static void take_headings(const Row *row) {
  bp_grid_end(row->grid);
  row->grid->layout = row->count >= 4 && (row->count == 4 || bp_slice_is_empty(row->cell[4])) &&
                      bp_slice_is(row->cell[1], "nodes|节点") &&
                      bp_slice_is(row->cell[2], "activation function|激活函数") &&
                      bp_slice_is(row->cell[3], "bias|偏置");
  for (int k = 0; k < row->count; k++) {
    BpSlice cell = row->cell[k];
    row->grid->heading[row->grid->width++] = bp_pool_take(row->reading->pool, bp_slice_dup(cell));
    if (is_corner(row->cell[0]) && bp_names_node(row->names, cell) != BP_NONE)
      continue; /* a node may be called "step" or "total" */
    for (Role role = 0; role < ROLE_COUNT; role++)
      if (bp_slice_is(cell, role_words[role]) && row->grid->column[role] < 0)
        row->grid->column[role] = k;
    row->grid->edges |=
        k > 0 && row->grid->column[FROM] == k - 1 && bp_slice_is(cell, "to|destination|终点|到");
    row->grid->places |= bp_reading_is_place(row->reading, cell);
  }
}

static gboolean is_value(BpSlice cell) {
  return !bp_slice_is_empty(bp_find_number(bp_slice_skip(cell, "([ "))) || bp_has_relation(cell) ||
         bp_slice_is(cell, "#value!|#div/0!|#num!|#ref!|#name?|#n/a|n/a");
}

/* A row with no number that does not start with a value's name; or that numbers the nodes. */
static gboolean is_heading(const Row *row) {
  if (is_corner(row->cell[0]))
    return TRUE;
  int names = 0;
  int filled = 0;
  for (int k = 0; k < row->count; k++) {
    if ((is_value(row->cell[k]) && !bp_reading_is_place(row->reading, row->cell[k])) ||
        bp_has_decimals(row->cell[k], 1))
      return FALSE;
    filled += !bp_is_placeholder(row->cell[k]);
    names += bp_names_find(row->names, row->cell[k]).count > 0;
  }
  gboolean opens_with_name =
      bp_is_symbol(row->cell[0]) && bp_names_find(row->names, row->cell[0]).count > 0;
  return filled > 1 && (!opens_with_name || 2 * names > filled) &&
         (row->grid->width == 0 || row->grid->column[VALUE] < 0 || names == 0);
}

static void take_place(Row *row) {
  g_autoptr(GString) text = NULL;
  for (Role role = STEP; role <= SAMPLE; role++) {
    BpSlice cell = cell_for(row, role);
    if (row->grid->column[role] < 0 || row->grid->column[role] >= row->count)
      continue;
    text = text ? text : g_string_new(NULL);
    BpTypedNumber number;
    if (bp_read_number(cell, &number) == BP_NUMBER_OK) /* some programs write 2 as 2.0 */
      g_string_append_printf(text, role == STEP ? "step %.0f" : " sample %.0f",
                             number.value == floor(number.value) ? MAX(number.value, 0) : 0);
    else if (role == SAMPLE)
      g_string_append(text, " batch");
    row->cell[row->grid->column[role]].end = cell.start;
  }
  if (text)
    bp_reading_take_place(row->reading, bp_slice(text->str));
}

/* A CSV guards a name such as "-x" with an apostrophe. */
static void append_node(GString *address, BpSlice name) {
  name.start += bp_slice_starts(name, "'=|'+|'-|'@") > 0;
  g_string_append_len(address, name.start, name.end - name.start);
}

static void read_columns(const Row *row) {
  BpSlice quantity = cell_for(row, QUANTITY);
  g_autoptr(GString) address = g_string_new_len(quantity.start, quantity.end - quantity.start);
  if (!bp_slice_is_empty(cell_for(row, NODE))) {
    append_node(g_string_append_c(address, '('), cell_for(row, FROM));
    g_string_append(address, bp_slice_is_empty(cell_for(row, FROM)) ? "" : ",");
    append_node(address, cell_for(row, NODE));
    g_string_append_c(address, ')');
  }
  BpName name = {quantity, bp_names_find(row->names, bp_slice(address->str))};
  name.meanings.count *= !bp_slice_is_empty(quantity); /* "(h1)" is not the node's activation */
  guint count = row->reading->answers->len;
  BpSlice value = cell_for(row, VALUE);
  int next = row->grid->column[VALUE] + 1;
  if (next < row->count && next >= row->grid->width && bp_is_number(row->cell[next]))
    bp_reading_add_unread(row->reading, &name, (BpSlice){value.start, row->cell[next].end},
                          _("This is not one number."));
  else
    bp_reading_add(row->reading, &name, value);
  if (row->reading->answers->len > count)
    bp_reading_answer(row->reading, count)->name = bp_pool_text(row->reading->pool, address->str);
}

/* A program may print bpstep's columns without their heading. */
static void guess_columns(const Row *row) {
  if (row->count != ROLE_COUNT || row->grid->column[QUANTITY] >= 0 ||
      !bp_is_number(row->cell[STEP]))
    return;
  for (BpQuantity quantity = 0; quantity < BP_QUANTITY_COUNT; quantity++)
    if (bp_slice_is(row->cell[QUANTITY], bp_quantity(quantity).name))
      for (Role role = 0; role < ROLE_COUNT; role++)
        row->grid->column[role] = (int)role;
}

/* A book's heading may be or end in a general symbol: "Err j", "Net input I_j", "增量 Δw". */
static BpMeanings find_under(const Row *row, BpSlice label, BpSlice heading) {
  g_autofree char *stem = bp_slice_dup(heading);
  BpMeanings found = bp_names_find_joined(row->names, stem, label, "");
  if (found.count == 0)
    found = bp_names_find_joined(row->names, "", label, stem);
  if (found.count == 0 && (row->grid->edges || bp_slice_mentions(label, "→"))) {
    g_autofree char *of_weight = g_strconcat(stem, " w", NULL); /* "old", "change" */
    found = bp_names_find_joined(row->names, of_weight, label, "");
  }
  if (found.count == 0 && bp_slice_is(heading, "Δw|delta w|∂E/∂w|dE/dw|∂L/∂w|dL/dw"))
    found =
        bp_names_find_joined(row->names, bp_slice_holds(heading, '/') ? "grad" : "Δ", label, "");
  if (found.count == 0 && bp_slice_ends(heading, "j"))
    return find_under(row, label, bp_slice_trim((BpSlice){heading.start, heading.end - 1}));
  BpSlice last = bp_last_word(heading);
  if (found.count == 0 && last.start > heading.start && last.end - last.start <= LONGEST_STEM)
    return find_under(row, label, last);
  return found;
}

/* What the column's heading makes of the row's label: "z" of "h1", "new" of "w5"; or it is a name
 * itself. Two nodes make an edge. */
static BpMeanings find_crossed(const Row *row, BpSlice label, int column) {
  const char *heading = heading_of(row, column);
  BpSlice corner = bp_slice(heading_of(row, 0));
  if (!*heading || strlen(heading) > BP_LONGEST_NAME)
    return (BpMeanings){0};
  const char *of_edges = bp_stem_of_edges(corner, row->reading->context.of_edges);
  BpMeanings found = {0};
  if (!bp_slice_is_empty(label) && !is_corner(corner))
    found = find_under(row, label, bp_slice(heading));
  if (found.count == 0 && !bp_slice_is_empty(label) &&
      (is_corner(corner) || bp_names_find(row->names, bp_slice(heading)).item[0].bare))
    found = bp_names_find_joined(row->names, of_edges, label, heading);
  if (found.count == 0 && !bp_is_symbol(label) && !bp_is_number(label) && !is_corner(corner))
    found = (bp_slice_is_empty(label) ? bp_find_described : bp_names_find)(row->names,
                                                                           bp_slice(heading));
  return found;
}

/* A cell such as "w5 = 0.4" needs no label. */
static gboolean stands_alone(const Row *row, BpSlice cell) {
  BpSlice relation = bp_find_relation(cell, FALSE);
  BpSlice head = {cell.start, relation.start};
  return !bp_slice_is_empty(relation) &&
         (bp_find_name(row->names, head).meanings.count > 0 ||
          (g_ascii_isalpha(*head.start) && bp_slice_holds(head, '[')));
}

static void read_crossed(const Row *row, BpSlice label, int column, BpMeanings meanings) {
  guint count = row->reading->answers->len;
  BpName name = {label, meanings};
  bp_reading_chain(row->reading, &name, row->cell[column]);
  if (row->reading->answers->len > count) {
    BpAnswer *answer = bp_reading_answer(row->reading, count);
    answer->name = g_strstrip(
        bp_pool_printf(row->reading->pool, "%s %s", answer->name, heading_of(row, column)));
  }
}

/* The column's step or sample holds for this cell alone. */
static void read_placed(const Row *row, BpSlice label, int column) {
  BpReading *reading = row->reading;
  BpReading before = *reading;
  bp_reading_take_place(reading, bp_slice(heading_of(row, column)));
  BpName name = bp_find_name(reading->names, label);
  bp_reading_chain(reading, &name, row->cell[column]);
  reading->step = before.step;
  reading->sample = before.sample;
  reading->step_start = before.step_start;
  reading->context = before.context;
}

/* Of the cells from `first` to before `end`, which hold values for one label, the one that its own
 * name stands for: under "value", or the only number, or else the last working. */
static void read_labelled(const Row *row, BpSlice label, int first, int end) {
  int chosen = BP_NONE;
  int numbers = 0;
  int crossed = 0;
  for (int k = first; k < end; k++) {
    BpMeanings meanings = find_crossed(row, label, k);
    if (row->grid->places && bp_reading_is_place(row->reading, bp_slice(heading_of(row, k)))) {
      read_placed(row, label, k);
      crossed++;
    } else if (meanings.count > 0) {
      read_crossed(row, label, k, meanings);
      crossed++;
    } else if (!bp_is_placeholder(row->cell[k])) {
      gboolean result = bp_is_number(row->cell[k]) || bp_is_list(row->cell[k]);
      chosen = numbers == 0 || result ? k : chosen;
      numbers += result;
    }
  }
  int marked = row->grid->column[VALUE];
  if (marked >= first && marked < end && crossed == 0) {
    chosen = marked;
    numbers = 1;
  }
  BpName name = bp_reading_name(row->reading, label);
  BpSlice values = {row->cell[first].start, row->cell[end - 1].end};
  if (chosen == BP_NONE && crossed == 0 && !name.meanings.item[0].bare)
    bp_reading_add(row->reading, &name, values);
  else if (chosen != BP_NONE && (numbers > 1 || crossed > 0) &&
           (name.meanings.count > 0 || bp_has_decimals(values, 1)))
    bp_reading_add_unread(row->reading, &name, crossed ? row->cell[chosen] : values,
                          _("It is not clear which value this column holds. Head it 'value'."));
  else if (chosen != BP_NONE)
    bp_reading_chain(row->reading, &name, row->cell[chosen]);
}

static gboolean belongs_to_label(const Row *row, int column) {
  BpSlice cell = row->cell[column];
  return !stands_alone(row, cell) && (column == row->grid->column[VALUE] || is_value(cell) ||
                                      bp_is_placeholder(cell) || bp_has_decimals(cell, 1));
}

/* A first cell that is a whole number labels its row, as a node's or a question's number. */
static void read_cells(const Row *row) {
  BpSlice label = {row->cell[0].start, row->cell[0].start};
  for (int k = 0, end; k < row->count; k = end) {
    gboolean numbering =
        k == 0 && !bp_has_decimals(row->cell[0], 1) && find_crossed(row, label, 0).count == 0;
    for (end = k; end < row->count && !numbering && belongs_to_label(row, end);)
      end++;
    if (end > k) {
      read_labelled(row, label, k, end);
      continue;
    }
    BpSlice cell = row->cell[end++];
    if (bp_has_relation(cell)) {
      bp_reading_text(row->reading, cell);
      label = (BpSlice){cell.end, cell.end};
    } else {
      gboolean describes = k > 0 && label.end == row->cell[k - 1].end &&
                           (bp_is_symbol(label) || bp_names_find(row->names, label).count > 0) &&
                           bp_names_find(row->names, cell).count == 0;
      label = describes ? label : cell;
    }
  }
}

static Row split(BpReading *reading, BpGrid *grid, BpSlice text) {
  Row row = {reading, reading->names, grid};
  for (BpSlice cell = {0}; cell.end != text.end; text.start = cell.end + 1) {
    cell = row.count < MOST_COLUMNS - 1 ? bp_slice_until(text, '\t') : text;
    row.cell[row.count++] = bp_slice_trim(cell);
  }
  return row;
}

gboolean bp_grid_take_headings(BpReading *reading, BpGrid *grid, BpSlice text) {
  Row row = split(reading, grid, text);
  if (grid->width > 0 || row.count < 3 || !is_heading(&row) ||
      !bp_slice_is(row.cell[0], "node|neuron|unit|name|weight|edge|step|iteration|节点|权重"))
    return FALSE;
  take_headings(&row);
  return TRUE;
}

void bp_reading_row(BpReading *reading, BpGrid *grid, BpSlice text) {
  Row row = split(reading, grid, text);
  if (grid->layout && bp_slice_mentions(row.cell[0], " layer|入层|藏层|出层") &&
      !bp_has_decimals(text, 1))
    return;
  bp_reading_use_asides(reading, text);
  guess_columns(&row);
  gboolean addressed =
      grid->column[QUANTITY] >= 0 && grid->column[NODE] >= 0 && grid->column[VALUE] >= 0;
  if ((!addressed || bp_slice_is(cell_for(&row, QUANTITY), "quantity")) && is_heading(&row)) {
    take_headings(&row);
    return;
  }
  if (row.count == 2 && grid->column[VALUE] == 0) { /* the value stands before its name */
    BpSlice value = row.cell[0];
    row.cell[0] = row.cell[1];
    row.cell[1] = value;
  }
  int from = grid->column[FROM];
  if (grid->edges && from + 1 < row.count) { /* the two nodes make one label */
    row.cell[from].end = row.cell[from + 1].end;
    row.cell[from + 1].start = row.cell[from + 1].end;
  }
  take_place(&row);
  if (addressed)
    read_columns(&row);
  else
    read_cells(&row);
}
