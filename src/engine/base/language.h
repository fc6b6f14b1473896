/* gettext's macros, for the language that people read. */
#pragma once

#include <bpstep/text.h>

/* "en" and "zh", then NULL. */
extern const char *const bp_language_codes[];

const char *bp_translate_to(BpLanguage language, const char *english) G_GNUC_FORMAT(2);
const char *bp_translate_plural(const char *one, const char *many, gint64 count) G_GNUC_FORMAT(1)
    G_GNUC_FORMAT(2);

#define _(english) bp_translate(english)
#define N_(english) english
#define P_(one, many, count) bp_translate_plural(one, many, count)
