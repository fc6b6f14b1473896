/* A line of a sheet without its markup, which remembers where each byte was typed. */
#pragma once

#include "base/pool.h"

#include <string.h>

/* A stretch of text that need not end in a NUL. */
typedef struct {
  const char *start, *end;
} BpSpan;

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
void bp_plain_append(BpPlain *plain, BpSpan source, int line);
void bp_plain_append_verbatim(BpPlain *plain, BpSpan source, int line);
void bp_plain_join(BpPlain *plain, const BpPlain *more);

/* The line that a byte of the text came from, and a copy of a stretch as it was typed. */
int bp_plain_line(const BpPlain *plain, const char *at);
const char *bp_plain_typed(BpPool *pool, const BpPlain *plain, BpSpan span);

/* The one character that stands for all its look-alikes: "-" for every dash, "0" for "０". */
gunichar bp_plain_fold(gunichar character);

/* The ASCII twin of a superscript or a subscript, or 0. */
char bp_superscript(gunichar character);
char bp_subscript(gunichar character);

static inline BpSpan bp_span(const char *text) {
  return (BpSpan){text, text + strlen(text)};
}

static inline gboolean bp_span_is_empty(BpSpan span) {
  return span.start >= span.end;
}

static inline gboolean bp_span_holds(BpSpan span, char character) {
  return memchr(span.start, character, span.end - span.start) != NULL;
}

BpSpan bp_span_trim(BpSpan span);
char *bp_span_text(BpPool *pool, BpSpan span);

/* Moves the span's start past any of the ASCII `characters`. */
BpSpan bp_span_skip(BpSpan span, const char *characters);

/* `words` is a list parted by "|", and ASCII letters match in either case. The length of the first
 * word that the span starts with, or 0; whether it is one of them; whether it holds one. */
gsize bp_span_starts(BpSpan span, const char *words);
gboolean bp_span_is(BpSpan span, const char *words);
gboolean bp_span_mentions(BpSpan span, const char *words);
