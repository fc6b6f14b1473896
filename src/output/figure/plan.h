/* The richest form in which a network fits its room. A plan holds no number of any step, so that
 * nothing moves from one frame to the next. */
#pragma once

#include "figure/labels.h"
#include "figure/layout.h"
#include "figure/lettering.h"

typedef enum {
  BP_LABEL_ALL,
  BP_LABEL_ACTIVE, /* there is room to label the edges of one node */
  BP_LABEL_NONE,
} BpLabelled;

/* What a plan is asked for. */
typedef struct {
  const BpView *view;     /* with long names shortened, so that they can be subscripts */
  const BpLesson *lesson; /* with its names in full */
  const BpDiagramStyle *style;
  BpRoom room;
  BpRect area;              /* with a width of 0, whatever the network needs */
  double largest, smallest; /* text sizes */
  gboolean framed;          /* has an active node and a row for each output's loss */
  int layer;                /* must be among those shown, with its neighbours */
} BpBrief;

/* A node's box holds its name and some rows of symbol and value. */
typedef enum {
  BP_CARD_TALL, /* the name is above the rows */
  BP_CARD_WIDE, /* beside them */
  BP_CARD_SLIM, /* above one row, whose symbol moves up beside the name */
} BpCardShape;

/* What the nodes of one column share. */
typedef struct {
  BpCardShape shape;
  int rows;
  double name_width;
  const char *heading;
  double heading_x; /* its middle */
} BpCard;

typedef struct {
  BpLayout *layout;
  BpCard *card; /* by column */
  BpRect area;  /* of the headings and the network */
  double top;   /* of the network */
  double size, row_height, heading_size;

  BpLabelled labelled;
  BpRoute *route; /* by link */
  double label_size, label_width, label_height;
  gboolean named; /* a label has its weight's symbol too */

  BpRect panel; /* for a matrix, if its width is not 0 */
  int panel_columns;
  gboolean coarse; /* its numbers are rounded to BP_COARSE_DECIMALS */
} BpPlan;

/* Parts of a card, in multiples of the text size. */
#define BP_CARD_MARGIN 0.45
#define BP_CHIP_MARGIN 0.3
#define BP_MARK_WIDTH 1.1

/* Parts of a matrix panel, in points. */
enum { BP_MATRIX_MARGIN = 8, BP_MATRIX_STUB = 36, BP_MATRIX_ELLIPSIS = 13, BP_MATRIX_SPACE = 3 };

/* Leaves the room and the area at 0. Borrows the step and the style. */
BpBrief bp_brief(BpPool *pool, const BpView *view, const BpDiagramStyle *style);

BpPlan *bp_plan_new(const BpBrief *brief);
void bp_plan_free(BpPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpPlan, bp_plan_free)

/* Whether the plan shows the layer and its neighbours. */
gboolean bp_plan_covers(const BpPlan *plan, const BpNet *net, int layer);

BpLabelling bp_plan_labelling(const BpPlan *plan);

static inline BpCard *bp_plan_card(const BpPlan *plan, int layer) {
  return &plan->card[layer - plan->layout->column->layer];
}

/* What a layer's cards show when they have room, in order. Returns how many, up to five. */
enum { BP_MOST_ROWS = 5 };
int bp_card_quantities(const BpBrief *brief, int layer, BpQuantity *quantities);
