/* What a report says, apart from how a format writes it. Writers never compute. */
#pragma once

#include "formula/line.h"

typedef enum { BP_TONE_PLAIN, BP_TONE_GOOD, BP_TONE_BAD, BP_TONE_NOTICE, BP_TONE_QUIET } BpTone;

/* Text, mathematics, or text and then mathematics. Text is never markup. */
typedef struct {
  const char *text;
  const BpMath *math;
  BpTone tone;
} BpCell;

typedef enum {
  BP_BLOCK_HEADING,
  BP_BLOCK_PARAGRAPH,
  BP_BLOCK_TABLE,
  BP_BLOCK_WORKING,  /* lines of name = formula = numbers = result, under their general formula */
  BP_BLOCK_EQUATION, /* one line whose sides may hold matrices */
} BpBlockKind;

typedef struct {
  BpBlockKind kind;
  BpCell
      content;   /* a heading's or paragraph's; else the caption, and a working's general formula */
  int level;     /* of a heading, from 1 */
  int number;    /* of a working's formula; 0 for none */
  int columns;   /* of a table, whose first row is its heading */
  GArray *cells; /* a table's BpCell, by rows */
  GArray *lines; /* a working's or equation's BpLine; one with no name has a remark as its result */
} BpBlock;

typedef struct {
  BpPool *pool;      /* for the blocks' text and mathematics, which they borrow */
  GPtrArray *blocks; /* of BpBlock */
} BpDocument;

BpDocument *bp_document_new(void);
void bp_document_free(BpDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpDocument, bp_document_free)

void bp_document_heading(BpDocument *document, int level, const char *text);
void bp_document_title(BpDocument *document, const BpLesson *lesson); /* with its notes */
void bp_document_paragraph(BpDocument *document, BpCell content);
void bp_document_say(BpDocument *document, const char *format, ...) G_GNUC_PRINTF(2, 3);
void bp_document_equation(BpDocument *document, const char *caption, BpLine line);

/* `caption` and `general` may be NULL. */
BpBlock *bp_document_table(BpDocument *document, const char *caption, int columns);
BpBlock *bp_document_working(BpDocument *document, const char *caption, const BpMath *general,
                             int number);

void bp_table_add(BpBlock *table, BpCell cell);
void bp_table_add_text(BpBlock *table, const char *text);
void bp_table_add_math(BpBlock *table, const BpMath *math);

/* Cells of text, as many as fit in a row. */
void bp_table_add_row_of(BpBlock *table, int count, const char *const *texts);
#define bp_table_add_row(table, ...)                                                               \
  bp_table_add_row_of(table, G_N_ELEMENTS(((const char *[]){__VA_ARGS__})),                        \
                      (const char *[]){__VA_ARGS__})

int bp_table_rows(const BpBlock *table);
const BpCell *bp_table_cell(const BpBlock *table, int row, int column);

/* Whether the column holds only numbers below its heading, and so is set flush right. */
gboolean bp_table_column_is_numeric(const BpBlock *table, int column);

void bp_working_add(BpBlock *working, BpLine line);
const BpLine *bp_working_line(const BpBlock *working, guint index);
