#include "check/reading/plain.h"

BpSlice bp_slice_skip(BpSlice slice, const char *characters) {
  while (slice.start < slice.end && strchr(characters, *slice.start))
    slice.start++;
  return slice;
}

BpSlice bp_slice_trim(BpSlice slice) {
  slice = bp_slice_skip(slice, " \t");
  while (slice.end > slice.start && (slice.end[-1] == ' ' || slice.end[-1] == '\t'))
    slice.end--;
  return slice;
}

char *bp_slice_text(BpPool *pool, BpSlice slice) {
  gsize length = slice.end - slice.start;
  return memcpy(bp_pool_alloc(pool, length + 1), slice.start, length);
}

/* Reading spends most of its time matching words, too much to call g_ascii_tolower(). */
static inline int lower(char character) {
  return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

static gsize match_word(BpSlice slice, const char *words, gboolean whole) {
  gsize room = slice.end - slice.start;
  while (room > 0 && *words) {
    gsize length = 0;
    while (length < room && words[length] && words[length] != '|' &&
           lower(slice.start[length]) == lower(words[length]))
      length++;
    if ((!words[length] || words[length] == '|') && (!whole || length == room))
      return length;
    for (words += length; *words && *words != '|';)
      words++;
    words += *words == '|';
  }
  return 0;
}

gsize bp_slice_starts(BpSlice slice, const char *words) {
  return match_word(slice, words, FALSE);
}

gboolean bp_slice_is(BpSlice slice, const char *words) {
  return match_word(slice, words, TRUE) > 0;
}

gboolean bp_slice_mentions(BpSlice slice, const char *words) {
  for (; slice.start < slice.end; slice.start = g_utf8_next_char(slice.start))
    if (bp_slice_starts(slice, words))
      return TRUE;
  return FALSE;
}

gsize bp_not_finite_length(BpSlice slice) {
  BpSlice rest = {slice.start + bp_slice_starts(slice, "-|+"), slice.end};
  gsize length = bp_slice_starts(rest, "nan(ind)|nan|infinity|inf|∞");
  rest.start += length;
  gboolean whole = bp_slice_is_empty(rest) || !g_ascii_isalnum(*rest.start);
  return length > 0 && whole ? (gsize)(rest.start - slice.start) : 0;
}
