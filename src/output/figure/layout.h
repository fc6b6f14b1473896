/* Which parts of a network a picture shows, and where. It knows sizes, but no text. */
#pragma once

#include "figure/scene.h"

typedef enum {
  BP_PLACE_NODE,
  BP_PLACE_ROVING, /* between two gaps, for whichever of their nodes is active */
  BP_PLACE_GAP,    /* ⋮ */
  BP_PLACE_LANE,   /* where one node's skip connections pass through a column */
  BP_PLACE_BIAS,   /* these two stand at the foot of a column */
  BP_PLACE_LOSS,
} BpPlaceKind;

typedef struct BpPlace BpPlace;
struct BpPlace {
  BpPlaceKind kind;
  int layer;
  int node; /* BP_BIAS for a bias; for a gap, the shown node on its far side from the roving one */
  BpRect box;
  double corner;   /* its radius */
  BpPlace *onward; /* the lane that its skip connections take through the next column */
  void *vertex;    /* Graphviz's, while it orders the places */
};

typedef struct {
  int layer;
  GPtrArray *places; /* from the top, without the foot */
  BpPlace *foot;     /* or NULL */
  int nodes, gaps, lanes;
  int first_left_out, last_left_out; /* the nodes for which its roving place stands */
  double x, width, node_height, gap_height, foot_height, corner; /* the caller sets these */
} BpColumn;

typedef struct {
  BpPlace *from, *to;
  int points; /* two, and two more for each lane */
  BpPoint *point;
  gboolean labelled;
  BpPoint label; /* its centre */
} BpLink;

typedef struct {
  BpPool *pool;
  int columns;
  BpColumn *column;
  GArray *links;    /* of BpLink, by destination */
  gboolean partial; /* some nodes or edges of these layers are left out */
  gboolean ordered;
  double top, bottom; /* once arranged */
} BpLayout;

/* `count` layers from `first`. Of a layer with more than `most_nodes`, a few are shown. */
BpLayout *bp_layout_new(const BpNet *net, int first, int count, int most_nodes, gboolean loss);
void bp_layout_free(BpLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpLayout, bp_layout_free)

/* The height of a column whose places are `gutter` apart. */
double bp_column_height(const BpColumn *column, double gutter);

/* Gives every place its box and every link its points. */
void bp_layout_arrange(BpLayout *layout, double top, double height);

/* The point of a place's left (−1) or right (1) outline that is `drop` below its middle. */
BpPoint bp_place_side(const BpPlace *place, int side, double drop);

static inline BpLink *bp_layout_link(const BpLayout *layout, guint index) {
  return &g_array_index(layout->links, BpLink, index);
}

static inline BpColumn *bp_layout_column(const BpLayout *layout, int layer) {
  return &layout->column[layer - layout->column->layer];
}

static inline BpPoint bp_rect_centre(BpRect rect) {
  return (BpPoint){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline BpRect bp_rect_around(BpPoint centre, double width, double height) {
  return (BpRect){centre.x - width / 2, centre.y - height / 2, width, height};
}

static inline BpRect bp_rect_inset(BpRect rect, double across, double down) {
  return (BpRect){rect.x + across, rect.y + down, rect.width - 2 * across, rect.height - 2 * down};
}
