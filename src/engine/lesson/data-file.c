#include "lesson/data-file.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

gboolean bp_cell_is_missing(const char *text) {
  static const char *const marks[] = {"",    "?",   "NA",   "N/A",  "n/a", "#N/A",
                                      "NaN", "nan", "null", "NULL", "-",   NULL};
  return !g_ascii_isdigit(*text) && g_strv_contains(marks, text);
}

gboolean bp_cell_is_error(const char *text) {
  return *text == '#' && g_ascii_isupper(text[1]) && strchr("!?", text[strlen(text) - 1]);
}

gboolean bp_cell_is_word(const BpCsvRow *row, int column) {
  return row && column < row->count && !bp_cell_is_missing(row->field[column]) &&
         !bp_text_is_number(row->field[column]);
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

static gboolean fail_cell(const BpDataFile *file, int line, int column, GError **error,
                          const char *cause) {
  gboolean named = file->name && *file->name[column];
  return bp_fail_at(error, file->path, line, 0, _("row %d, column %d%s: %s"), line, column + 1,
                    named ? bp_pool_printf(file->pool, " (%s)", file->name[column]) : "", cause);
}

const char *bp_data_file_text(const BpDataFile *file, const BpCsvRow *row, int column,
                              GError **error) {
  if (column < row->count && !bp_cell_is_missing(row->field[column]))
    return row->field[column];
  fail_cell(file, row->line, column, error,
            _("the value is missing. Fill it in, or remove the row."));
  return NULL;
}

/* "1,234" and "1.234" could each be a thousand and more, so the file's other cells must settle it.
 */
static void note_decimal_mark(BpDataFile *file, const BpCsvRow *row, int column) {
  const char *digits = row->field[column] + (*row->field[column] == '-');
  const char *mark = digits + strcspn(digits, ".,");
  if (!*mark)
    return;
  gboolean doubtful = mark > digits && mark - digits <= 3 && *digits != '0' && strlen(mark) == 4;
  BpWitness *witness = &(doubtful ? file->doubtful : file->sure)[*mark == ','];
  if (!witness->line)
    *witness = (BpWitness){row->line, column, bp_pool_text(file->pool, row->field[column])};
}

gboolean bp_data_file_has_words(const BpDataFile *file, const BpCsvRow *first, int column) {
  static const char *const infinities[] = {"inf", "infinity", "∞", NULL};
  const char *text = column < first->count ? first->field[column] : NULL;
  if (!text || bp_text_is_number(text) || bp_cell_is_error(text))
    return FALSE;
  return bp_text_choose(text + strspn(text, "+-"), infinities) < 0 ||
         (bp_cell_is_word(file->second, column) && !g_str_equal(file->second->field[column], text));
}

static const char *advice_on_word(const BpDataFile *file, const BpCsvRow *row, int column) {
  if (file->rows > 1 && bp_summaries_is_label(row->field[column]))
    return _("If this row sums up the others, remove it.");
  const char *advice = _("Write a plain number, with no unit or thousands mark.");
  if (file->is_inputs || file->rows > 1 || !bp_data_file_has_words(file, row, column))
    return advice;
  if (!file->second || bp_cell_is_word(file->second, column))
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
  const char *cause =
      status == BP_NUMBER_TOO_LARGE
          ? bp_pool_printf(file->pool, _("'%s' is too large: numbers end at about 1e308"), shown)
          : bp_pool_printf(file->pool, _("'%s' is not a number. %s"), shown,
                           advice_on_word(file, row, column));
  return fail_cell(file, row->line, column, error, cause);
}

static const BpWitness *witness_of(const BpDataFile *file, BpDecimalMark mark) {
  return file->sure[mark].line       ? &file->sure[mark]
         : file->doubtful[mark].line ? &file->doubtful[mark]
                                     : NULL;
}

/* A point is taken at its word, unless semicolons show that the file comes from a comma's land. */
gboolean bp_data_file_check_marks(const BpDataFile *file, GError **error) {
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
  const char *cause = bp_pool_printf(
      file->pool,
      mark == BP_NONE ? _("'%s' could have a decimal mark or a thousands mark. Remove thousands "
                          "marks, or add 'decimal: comma' or 'decimal: point' under 'data'.")
                      : _("'%s' does not have the decimal mark of the rest of the file. Use one "
                          "mark throughout, and no thousands marks."),
      odd->text);
  return fail_cell(file, odd->line, odd->column, error, cause);
}

gboolean bp_data_file_fail_spaced(const BpDataFile *file, int line, int width, GError **error) {
  return bp_fail_at(error, file->path, line, 0,
                    _("spaces part this row into %d cells, but the table has %d columns. Fill in "
                      "any gap, put quotes round text that holds spaces, and start a note with #."),
                    width, file->spaced_width);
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
  if (file->spaced_width && row->count != file->spaced_width)
    return bp_data_file_fail_spaced(file, row->line, row->count, error);
  if (bp_csv_width(row) > file->columns)
    return bp_fail_at(error, file->path, row->line, 0,
                      _("this row has %d cells, but the table has %d columns. Check its "
                        "separators and decimal marks."),
                      bp_csv_width(row), file->columns);
  if (file->rows == 0 && !file->begin(file, row, error))
    return FALSE;
  file->rows++;
  return file->visit(file, row, error);
}
