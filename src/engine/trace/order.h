/* The one order in which a step's values are worked. Every value follows its operands. */
#pragma once

#include "trace/address.h"

typedef enum { BP_PHASE_FORWARD, BP_PHASE_LOSS, BP_PHASE_ERRORS, BP_PHASE_UPDATE } BpPhase;

/* One quantity across one layer: a table of the worked solution. */
typedef struct {
  BpPhase phase;
  BpQuantity quantity;
  int slot;
  int layer; /* BP_NONE for a total loss; 0 for the inputs, which are given */
} BpGroup;

/* Each returns a new array: of BpGroup, of one group's BpAddress, and of all groups' BpAddress.
 * Edges come by destination, then by source, the bias last. */
GArray *bp_step_groups(const BpStep *step);

/* The same, a part at a time. A batch has a part for each slot and then one for the whole batch;
 * any other step is one part. */
int bp_step_parts(const BpStep *step);
GArray *bp_step_part_groups(const BpStep *step, int part);
GArray *bp_group_addresses(const BpStep *step, BpGroup group);
GArray *bp_step_order(const BpStep *step);

/* The group of a worked value. */
BpGroup bp_group_of(const BpStep *step, BpAddress address);
