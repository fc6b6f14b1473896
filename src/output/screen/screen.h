/* A line of the screen is UTF-8 text in which a style's own byte switches to that style. */
#pragma once

#include "base/pool.h"
#include <bpstep/stepper.h>

/* The text in a style, and then a return to the plain one. */
const char *bp_styled(BpPool *pool, BpStyle style, const char *text);

int bp_styled_width(const char *line);

/* A line that is too wide is cut, and ends in "…". Newlines become spaces. */
const char *bp_styled_clip(BpPool *pool, const char *line, int width);

/* `left` and `right` at the two ends of `width` columns. If need be, `left` is cut. */
const char *bp_styled_spread(BpPool *pool, const char *left, const char *right, int width);

/* Wraps plain text, and appends its lines to an array of strings in the pool. */
void bp_styled_wrap(BpPool *pool, GPtrArray *lines, BpStyle style, const char *text, int width);
