/* Tables side by side, of which the screen shows the rows and columns that matter most. */
#pragma once

#include "base/pool.h"

/* The most wanted first. Columns of the last kind are shown only if all of the band fits. */
typedef enum {
  BP_NEED_ACTIVE,
  BP_NEED_CHOSEN,
  BP_NEED_OPERAND,
  BP_NEED_USUAL,
  BP_NEED_SPARE
} BpNeed;

/* Stands for the heading in place of a row, and for the rows' labels in place of a column. */
#define BP_MARGIN (-1)

typedef struct BpGrid BpGrid;
struct BpGrid {
  const char *title;
  int rows, columns;
  int focus_row, focus_column; /* what stays in view */
  BpNeed *need;                /* by column */

  /* Styled text. It may set `room`, the width to keep for what the cell will hold later. */
  const char *(*cell)(BpPool *pool, const BpGrid *grid, int row, int column, int *room);
  gconstpointer data;
};

/* Lines above a band's rows: the titles and the headings. */
#define BP_BAND_HEAD 2

/* Appends BP_BAND_HEAD + `rows` lines. The grids nearest to grid `centre` are kept. */
void bp_band_add(BpPool *pool, GPtrArray *lines, const BpGrid *grids, int count, int centre,
                 int width, int rows);
