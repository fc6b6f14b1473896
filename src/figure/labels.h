/* Sliding labels along the edges between two columns, until none covers another. */
#pragma once

#include "figure/scene.h"

typedef struct {
  BpPoint from, to; /* its edge, from left to right */
  gboolean wanted;  /* if not, the edge is only something to keep clear of */
  gboolean placed;
  BpPoint centre;
  double angle;
} BpLabel;

typedef struct {
  BpRect room;
  double width, height; /* of each label */
  gboolean turned;      /* to lie along its edge */
} BpLabelling;

/* Returns how much of other edges the average label covers, where 1 is an edge right through its
 * middle; or INFINITY if a label had to be left out. */
double bp_place_labels(BpLabel *labels, int count, BpLabelling labelling);
