/* A line of a sheet without its markup, which remembers where each byte was typed. */
#pragma once

#include "base/pool.h"
#include "check/reading/slice.h"

typedef struct {
  const char *start;
  int length, line;
} BpOrigin;

typedef struct {
  GString *text;   /* a tab parts the cells of a table's row */
  GArray *origins; /* a BpOrigin for each byte */
} BpPlain;

BpPlain bp_plain_new(void);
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

static inline BpSlice bp_plain_text(const BpPlain *plain) {
  return (BpSlice){plain->text->str, plain->text->str + plain->text->len};
}
