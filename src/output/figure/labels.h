/* Three ways to give edges their labels, so that it is plain whose each one is. */
#pragma once

#include "figure/layout.h"

typedef struct {
  const BpLayout *layout;
  double size, width, height; /* of the text, and of each label */
} BpLabelling;

/* What a fan needs between two columns, beyond a label's width. */
enum { BP_FAN_SLACK = 9 };

/* Each returns a copy of the links, in the pool, which may bend to pass through their labels.
 * These have no labels. */
BpLink *bp_routes_plain(BpPool *pool, const BpLayout *layout);

/* Labels slide along straight edges. NULL if one would lie on another label or edge. */
BpLink *bp_routes_sliding(BpPool *pool, const BpLabelling *labelling);

/* A node's weights stand in a stack before it, where no edges cross. NULL if there is no room. */
BpLink *bp_routes_stacked(BpPool *pool, const BpLabelling *labelling);

/* Labels only the edges into one node or out of it, each level with the node at its far end. */
BpLink *bp_routes_fanned(BpPool *pool, const BpLabelling *labelling, const BpPlace *active,
                         gboolean outgoing);

/* The part of a link that lies between two neighbouring columns. */
typedef struct {
  guint link;
  int start; /* among the link's points */
  BpPoint from, to;
  const BpPlace *source, *node; /* NULL at a lane. The label goes on the part that has a node */
  double y;                     /* of its label */
} BpStretch;

/* A new array of those that end at a column. */
GArray *bp_stretches(const BpLayout *layout, const BpColumn *column);
