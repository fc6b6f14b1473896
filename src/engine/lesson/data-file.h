/* A table or an ARFF file as columns and rows, streamed, whatever people have put round them. */
#pragma once

#include "base/csv.h"
#include "base/input.h"
#include "lesson/data-summary.h"
#include "lesson/yaml.h"

/* The limits that docs/training.md states. */
#define BP_MAX_DATA_ROWS 10000000
#define BP_MAX_DATA_NUMBERS 250000000

typedef enum { BP_DECIMAL_POINT, BP_DECIMAL_COMMA, BP_DECIMAL_MARKS } BpDecimalMark;

/* A cell that showed which decimal mark the file uses, or left it in doubt. */
typedef struct {
  int line, column;
  const char *text;
} BpWitness;

typedef struct BpDataFile BpDataFile;
typedef gboolean (*BpDataVisitor)(BpDataFile *file, const BpCsvRow *row, GError **error);

struct BpDataFile {
  /* From the caller. */
  BpPool *pool;
  BpFiles files;
  const char *path, *encoding;
  int header;              /* TRUE, FALSE, or BP_NONE to find out */
  int decimal;             /* a BpDecimalMark, or BP_NONE to find out */
  gboolean is_inputs;      /* to predict for, so the keys under `data` are no help with it */
  gboolean target_assumed; /* the lesson names none */
  BpDataVisitor begin;     /* gets the first row of data, before `visit` does */
  BpDataVisitor visit;
  gpointer data;

  /* Known from `begin` on, and in the pool. */
  int columns;
  const char **name;    /* by column; NULL if there is no header */
  const char ***values; /* by column, an ARFF attribute's values then NULL; or NULL */
  int rows;             /* visited so far */
  BpSummaries summaries;
  const BpCsvRow *second; /* a table's second row of data, or NULL */

  /* The reader's own. */
  char separator;
  BpCsv *csv;
  int spaced_width;              /* the cells in each row, if spaces part them; or 0 */
  gboolean noted;                /* the header so far is a line that starts with # */
  int misfit_line, misfit_width; /* a row of another width, which is a title if a header follows */
  int named;                     /* columns of the best candidate for the header that have a name */
  int stray_line;                /* of a further row of text below that candidate */
  const BpCsvRow *waiting;       /* the first row of data, unless it proves to be a title */
  int line;                      /* of an ARFF file */
  gboolean in_data;
  BpWitness sure[BP_DECIMAL_MARKS], doubtful[BP_DECIMAL_MARKS];
};

gboolean bp_cell_is_missing(const char *text);
gboolean bp_cell_is_error(const char *text);               /* a spreadsheet's, such as #DIV/0! */
gboolean bp_cell_is_word(const BpCsvRow *row, int column); /* `row` may be NULL */

/* A cell's text or number. Both fail, with row and column, if the value is missing. */
const char *bp_data_file_text(const BpDataFile *file, const BpCsvRow *row, int column,
                              GError **error);
gboolean bp_data_file_number(BpDataFile *file, const BpCsvRow *row, int column, double *value,
                             GError **error);

/* Whether the first row shows a column of words, and not a number that a program failed to find. */
gboolean bp_data_file_has_words(const BpDataFile *file, const BpCsvRow *first, int column);

/* "sepal length", or "3" where there is no name. */
const char *bp_data_file_column(const BpDataFile *file, int column);

/* Whether this column is where pandas or R numbered the rows. */
gboolean bp_data_file_is_index(const BpDataFile *file, int column);

/* The column of this name, in any letter case: BP_NONE if there is none, −2 if there are two. */
int bp_data_file_find(const BpDataFile *file, const char *name);

/* For the reader of a format: a row of data, one of the wrong width, and the check at the end. */
gboolean bp_data_file_take_row(BpDataFile *file, const BpCsvRow *row, GError **error);
gboolean bp_data_file_fail_spaced(const BpDataFile *file, int line, int width, GError **error);
gboolean bp_data_file_check_marks(const BpDataFile *file, GError **error);
