/* Mathematics set by TeX's rules, with the measures in an OpenType font's MATH table. */
#pragma once

#include "figure/type/shape.h"

typedef enum {
  BP_SLUG_TEXT,
  BP_SLUG_GLYPH, /* a large form from bp_math_font(), which no character names */
  BP_SLUG_RULE,
} BpSlugKind;

/* One piece of set type. */
typedef struct {
  BpSlugKind kind;
  BpPoint at; /* the left end of the baseline; a rule's top left corner */
  double width, size;
  double height; /* of a rule; a glyph's font size in the vertical */
  BpColour colour;
  BpFace face;
  const char *text; /* borrowed from the item */
  guint glyph;
  gboolean centred; /* a sign, which belongs in the middle of its width in any font */
} BpSlug;

/* A new array of BpSlug for a text or a formula, placed from its anchor and before any turning. */
GArray *bp_typeset(const BpItem *item);

/* The space between two neighbours in a row, for a font size of 1. */
double bp_math_gap(const BpMath *left, const BpMath *right);
