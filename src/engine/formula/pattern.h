/* From a symbol's pattern, such as "w^{<layer>}_{<edge>}", to mathematics. */
#pragma once

#include "formula/math.h"
#include "lesson/notation.h"

/* May return NULL. Commas and scripts that are then left over are dropped. */
typedef BpMath *(*BpFieldFiller)(BpPool *pool, BpField field, gconstpointer data);

BpMath *bp_pattern_fill(BpPool *pool, const char *pattern, BpFieldFiller fill, gconstpointer data);
