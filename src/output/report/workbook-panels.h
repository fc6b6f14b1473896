/* Where each value of a step stands on its sheet: what is given on the left, the working on the
 * right. */
#pragma once

#include "report/solution.h"
#include "report/workbook-cells.h"

enum { BP_PANEL_FIRST_ROW = 4 };

/* The columns of a panel, and where each panel starts. The givens have no formula, so that column
 * parts the two. */
enum { BP_COLUMN_ADDRESS, BP_COLUMN_SYMBOL, BP_COLUMN_VALUE, BP_COLUMN_FORMULA, BP_PANEL_COLUMNS };
enum { BP_GIVENS = 0, BP_WORKING = BP_PANEL_COLUMNS };

/* A heading, or else a value. */
typedef struct {
  const char *heading;
  BpLook look; /* of a heading */
  BpAddress address;
} BpPanelRow;

typedef struct {
  BpPool *pool;
  const char *name;         /* of the sheet */
  GArray *givens, *working; /* of BpPanelRow, from BP_PANEL_FIRST_ROW down */
  int values;               /* in both */
  int *row;                 /* by bp_step_index() */
} BpPanels;

BpPanels *bp_panels_new(const BpView *view);
void bp_panels_free(BpPanels *panels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpPanels, bp_panels_free)

/* From 0. `step` is their own, or for a weight or a setting any step of the lesson. */
int bp_panels_row(const BpPanels *panels, const BpStep *step, BpAddress address);
