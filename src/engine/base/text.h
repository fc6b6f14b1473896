/* Small operations on UTF-8 text. Functions that return `char *` return a new string. */
#pragma once

#include <glib.h>

/* Columns on a terminal, where a Chinese character takes two. */
int bp_text_width(const char *text);

gboolean bp_text_is_digits(const char *text);

/* Valid UTF-8 with no control character but the newline: safe to send to a terminal. */
char *bp_text_printable(const char *text);

/* Breaks at spaces and between Chinese characters. Returns the lines, for g_strfreev(). */
char **bp_text_wrap(const char *text, int width);

/* The index of a keyword, however it was typed, in a NULL-terminated list; or −1. */
int bp_text_choose(const char *typed, const char *const *choices);

/* The choice that was probably meant, or NULL. */
const char *bp_text_nearest(const char *typed, const char *const *choices);

/* "a, b, c", with the middle of a long list left out. */
char *bp_text_list(const char *const *items, int count);

/* "Did you mean 'x'?", or with `meant` NULL a sentence that lists the choices. */
char *bp_text_offer(const char *meant, const char *const *choices);

/* Offers the nearest choice. */
char *bp_text_suggest(const char *typed, const char *const *choices);

/* Appends one CSV field, quoted if need be. A spreadsheet will not run it as a formula. */
void bp_text_append_csv(GString *out, const char *field);

/* Appends a JSON string in its quotes. It holds no "<", so it may stand inside a page's script. */
void bp_text_append_json(GString *out, const char *text);
