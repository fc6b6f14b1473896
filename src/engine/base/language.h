/* The language that people read, and gettext's macros for it. */
#pragma once

#include <glib.h>

typedef enum { BP_ENGLISH, BP_CHINESE, BP_LANGUAGE_COUNT } BpLanguage;

/* "en" and "zh", then NULL. */
extern const char *const bp_language_codes[];

/* Reads a code, or a locale's name such as "zh_CN.UTF-8". */
gboolean bp_language_parse(const char *text, BpLanguage *language);
BpLanguage bp_language_of_locale(void);

BpLanguage bp_language(void);

/* The reader's own choice, as by --lang, holds against what a lesson or the locale suggests. */
void bp_language_insist(BpLanguage language);
void bp_language_suggest(BpLanguage language);

const char *bp_translate(const char *english) G_GNUC_FORMAT(1);
const char *bp_translate_to(BpLanguage language, const char *english) G_GNUC_FORMAT(2);
const char *bp_translate_plural(const char *one, const char *many, gint64 count) G_GNUC_FORMAT(1)
    G_GNUC_FORMAT(2);

#define _(english) bp_translate(english)
#define N_(english) english
#define P_(one, many, count) bp_translate_plural(one, many, count)
