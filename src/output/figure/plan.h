/* The richest form in which a network fits its room. A plan holds no number of any step, so that
 * nothing moves from one frame to the next. */
#pragma once

#include "figure/sizes.h"

/* Parts of a matrix panel, in points. */
enum { BP_MATRIX_MARGIN = 8, BP_MATRIX_STUB = 36, BP_MATRIX_ELLIPSIS = 13, BP_MATRIX_SPACE = 3 };

/* Leaves the room and the area at 0. Borrows the step and the style. */
BpBrief bp_brief(BpPool *pool, const BpView *view, const BpDiagramStyle *style);

BpPlan *bp_plan_new(const BpBrief *brief);
void bp_plan_free(BpPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpPlan, bp_plan_free)

/* Whether the plan shows the brief's layer and its neighbours. */
gboolean bp_plan_covers(const BpPlan *plan, const BpBrief *brief);
