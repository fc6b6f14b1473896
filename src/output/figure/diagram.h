/* The picture of the network, with one step's values on it. */
#pragma once

#include "figure/theme.h"
#include "formula/line.h"

/* A checked value. It is drawn as it was written, with ✓, → or ✗ and the tone's colour. */
typedef struct {
  BpAddress address;
  BpMarkTone tone;
  const char *written; /* ASCII digits in the notation's sign; NULL for the true value */
} BpMark;

/* All zero, apart from the theme, is the usual diagram. */
typedef struct {
  const BpTheme *theme;
  BpShow show;
  BpQuantity edges; /* BP_GRAD, BP_DW or BP_W; anything else is the weights before the step */
  int slot;         /* which sample of a batch */

  /* With marks, the only worked values are the marked ones, whatever `edges` says. Those that have
   * no place on a node or an edge are listed underneath, if they are not right. */
  const BpMark *marks;
  int mark_count;

  /* Gives items these ids, where the numbers are those of nodes, and −2 is BP_BIAS:
   *   "node:3"     a node's outline          "edge:0:3"   an edge
   *   "back:ADDR"  the shape behind a value  "value:ADDR" the text of a value
   * ADDR is as bp_address_text() writes it. The values are z, a, e, targets, the total loss, and
   * the quantity on the edges; a crowded diagram leaves some out. A value's text is a BP_ITEM_TEXT.
   * An edge's label also has room for its new weight. */
  gboolean ids;
} BpDiagramStyle;

/* The bare diagram, as large as it needs to be. */
BpScene *bp_diagram_scene(const BpView *view, const BpDiagramStyle *style);

/* The same under the lesson's title, and a line that says what it shows. */
BpScene *bp_diagram_titled(const BpView *view, const BpDiagramStyle *style);

/* That line: "Step 1, sample 1 · On the edges: Weight". */
const char *bp_diagram_caption(BpPool *pool, const BpView *view, const BpDiagramStyle *style);

/* The bare diagram inside `area`, which should be at least 400 × 200 points. */
void bp_diagram_draw(BpScene *scene, BpRect area, const BpView *view, const BpDiagramStyle *style);
