#include "report/breaks.h"

#include "base/text.h"

enum { CARRIED_INDENT = 2 }; /* of a row that starts with an operator */

int *bp_matrix_widths(BpPool *pool, const BpMath *matrix) {
  int *widths = bp_pool_array(pool, int, matrix->columns);
  for (int k = 0; k < matrix->count; k++) {
    int width = bp_math_columns(pool, matrix->part[k]);
    widths[k % matrix->columns] = MAX(widths[k % matrix->columns], width);
  }
  return widths;
}

int bp_math_columns(BpPool *pool, const BpMath *math) {
  if (math->kind == BP_MATH_MATRIX) {
    const int *widths = bp_matrix_widths(pool, math);
    int total = 2; /* the brackets */
    for (int column = 0; column < math->columns; column++)
      total += widths[column] + 2;
    return total;
  }
  if (math->kind != BP_MATH_ROW)
    return bp_text_width(bp_math_text(pool, math));
  int columns = 0;
  for (int k = 0; k < math->count; k++)
    columns += bp_math_columns(pool, math->part[k]);
  return columns;
}

/* Brackets too long for a row are opened up, so that the row can break inside them. */
static void add_pieces(BpPool *pool, const BpMath *math, int width, GPtrArray *pieces) {
  g_autoptr(GPtrArray) flat = g_ptr_array_new();
  bp_math_flatten(math, flat);
  for (guint k = 0; k < flat->len; k++) {
    BpMath *piece = flat->pdata[k];
    if (piece->kind != BP_MATH_FENCE || bp_math_columns(pool, piece) <= width / 2) {
      g_ptr_array_add(pieces, piece);
      continue;
    }
    g_ptr_array_add(pieces, bp_math_atom(pool, BP_MATH_MARK, piece->text));
    add_pieces(pool, piece->part[0], width, pieces);
    g_ptr_array_add(pieces, bp_math_atom(pool, BP_MATH_MARK, bp_math_closing(piece)));
  }
}

/* Breaks before a term if one is in reach, else before a factor. */
static guint row_end(BpPool *pool, const GPtrArray *pieces, guint start, int width) {
  guint term = 0;
  guint factor = 0;
  int used = 0;
  for (guint k = start; k < pieces->len; k++) {
    const BpMath *piece = pieces->pdata[k];
    if (k > start && piece->kind == BP_MATH_OPERATOR)
      *(g_str_equal(piece->text, "+") || g_str_equal(piece->text, "−") ? &term : &factor) = k;
    used += bp_math_columns(pool, piece);
    if (used > width && (term || factor))
      return term ? term : factor;
  }
  return pieces->len;
}

static void add_side(BpPool *pool, GPtrArray *rows, BpMath *side, int width, gboolean may_join) {
  BpMath *math = bp_math_row(pool, bp_math_atom(pool, BP_MATH_RELATION, "="), side);
  BpMath **last = rows->len > 0 ? (BpMath **)&rows->pdata[rows->len - 1] : NULL;
  int columns = bp_math_columns(pool, math);
  int indent = last && bp_math_first(*last)->kind != BP_MATH_RELATION ? CARRIED_INDENT : 0;
  if (last && may_join && indent + bp_math_columns(pool, *last) + columns <= width) {
    *last = bp_math_row(pool, *last, math);
    return;
  }
  if (columns <= width) {
    g_ptr_array_add(rows, math);
    return;
  }
  g_autoptr(GPtrArray) pieces = g_ptr_array_new();
  add_pieces(pool, math, width, pieces);
  for (guint start = 0, end = 0; start < pieces->len; start = end) {
    end = row_end(pool, pieces, start, width - CARRIED_INDENT);
    g_ptr_array_add(rows,
                    bp_math_row_of(pool, (int)(end - start), (BpMath **)pieces->pdata + start));
  }
}

GPtrArray *bp_break_line(BpPool *pool, const BpLine *line, int width) {
  GPtrArray *rows = g_ptr_array_new();
  if (line->formula)
    add_side(pool, rows, line->formula, width, FALSE);
  if (line->numbers)
    add_side(pool, rows, line->numbers, width, FALSE);
  add_side(pool, rows, line->result, width, TRUE);
  return rows;
}

int bp_break_columns(const int *widths, int columns, int start, int gap, int width) {
  int end = start;
  for (int used = widths[0]; end < columns; end++) {
    used += gap + widths[end];
    if (used > width && end > start)
      break;
  }
  return end;
}
