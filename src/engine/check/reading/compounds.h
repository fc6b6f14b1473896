/* Names made of others: a weight marked as new, old or a change (w5', Δw5), a derivative, a
 * difference. */
#pragma once

#include "check/reading/names.h"

/* An address, else an alias, else the notation's symbol, a common spelling or a compound. */
BpMeanings bp_names_find(BpNames *names, BpSlice name);

/* The same for a name in three parts, of which the outer ones may be "". */
BpMeanings bp_names_find_joined(BpNames *names, const char *first, BpSlice middle,
                                const char *last);
