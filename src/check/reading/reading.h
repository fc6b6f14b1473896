/* The state of reading one sheet, and the parts that share it. */
#pragma once

#include "check/reading/names.h"
#include "check/sheet.h"

/* A heading such as "After the update" has come, and perhaps some weights since. */
typedef enum { BP_RERUN_NONE, BP_RERUN_ANNOUNCED, BP_RERUN_POSSIBLE } BpRerun;

/* What headings and earlier answers say about the next ones. */
typedef struct {
  int node;             /* that the heading names, or BP_NONE */
  int line;             /* the only line that it holds for, or 0 */
  int reached;          /* the last quantity given for that node, or BP_NONE */
  gboolean weights_new; /* though unmarked */
  guint renewed;        /* one past the last weight that was taken as new for that reason, or 0 */
  gboolean gone_back;   /* this step has had an error or an update */
  BpRerun rerun;
  gboolean sample_named; /* on the line in hand */
  gboolean y_is_output, d_is_gradient;
} BpContext;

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
  gboolean step_lost;   /* the work has moved on, but not clearly to any step */
  BpContext context;

  guint unfinished;        /* one past an answer that is working without a result, or 0 */
  gboolean decimal_commas; /* some number has shown that the comma is one */
  GArray *doubts;          /* of guint: answers such as 1,234, which wait for that */
  GArray *formulas; /* of guint: answers that are only a formula, and wait for their number */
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

/* The number that the slice starts with, with any exponent or divisor; or an empty slice. A
 * program's "nan" counts as one. */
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
void bp_reading_add(BpReading *reading, const BpName *as_typed, BpSlice number);
void bp_reading_add_unread(BpReading *reading, const BpName *name, BpSlice written,
                           const char *problem);

/* Adds an answer that stays unread unless the sheet gives this value a number somewhere. */
void bp_reading_add_formula(BpReading *reading, const BpName *name, BpSlice formula);
void bp_reading_finish(BpReading *reading);

/* context.c */

/* Takes note of a line with no answer, of the words before a name, and of an empty line. */
void bp_reading_heading(BpReading *reading, BpSlice text);
void bp_reading_lead(BpReading *reading, BpSlice text);
void bp_reading_pause(BpReading *reading);

/* Like bp_find_name(), but "net" alone is also the net of a node that was named before it. */
BpName bp_reading_name(BpReading *reading, BpSlice text);

/* The name, with the meanings that the sheet's own habits leave it. */
BpName bp_reading_settle(BpReading *reading, const BpName *typed);

/* Applies the context to an answer with a sure name that is about to be added, and moves it on. */
void bp_reading_follow(BpReading *reading, BpAnswer *answer);

/* place.c */

/* Takes "step 2, sample 1" or "batch" from the start of a line, and returns the rest. */
BpSlice bp_reading_take_place(BpReading *reading, BpSlice line);

/* Whether the text says where values belong, and nothing else. */
gboolean bp_reading_is_place(const BpReading *reading, BpSlice text);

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
