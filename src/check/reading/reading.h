/* The state of reading one sheet, and the parts that share it. */
#pragma once

#include "check/reading/names.h"
#include "check/sheet.h"

typedef struct {
  BpSheet *sheet;
  BpNames *names;
  const BpPlain *plain; /* the line in hand, which every slice points into */

  /* Where the next answer belongs. */
  gint64 step;
  int sample;
  gboolean step_named;  /* since the last answer */
  gint64 possible_step; /* of a heading such as "Step 2: errors", which may only number a part */
  guint step_start;     /* the first answer of this step */

  guint unfinished;        /* one past an answer that is working without a result, or 0 */
  gboolean decimal_commas; /* some number has shown that the comma is one */
  GArray *doubts;          /* of guint: answers such as 1,234, which wait for that */
} BpReading;

/* A name as it stands in a line. */
typedef struct {
  BpSlice text;
  BpMeanings meanings; /* none if the name is unknown */
} BpName;

/* tokens.c: the pieces of a line. */

/* The length of the "=", "≈" or arrow that the slice starts with, or 0. */
gsize bp_relation_length(BpSlice slice);
gsize bp_operator_length(BpSlice slice);

/* The first relation, or an empty slice at the end. An arrow between two nodes is none. */
BpSlice bp_find_relation(BpSlice slice, gboolean in_chain);

/* The number that the slice starts with, with any exponent or divisor; or an empty slice. */
BpSlice bp_find_number(BpSlice slice);
gboolean bp_is_number(BpSlice slice);

/* The first number with at least so many decimals; or an empty slice. */
BpSlice bp_find_decimal(BpSlice slice, int decimals);

/* Empty, or what people put for a number to come: "____", "?", "…". */
gboolean bp_is_placeholder(BpSlice slice);

/* Whether a word looks like w9 or δ_h3, and not like prose. */
gboolean bp_is_symbol(BpSlice slice);

/* The name that the text ends in. Words before it are passed over, but arithmetic is not. */
BpName bp_find_name(BpNames *names, BpSlice text);

/* answer.c */

/* Adds a value, a blank or an unread answer, as the name and the number call for. */
void bp_reading_add(BpReading *reading, const BpName *name, BpSlice number);
void bp_reading_add_unread(BpReading *reading, const BpName *name, BpSlice written,
                           const char *problem);
void bp_reading_finish(BpReading *reading);

/* place.c */

/* Takes "step 2, sample 1" or "batch" from the start of a line, and returns the rest. */
BpSlice bp_reading_take_place(BpReading *reading, BpSlice line);

/* Sets the step and the sample of an answer that is about to be added. */
void bp_reading_place(BpReading *reading, const BpMeaning *meaning, BpAnswer *answer);

/* chain.c */

/* Reads every answer in a stretch of free text. */
void bp_reading_text(BpReading *reading, BpSlice text);

/* Reads "working = working = number" as the value of a name that stands elsewhere. */
void bp_reading_chain(BpReading *reading, const BpName *name, BpSlice text);

/* grid.c */

typedef struct BpGrid BpGrid;
BpGrid *bp_grid_new(void);
void bp_grid_free(BpGrid *grid);

/* The next row is the first of another table. */
void bp_grid_end(BpGrid *grid);

/* Reads a row whose cells are parted by tabs. */
void bp_reading_row(BpReading *reading, BpGrid *grid, BpSlice text);
