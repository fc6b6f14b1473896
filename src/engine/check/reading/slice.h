/* A stretch of text that need not end in a NUL. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct {
  const char *start, *end;
} BpSlice;

static inline BpSlice bp_slice(const char *text) {
  return (BpSlice){text, text + strlen(text)};
}

static inline gboolean bp_slice_is_empty(BpSlice slice) {
  return slice.start >= slice.end;
}

static inline gboolean bp_slice_holds(BpSlice slice, char character) {
  return memchr(slice.start, character, slice.end - slice.start) != NULL;
}

gboolean bp_slice_has_digit(BpSlice slice); /* of any height */
BpSlice bp_slice_trim(BpSlice slice);
char *bp_slice_dup(BpSlice slice);

/* What comes before the first `character`; or the whole slice. */
BpSlice bp_slice_until(BpSlice slice, char character);

/* Moves the slice's start past any of the ASCII `characters`. */
BpSlice bp_slice_skip(BpSlice slice, const char *characters);

/* `words` is a list parted by "|", and ASCII letters match in either case. The length of the first
 * word that the slice starts with, or 0; of the longest that it ends with; whether it is one of
 * them; whether it holds one. */
gsize bp_slice_starts(BpSlice slice, const char *words);
gsize bp_slice_ends(BpSlice slice, const char *words);
gboolean bp_slice_is(BpSlice slice, const char *words);
gboolean bp_slice_mentions(BpSlice slice, const char *words);

/* Move the slice's start past one of the words, or past any run of the characters and words. */
gboolean bp_slice_take(BpSlice *slice, const char *words);
BpSlice bp_slice_skip_all(BpSlice slice, const char *characters, const char *words);
