/* A line of a sheet without its markup, which remembers where each byte was typed. */
#pragma once

#include "base/pool.h"

#include <string.h>

/* A stretch of text that need not end in a NUL. */
typedef struct {
  const char *start, *end;
} BpSlice;

typedef struct {
  const char *start;
  int length, line;
} BpOrigin;

typedef struct {
  GString *text;   /* a tab parts the cells of a table's row */
  GArray *origins; /* a BpOrigin for each byte */
} BpPlain;

void bp_plain_init(BpPlain *plain);
void bp_plain_clear(BpPlain *plain);
void bp_plain_truncate(BpPlain *plain, gsize length);

/* Appends one line of LaTeX, Markdown or plain text. Borrows the source. */
void bp_plain_append(BpPlain *plain, BpSlice source, int line);
void bp_plain_append_verbatim(BpPlain *plain, BpSlice source, int line);

/* Appends a stretch of another's text, after `glue` unless either is empty. */
void bp_plain_join(BpPlain *plain, const char *glue, const BpPlain *other, BpSlice stretch);

/* Where a byte of the text was typed. */
const BpOrigin *bp_plain_origin(const BpPlain *plain, const char *at);

/* A copy of a stretch as it was typed. */
const char *bp_plain_typed(BpPool *pool, const BpPlain *plain, BpSlice slice);

/* The one character that stands for all its look-alikes: "-" for every dash, "0" for "０". */
gunichar bp_plain_fold(gunichar character);

/* The ASCII twin of a superscript or a subscript, or 0. */
char bp_superscript(gunichar character);
char bp_subscript(gunichar character);

static inline BpSlice bp_slice(const char *text) {
  return (BpSlice){text, text + strlen(text)};
}

static inline BpSlice bp_plain_text(const BpPlain *plain) {
  return (BpSlice){plain->text->str, plain->text->str + plain->text->len};
}

static inline gboolean bp_slice_is_empty(BpSlice slice) {
  return slice.start >= slice.end;
}

static inline gboolean bp_slice_holds(BpSlice slice, char character) {
  return memchr(slice.start, character, slice.end - slice.start) != NULL;
}

gboolean bp_slice_has_digit(BpSlice slice); /* of any height */
BpSlice bp_slice_trim(BpSlice slice);
char *bp_slice_text(BpPool *pool, BpSlice slice);

/* Moves the slice's start past any of the ASCII `characters`. */
BpSlice bp_slice_skip(BpSlice slice, const char *characters);

/* `words` is a list parted by "|", and ASCII letters match in either case. The length of the first
 * word that the slice starts with, or 0; of the longest that it ends with; whether it is one of
 * them; whether it holds one. */
gsize bp_slice_starts(BpSlice slice, const char *words);
gsize bp_slice_ends(BpSlice slice, const char *words);
gboolean bp_slice_is(BpSlice slice, const char *words);
gboolean bp_slice_mentions(BpSlice slice, const char *words);

/* The length of the "nan" or "-inf" that the slice starts with, or 0. */
gsize bp_not_finite_length(BpSlice slice);
