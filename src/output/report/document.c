#include "report/document.h"

static void free_block(gpointer data) {
  BpBlock *block = data;
  g_array_unref(block->cells);
  g_array_unref(block->lines);
  g_free(block);
}

BpDocument *bp_document_new(void) {
  BpDocument *document = g_new(BpDocument, 1);
  *document = (BpDocument){bp_pool_new(), g_ptr_array_new_with_free_func(free_block)};
  return document;
}

void bp_document_free(BpDocument *document) {
  if (!document)
    return;
  g_ptr_array_unref(document->blocks);
  bp_pool_free(document->pool);
  g_free(document);
}

static BpBlock *add_block(BpDocument *document, BpBlockKind kind, BpCell content) {
  BpBlock *block = g_new(BpBlock, 1);
  *block = (BpBlock){kind, content, .cells = g_array_new(FALSE, FALSE, sizeof(BpCell)),
                     .lines = g_array_new(FALSE, FALSE, sizeof(BpLine))};
  g_ptr_array_add(document->blocks, block);
  return block;
}

void bp_document_heading(BpDocument *document, int level, const char *text) {
  add_block(document, BP_BLOCK_HEADING, (BpCell){.text = text})->level = level;
}

void bp_document_title(BpDocument *document, const BpLesson *lesson) {
  bp_document_heading(document, 1, bp_lesson_title(lesson));
  if (*bp_lesson_notes(lesson))
    bp_document_say(document, "%s",
                    g_strchomp(bp_pool_text(document->pool, bp_lesson_notes(lesson))));
}

void bp_document_paragraph(BpDocument *document, BpCell content) {
  add_block(document, BP_BLOCK_PARAGRAPH, content);
}

void bp_document_say(BpDocument *document, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = bp_pool_take(document->pool, g_strdup_vprintf(format, arguments));
  va_end(arguments);
  bp_document_paragraph(document, (BpCell){.text = text});
}

void bp_document_equation(BpDocument *document, const char *caption, BpLine line) {
  bp_working_add(add_block(document, BP_BLOCK_EQUATION, (BpCell){.text = caption}), line);
}

BpBlock *bp_document_table(BpDocument *document, const char *caption, int columns) {
  BpBlock *table = add_block(document, BP_BLOCK_TABLE, (BpCell){.text = caption});
  table->columns = columns;
  return table;
}

BpBlock *bp_document_working(BpDocument *document, const char *caption, const BpMath *general,
                             int number) {
  BpBlock *working = add_block(document, BP_BLOCK_WORKING, (BpCell){caption, .math = general});
  working->number = number;
  return working;
}

void bp_table_add(BpBlock *table, BpCell cell) {
  g_array_append_val(table->cells, cell);
}

void bp_table_add_text(BpBlock *table, const char *text) {
  bp_table_add(table, (BpCell){.text = text});
}

void bp_table_add_math(BpBlock *table, const BpMath *math) {
  bp_table_add(table, (BpCell){.math = math});
}

void bp_table_add_row_of(BpBlock *table, int count, const char *const *texts) {
  for (int k = 0; k < MIN(count, table->columns); k++)
    bp_table_add_text(table, texts[k]);
}

int bp_table_rows(const BpBlock *table) {
  return (int)table->cells->len / table->columns;
}

const BpCell *bp_table_cell(const BpBlock *table, int row, int column) {
  return &g_array_index(table->cells, BpCell, row * table->columns + column);
}

gboolean bp_table_column_is_numeric(const BpBlock *table, int column) {
  for (int row = 1; row < bp_table_rows(table); row++) {
    const BpCell *cell = bp_table_cell(table, row, column);
    const BpMath *first = cell->math ? bp_math_first(cell->math) : NULL;
    if ((cell->text && *cell->text) ||
        (first && first->kind != BP_MATH_NUMBER && first->kind != BP_MATH_MARK))
      return FALSE;
  }
  return TRUE;
}

void bp_working_add(BpBlock *working, BpLine line) {
  g_array_append_val(working->lines, line);
}

const BpLine *bp_working_line(const BpBlock *working, guint index) {
  return &g_array_index(working->lines, BpLine, index);
}
