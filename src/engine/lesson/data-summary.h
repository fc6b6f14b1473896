/* Telling a table's totals and means from its samples. A word alone does not tell: a dog may be
 * called Max, and a class "average". */
#pragma once

#include "base/csv.h"
#include "base/pool.h"

/* What the samples so far hold in one column. */
typedef struct {
  gboolean worded;  /* the first has a word here */
  gboolean counted; /* it is read as numbers */
  double sum, first, last;
  double settled; /* the part of the sum that lies above the last summary */
} BpTally;

typedef struct {
  BpTally *column;
  int columns, samples;
  int class_column;          /* or −1 */
  gboolean after_summary;    /* the last row was one */
  guint64 ordinary, pending; /* sets of labels: seen among the samples, and only at their end */
  int first_line;            /* of the first sample, if it has a label */
  int pending_line, last_line;
  guint64 closing;             /* the labels of the summaries */
  int left_out, left_out_line; /* how many those are, and the first of them */
  int trailing_line;           /* of a row below a summary, that nothing has shown to be a sample */
} BpSummaries;

void bp_summaries_init(BpSummaries *summaries, BpPool *pool, int columns, const BpCsvRow *first);

/* Whether this text is such as "Total", "Mean:" or "合计". */
gboolean bp_summaries_is_label(const char *text);

/* Whether the row is surely a summary. If not, it is a sample, and its numbers are to be added. */
gboolean bp_summaries_take(BpSummaries *summaries, const BpCsvRow *row);
void bp_summaries_add(BpSummaries *summaries, int column, double value);

/* At the end: refuses a sample that may well be a summary. */
gboolean bp_summaries_check(const BpSummaries *summaries, const char *path, GError **error);
