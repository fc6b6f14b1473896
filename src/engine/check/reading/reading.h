/* The state of reading one sheet, and the parts that share it. */
#pragma once

#include "base/number.h"
#include "check/reading/names.h"
#include "check/sheet.h"

/* The line of an answer that has turned out to be only working. It is left out at the end. */
#define BP_NO_ANSWER 0

/* A heading such as "After the update" has come, and perhaps some weights since. */
typedef enum { BP_RERUN_NONE, BP_RERUN_ANNOUNCED, BP_RERUN_POSSIBLE } BpRerun;

/* Whether the rows of a matrix run from a source, or into a node. */
typedef enum { BP_ROWS_UNKNOWN, BP_ROWS_FROM, BP_ROWS_INTO } BpRows;
typedef enum { BP_TIER_ANY, BP_TIER_HIDDEN, BP_TIER_OUTPUT } BpTier;

/* What headings and earlier answers say about the next ones. */
typedef struct {
  int node;             /* that the heading names, or BP_NONE */
  int line;             /* the only line that it holds for, or 0 */
  int reached;          /* the last quantity given for that node, or BP_NONE */
  BpTier tier;          /* the layers that the heading speaks of */
  const char *of_edges; /* the stem for an edge that has none: "w", "Δw" or "grad" */
  gboolean weights_new; /* though unmarked */
  guint renewed;        /* one past the last weight that was taken as new for that reason, or 0 */
  gboolean gone_back;   /* this step has had an error or an update */
  gboolean updated;     /* and has renewed a weight of the first layer, where the work ends */
  BpRerun rerun;
  gboolean sample_named; /* on the line in hand */

  /* The sheet's habits. */
  gboolean d_is_gradient;
  gboolean numbers_layers; /* z2 is a layer's, counted as in the notation */
  gboolean from_zero;      /* it counts nodes from 0, and the lesson does not */
  BpRows rows;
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
  gboolean likely;      /* that heading spoke of a sample or an iteration */
  guint step_start;     /* the first answer of this step */
  gboolean step_lost;   /* the work has moved on, but not clearly to any step */
  BpContext context;

  guint unfinished;        /* one past an answer that is working without a result, or 0 */
  gboolean decimal_commas; /* some number has shown that the comma is one */
  GArray *doubts;          /* of guint: answers such as 1,234, which wait for that */
  GArray *formulas; /* of guint: answers that are only a formula, and wait for their number */
  GArray *asides;   /* of guint: the latest results of side working, which wait to be used */
} BpReading;

/* A name as it stands in a line. */
typedef struct {
  BpSlice text;
  BpMeanings meanings; /* none if the name is unknown */
  gboolean is_new;     /* an arrow or "becomes" follows it */
  BpSlice head;        /* the text that it was found in */
} BpName;

typedef struct {
  GArray *items; /* of BpSlice, row by row */
  int rows, columns;
  gboolean turned; /* ᵀ follows */
} BpList;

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
BpNumberStatus bp_read_number(BpSlice slice, BpTypedNumber *number);

/* The first number with at least so many decimals; or an empty slice. */
BpSlice bp_find_decimal(BpSlice slice, int decimals);

/* Empty, or what people put for a number to come: "____", "?", "…". */
gboolean bp_is_placeholder(BpSlice slice);

/* Whether a word looks like w9 or δ_h3, and not like prose. */
gboolean bp_is_symbol(BpSlice slice);

/* A space parts two words, and so does a change between Chinese and other characters. */
BpSlice bp_last_word(BpSlice text);

/* The name that the text ends in. Words before it are passed over, but arithmetic is not. */
BpName bp_find_name(BpNames *names, BpSlice text);

/* list.c */

/* The list that the slice starts with, or an empty slice. `list` may be NULL; its array is the
 * caller's. */
BpSlice bp_find_list(BpSlice slice, BpList *list);
gboolean bp_is_list(BpSlice slice);
gboolean bp_is_vector(BpSlice slice); /* a list that is more than a number in brackets */

/* vector.c */

/* Adds an answer for each of two or more numbers, or says why not. */
void bp_reading_add_list(BpReading *reading, const BpName *typed, const BpList *list,
                         BpSlice written);

/* The name as that of a layer with one node, if it is; else as typed. */
BpName bp_reading_lone_node(BpReading *reading, const BpName *typed);

/* aside.c: numbers that are no answers. */

/* Whether these are some sample's inputs or targets. */
gboolean bp_is_sample(const BpLesson *lesson, const double *values, int count);
gboolean bp_is_target(const BpLesson *lesson, double value);

/* Whether words that name no value only repeat a given, or an earlier answer. */
gboolean bp_reading_restates(const BpReading *reading, BpSlice words, BpSlice number);

/* Takes note of the unread answer just added, if it may be side working; and of the next line,
 * which may use it. */
void bp_reading_note_aside(BpReading *reading, BpSlice name);
void bp_reading_use_asides(BpReading *reading, BpSlice line);

/* answer.c */

static inline BpAnswer *bp_reading_answer(const BpReading *reading, guint index) {
  return &g_array_index(reading->sheet->answers, BpAnswer, index);
}

static inline BpAnswer *bp_reading_last(const BpReading *reading) {
  guint count = reading->sheet->answers->len;
  return count > 0 ? bp_reading_answer(reading, count - 1) : NULL;
}

/* Adds values, a blank or an unread answer, as the name and what is written call for. */
void bp_reading_add(BpReading *reading, const BpName *name, BpSlice written);

/* Both add an unread answer. With the first, a fault of the name outranks `problem`. */
void bp_reading_add_unread(BpReading *reading, const BpName *name, BpSlice written,
                           const char *problem);
void bp_reading_refuse(BpReading *reading, const BpName *name, BpSlice written,
                       const char *problem);

/* Adds an answer that stays unread unless the sheet gives this value a number somewhere. */
void bp_reading_add_formula(BpReading *reading, const BpName *name, BpSlice formula);
void bp_reading_finish(BpReading *reading);

/* context.c */

/* Takes note of a line with no answer, of the words before a name, and of an empty line. */
void bp_reading_heading(BpReading *reading, BpSlice text);
void bp_reading_lead(BpReading *reading, BpSlice text);
void bp_reading_pause(BpReading *reading);

/* A column's heading: a name, or words such as "hidden neuron 1 output". */
BpMeanings bp_find_described(BpNames *names, BpSlice text);

/* Like bp_find_name(), but "net" alone is also the net of a node that was named before it. */
BpName bp_reading_name(BpReading *reading, BpSlice text);

/* The name, with the meanings that its number and the sheet's own habits leave it. */
BpName bp_reading_settle(BpReading *reading, const BpName *typed, double value);

/* Whether a bare "output" or y could be a hidden node's here. */
gboolean bp_reading_may_mean_hidden(const BpReading *reading);

/* Without the "(2)" of w(2), if that is the number of this step. */
BpSlice bp_reading_unstepped(const BpReading *reading, BpSlice name);

BpSlice bp_skip_idle_words(BpSlice text);
BpTier bp_tier_of(BpSlice text);
const char *bp_stem_of_edges(BpSlice text, const char *otherwise);

/* Applies the context to an answer with a sure name that is about to be added, and moves it on. */
void bp_reading_follow(BpReading *reading, BpAnswer *answer);

/* place.c */

/* Takes "step 2, sample 1" or "batch" from the start of a line, and returns the rest. */
BpSlice bp_reading_take_place(BpReading *reading, BpSlice line);

/* Takes note of a place further on in a heading, or in the words before a name. */
void bp_reading_mention_place(BpReading *reading, BpSlice text, gboolean heading);

/* The value that this step and sample already have at the address, or NULL. */
const BpAnswer *bp_reading_earlier(const BpReading *reading, BpAddress address);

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

/* Takes the cells as headings if they start like some, and the table has none. */
gboolean bp_grid_take_headings(BpReading *reading, BpGrid *grid, BpSlice text);

/* Reads a row whose cells are parted by tabs. */
void bp_reading_row(BpReading *reading, BpGrid *grid, BpSlice text);
