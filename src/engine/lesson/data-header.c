/* Telling a table's header, titles and notes from its rows of data. */
#include "lesson/data-header.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

typedef struct {
  int filled, numbers, missing;
} Census;

static Census census_of(const BpCsvRow *row) {
  Census census = {0};
  for (int k = 0; k < row->count; k++) {
    census.filled += *row->field[k] != '\0';
    census.missing += *row->field[k] && bp_cell_is_missing(row->field[k]);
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
  file->columns = bp_csv_width(row);
  file->name = bp_pool_array(file->pool, const char *, file->columns + 1);
  for (int k = 0; k < file->columns; k++)
    file->name[k] = bp_pool_take(file->pool, bp_text_line(row->field[k]));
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
  return count.length >= MAX(2, bp_csv_width(row) - 1) ? count : (Count){0};
}

/* It is so if the corner above pandas' index is empty, or if a word and a number share a column. */
static gboolean is_pandas_header(const BpCsvRow *row, const BpCsvRow *next) {
  Count count = count_in(row);
  if (count.length == 0 || count.first != 0)
    return FALSE;
  int last = bp_csv_width(row) - 1;
  return (!*row->field[0] && *next->field[0]) ||
         (last > 1 && bp_csv_width(next) > last && !bp_cell_is_missing(row->field[last]) &&
          !bp_cell_is_missing(next->field[last]) &&
          bp_cell_is_word(row, last) != bp_cell_is_word(next, last));
}

/* "0,1" starts many a table of small whole numbers, so it is in doubt only above other numbers. */
static gboolean may_be_header(const BpCsvRow *row, const BpCsvRow *next) {
  enum { TELLING_RUN = 4, FIRST_YEAR = 1900, LAST_YEAR = 2100 };
  Count count = count_in(row);
  if (count.first >= FIRST_YEAR && count.first <= LAST_YEAR)
    return TRUE;
  if (count.length >= TELLING_RUN || count.length == 0 || count.first != 0)
    return count.length >= TELLING_RUN && count.first <= 1;
  gboolean whole_row = count.length == bp_csv_width(row);
  int unlike = 0;
  for (int k = count.start; next && k < MIN(next->count, count.start + count.length); k++)
    unlike += strlen(next->field[k]) > 1;
  return (whole_row && count.length > 2 && next) ||
         (unlike > 0 && (whole_row || bp_cell_is_word(row, bp_csv_width(row) - 1)));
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
  return file->separator == '\t' && bp_csv_width(row) > columns && census_of(row).filled == columns;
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
  int width = bp_csv_width(next && is_padded(file, row, bp_csv_width(next)) ? next : row);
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
    return bp_data_file_fail_spaced(file, file->misfit_line, file->misfit_width, error);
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
  gboolean noted = *row->field[0] == '#' && !bp_cell_is_error(row->field[0]);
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

gboolean bp_header_take_row(const BpCsvRow *row, gpointer data, GError **error) {
  BpDataFile *file = data;
  return (file->spaced_width ? place_spaced_row : place_row)(file, row, error);
}

gboolean bp_header_finish(BpDataFile *file, GError **error) {
  return !file->waiting || start_data(file, file->waiting, NULL, error);
}
