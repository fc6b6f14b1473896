/* A value's formula, as a spreadsheet reads it. */
#pragma once

#include "report/workbook-panels.h"

/* Such as "C7". `row` counts from 0. */
const char *bp_workbook_cell(BpPool *pool, const BpStep *step, BpAddress address, int row);

/* For a value of the working, without the "=". */
const char *bp_workbook_formula(BpPool *pool, const BpPanels *panels, const BpView *view,
                                BpAddress address);
