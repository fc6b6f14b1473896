/* An .xlsx file, as styled cells. It knows nothing of networks. */
#pragma once

#include "base/output.h"
#include "formula/math.h"

typedef enum {
  BP_LOOK_PLAIN,
  BP_LOOK_TITLE,
  BP_LOOK_BAND,    /* heads a part of a panel */
  BP_LOOK_CAPTION, /* heads a group of values */
  BP_LOOK_QUIET,
  BP_LOOK_SYMBOL,
  BP_LOOK_FORMULA,
  BP_LOOK_GIVEN, /* a cell to change */
  BP_LOOK_RESULT,
  BP_LOOK_SMALL_RESULT,
  BP_LOOK_EXTREME_RESULT,
  BP_LOOK_SUBSCRIPT,
  BP_LOOK_SUPERSCRIPT,
  BP_LOOK_COUNT
} BpLook;

typedef struct BpCells BpCells;

/* Results show `decimals` places. */
BpCells *bp_cells_new(int decimals, GError **error);
void bp_cells_free(BpCells *cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpCells, bp_cells_free)

/* Later cells go on this sheet. `widths` is in characters; the first `fixed_rows` do not scroll. */
void bp_cells_add_sheet(BpCells *cells, const char *name, int columns, const int *widths,
                        int fixed_rows);

/* Rows and columns count from 0. Text is never taken for a formula or for markup. A failure is
 * remembered, and reported by bp_cells_finish(). */
void bp_cells_text(BpCells *cells, int row, int column, const char *text, BpLook look);
void bp_cells_math(BpCells *cells, int row, int column, const BpMath *math, BpLook look);
void bp_cells_given(BpCells *cells, int row, int column, double value);

/* `formula` has no "=". `result` is what a preview shows, which does not calculate. */
void bp_cells_formula(BpCells *cells, int row, int column, const char *formula, double result);

gboolean bp_cells_finish(BpCells *cells, BpOutput *output, GError **error);
