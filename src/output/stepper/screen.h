/* A line of the screen is UTF-8 text in which a style's own byte switches to that style. */
#pragma once

#include "base/pool.h"

/* Control characters, which users' text never holds. */
typedef enum {
  BP_STYLE_PLAIN = 0x10,
  BP_STYLE_BAR,
  BP_STYLE_HEADING,
  BP_STYLE_QUIET,
  BP_STYLE_ACTIVE,  /* the value being worked */
  BP_STYLE_OPERAND, /* what it is worked from */
  BP_STYLE_CHOSEN,  /* the operand that "why" would open */
  BP_STYLE_GOOD,
  BP_STYLE_BAD,
  BP_STYLE_END
} BpStyle;

static inline gboolean bp_is_style(char byte) {
  return byte >= BP_STYLE_PLAIN && byte < BP_STYLE_END;
}

/* The text in a style, and then a return to the plain one. */
const char *bp_styled(BpPool *pool, BpStyle style, const char *text);

int bp_styled_width(const char *line);

/* A line that is too wide is cut, and ends in "…". Newlines become spaces. */
const char *bp_styled_clip(BpPool *pool, const char *line, int width);

/* `left` and `right` at the two ends of `width` columns. If need be, `left` is cut. */
const char *bp_styled_spread(BpPool *pool, const char *left, const char *right, int width);

/* Wraps plain text, and appends its lines to an array of strings in the pool. */
void bp_styled_wrap(BpPool *pool, GPtrArray *lines, BpStyle style, const char *text, int width);
