#include "check/reading/list.h"

#include "check/reading/tokens.h"

enum { DEEPEST = 4, LONGEST_NUMBER = 64 };

/* The comma of 0,5 is a decimal one only where something else parts the numbers. */
static gboolean has_decimal_commas(BpSlice rest) {
  BpSlice near = {rest.start, rest.start + MIN(rest.end - rest.start, LONGEST_NUMBER)};
  near = bp_slice_skip(near, "[( ");
  near.end = bp_slice_skip(near, "0123456789,.;&+- ").start;
  return !bp_slice_holds(near, '.') && bp_slice_mentions(near, "; |, |;0|;-|&| 0,| -0,");
}

/* A sign with a space after it is arithmetic. */
static BpSlice find_item(BpSlice rest, gboolean decimal_commas) {
  const char *end = rest.start;
  while (end < rest.end && (decimal_commas || *end != ',') &&
         (end - rest.start < LONGEST_NUMBER || *end & 0x80))
    end++;
  if (bp_slice_starts(rest, "- |+ "))
    end = rest.start;
  return bp_find_number((BpSlice){rest.start, end});
}

/* Inner brackets make the rows. Only if there are none do semicolons, since a long row wraps. */
static void measure(BpList *list) {
  const BpSlice *item = (BpSlice *)(void *)list->items->data;
  int count = (int)list->items->len;
  char mark = bp_slice_holds((BpSlice){item[0].end, item[count - 1].end}, ']') ? ']' : ';';
  int first_row = 0;
  gboolean even = TRUE;
  for (int k = 1; k <= count; k++) {
    gboolean ends = k == count || bp_slice_holds((BpSlice){item[k - 1].end, item[k].start}, mark);
    first_row = ends && first_row == 0 ? k : first_row;
    even &= first_row == 0 || ends == (k % first_row == 0);
  }
  list->columns = MAX(even ? first_row : count, 1);
  list->rows = count / list->columns;
}

BpSlice bp_find_list(BpSlice slice, BpList *list) {
  BpSlice rest = bp_slice_skip(slice, " \t");
  BpSlice found = {rest.start, rest.start};
  gboolean bracketed = bp_slice_starts(rest, "[|(") > 0;
  gboolean decimal_commas = has_decimal_commas(rest);
  int depth = 0;
  int count = 0;
  while (!bp_slice_is_empty(rest) && depth <= DEEPEST) {
    gsize gap = bp_slice_starts(rest, bracketed ? " |\t|,|;|&|[|(|]|)" : " |\t|,|and |和|与");
    BpSlice item = gap ? (BpSlice){rest.start, rest.start} : find_item(rest, decimal_commas);
    if (!gap && (bp_slice_is_empty(item) || (count > 0 && item.start == found.end)))
      break;
    depth +=
        (*rest.start == '[' || *rest.start == '(') - (*rest.start == ']' || *rest.start == ')');
    rest.start = gap ? rest.start + gap : item.end;
    rest.start += !gap && bracketed && bp_slice_starts(rest, "."); /* NumPy's "1." */
    found.end = gap ? found.end : rest.start;
    count += !gap;
    if (!gap && list)
      g_array_append_val(list->items, item);
    if (bracketed && depth == 0)
      break;
  }
  if (depth != 0 || count < (bracketed ? 1 : 2))
    return (BpSlice){found.start, found.start};
  gsize turn = bracketed ? bp_slice_starts(rest, "^T|^(T)|^( T)|ᵀ|'|.T") : 0;
  if (list) {
    measure(list);
    list->turned = turn > 0;
  }
  return (BpSlice){found.start, bracketed ? rest.start + turn : found.end};
}

gboolean bp_is_list(BpSlice slice) {
  slice = bp_slice_trim(slice);
  return !bp_slice_is_empty(slice) && bp_find_list(slice, NULL).end == slice.end;
}

gboolean bp_is_vector(BpSlice slice) {
  return bp_slice_mentions(slice, ",|;|&| ") && !bp_is_number(slice) && bp_is_list(slice);
}
