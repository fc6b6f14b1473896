/* What a row of a roster is, by its words. */
#pragma once

#include <glib.h>

typedef enum {
  BP_COLUMN_ID,
  BP_COLUMN_NAME,
  BP_COLUMN_GIVEN_NAME,
  BP_COLUMN_FAMILY_NAME,
  BP_COLUMN_ROW_NUMBER,
  BP_COLUMN_COUNT
} BpColumn;

enum { BP_MOST_HEADINGS = 20 };

/* Whether a cell could head a column. Of the columns of one kind, a lower rank counts first. */
gboolean bp_roster_heading(const char *cell, BpColumn *column, int *rank);

/* Whether a row is a total, a signature line or the like. `first` is its first filled cell, and
 * `numbered` says that every id so far has been a number, a code or an address. */
gboolean bp_roster_is_remark(const char *first, const char *id, const char *name,
                             gboolean numbered);

/* Whether it has a digit or an @, as no word has. */
gboolean bp_roster_is_code(const char *id);
