/* A document as GitHub's Markdown. Mathematics is written as $`…`$ or in a "math" fence, the two
 * forms in which Markdown leaves underscores and backslashes alone. */
#include "formula/latex.h"
#include "report/writer.h"

#include <string.h>

static void append_text(GString *out, const char *text, const char *line_break) {
  gboolean only_digits = TRUE; /* so far on this line, where "1." or "-" would start a list */
  for (; *text; text++) {
    if (*text == '\n') {
      g_string_append(out, line_break);
    } else if (*text == '$') { /* GitHub finds mathematics after it has read backslashes */
      g_string_append(out, "<span>$</span>");
    } else {
      if (strchr("\\`*_[]<>#|~&", *text) || (only_digits && strchr("-+=.)", *text)))
        g_string_append_c(out, '\\');
      g_string_append_c(out, *text);
    }
    only_digits = *text == '\n' || (only_digits && (g_ascii_isdigit(*text) || *text == ' '));
  }
}

static void append_math(GString *out, const char *before, const BpMath *math) {
  g_string_append(g_string_append(out, "$`"), before);
  bp_latex_append_math(out, math, BP_LATEX_MARKDOWN);
  g_string_append(out, "`$");
}

static void append_cell(GString *out, const BpCell *cell, const char *line_break) {
  const char *emphasis = cell->tone == BP_TONE_BAD && cell->text && *cell->text ? "**" : "";
  if (cell->text) {
    append_text(g_string_append(out, emphasis), cell->text, line_break);
    g_string_append(out, emphasis);
  }
  if (cell->math)
    append_math(g_string_append(out, cell->text ? " " : ""), "", cell->math);
}

static void append_table(GString *out, const BpBlock *table) {
  for (int row = 0; row < bp_table_rows(table); row++) {
    for (int column = 0; column < table->columns; column++)
      append_cell(g_string_append(out, column ? " | " : "| "), bp_table_cell(table, row, column),
                  "<br>");
    g_string_append(out, " |\n");
    for (int column = 0; column < table->columns && row == 0; column++)
      g_string_append(out, bp_table_column_is_numeric(table, column) ? "|--:" : "|:--");
    g_string_append(out, row == 0 ? "|\n" : "");
  }
}

static void append_display(GString *out, const BpMath *math, int number) {
  bp_latex_append_math(g_string_append(out, "```math\n"), math, BP_LATEX_MARKDOWN);
  if (number)
    g_string_append_printf(out, " \\qquad (%d)", number);
  g_string_append(out, "\n```\n");
}

static void append_working(GString *out, const BpBlock *working) {
  if (working->content.math) {
    append_display(out, working->content.math, working->number);
    g_string_append_c(out, '\n');
  }
  g_string_append_printf(out, "| %s | %s | %s | %s |\n|:--|:--|:--|:--|\n", _("Name"), _("Formula"),
                         _("Numbers"), _("Result"));
  for (guint k = 0; k < working->lines->len; k++) {
    const BpLine *line = bp_working_line(working, k);
    const BpMath *sides[] = {line->name, line->formula, line->numbers, line->result};
    if (!line->name) {
      append_text(g_string_append(out, "| | "), line->result->text, " ");
      g_string_append(out, " | | |\n");
      continue;
    }
    for (gsize side = 0; side < G_N_ELEMENTS(sides); side++) {
      g_string_append(out, side ? " | " : "| ");
      if (sides[side])
        append_math(out, side ? "= " : "", sides[side]);
    }
    g_string_append(out, " |\n");
  }
}

static void append_equation(GString *out, const BpLine *line) {
  g_autoptr(BpPool) pool = bp_pool_new();
  append_display(out, bp_line_math(pool, line), 0);
}

static void append_block(GString *out, const BpBlock *block) {
  if (block->kind >= BP_BLOCK_TABLE && block->content.text) {
    append_text(g_string_append(out, "#### "), block->content.text, " ");
    g_string_append(out, "\n\n");
  }
  switch (block->kind) {
  case BP_BLOCK_HEADING:
    g_string_append_printf(out, "%.*s ", block->level, "######");
    append_text(out, block->content.text, " ");
    g_string_append_c(out, '\n');
    break;
  case BP_BLOCK_PARAGRAPH:
    append_cell(out, &block->content, "\n");
    g_string_append_c(out, '\n');
    break;
  case BP_BLOCK_TABLE:
    append_table(out, block);
    break;
  case BP_BLOCK_WORKING:
    append_working(out, block);
    break;
  case BP_BLOCK_EQUATION:
    append_equation(out, bp_working_line(block, 0));
    break;
  }
  g_string_append_c(out, '\n');
}

void bp_write_markdown(GString *out, const BpDocument *document, const BpPage *page) {
  for (guint k = 0; k < document->blocks->len; k++)
    append_block(out, document->blocks->pdata[k]);
}
