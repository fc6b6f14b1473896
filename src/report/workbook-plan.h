/* Where each value of a step stands on its sheet: what is given on the left, the working on the
 * right. */
#pragma once

#include "report/solution.h"
#include "report/workbook-cells.h"

enum { BP_PLAN_FIRST_ROW = 4 };

/* A heading, or else a value. */
typedef struct {
  const char *heading;
  BpLook look; /* of a heading */
  BpAddress address;
} BpPlanRow;

typedef struct {
  BpPool *pool;
  const char *name;         /* of the sheet */
  GArray *givens, *working; /* of BpPlanRow, from BP_PLAN_FIRST_ROW down */
  int values;               /* in both */
  int *row;                 /* by bp_step_index() */
} BpPlan;

BpPlan *bp_plan_new(const BpView *view);
void bp_plan_free(BpPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpPlan, bp_plan_free)

/* From 0. `step` is the plan's own, or for a weight or a setting any step of the lesson. */
int bp_plan_row(const BpPlan *plan, const BpStep *step, BpAddress address);
