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
  int line;      /* the one being parsed */
  int row_line;  /* where the unfinished row began, or 0 */
  int count;     /* of its fields so far */
  GString *text; /* those fields, each with its NUL */
  gsize start[BP_MAX_CSV_COLUMNS];
  char *field[BP_MAX_CSV_COLUMNS];
  GError *error;
};

/* Excel's own hint. */
static gboolean declares_separator(const char *text) {
  return g_str_has_prefix(text, "sep=") && text[4] && text[5] == '\n';
}

/* How many of the first lines agree on one count, above 0, of separators outside quotes. */
static int evenness(const char *text, char separator) {
  int counts[LINES_SNIFFED] = {0};
  gboolean quoted = FALSE;
  for (int line = 0; *text && line < LINES_SNIFFED; text++) {
    quoted ^= *text == '"';
    counts[line] += !quoted && *text == separator;
    line += !quoted && *text == '\n';
  }
  int best = 0;
  for (int line = 0; line < LINES_SNIFFED; line++) {
    int alike = 0;
    for (int other = 0; other < LINES_SNIFFED && counts[line] > 0; other++)
      alike += counts[other] == counts[line];
    best = MAX(best, alike);
  }
  return best;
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
    csv->start[csv->count++] = csv->text->len;
    g_string_append_len(csv->text, text, (gssize)size);
    g_string_append_c(csv->text, '\0');
  } else if (!csv->error) {
    bp_fail_at(&csv->error, csv->path, csv->line, 0, _("a row has at most %d columns"),
               BP_MAX_CSV_COLUMNS);
  }
}

static void end_row(int terminator, void *data) {
  BpCsv *csv = data;
  for (int k = 0; k < csv->count; k++)
    csv->field[k] = csv->text->str + csv->start[k];
  gboolean blank = csv->text->len == (gsize)csv->count;
  if (!blank && !csv->error)
    csv->visit(&(BpCsvRow){csv->row_line, csv->count, csv->field}, csv->data, &csv->error);
  g_string_truncate(csv->text, 0);
  csv->count = csv->row_line = 0;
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
  csv->text = g_string_new(NULL);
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
  g_string_free(csv->text, TRUE);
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

/* The first rows, as one separator parts them. */
typedef struct {
  int rows;
  int width[LINES_SNIFFED], numbers[LINES_SNIFFED];
} Trial;

static gboolean note_row(const BpCsvRow *row, gpointer data, GError **error) {
  Trial *trial = data;
  BpTypedNumber number;
  if (*row->field[0] == '#')
    return TRUE;
  for (int k = 0; k < row->count; k++)
    trial->numbers[trial->rows] += bp_number_read(row->field[k], &number) != BP_NUMBER_NOT_A_NUMBER;
  trial->width[trial->rows++] = row->count;
  return trial->rows < LINES_SNIFFED || bp_fail(error, BP_ERROR_USAGE, "enough");
}

/* The most numbers that rows of one width hold, and that width. */
static int most_numbers(const char *text, char separator, int *width) {
  Trial trial = {0};
  g_autoptr(BpCsv) csv = bp_csv_new("", separator, note_row, &trial);
  if (bp_csv_feed(csv, text, NULL))
    bp_csv_finish(csv, NULL);
  int most = 0;
  for (int row = 0; row < trial.rows; row++) {
    int numbers = 0;
    for (int other = 0; other < trial.rows; other++)
      numbers += trial.width[other] == trial.width[row] ? trial.numbers[other] : 0;
    *width = numbers > most ? trial.width[row] : *width;
    most = MAX(most, numbers);
  }
  return most;
}

int bp_csv_spaced_width(const char *text) {
  int width = 0;
  int usual = most_numbers(text, bp_csv_separator(text), &width);
  return most_numbers(text, ' ', &width) > 2 * usual ? width : 0;
}
