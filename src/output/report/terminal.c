/* A document as plain text. */
#include "base/text.h"
#include "report/breaks.h"
#include "report/writer.h"

enum { INDENT = 2, COLUMN_GAP = 2, NARROWEST_WRAPPED = 18 };

typedef struct {
  GString *out;
  BpPool *pool;
  const BpPage *page;
} Terminal;

/* `style` is an ANSI parameter such as "1" for bold, or NULL. */
static void put(const Terminal *terminal, const char *text, const char *style) {
  g_autofree char *printable = bp_text_printable(text);
  if (style && terminal->page->colour)
    g_string_append_printf(terminal->out, "\033[%sm%s\033[0m", style, printable);
  else
    g_string_append(terminal->out, printable);
}

static void pad(const Terminal *terminal, int columns) {
  for (; columns > 0; columns--)
    g_string_append_c(terminal->out, ' ');
}

static void end_line(const Terminal *terminal) {
  GString *out = terminal->out;
  while (out->len > 0 && out->str[out->len - 1] == ' ')
    g_string_truncate(out, out->len - 1);
  g_string_append_c(out, '\n');
}

/* Wraps to the page, from column `indent`, where the cursor already is. Ends the line. */
static void put_wrapped(const Terminal *terminal, const char *text, int indent, const char *style) {
  g_auto(GStrv) lines = bp_text_wrap(text, terminal->page->width - indent);
  for (char **line = lines; *line; line++) {
    pad(terminal, line == lines ? 0 : indent);
    put(terminal, *line, style);
    end_line(terminal);
  }
}

static const char *cell_text(const Terminal *terminal, const BpCell *cell) {
  if (!cell->math)
    return cell->text ? cell->text : "";
  const char *math = bp_math_text(terminal->pool, cell->math);
  return cell->text ? bp_pool_printf(terminal->pool, "%s %s", cell->text, math) : math;
}

static const char *const tone_styles[] = {
    [BP_TONE_GOOD] = "32", [BP_TONE_BAD] = "1;31", [BP_TONE_NOTICE] = "33", [BP_TONE_QUIET] = "2"};

typedef struct {
  const BpBlock *table;
  const char **text; /* by cell */
  int *width;        /* by column, like the rest */
  gboolean *numeric;
  int *least; /* width */
} Grid;

/* Columns of words give way, the widest first. Mathematics is never wrapped, or the checker could
 * not read "w = 0.5" back. */
static void narrow_to_fit(Grid *grid, int room) {
  int columns = grid->table->columns;
  int used = COLUMN_GAP * (columns - 1);
  for (int column = 0; column < columns; column++)
    used += grid->width[column];
  for (; used > room; used--) {
    int widest = -1;
    for (int column = 0; column < columns; column++)
      if (!grid->numeric[column] &&
          grid->width[column] > MAX(NARROWEST_WRAPPED, grid->least[column]) &&
          (widest < 0 || grid->width[column] > grid->width[widest]))
        widest = column;
    if (widest < 0)
      return;
    grid->width[widest]--;
  }
}

static void put_cell(const Terminal *terminal, const Grid *grid, int column, const char *text,
                     const char *style) {
  int spare = grid->width[column] - bp_text_width(text);
  pad(terminal, COLUMN_GAP + (grid->numeric[column] ? spare : 0));
  put(terminal, text, *text ? style : NULL);
  pad(terminal, grid->numeric[column] ? 0 : spare);
}

/* The first column, then those from `start` to before `end`. */
static void put_row(const Terminal *terminal, const Grid *grid, int row, int start, int end) {
  int count = end - start + 1;
  g_autoptr(GPtrArray) wrapped = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  guint height = 1;
  for (int k = 0; k < count; k++) {
    int column = k ? start + k - 1 : 0;
    g_ptr_array_add(wrapped, bp_text_wrap(grid->text[row * grid->table->columns + column],
                                          grid->width[column]));
    height = MAX(height, g_strv_length(wrapped->pdata[k]));
  }
  for (guint line = 0; line < height; line++) {
    for (int k = 0; k < count; k++) {
      int column = k ? start + k - 1 : 0;
      char **lines = wrapped->pdata[k];
      BpTone tone = row == 0 ? BP_TONE_QUIET : bp_table_cell(grid->table, row, column)->tone;
      put_cell(terminal, grid, column, line < g_strv_length(lines) ? lines[line] : "",
               tone_styles[tone]);
    }
    end_line(terminal);
  }
}

static void put_table(const Terminal *terminal, const BpBlock *table) {
  int columns = table->columns;
  Grid grid = {table, bp_pool_array(terminal->pool, const char *, table->cells->len),
               bp_pool_array(terminal->pool, int, columns),
               bp_pool_array(terminal->pool, gboolean, columns),
               bp_pool_array(terminal->pool, int, columns)};
  for (int k = 0; k < (int)table->cells->len; k++) {
    grid.text[k] = cell_text(terminal, bp_table_cell(table, 0, k));
    grid.width[k % columns] = MAX(grid.width[k % columns], bp_text_width(grid.text[k]));
    if (bp_table_cell(table, 0, k)->math)
      grid.least[k % columns] = MAX(grid.least[k % columns], bp_text_width(grid.text[k]));
  }
  for (int column = 0; column < columns; column++)
    grid.numeric[column] = bp_table_column_is_numeric(table, column);
  int room = terminal->page->width - INDENT;
  narrow_to_fit(&grid, room);
  int start = 1;
  do {
    int end = bp_break_columns(grid.width, columns, start, COLUMN_GAP, room);
    if (start > 1)
      end_line(terminal);
    for (int row = 0; row < bp_table_rows(table); row++)
      put_row(terminal, &grid, row, start, end);
    start = end;
  } while (start < columns);
}

enum { NAME, FORMULA, NUMBERS, RESULT, SIDES };
typedef const char *Sides[SIDES];

static void put_general(const Terminal *terminal, const BpBlock *working) {
  const char *text = bp_math_text(terminal->pool, working->content.math);
  if (working->number)
    text = bp_pool_printf(terminal->pool, "%s    (%d)", text, working->number);
  pad(terminal, INDENT);
  put_wrapped(terminal, text, INDENT, "36");
  end_line(terminal);
}

/* The sides from `first` to `last`, each padded to its column. Results are set flush right. */
static void put_sides(const Terminal *terminal, const Sides sides, const int *width, int first,
                      int last) {
  for (int side = first; side <= last; side++) {
    int spare = width[side] - bp_text_width(sides[side]);
    if (side > NAME && width[side] > 0)
      put(terminal, *sides[side] ? " = " : "   ", NULL);
    pad(terminal, side == RESULT ? spare : 0);
    put(terminal, sides[side], side == RESULT ? "1" : NULL);
    pad(terminal, side == RESULT ? 0 : spare);
  }
  end_line(terminal);
}

static void put_broken(const Terminal *terminal, const BpLine *line, const char *name, int indent) {
  g_autoptr(GPtrArray) rows = bp_break_line(terminal->pool, line, terminal->page->width - indent);
  put(terminal, name, NULL);
  for (guint k = 0; k < rows->len; k++) {
    int margin = indent + (bp_math_first(rows->pdata[k])->kind == BP_MATH_RELATION ? 1 : 3);
    pad(terminal, margin - (k == 0 ? INDENT + bp_text_width(name) : 0));
    put_wrapped(terminal, bp_math_text(terminal->pool, rows->pdata[k]) + 1, margin, NULL);
  }
}

/* On one line if the whole table fits, else the formula above its numbers, else broken further. */
static void put_line(const Terminal *terminal, const BpLine *line, const Sides sides,
                     const int *width) {
  int indent = INDENT + width[NAME];
  int room = terminal->page->width - indent;
  int formula = 3 + width[FORMULA];
  int rest = (width[NUMBERS] ? 3 + width[NUMBERS] : 0) + 3 + width[RESULT];
  pad(terminal, INDENT);
  if (!line->name) {
    put_wrapped(terminal, bp_math_text(terminal->pool, line->result), INDENT, "2");
  } else if (formula + rest <= room) {
    put_sides(terminal, sides, width, NAME, RESULT);
  } else if (MAX(formula, rest) <= room) {
    put_sides(terminal, sides, width, NAME, FORMULA);
    pad(terminal, indent);
    put_sides(terminal, sides, width, NUMBERS, RESULT);
  } else {
    put_broken(terminal, line, sides[NAME], indent);
  }
}

static void put_working(const Terminal *terminal, const BpBlock *working) {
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

static void put_matrix_row(const Terminal *terminal, const BpMath *matrix, int row,
                           const int *widths) {
  static const char *const sides[][2] = {{"⎢", "⎥"}, {"⎡", "⎤"}, {"⎣", "⎦"}, {"[", "]"}};
  const char *const *side = sides[(row == 0) + 2 * (row == height_of(matrix) - 1)];
  put(terminal, side[0], NULL);
  for (int column = 0; column < matrix->columns; column++) {
    const char *text = bp_math_text(terminal->pool, matrix->part[row * matrix->columns + column]);
    pad(terminal, widths[column] + 1 - bp_text_width(text));
    put(terminal, text, NULL);
    pad(terminal, 1);
  }
  put(terminal, side[1], NULL);
}

/* Pieces stand side by side, each centred on the tallest. */
static void put_pieces(const Terminal *terminal, const BpMath *math, int indent) {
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
    pad(terminal, indent);
    for (guint k = 0; k < pieces->len; k++) {
      const BpMath *piece = pieces->pdata[k];
      int row = line - (height - height_of(piece)) / 2;
      if (row < 0 || row >= height_of(piece))
        pad(terminal, columns[k]);
      else if (piece->kind == BP_MATH_MATRIX)
        put_matrix_row(terminal, piece, row, widths[k]);
      else
        put(terminal, bp_math_text(terminal->pool, piece), NULL);
    }
    end_line(terminal);
  }
}

static void put_equation(const Terminal *terminal, const BpLine *line) {
  int indent = INDENT + bp_math_columns(terminal->pool, line->name);
  BpLine values = {.numbers = line->numbers, .result = line->result};
  g_autoptr(GPtrArray) rows =
      bp_break_line(terminal->pool, &values, terminal->page->width - indent);
  pad(terminal, INDENT);
  put_wrapped(
      terminal,
      bp_math_text(terminal->pool, bp_math_equation(terminal->pool, line->name, line->formula)),
      indent, "36");
  for (guint k = 0; k < rows->len; k++)
    put_pieces(terminal, rows->pdata[k], indent);
}

static void put_heading(const Terminal *terminal, const BpBlock *heading) {
  static const char *const rules[] = {"═", "━", "─"};
  put_wrapped(terminal, heading->content.text, 0, heading->level < 3 ? "1" : "1;34");
  int length = MIN(bp_text_width(heading->content.text), terminal->page->width);
  for (int k = 0; k < length; k++)
    g_string_append(terminal->out, rules[CLAMP(heading->level, 1, 3) - 1]);
  end_line(terminal);
}

static void put_block(const Terminal *terminal, const BpBlock *block) {
  if (block->kind >= BP_BLOCK_TABLE && block->content.text)
    put_wrapped(terminal, block->content.text, 0, "1");
  switch (block->kind) {
  case BP_BLOCK_HEADING:
    put_heading(terminal, block);
    break;
  case BP_BLOCK_PARAGRAPH:
    put_wrapped(terminal, cell_text(terminal, &block->content), 0,
                tone_styles[block->content.tone]);
    break;
  case BP_BLOCK_TABLE:
    put_table(terminal, block);
    break;
  case BP_BLOCK_WORKING:
    put_working(terminal, block);
    break;
  case BP_BLOCK_EQUATION:
    put_equation(terminal, bp_working_line(block, 0));
    break;
  }
  end_line(terminal);
}

void bp_write_text(GString *out, const BpDocument *document, const BpPage *page) {
  for (guint k = 0; k < document->blocks->len; k++) {
    g_autoptr(BpPool) pool = bp_pool_new();
    put_block(&(Terminal){out, pool, page}, document->blocks->pdata[k]);
  }
}
