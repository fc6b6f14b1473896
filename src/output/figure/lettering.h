/* Making words and numbers fit the room that a figure has for them. */
#pragma once

#include "figure/diagram.h"

/* The baseline of a line of text whose middle is at `y`. */
static inline double bp_baseline(double y, double size) {
  return y + 0.36 * size;
}

/* The text on one line, with "…" in place of its middle if it is wider than `width`. */
const char *bp_text_fitted(BpPool *pool, const char *text, BpTextStyle style, double width);

/* The view with a lesson whose long names are shortened, so that they can be subscripts. */
BpView bp_view_with_short_names(BpPool *pool, const BpView *view);

/* A quantity's symbol without its indices: z, net, δ, y_d. */
BpMath *bp_bare_symbol(BpPool *pool, const BpLesson *lesson, BpQuantity quantity);

/* Likewise for an edge's value, with a bias's or a threshold's own letter. */
BpMath *bp_bare_edge_symbol(BpPool *pool, const BpLesson *lesson, BpAddress address);

/* The mathematics font looks smaller than the text font, so symbols beside numbers are enlarged. */
#define BP_SYMBOL_SCALE 1.12

/* The decimals of a matrix panel that has no room for all. */
enum { BP_COARSE_DECIMALS = 2 };

/* The width of the widest number, at a size of 1: on each layer's nodes, on an edge, and on an edge
 * to BP_COARSE_DECIMALS. The loss counts with the output layer. */
typedef struct {
  double node[BP_MAX_LAYERS], edge, coarse;
} BpRoom;

/* Widens the room for a step's numbers. `edges` has 1 << quantity for those shown on edges. */
void bp_room_take_step(BpRoom *room, const BpView *view, guint edges);

/* The room for one whole step's diagram. */
BpRoom bp_room_of(const BpView *view, const BpDiagramStyle *style);

/* The quantity that the style puts on the edges. */
static inline BpQuantity bp_edge_quantity(const BpDiagramStyle *style) {
  return style->edges >= BP_GRAD && style->edges <= BP_W && !style->marks ? style->edges : BP_OLD_W;
}

/* The number as a figure writes it: the student's, if `mark` is not NULL and has one. */
const char *bp_figure_number(BpPool *pool, const BpView *view, BpAddress address,
                             const BpMark *mark);
const char *bp_coarse_number(BpPool *pool, const BpView *view, BpAddress address);
