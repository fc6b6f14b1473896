/* Words and numbers, measured before they are placed. */
#pragma once

#include "figure/scene.h"

/* Lines of text, or one formula. */
typedef struct {
  BpTextStyle style;
  const BpMath *math;
  int count;
  const char **line;
  double width, height;
} BpLabel;

/* Wraps the text to `width`. If that takes more than `most_lines`, the last ends in "…". NULL and
 * "" have no lines. */
BpLabel bp_label_text(BpPool *pool, const char *text, BpTextStyle style, double width,
                      int most_lines);

/* The longest first line of `*text` that fits. Moves `*text` to the next line. */
const char *bp_label_take_line(BpPool *pool, const char **text, BpTextStyle style, double width);

/* Borrows the mathematics. */
BpLabel bp_label_math(const BpMath *math, BpTextStyle style);

/* From ASCII digits. A power of ten is typeset. */
BpLabel bp_label_number(BpPool *pool, const char *digits, BpTextStyle style);

/* `at` is halfway down the label, and at the side or centre that its style aligns. */
void bp_label_draw(BpScene *scene, const BpLabel *label, BpPoint at, const char *id);
