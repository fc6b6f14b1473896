/* Lines of working and matrix equations as plain text. */
#include "base/text.h"
#include "report/breaks.h"
#include "report/terminal.h"

#include <string.h>

enum { NAME, FORMULA, NUMBERS, RESULT, SIDES };
typedef const char *Sides[SIDES];

static void put_general(const BpTerminal *terminal, const BpBlock *working) {
  const char *text = bp_math_text(terminal->pool, working->content.math);
  if (working->number)
    text = bp_pool_printf(terminal->pool, "%s    (%d)", text, working->number);
  bp_terminal_pad(terminal, BP_INDENT);
  bp_terminal_wrap(terminal, text, BP_INDENT, "36");
  bp_terminal_end_line(terminal);
}

/* The sides from `first` to `last`, each padded to its column. Results are set flush right. */
static void put_sides(const BpTerminal *terminal, const Sides sides, const int *width, int first,
                      int last) {
  for (int side = first; side <= last; side++) {
    int spare = width[side] - bp_text_width(sides[side]);
    if (side > NAME && width[side] > 0)
      bp_terminal_put(terminal, *sides[side] ? " = " : "   ", NULL);
    bp_terminal_pad(terminal, side == RESULT ? spare : 0);
    bp_terminal_put(terminal, sides[side], side == RESULT ? "1" : NULL);
    bp_terminal_pad(terminal, side == RESULT ? 0 : spare);
  }
  bp_terminal_end_line(terminal);
}

static void put_broken(const BpTerminal *terminal, const BpLine *line, const char *name,
                       int indent) {
  g_autoptr(GPtrArray) rows = bp_break_line(terminal->pool, line, terminal->page->width - indent);
  bp_terminal_put(terminal, name, NULL);
  for (guint k = 0; k < rows->len; k++) {
    int margin = indent + (bp_math_first(rows->pdata[k])->kind == BP_MATH_RELATION ? 1 : 3);
    bp_terminal_pad(terminal, margin - (k == 0 ? BP_INDENT + bp_text_width(name) : 0));
    bp_terminal_wrap(terminal, bp_math_text(terminal->pool, rows->pdata[k]) + 1, margin, NULL);
  }
}

/* On one line if the whole table fits, else the formula above its numbers, else broken further. */
static void put_line(const BpTerminal *terminal, const BpLine *line, const Sides sides,
                     const int *width) {
  int indent = BP_INDENT + width[NAME];
  int room = terminal->page->width - indent;
  int formula = 3 + width[FORMULA];
  int rest = (width[NUMBERS] ? 3 + width[NUMBERS] : 0) + 3 + width[RESULT];
  bp_terminal_pad(terminal, BP_INDENT);
  if (!line->name) {
    bp_terminal_wrap(terminal, bp_math_text(terminal->pool, line->result), BP_INDENT, "2");
  } else if (formula + rest <= room) {
    put_sides(terminal, sides, width, NAME, RESULT);
  } else if (MAX(formula, rest) <= room) {
    put_sides(terminal, sides, width, NAME, FORMULA);
    bp_terminal_pad(terminal, indent);
    put_sides(terminal, sides, width, NUMBERS, RESULT);
  } else {
    put_broken(terminal, line, sides[NAME], indent);
  }
}

void bp_terminal_working(const BpTerminal *terminal, const BpBlock *working) {
  Sides *sides = bp_pool_array(terminal->pool, Sides, working->lines->len);
  int width[SIDES] = {0};
  for (guint k = 0; k < working->lines->len; k++) {
    const BpLine *line = bp_working_line(working, k);
    const BpMath *math[SIDES] = {line->name, line->formula, line->numbers, line->result};
    for (int side = 0; side < SIDES; side++) {
      sides[k][side] = line->name && math[side] ? bp_math_text(terminal->pool, math[side]) : "";
      width[side] = MAX(width[side], bp_text_width(sides[k][side]));
    }
  }
  if (working->content.math)
    put_general(terminal, working);
  for (guint k = 0; k < working->lines->len; k++)
    put_line(terminal, bp_working_line(working, k), sides[k], width);
}

static int height_of(const BpMath *piece) {
  return piece->kind == BP_MATH_MATRIX ? piece->count / piece->columns : 1;
}

static void put_matrix_row(const BpTerminal *terminal, const BpMath *matrix, int row,
                           const int *widths) {
  static const char *const sides[][2] = {{"⎢", "⎥"}, {"⎡", "⎤"}, {"⎣", "⎦"}, {"[", "]"}};
  const char *const *side = sides[(row == 0) + 2 * (row == height_of(matrix) - 1)];
  bp_terminal_put(terminal, side[0], NULL);
  for (int column = 0; column < matrix->columns; column++) {
    const char *text = bp_math_text(terminal->pool, matrix->part[row * matrix->columns + column]);
    bp_terminal_pad(terminal, widths[column] + 1 - bp_text_width(text));
    bp_terminal_put(terminal, text, NULL);
    bp_terminal_pad(terminal, 1);
  }
  bp_terminal_put(terminal, side[1], NULL);
}

/* Pieces stand side by side, each centred on the tallest. */
static void put_pieces(const BpTerminal *terminal, const BpMath *math, int indent) {
  g_autoptr(GPtrArray) pieces = g_ptr_array_new();
  bp_math_flatten(math, pieces);
  int *columns = bp_pool_array(terminal->pool, int, pieces->len);
  int **widths = bp_pool_array(terminal->pool, int *, pieces->len);
  int height = 1;
  for (guint k = 0; k < pieces->len; k++) {
    const BpMath *piece = pieces->pdata[k];
    height = MAX(height, height_of(piece));
    columns[k] = bp_math_columns(terminal->pool, piece);
    widths[k] = piece->kind == BP_MATH_MATRIX ? bp_matrix_widths(terminal->pool, piece) : NULL;
  }
  for (int line = 0; line < height; line++) {
    bp_terminal_pad(terminal, indent);
    for (guint k = 0; k < pieces->len; k++) {
      const BpMath *piece = pieces->pdata[k];
      int row = line - (height - height_of(piece)) / 2;
      if (row < 0 || row >= height_of(piece))
        bp_terminal_pad(terminal, columns[k]);
      else if (piece->kind == BP_MATH_MATRIX)
        put_matrix_row(terminal, piece, row, widths[k]);
      else
        bp_terminal_put(terminal, bp_math_text(terminal->pool, piece), NULL);
    }
    bp_terminal_end_line(terminal);
  }
}

void bp_terminal_equation(const BpTerminal *terminal, const BpLine *line) {
  int indent = BP_INDENT + bp_math_columns(terminal->pool, line->name);
  BpLine values = {.numbers = line->numbers, .result = line->result};
  g_autoptr(GPtrArray) rows =
      bp_break_line(terminal->pool, &values, terminal->page->width - indent);
  bp_terminal_pad(terminal, BP_INDENT);
  bp_terminal_wrap(
      terminal,
      bp_math_text(terminal->pool, bp_math_equation(terminal->pool, line->name, line->formula)),
      indent, "36");
  for (guint k = 0; k < rows->len; k++)
    put_pieces(terminal, rows->pdata[k], indent);
}
