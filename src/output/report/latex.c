/* A document as LaTeX. */
#include "formula/latex.h"
#include "base/text.h"
#include "report/breaks.h"
#include "report/writer.h"

/* How many columns of plain text fill a line of the page, measured on 10 pt A4 with 2 cm margins.
 */
enum { LINE_COLUMNS = 104, MATRIX_COLUMNS = 96, TABLE_COLUMNS = 96, COLUMN_GAP = 2 };

/* A wider column of text is set as a paragraph. */
enum { PARAGRAPH_COLUMNS = 40 };

#define PACKAGES "\\usepackage{amsmath,amssymb,booktabs,longtable}"

void bp_write_latex_opening(GString *out, const char *fonts, gboolean fragment) {
  if (fragment) {
    g_string_append_printf(out, "%% Needs " PACKAGES "%s\n", fonts ? fonts : "");
    return;
  }
  g_string_append(out, fonts ? "% Compile with xelatex.\n" : "");
  g_string_append(out, "\\documentclass[a4paper,fleqn]{article}\n"
                       "\\usepackage[margin=2cm]{geometry}\n" PACKAGES "\n");
  if (fonts)
    g_string_append_printf(out, "%s\n", fonts);
  g_string_append(out, "\\setlength{\\parindent}{0pt}\n"
                       "\\setlength{\\parskip}{0.5em}\n"
                       "\\setlength{\\mathindent}{1em}\n"
                       "\\setcounter{LTchunksize}{200}\n"
                       "\\allowdisplaybreaks\n"
                       "\\begin{document}\n\n");
}

static void append_math(GString *out, const char *before, const BpMath *math, const char *after) {
  bp_latex_append_math(g_string_append(out, before), math, BP_LATEX_DOCUMENT);
  g_string_append(out, after);
}

static void append_text(GString *out, const char *before, const char *text, const char *after) {
  bp_latex_append_text(g_string_append(out, before), text);
  g_string_append(out, after);
}

static void append_cell(GString *out, const BpCell *cell, gboolean in_table) {
  gboolean bold = cell->tone == BP_TONE_BAD;
  if (cell->text) {
    g_autofree char *text = g_strdelimit(g_strdup(cell->text), in_table || bold ? "\n" : "\r", ' ');
    append_text(out, bold ? "\\textbf{" : "", text, bold ? "}" : "");
  }
  if (cell->math)
    append_math(out, cell->text ? " $" : "$", cell->math, "$");
}

static void append_column_type(GString *out, const BpBlock *table, int column, int width) {
  if (bp_table_column_is_numeric(table, column))
    g_string_append_c(out, 'r');
  else if (width < PARAGRAPH_COLUMNS)
    g_string_append_c(out, 'l');
  else
    g_string_append(out, "p{0.4\\linewidth}");
}

/* The first column, then those from `start` to before `end`. */
static void append_columns(GString *out, const BpBlock *table, const int *width, int start,
                           int end) {
  enum { MOST_ROWS_UNBROKEN = 16 };
  gboolean is_long = bp_table_rows(table) > MOST_ROWS_UNBROKEN;
  g_string_append(out, is_long ? "\\begin{longtable}[l]{" : "\\begin{tabular}{");
  for (int column = 0; column < end; column = MAX(column + 1, start))
    append_column_type(out, table, column, width[column]);
  g_string_append(out, "}\n\\toprule\n");
  for (int row = 0; row < bp_table_rows(table); row++) {
    for (int column = 0; column < end; column = MAX(column + 1, start))
      append_cell(g_string_append(out, column ? " & " : ""), bp_table_cell(table, row, column),
                  TRUE);
    g_string_append(out, row == 0 ? " \\\\\n\\midrule\n" : " \\\\\n");
  }
  g_string_append(out, "\\bottomrule\n");
  g_string_append(out, is_long ? "\\end{longtable}\n" : "\\end{tabular}\\par\\smallskip\n");
}

static void append_table(GString *out, BpPool *pool, const BpBlock *table) {
  int *width = bp_pool_array(pool, int, table->columns);
  for (int k = 0; k < (int)table->cells->len; k++) {
    const BpCell *cell = bp_table_cell(table, 0, k);
    int columns = (cell->text ? bp_text_width(cell->text) : 0) +
                  (cell->math ? bp_math_columns(pool, cell->math) : 0);
    width[k % table->columns] = CLAMP(columns, width[k % table->columns], PARAGRAPH_COLUMNS);
  }
  int start = 1;
  do {
    int end = bp_break_columns(width, table->columns, start, COLUMN_GAP, TABLE_COLUMNS);
    append_columns(out, table, width, start, end);
    start = end;
  } while (start < table->columns);
}

static int columns_of(BpPool *pool, const BpMath *math) {
  return math ? bp_math_columns(pool, math) + 3 : 0;
}

static gboolean fits_on_single_lines(BpPool *pool, const BpBlock *block) {
  int widest[4] = {0};
  for (guint k = 0; k < block->lines->len; k++) {
    const BpLine *line = bp_working_line(block, k);
    const BpMath *sides[] = {line->name, line->formula, line->numbers, line->result};
    for (gsize side = 0; side < G_N_ELEMENTS(sides) && line->name; side++)
      widest[side] = MAX(widest[side], columns_of(pool, sides[side]));
  }
  return widest[0] + widest[1] + widest[2] + widest[3] <=
         (block->kind == BP_BLOCK_EQUATION ? MATRIX_COLUMNS : LINE_COLUMNS);
}

static void append_single_line(GString *out, const BpLine *line) {
  const BpMath *sides[] = {line->formula, line->numbers, line->result};
  append_math(out, "&", line->name, "");
  for (gsize side = 0; side < G_N_ELEMENTS(sides); side++) {
    g_string_append(out, " &&");
    if (sides[side])
      append_math(out, "= ", sides[side], "");
  }
}

static void append_broken_line(GString *out, BpPool *pool, const BpLine *line, int width) {
  g_autoptr(GPtrArray) rows = bp_break_line(pool, line, width - columns_of(pool, line->name));
  append_math(out, "", line->name, " ");
  for (guint k = 0; k < rows->len; k++) {
    gboolean continued = bp_math_first(rows->pdata[k])->kind != BP_MATH_RELATION;
    g_string_append(out, k ? " \\\\*\n" : "");
    append_math(out, continued ? "&\\qquad{}" : "&", rows->pdata[k], "");
  }
}

static void append_lines(GString *out, BpPool *pool, const BpBlock *block) {
  gboolean single = fits_on_single_lines(pool, block);
  if (block->content.math) {
    append_math(out, "\\nopagebreak $\\displaystyle ", block->content.math, "$");
    g_string_append_printf(out, block->number ? "\\hfill(%d)\n" : "\n", block->number);
  }
  g_string_append(out, single ? "\\begin{alignat*}{4}\n" : "\\begin{align*}\n");
  for (guint k = 0; k < block->lines->len; k++) {
    const BpLine *line = bp_working_line(block, k);
    g_string_append(out, k ? " \\\\\n" : "");
    if (!line->name)
      append_math(out, "&\\rlap{$", line->result, "$}");
    else if (single)
      append_single_line(out, line);
    else
      append_broken_line(out, pool, line,
                         block->kind == BP_BLOCK_EQUATION ? MATRIX_COLUMNS : LINE_COLUMNS);
  }
  g_string_append(out, single ? "\n\\end{alignat*}\n" : "\n\\end{align*}\n");
}

static void append_block(GString *out, BpPool *pool, const BpBlock *block) {
  static const char *const headings[] = {"\\section*{", "\\subsection*{", "\\subsubsection*{"};
  if (block->kind >= BP_BLOCK_TABLE && block->content.text)
    append_text(out, "\\textbf{", block->content.text,
                block->content.math || block->kind == BP_BLOCK_TABLE ? "}\\par\\nopagebreak\n"
                                                                     : "}\n");
  if (block->kind == BP_BLOCK_HEADING) {
    append_text(out, headings[CLAMP(block->level, 1, 3) - 1], block->content.text, "}\n");
  } else if (block->kind == BP_BLOCK_PARAGRAPH) {
    append_cell(out, &block->content, FALSE);
    g_string_append_c(out, '\n');
  } else if (block->kind == BP_BLOCK_TABLE) {
    append_table(out, pool, block);
  } else {
    append_lines(out, pool, block);
  }
  g_string_append_c(out, '\n');
}

void bp_write_latex(GString *out, const BpDocument *document, const BpPage *page) {
  for (guint k = 0; k < document->blocks->len; k++) {
    g_autoptr(BpPool) pool = bp_pool_new();
    append_block(out, pool, document->blocks->pdata[k]);
  }
}
