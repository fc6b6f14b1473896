/* Several numbers in a row: [0.86, 0.06]ᵀ, (0.7, 0.5), [1 2; 3 4], NumPy's nested brackets, or
 * no brackets at all. */
#pragma once

#include "check/reading/slice.h"

typedef struct {
  GArray *items; /* of BpSlice, row by row */
  int rows, columns;
  gboolean turned; /* ᵀ follows */
} BpList;

/* The list that the slice starts with, or an empty slice. `list` may be NULL; its array is the
 * caller's. */
BpSlice bp_find_list(BpSlice slice, BpList *list);
gboolean bp_is_list(BpSlice slice);
gboolean bp_is_vector(BpSlice slice); /* a list that is more than a number in brackets */
