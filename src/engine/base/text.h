/* Small operations on UTF-8 text, beyond those of the public header. */
#pragma once

#include <bpstep/text.h>

gboolean bp_text_is_digits(const char *text);

/* As bp_text_printable(), but on one line. */
static inline char *bp_text_line(const char *text) {
  return g_strdelimit(bp_text_printable(text), "\n", ' ');
}

/* "Did you mean 'x'?", or with `meant` NULL a sentence that lists the choices. */
char *bp_text_offer(const char *meant, const char *const *choices);

/* A name, an id or a heading as it is compared: its letters and digits, in one case. The caller
 * frees it. */
char *bp_text_squeeze(const char *text, gssize length);

/* Appends one CSV field, quoted if need be. A spreadsheet will not run it as a formula. */
void bp_text_append_csv(GString *out, const char *field);
