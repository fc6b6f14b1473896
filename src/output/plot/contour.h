/* The outlines of the parts of a rectangle that belong to each class. */
#pragma once

#include "figure/scene.h"

typedef int (*BpClassifier)(BpPoint point, gpointer data);

typedef struct {
  int class_index;
  double area;
  int count;
  const BpPoint *point;
} BpRegion;

/* Looks at `side` × `side` points, and then searches between neighbours that differ. Returns a new
 * array of BpRegion, whose points are in the pool. Outlines have no holes: they come largest first,
 * so that filling them in order puts each island on top of what surrounds it. */
GArray *bp_find_regions(BpPool *pool, BpRect bounds, int side, BpClassifier classify,
                        gpointer data);
