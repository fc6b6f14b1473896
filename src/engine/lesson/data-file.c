#include "lesson/data-file.h"

#include "base/input.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

static gboolean means_missing(const char *text) {
  static const char *const marks[] = {"",    "?",   "NA",   "N/A",  "n/a", "#N/A",
                                      "NaN", "nan", "null", "NULL", "-",   NULL};
  return !g_ascii_isdigit(*text) && g_strv_contains(marks, text);
}

const char *bp_data_file_column(const BpDataFile *file, int column) {
  return file->name && *file->name[column] ? file->name[column]
                                           : bp_pool_printf(file->pool, "%d", column + 1);
}

gboolean bp_data_file_is_index(const BpDataFile *file, int column) {
  return file->name &&
         ((column == 0 && !*file->name[0]) || g_str_has_prefix(file->name[column], "Unnamed: 0"));
}

int bp_data_file_find(const BpDataFile *file, const char *name) {
  int (*const comparisons[])(const char *, const char *) = {strcmp, g_ascii_strcasecmp};
  int found = BP_NONE;
  for (gsize k = 0; file->name && k < G_N_ELEMENTS(comparisons) && found == BP_NONE; k++)
    for (int column = 0; column < file->columns; column++)
      if (comparisons[k](file->name[column], name) == 0)
        found = found == BP_NONE ? column : -2;
  return found;
}

G_GNUC_PRINTF(5, 6)
static gboolean fail_cell(const BpDataFile *file, int line, int column, GError **error,
                          const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  gboolean named = file->name && *file->name[column];
  return bp_fail_at(error, file->path, line, 0, _("row %d, column %d%s: %s"), line, column + 1,
                    named ? bp_pool_printf(file->pool, " (%s)", file->name[column]) : "", cause);
}

const char *bp_data_file_text(const BpDataFile *file, const BpCsvRow *row, int column,
                              GError **error) {
  if (column < row->count && !means_missing(row->field[column]))
    return row->field[column];
  fail_cell(file, row->line, column, error,
            _("the value is missing. Fill it in, or remove the row."));
  return NULL;
}

/* "1,234" and "1.234" could each be a thousand and more, so the file's other cells must settle it.
 */
static void note_decimal_mark(BpDataFile *file, const BpCsvRow *row, int column) {
  const char *digits = row->field[column] + (*row->field[column] == '-');
  const char *mark = digits;
  while (*mark && *mark != '.' && *mark != ',')
    mark++;
  if (!*mark)
    return;
  gboolean doubtful = mark > digits && mark - digits <= 3 && *digits != '0' && strlen(mark) == 4;
  BpWitness *witness = &(doubtful ? file->doubtful : file->sure)[*mark == ','];
  if (!witness->line)
    *witness = (BpWitness){row->line, column, bp_pool_text(file->pool, row->field[column])};
}

/* Such as #DIV/0! and #NAME?. */
static gboolean is_spreadsheet_error(const char *text) {
  return *text == '#' && g_ascii_isupper(text[1]) && strchr("!?", text[strlen(text) - 1]);
}

static gboolean is_word(const BpCsvRow *row, int column) {
  return row && column < row->count && !means_missing(row->field[column]) &&
         !bp_text_is_number(row->field[column]);
}

gboolean bp_data_file_has_words(const BpDataFile *file, const BpCsvRow *first, int column) {
  static const char *const infinities[] = {"inf", "infinity", "∞", NULL};
  const char *text = column < first->count ? first->field[column] : NULL;
  if (!text || bp_text_is_number(text) || is_spreadsheet_error(text))
    return FALSE;
  return bp_text_choose(text + strspn(text, "+-"), infinities) < 0 ||
         (is_word(file->second, column) && !g_str_equal(file->second->field[column], text));
}

static const char *advice_on_word(const BpDataFile *file, const BpCsvRow *row, int column) {
  if (file->rows > 1 && bp_summaries_is_label(row->field[column]))
    return _("If this row sums up the others, remove it.");
  const char *advice = _("Write a plain number, with no unit or thousands mark.");
  if (file->is_inputs || file->rows > 1 || !bp_data_file_has_words(file, row, column))
    return advice;
  if (!file->second || is_word(file->second, column))
    advice = file->target_assumed
                 ? bp_pool_printf(
                       file->pool,
                       _("If this column holds the classes, add 'target: %s' under 'data'; if "
                         "it is no input, leave it out with 'ignore'."),
                       bp_data_file_column(file, column))
                 : _("Write a plain number, or leave the column out with 'ignore'.");
  return file->name
             ? advice
             : bp_pool_printf(file->pool,
                              _("If this row is the header, add 'header: true' under 'data'. %s"),
                              advice);
}

gboolean bp_data_file_number(BpDataFile *file, const BpCsvRow *row, int column, double *value,
                             GError **error) {
  enum { LONGEST_SHOWN = 40 };
  const char *text = bp_data_file_text(file, row, column, error);
  BpTypedNumber number;
  if (!text)
    return FALSE;
  BpNumberStatus status = bp_number_read(text, &number);
  if (status == BP_NUMBER_OK || status == BP_NUMBER_AMBIGUOUS) {
    note_decimal_mark(file, row, column);
    bp_summaries_add(&file->summaries, column, number.value);
    *value = number.value;
    return TRUE;
  }
  g_autofree char *shown = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_SHOWN));
  if (status == BP_NUMBER_TOO_LARGE)
    return fail_cell(file, row->line, column, error,
                     _("'%s' is too large: numbers end at about 1e308"), shown);
  return fail_cell(file, row->line, column, error, _("'%s' is not a number. %s"), shown,
                   advice_on_word(file, row, column));
}

static const BpWitness *witness_of(const BpDataFile *file, BpDecimalMark mark) {
  return file->sure[mark].line       ? &file->sure[mark]
         : file->doubtful[mark].line ? &file->doubtful[mark]
                                     : NULL;
}

/* A point is taken at its word, unless semicolons show that the file comes from a comma's land. */
static gboolean check_decimal_marks(const BpDataFile *file, GError **error) {
  gboolean shown = file->sure[BP_DECIMAL_POINT].line || file->sure[BP_DECIMAL_COMMA].line;
  int mark = file->is_inputs && shown ? BP_NONE : file->decimal;
  if (mark == BP_NONE && file->sure[BP_DECIMAL_COMMA].line && !file->sure[BP_DECIMAL_POINT].line)
    mark = BP_DECIMAL_COMMA;
  else if (mark == BP_NONE && (file->sure[BP_DECIMAL_POINT].line ||
                               (file->separator != ';' && witness_of(file, BP_DECIMAL_POINT))))
    mark = BP_DECIMAL_POINT;
  const BpWitness *odd =
      witness_of(file, mark == BP_DECIMAL_COMMA ? BP_DECIMAL_POINT : BP_DECIMAL_COMMA);
  if (!odd && mark == BP_NONE)
    odd = witness_of(file, BP_DECIMAL_POINT);
  if (!odd)
    return TRUE;
  return fail_cell(file, odd->line, odd->column, error,
                   mark == BP_NONE
                       ? _("'%s' could have a decimal mark or a thousands mark. Remove thousands "
                           "marks, or add 'decimal: comma' or 'decimal: point' under 'data'.")
                       : _("'%s' does not have the decimal mark of the rest of the file. Use one "
                           "mark throughout, and no thousands marks."),
                   odd->text);
}

static int used_width(const BpCsvRow *row) {
  int width = row->count;
  while (width > 0 && !*row->field[width - 1])
    width--;
  return width;
}

static gboolean fail_spaced_width(const BpDataFile *file, int line, int width, GError **error) {
  return bp_fail_at(error, file->path, line, 0,
                    _("spaces part this row into %d cells, but the table has %d columns. Fill in "
                      "any gap, put quotes round text that holds spaces, and start a note with #."),
                    width, file->spaced_width);
}

static gboolean check_width(const BpDataFile *file, const BpCsvRow *row, GError **error) {
  if (file->spaced_width && row->count != file->spaced_width)
    return fail_spaced_width(file, row->line, row->count, error);
  if (used_width(row) > file->columns)
    return bp_fail_at(error, file->path, row->line, 0,
                      _("this row has %d cells, but the table has %d columns. Check its "
                        "separators and decimal marks."),
                      used_width(row), file->columns);
  return TRUE;
}

gboolean bp_data_file_take_row(BpDataFile *file, const BpCsvRow *row, GError **error) {
  if (file->rows == BP_MAX_DATA_ROWS || (gint64)file->rows * file->columns > BP_MAX_DATA_NUMBERS)
    return bp_fail_at(error, file->path, row->line, 0,
                      _("the limit is %d rows, and %d cells in all"), BP_MAX_DATA_ROWS,
                      BP_MAX_DATA_NUMBERS);
  if (file->rows == 0)
    bp_summaries_init(&file->summaries, file->pool, file->columns, row);
  if (file->csv && bp_summaries_take(&file->summaries, row))
    return TRUE;
  if (!check_width(file, row, error) || (file->rows == 0 && !file->begin(file, row, error)))
    return FALSE;
  file->rows++;
  return file->visit(file, row, error);
}

typedef struct {
  int filled, numbers, missing;
} Census;

static Census census_of(const BpCsvRow *row) {
  Census census = {0};
  for (int k = 0; k < row->count; k++) {
    census.filled += *row->field[k] != '\0';
    census.missing += *row->field[k] && means_missing(row->field[k]);
    census.numbers += bp_text_is_number(row->field[k]);
  }
  return census;
}

/* Of the rows above the data, the first that is widest is the header, and those before are titles.
 */
static void consider_header(BpDataFile *file, const BpCsvRow *row, int filled) {
  if (filled <= file->named) {
    file->stray_line = file->stray_line ? file->stray_line : row->line;
    return;
  }
  file->named = filled;
  file->stray_line = file->misfit_line = 0;
  file->columns = used_width(row);
  file->name = bp_pool_array(file->pool, const char *, file->columns + 1);
  for (int k = 0; k < file->columns; k++)
    file->name[k] =
        g_strdelimit(bp_pool_take(file->pool, bp_text_printable(row->field[k])), "\n", ' ');
}

/* Cells that count up, as pandas heads columns that have no names, or as people head them with
 * years. One cell may be something else, such as the name of the targets. */
typedef struct {
  int start, length; /* 0 if the row is not like that */
  gint64 first;
} Count;

static Count count_in(const BpCsvRow *row) {
  Count count = {.start = !bp_text_is_digits(row->field[0]) && row->count > 1};
  count.first = g_ascii_strtoll(row->field[count.start], NULL, 10);
  for (int k = count.start; k < row->count; k++, count.length++)
    if (!g_str_equal(row->field[k], bp_number_exact((double)count.first + count.length).text))
      break;
  return count.length >= MAX(2, used_width(row) - 1) ? count : (Count){0};
}

/* It is so if the corner above pandas' index is empty, or if a word and a number share a column. */
static gboolean is_pandas_header(const BpCsvRow *row, const BpCsvRow *next) {
  Count count = count_in(row);
  if (count.length == 0 || count.first != 0)
    return FALSE;
  int last = used_width(row) - 1;
  return (!*row->field[0] && *next->field[0]) ||
         (last > 1 && used_width(next) > last && !means_missing(row->field[last]) &&
          !means_missing(next->field[last]) && is_word(row, last) != is_word(next, last));
}

/* "0,1" starts many a table of small whole numbers, so it is in doubt only above other numbers. */
static gboolean may_be_header(const BpCsvRow *row, const BpCsvRow *next) {
  enum { TELLING_RUN = 4, FIRST_YEAR = 1900, LAST_YEAR = 2100 };
  Count count = count_in(row);
  if (count.first >= FIRST_YEAR && count.first <= LAST_YEAR)
    return TRUE;
  if (count.length >= TELLING_RUN || count.length == 0 || count.first != 0)
    return count.length >= TELLING_RUN && count.first <= 1;
  gboolean whole_row = count.length == used_width(row);
  int unlike = 0;
  for (int k = count.start; next && k < MIN(next->count, count.start + count.length); k++)
    unlike += strlen(next->field[k]) > 1;
  return (whole_row && count.length > 2 && next) ||
         (unlike > 0 && (whole_row || is_word(row, used_width(row) - 1)));
}

static const BpCsvRow *copy_row(BpPool *pool, const BpCsvRow *row) {
  BpCsvRow *copy = bp_pool_copy(pool, row, sizeof *row);
  copy->field = bp_pool_array(pool, char *, row->count);
  for (int k = 0; k < row->count; k++)
    copy->field[k] = bp_pool_text(pool, row->field[k]);
  return copy;
}

/* People line up columns with a second tab. */
static gboolean is_padded(const BpDataFile *file, const BpCsvRow *row, int columns) {
  return file->separator == '\t' && used_width(row) > columns && census_of(row).filled == columns;
}

static gboolean take_unpadded(BpDataFile *file, const BpCsvRow *row, GError **error) {
  if (!is_padded(file, row, file->columns))
    return bp_data_file_take_row(file, row, error);
  BpCsvRow cells = {row->line, 0, row->field};
  for (int k = 0; k < row->count; k++)
    if (*row->field[k])
      cells.field[cells.count++] = row->field[k];
  return bp_data_file_take_row(file, &cells, error);
}

/* `next` is the row below, or NULL. */
static gboolean start_data(BpDataFile *file, const BpCsvRow *row, const BpCsvRow *next,
                           GError **error) {
  int width = used_width(next && is_padded(file, row, used_width(next)) ? next : row);
  gboolean only_titles = file->named * 2 <= width && file->header != TRUE;
  if (only_titles || file->header == FALSE) {
    file->name = NULL;
    file->columns = width;
  } else if (file->stray_line) {
    return bp_fail_at(error, file->path, file->stray_line, 0,
                      _("this row lies below the header, but holds no number. Remove it."));
  }
  gboolean open = !file->name && file->header == BP_NONE;
  if (open && next && is_pandas_header(row, next)) {
    consider_header(file, row, G_MAXINT / 2);
    return TRUE;
  }
  file->second = next ? copy_row(file->pool, next) : NULL;
  if (file->misfit_line)
    return fail_spaced_width(file, file->misfit_line, file->misfit_width, error);
  if (open && may_be_header(row, next))
    return bp_fail_at(error, file->path, row->line, 0,
                      file->is_inputs
                          ? _("this row could be a header or a sample. Start the file with a "
                              "header that names the inputs.")
                          : _("this row could be a header or a sample. Add 'header: true' or "
                              "'header: false' under 'data'."));
  return take_unpadded(file, row, error);
}

/* The first row with a number waits for the next: above a wider row of words, it is a title. */
static gboolean place_row(BpDataFile *file, const BpCsvRow *row, GError **error) {
  if (file->rows > 0)
    return take_unpadded(file, row, error);
  Census census = census_of(row);
  gboolean is_data = census.numbers > 0 || census.missing * 2 >= census.filled;
  const BpCsvRow *waiting = g_steal_pointer(&file->waiting);
  if (waiting && (is_data || file->header == FALSE ||
                  census.filled <= MAX(file->named, census_of(waiting).filled)))
    return start_data(file, waiting, row, error) && take_unpadded(file, row, error);
  gboolean header_is_due = file->header == TRUE && file->named * 2 <= census.filled;
  if (file->header == FALSE ? is_data || census.filled > 1 : is_data && !header_is_due)
    file->waiting = copy_row(file->pool, row);
  else
    consider_header(file, row, census.filled);
  return TRUE;
}

/* A note starts with #, and so does the header that NumPy writes. */
static gboolean place_spaced_row(BpDataFile *file, const BpCsvRow *row, GError **error) {
  gboolean begun = file->rows > 0 || file->waiting;
  gboolean apart = g_str_equal(row->field[0], "#") && row->count != file->spaced_width;
  BpCsvRow cells = {row->line, row->count - apart, row->field + apart};
  gboolean fits = cells.count == file->spaced_width;
  gboolean noted = *row->field[0] == '#' && !is_spreadsheet_error(row->field[0]);
  if (noted && (begun || !fits || file->name || census_of(row).numbers > 0))
    return TRUE;
  if (noted || (!begun && fits && file->noted && census_of(row).numbers == 0)) {
    file->named = 0; /* a plain header outranks such a note */
    file->noted = noted;
  }
  if (fits || begun)
    return place_row(file, &cells, error);
  gboolean is_title = row->count < MAX(2, file->spaced_width - 1) && census_of(row).numbers == 0;
  if (!file->misfit_line && !is_title) {
    file->misfit_line = row->line;
    file->misfit_width = row->count;
  }
  return TRUE;
}

static gboolean visit_csv_row(const BpCsvRow *row, gpointer data, GError **error) {
  BpDataFile *file = data;
  return (file->spaced_width ? place_spaced_row : place_row)(file, row, error);
}

static gboolean feed(const char *text, gpointer data, GError **error) {
  BpDataFile *file = data;
  if (!file->csv && !file->attributes && bp_arff_recognise(text)) {
    file->attributes = g_ptr_array_new();
  } else if (!file->csv && !file->attributes) {
    file->spaced_width = bp_csv_spaced_width(text);
    file->separator = (char)(file->spaced_width ? ' ' : bp_csv_separator(text));
    file->csv = bp_csv_new(file->path, file->separator, visit_csv_row, file);
  }
  return file->csv ? bp_csv_feed(file->csv, text, error) : bp_arff_feed(file, text, error);
}

static gboolean finish(BpDataFile *file, gboolean fed, GError **error) {
  fed = fed && (!file->csv || bp_csv_finish(file->csv, error)) &&
        (!file->waiting || start_data(file, file->waiting, NULL, error));
  g_clear_pointer(&file->csv, bp_csv_free);
  g_clear_pointer(&file->attributes, g_ptr_array_unref);
  if (fed && file->rows == 0)
    return bp_fail_at(error, file->path, 0, 0,
                      _("no row of numbers was found. Part the columns with commas, semicolons, "
                        "tabs or spaces."));
  if (fed && file->summaries.trailing_line)
    return bp_fail_at(error, file->path, file->summaries.trailing_line, 0,
                      _("this row lies below a total or other summary, so it may be one too. "
                        "Remove it, or if it is a sample, remove the summaries above it."));
  int doubt = fed ? bp_summaries_doubt(&file->summaries) : 0;
  if (doubt)
    return bp_fail_at(error, file->path, doubt, 0,
                      _("this row could be a sample, or a total or other summary. Remove it, or if "
                        "it is a sample, move it in among the others."));
  return fed && check_decimal_marks(file, error);
}

gboolean bp_data_file_read(BpDataFile *file, GError **error) {
  const char *option = file->is_inputs ? "--encoding" : "data.encoding";
  return finish(file,
                bp_input_pieces(file->files, file->path, file->encoding, option, feed, file, error),
                error);
}
