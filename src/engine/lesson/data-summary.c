#include "lesson/data-summary.h"

#include "base/language.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

static const char *const labels[] = {
    "total", "totals",   "subtotal", "sum",     "all",     "overall",    "mean",   "average",
    "avg",   "median",   "min",      "minimum", "max",     "maximum",    "count",  "std",
    "stdev", "sd",       "variance", "summe",   "gesamt",  "mittelwert", "somme",  "moyenne",
    "suma",  "promedio", "totale",   "合计",    "总计",    "小计",       "共计",   "总和",
    "求和",  "汇总",     "合計",     "總計",    "平均",    "均值",       "中位数", "最大",
    "最高",  "最低",     "众数",     "极差",    "highest", "lowest",     "最小",   "标准差",
    "方差",  "计数",     "Σ"};
G_STATIC_ASSERT(G_N_ELEMENTS(labels) <= 64);

/* The labels that start the text or are its last word, as in "Total (kg)" and "Grand total". */
static guint64 labels_in(const char *text) {
  if ((guchar)*text < 'A' && !strchr(text, ' '))
    return 0;
  const char *space = strrchr(text, ' ');
  guint64 found = 0;
  for (gsize k = 0; k < G_N_ELEMENTS(labels); k++) {
    gboolean starts = (*text | ' ') == (*labels[k] | ' ') &&
                      g_ascii_strncasecmp(text, labels[k], strlen(labels[k])) == 0 &&
                      !g_ascii_isalnum(text[strlen(labels[k])]);
    if (starts || (space && g_ascii_strcasecmp(space + 1, labels[k]) == 0))
      found |= (guint64)1 << k;
  }
  return found;
}

gboolean bp_summaries_is_label(const char *text) {
  return labels_in(text) != 0;
}

void bp_summaries_init(BpSummaries *summaries, BpPool *pool, int columns, const BpCsvRow *first) {
  *summaries = (BpSummaries){bp_pool_array(pool, BpTally, columns), columns, .class_column = -1};
  for (int k = 0; k < MIN(columns, first->count); k++)
    summaries->column[k].worded = *first->field[k] && !bp_text_is_number(first->field[k]);
}

static gboolean is_near(double value, double exact, double rounding) {
  return fabs(value - exact) <= rounding + 1e-9 * fabs(exact);
}

/* Whether each of its numbers is the total, the subtotal or the mean above it, as far as typed. */
static gboolean adds_up(const BpSummaries *summaries, const BpCsvRow *row) {
  enum { TOTAL = 1, SUBTOTAL = 2, MEAN = 4 };
  int possible = TOTAL | SUBTOTAL | MEAN;
  int numbers = 0;
  for (int k = 0; k < MIN(summaries->columns, row->count); k++) {
    const BpTally *tally = &summaries->column[k];
    BpTypedNumber number;
    if (!tally->counted || bp_number_read(row->field[k], &number) == BP_NUMBER_NOT_A_NUMBER)
      continue;
    double rounding = pow(10, -number.decimals) / 2;
    possible &= TOTAL * is_near(number.value, tally->sum, rounding) +
                SUBTOTAL * is_near(number.value, tally->sum - tally->settled, rounding) +
                MEAN * is_near(number.value, tally->sum / summaries->samples, rounding);
    numbers++;
  }
  return possible && numbers > 0 && summaries->samples > 1;
}

/* The labels that head the row, if it is surely a summary; or 0. */
static guint64 summary_labels(const BpSummaries *summaries, const BpCsvRow *row) {
  int lead = 0;
  while (lead < row->count - 1 && !*row->field[lead])
    lead++;
  guint64 found = labels_in(row->field[lead]);
  if (!found || lead == summaries->class_column || lead >= summaries->columns)
    return 0;
  const BpTally *tally = &summaries->column[lead];
  if (!tally->worded && !tally->counted && summaries->samples > 0)
    return found; /* among the row numbers, or in the margin */
  gboolean sure = ((found & ~summaries->ordinary) && adds_up(summaries, row)) ||
                  (summaries->after_summary && !tally->worded);
  return sure ? found : 0;
}

/* A label is ordinary once it comes again, or a row without one follows it. */
static void note_sample(BpSummaries *summaries, const BpCsvRow *row) {
  guint64 found = 0;
  for (int k = 0; k < row->count; k++)
    found |= labels_in(row->field[k]);
  if (summaries->after_summary && !summaries->trailing_line)
    summaries->trailing_line = row->line;
  if (summaries->samples++ == 0 && found)
    summaries->first_line = row->line;
  summaries->ordinary |= found ? found & summaries->pending : summaries->pending;
  summaries->pending_line = summaries->pending ? summaries->pending_line : row->line;
  summaries->pending = (summaries->pending | found) & ~summaries->ordinary;
  summaries->last_line = row->line;
}

/* Rows below a summary prove to be samples when a like summary, or their sum, closes their group.
 */
static void note_summary(BpSummaries *summaries, const BpCsvRow *row, guint64 found) {
  if ((found & summaries->closing) || adds_up(summaries, row))
    summaries->trailing_line = 0;
  summaries->closing |= found;
  summaries->left_out_line = summaries->left_out++ ? summaries->left_out_line : row->line;
  for (int k = 0; k < summaries->columns; k++)
    summaries->column[k].settled = summaries->column[k].sum;
}

gboolean bp_summaries_take(BpSummaries *summaries, const BpCsvRow *row) {
  guint64 found = summary_labels(summaries, row);
  if (found)
    note_summary(summaries, row, found);
  else
    note_sample(summaries, row);
  return summaries->after_summary = found != 0;
}

void bp_summaries_add(BpSummaries *summaries, int column, double value) {
  BpTally *tally = &summaries->column[column];
  tally->first = tally->counted ? tally->first : value;
  tally->counted = TRUE;
  tally->last = value;
  tally->sum += value;
}

/* Whether the first or the last sample is the sum of the others. */
static gboolean holds_total(const BpSummaries *summaries, gboolean first) {
  gboolean telling = FALSE;
  for (int k = 0; k < summaries->columns; k++) {
    const BpTally *tally = &summaries->column[k];
    double value = first ? tally->first : tally->last;
    if (!is_near(2 * value, tally->sum, 0))
      return FALSE;
    telling |= value != 0 && fabs(value) != 1;
  }
  return telling;
}

static int doubtful_line(const BpSummaries *summaries) {
  enum { TOO_MANY_FOR_CHANCE = 5 };
  if (summaries->pending && summaries->pending_line != summaries->first_line)
    return summaries->pending_line;
  if (summaries->first_line && holds_total(summaries, TRUE))
    return summaries->first_line;
  return summaries->samples >= TOO_MANY_FOR_CHANCE && holds_total(summaries, FALSE)
             ? summaries->last_line
             : 0;
}

gboolean bp_summaries_check(const BpSummaries *summaries, const char *path, GError **error) {
  if (summaries->trailing_line)
    return bp_fail_at(error, path, summaries->trailing_line, 0,
                      _("this row lies below a total or other summary, so it may be one too. "
                        "Remove it, or if it is a sample, remove the summaries above it."));
  return !doubtful_line(summaries) ||
         bp_fail_at(error, path, doubtful_line(summaries), 0,
                    _("this row could be a sample, or a total or other summary. Remove it, or if "
                      "it is a sample, move it in among the others."));
}
