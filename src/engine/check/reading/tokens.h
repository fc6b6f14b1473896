/* The pieces of a line. */
#pragma once

#include "base/number.h"
#include "check/reading/compounds.h"

/* A name as it stands in a line. */
typedef struct {
  BpSlice text;
  BpMeanings meanings; /* none if the name is unknown */
  gboolean is_new;     /* an arrow or "becomes" follows it */
  BpSlice head;        /* the text that it was found in */
} BpName;

/* The length of the "=", "≈" or arrow that the slice starts with, or 0. */
gsize bp_relation_length(BpSlice slice);
gsize bp_operator_length(BpSlice slice);

/* The first relation, or an empty slice at the end. An arrow between two nodes is none. */
BpSlice bp_find_relation(BpSlice slice, gboolean in_chain);
gboolean bp_has_relation(BpSlice slice);

/* The number that the slice starts with, with any exponent or divisor; or an empty slice. A
 * program's "nan" counts as one. */
BpSlice bp_find_number(BpSlice slice);
gboolean bp_starts_with_number(BpSlice slice);
gboolean bp_is_number(BpSlice slice);
BpNumberStatus bp_read_number(BpSlice slice, BpTypedNumber *number);

/* The first number with at least so many decimals; or an empty slice. */
BpSlice bp_find_decimal(BpSlice slice, int decimals);
gboolean bp_has_decimals(BpSlice slice, int decimals);

/* Empty, or what people put for a number to come: "____", "?", "…". */
gboolean bp_is_placeholder(BpSlice slice);

/* Whether a word looks like w9 or δ_h3, and not like prose. */
gboolean bp_is_symbol(BpSlice slice);

/* A space parts two words, and so does a change between Chinese and other characters. */
BpSlice bp_last_word(BpSlice text);

/* The name that the text ends in. Words before it are passed over, but arithmetic is not. */
BpName bp_find_name(BpNames *names, BpSlice text);
