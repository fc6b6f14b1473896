/* Which layer's vector or matrix a name stands for. */
#pragma once

#include "check/reading/list.h"
#include "check/reading/reading.h"

BpName bp_reading_find_layer(BpReading *reading, BpSlice head, const BpList *list);
gboolean bp_reading_has_bias_row(const BpReading *reading, const BpLayer *layer,
                                 const BpList *list);

/* The name as that of a layer with one node, if it is; else as typed. */
BpName bp_reading_lone_node(BpReading *reading, const BpName *typed);
