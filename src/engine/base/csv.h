/* Rows of CSV or TSV, read with libcsv. */
#pragma once

#include <glib.h>

#define BP_MAX_CSV_COLUMNS 16384

typedef struct {
  int line; /* where the row starts, from 1 */
  int count;
  char **field; /* without quotes or the spaces round them; a visitor may change them in place */
} BpCsvRow;

/* Without the empty fields at its end. */
static inline int bp_csv_width(const BpCsvRow *row) {
  int width = row->count;
  while (width > 0 && !*row->field[width - 1])
    width--;
  return width;
}

/* Gets every row that has a field which is not empty. Reading stops if it fails. */
typedef gboolean (*BpCsvVisitor)(const BpCsvRow *row, gpointer data, GError **error);

/* The tab, semicolon or comma that parts the first lines most evenly, or that a first line of
 * "sep=;" names. A comma if there is none. */
char bp_csv_separator(const char *text);

/* For a table of numbers: how many columns it has if spaces part them, or else 0. */
int bp_csv_spaced_width(const char *text);

/* Reads text as bp_input_text() gives it. `path` names it in messages. */
gboolean bp_csv_read(const char *path, const char *text, BpCsvVisitor visit, gpointer data,
                     GError **error);

/* The same for a file that comes in pieces, each of whole lines. The separator ' ' stands for
 * any run of spaces and tabs. */
typedef struct BpCsv BpCsv;
BpCsv *bp_csv_new(const char *path, char separator, BpCsvVisitor visit, gpointer data);
gboolean bp_csv_feed(BpCsv *csv, const char *text, GError **error);
gboolean bp_csv_finish(BpCsv *csv, GError **error);
void bp_csv_free(BpCsv *csv);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpCsv, bp_csv_free)
