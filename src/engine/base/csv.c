#include "base/csv.h"

#include "base/language.h"
#include "base/number.h"

#include <csv.h>
#include <string.h>

/* A quote that is never closed would swallow the rest of the file. */
enum { LINES_SNIFFED = 40, MOST_LINES_IN_A_ROW = 1000 };

struct BpCsv {
  const char *path;
  BpCsvVisitor visit;
  gpointer data;
  gboolean spaced;
  struct csv_parser parser;
  int line;        /* the one being parsed */
  int row_line;    /* where the unfinished row began, or 0 */
  int count;       /* of its fields so far */
  gboolean filled; /* one of them is not empty */
  GStringChunk *text;
  char *field[BP_MAX_CSV_COLUMNS];
  GError *error;
};

/* Excel's own hint. */
static gboolean declares_separator(const char *text) {
  return g_str_has_prefix(text, "sep=") && text[4] && text[5] == '\n';
}

/* The first rows, as one separator parts them, and how much each speaks for it. */
typedef struct {
  int rows;
  int width[LINES_SNIFFED], weight[LINES_SNIFFED];
} Trial;

typedef struct {
  int weight, width;
} Vote;

/* The width whose rows weigh most. */
static Vote commonest(const Trial *trial) {
  Vote best = {0};
  for (int row = 0; row < LINES_SNIFFED; row++) {
    Vote vote = {0, trial->width[row]};
    for (int other = 0; other < LINES_SNIFFED; other++)
      vote.weight += trial->width[other] == vote.width ? trial->weight[other] : 0;
    best = vote.weight > best.weight ? vote : best;
  }
  return best;
}

/* How many of the first lines agree on one count, above 0, of separators outside quotes. */
static int evenness(const char *text, char separator) {
  Trial trial = {0};
  for (gboolean quoted = FALSE; *text && trial.rows < LINES_SNIFFED; text++) {
    quoted ^= *text == '"';
    trial.width[trial.rows] += !quoted && *text == separator;
    trial.weight[trial.rows] = trial.width[trial.rows] > 0;
    trial.rows += !quoted && *text == '\n';
  }
  return commonest(&trial).weight;
}

/* The comma comes last, so that it loses a tie: it may be a decimal comma. */
char bp_csv_separator(const char *text) {
  if (declares_separator(text))
    return text[4];
  const char *separator = ",";
  int best = 0;
  for (const char *candidate = "\t;,"; *candidate; candidate++) {
    int score = evenness(text, *candidate);
    separator = score > best ? candidate : separator;
    best = MAX(best, score);
  }
  return *separator;
}

static void end_field(void *bytes, size_t size, void *data) {
  BpCsv *csv = data;
  const char *text = bytes ? bytes : "";
  for (; size > 0 && g_ascii_isspace(*text); size--)
    text++;
  while (size > 0 && g_ascii_isspace(text[size - 1]))
    size--;
  if (csv->spaced && size == 0)
    return;
  if (csv->count < BP_MAX_CSV_COLUMNS) {
    csv->field[csv->count++] = g_string_chunk_insert_len(csv->text, text, (gssize)size);
    csv->filled |= size > 0;
  } else if (!csv->error) {
    bp_fail_at(&csv->error, csv->path, csv->line, 0, _("a row has at most %d columns"),
               BP_MAX_CSV_COLUMNS);
  }
}

static void end_row(int terminator, void *data) {
  BpCsv *csv = data;
  if (csv->filled && !csv->error)
    csv->visit(&(BpCsvRow){csv->row_line, csv->count, csv->field}, csv->data, &csv->error);
  g_string_chunk_clear(csv->text);
  csv->count = csv->row_line = csv->filled = 0;
}

/* libcsv would take a tab for padding, and so lose a TSV's empty fields. */
static int is_space(unsigned char character) {
  return character == ' ';
}

BpCsv *bp_csv_new(const char *path, char separator, BpCsvVisitor visit, gpointer data) {
  BpCsv *csv = g_new0(BpCsv, 1);
  csv->path = path;
  csv->visit = visit;
  csv->data = data;
  csv->spaced = separator == ' ';
  csv->text = g_string_chunk_new(1 << 12);
  csv_init(&csv->parser, CSV_REPALL_NL);
  csv_set_delim(&csv->parser, (unsigned char)separator);
  csv_set_blk_size(&csv->parser, 1 << 16);
  if (separator == '\t')
    csv_set_space_func(&csv->parser, is_space);
  return csv;
}

void bp_csv_free(BpCsv *csv) {
  if (!csv)
    return;
  csv_free(&csv->parser);
  g_string_chunk_free(csv->text);
  g_clear_error(&csv->error);
  g_free(csv);
}

static gboolean pass_error(BpCsv *csv, GError **error) {
  if (!csv->error)
    return TRUE;
  g_propagate_error(error, g_steal_pointer(&csv->error));
  return FALSE;
}

static gboolean fail_open_quote(const BpCsv *csv, GError **error) {
  return bp_fail_at(error, csv->path, csv->row_line, 0,
                    _("a quotation mark opens in this row and is never closed"));
}

/* A line at a time, because libcsv does not count them. */
gboolean bp_csv_feed(BpCsv *csv, const char *text, GError **error) {
  g_autofree char *untabbed = csv->spaced ? g_strdelimit(g_strdup(text), "\t", ' ') : NULL;
  text = untabbed ? untabbed : text;
  for (gsize length; *text && !csv->error; text += length) {
    length = strcspn(text, "\n");
    length += text[length] == '\n';
    gboolean fence = !csv->row_line && g_str_has_prefix(text, "```"); /* from a pasted page */
    if ((++csv->line == 1 && declares_separator(text)) || fence)
      continue;
    csv->row_line = csv->row_line ? csv->row_line : csv->line;
    if (csv->line - csv->row_line > MOST_LINES_IN_A_ROW ||
        csv_parse(&csv->parser, text, length, end_field, end_row, csv) != length)
      return fail_open_quote(csv, error);
  }
  return pass_error(csv, error);
}

gboolean bp_csv_finish(BpCsv *csv, GError **error) {
  if (csv->row_line)
    csv_parse(&csv->parser, "\n", 1, end_field, end_row, csv);
  return pass_error(csv, error) && (!csv->row_line || fail_open_quote(csv, error));
}

gboolean bp_csv_read(const char *path, const char *text, BpCsvVisitor visit, gpointer data,
                     GError **error) {
  g_autoptr(BpCsv) csv = bp_csv_new(path, bp_csv_separator(text), visit, data);
  return bp_csv_feed(csv, text, error) && bp_csv_finish(csv, error);
}

static gboolean weigh_numbers(const BpCsvRow *row, gpointer data, GError **error) {
  Trial *trial = data;
  if (*row->field[0] == '#')
    return TRUE;
  for (int k = 0; k < row->count; k++)
    trial->weight[trial->rows] += bp_text_is_number(row->field[k]);
  trial->width[trial->rows++] = row->count;
  return trial->rows < LINES_SNIFFED || bp_fail(error, BP_ERROR_USAGE, "enough");
}

static Vote most_numbers(const char *text, char separator) {
  Trial trial = {0};
  g_autoptr(BpCsv) csv = bp_csv_new("", separator, weigh_numbers, &trial);
  if (bp_csv_feed(csv, text, NULL))
    bp_csv_finish(csv, NULL);
  return commonest(&trial);
}

int bp_csv_spaced_width(const char *text) {
  Vote spaced = most_numbers(text, ' ');
  return spaced.weight > 2 * most_numbers(text, bp_csv_separator(text)).weight ? spaced.width : 0;
}
