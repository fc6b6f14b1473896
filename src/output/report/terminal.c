/* A document as plain text: headings, paragraphs and tables. */
#include "report/terminal.h"

#include "base/text.h"
#include "report/breaks.h"

#include <string.h>

enum { COLUMN_GAP = 2, NARROWEST_WRAPPED = 18 };

void bp_terminal_put(const BpTerminal *terminal, const char *text, const char *style) {
  gboolean plain = TRUE;
  for (const guchar *at = (const guchar *)text; *at && plain; at++)
    plain = *at >= ' ' && *at != 0x7F && !(at[0] == 0xC2 && at[1] < 0xA0);
  g_autofree char *printable = plain ? NULL : bp_text_printable(text);
  if (style && terminal->page->colour)
    g_string_append_printf(terminal->out, "\033[%sm%s\033[0m", style, plain ? text : printable);
  else
    g_string_append(terminal->out, plain ? text : printable);
}

void bp_terminal_pad(const BpTerminal *terminal, int columns) {
  for (; columns > 0; columns--)
    g_string_append_c(terminal->out, ' ');
}

void bp_terminal_end_line(const BpTerminal *terminal) {
  GString *out = terminal->out;
  while (out->len > 0 && out->str[out->len - 1] == ' ')
    g_string_truncate(out, out->len - 1);
  g_string_append_c(out, '\n');
}

void bp_terminal_wrap(const BpTerminal *terminal, const char *text, int indent, const char *style) {
  g_auto(GStrv) lines = bp_text_wrap(text, terminal->page->width - indent);
  for (char **line = lines; *line; line++) {
    bp_terminal_pad(terminal, line == lines ? 0 : indent);
    bp_terminal_put(terminal, *line, style);
    bp_terminal_end_line(terminal);
  }
}

static const char *cell_text(const BpTerminal *terminal, const BpCell *cell) {
  if (!cell->math)
    return cell->text ? cell->text : "";
  const char *math = bp_math_text(terminal->pool, cell->math);
  return cell->text ? bp_pool_printf(terminal->pool, "%s %s", cell->text, math) : math;
}

static const char *tone_style(BpTone tone) {
  static const char *const styles[] = {[BP_TONE_PLAIN] = NULL,
                                       [BP_TONE_GOOD] = "32",
                                       [BP_TONE_BAD] = "1;31",
                                       [BP_TONE_NOTICE] = "33",
                                       [BP_TONE_QUIET] = "2"};
  return styles[tone];
}

typedef struct {
  const BpBlock *table;
  const char **text; /* by cell */
  int *width;        /* by column, like the next */
  gboolean *numeric;
} Grid;

/* Columns of words give way, the widest first. Numbers are never wrapped. */
static void narrow_to_fit(Grid *grid, int room) {
  int columns = grid->table->columns;
  int used = COLUMN_GAP * (columns - 1);
  for (int column = 0; column < columns; column++)
    used += grid->width[column];
  for (; used > room; used--) {
    int widest = -1;
    for (int column = 0; column < columns; column++)
      if (!grid->numeric[column] && grid->width[column] > NARROWEST_WRAPPED &&
          (widest < 0 || grid->width[column] > grid->width[widest]))
        widest = column;
    if (widest < 0)
      return;
    grid->width[widest]--;
  }
}

static void put_cell(const BpTerminal *terminal, const Grid *grid, int column, const char *text,
                     const char *style) {
  int spare = grid->width[column] - bp_text_width(text);
  bp_terminal_pad(terminal, COLUMN_GAP + (grid->numeric[column] ? spare : 0));
  bp_terminal_put(terminal, text, *text ? style : NULL);
  bp_terminal_pad(terminal, grid->numeric[column] ? 0 : spare);
}

/* The first column, then those from `start` to before `end`. */
static void put_row(const BpTerminal *terminal, const Grid *grid, int row, int start, int end) {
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
               tone_style(tone));
    }
    bp_terminal_end_line(terminal);
  }
}

static void put_table(const BpTerminal *terminal, const BpBlock *table) {
  int columns = table->columns;
  Grid grid = {table, bp_pool_array(terminal->pool, const char *, table->cells->len),
               bp_pool_array(terminal->pool, int, columns),
               bp_pool_array(terminal->pool, gboolean, columns)};
  for (int k = 0; k < (int)table->cells->len; k++) {
    grid.text[k] = cell_text(terminal, bp_table_cell(table, 0, k));
    grid.width[k % columns] = MAX(grid.width[k % columns], bp_text_width(grid.text[k]));
  }
  for (int column = 0; column < columns; column++)
    grid.numeric[column] = bp_table_column_is_numeric(table, column);
  int room = terminal->page->width - BP_INDENT;
  narrow_to_fit(&grid, room);
  int start = 1;
  do {
    int end = bp_break_columns(grid.width, columns, start, COLUMN_GAP, room);
    if (start > 1)
      bp_terminal_end_line(terminal);
    for (int row = 0; row < bp_table_rows(table); row++)
      put_row(terminal, &grid, row, start, end);
    start = end;
  } while (start < columns);
}

static void put_heading(const BpTerminal *terminal, const BpBlock *heading) {
  static const char *const rules[] = {"═", "━", "─"};
  bp_terminal_wrap(terminal, heading->content.text, 0, heading->level < 3 ? "1" : "1;34");
  int length = MIN(bp_text_width(heading->content.text), terminal->page->width);
  for (int k = 0; k < length; k++)
    g_string_append(terminal->out, rules[CLAMP(heading->level, 1, 3) - 1]);
  bp_terminal_end_line(terminal);
}

static void put_block(const BpTerminal *terminal, const BpBlock *block) {
  if (block->kind >= BP_BLOCK_TABLE && block->content.text)
    bp_terminal_wrap(terminal, block->content.text, 0, "1");
  switch (block->kind) {
  case BP_BLOCK_HEADING:
    put_heading(terminal, block);
    break;
  case BP_BLOCK_PARAGRAPH:
    bp_terminal_wrap(terminal, cell_text(terminal, &block->content), 0,
                     tone_style(block->content.tone));
    break;
  case BP_BLOCK_TABLE:
    put_table(terminal, block);
    break;
  case BP_BLOCK_WORKING:
    bp_terminal_working(terminal, block);
    break;
  case BP_BLOCK_EQUATION:
    bp_terminal_equation(terminal, bp_working_line(block, 0));
    break;
  }
  bp_terminal_end_line(terminal);
}

void bp_write_text(GString *out, const BpDocument *document, const BpPage *page) {
  for (guint k = 0; k < document->blocks->len; k++) {
    g_autoptr(BpPool) pool = bp_pool_new();
    put_block(&(BpTerminal){out, pool, page}, document->blocks->pdata[k]);
  }
}
