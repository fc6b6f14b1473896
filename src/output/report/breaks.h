/* Where a long line of working breaks, for the formats that do not break lines themselves. */
#pragma once

#include "formula/line.h"

/* In columns of plain text. A matrix counts as wide as one of its rows. */
int bp_math_columns(BpPool *pool, const BpMath *math);

/* The width of each column of a matrix. */
int *bp_matrix_widths(BpPool *pool, const BpMath *matrix);

/* What follows the line's name, as rows of at most `width` columns where that is possible. A row
 * starts with "=" or with an operator. Returns a new array of BpMath, which are in the pool. */
GPtrArray *bp_break_line(BpPool *pool, const BpLine *line, int width);

/* Splits a table's columns, after the first, into runs that each fit `width` beside the first.
 * Returns the end of the run that starts at `start`. */
int bp_break_columns(const int *widths, int columns, int start, int gap, int width);
