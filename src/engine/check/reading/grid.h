/* Tables: a name beside its value, names made of a row's and a column's headings, and bpstep's own
 * CSV columns. */
#pragma once

#include "check/reading/reading.h"

typedef struct BpGrid BpGrid;
BpGrid *bp_grid_new(void); /* for g_free() */

/* The next row is the first of another table. */
void bp_grid_end(BpGrid *grid);

/* Takes the cells as headings if they start like some, and the table has none. */
gboolean bp_grid_take_headings(BpReading *reading, BpGrid *grid, BpSlice text);

/* Reads a row whose cells are parted by tabs. */
void bp_reading_row(BpReading *reading, BpGrid *grid, BpSlice text);
