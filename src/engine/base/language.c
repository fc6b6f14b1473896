/* Messages are extracted, translated and compiled with gettext, and the catalogue is built into the
 * program. It is searched here because the C library's gettext() translates nothing under the C and
 * C.UTF-8 locales, which are all that many machines have. */
#include "base/language.h"

#include "base/built-in.h"

#include <string.h>

const char *const bp_language_codes[] = {"en", "zh", NULL};

static BpLanguage current = BP_ENGLISH;
static gboolean insisted;

gboolean bp_language_parse(const char *text, BpLanguage *language) {
  for (BpLanguage code = 0; code < BP_LANGUAGE_COUNT; code++) {
    if (g_ascii_strncasecmp(text, bp_language_codes[code], 2) == 0 && !g_ascii_isalnum(text[2])) {
      *language = code;
      return TRUE;
    }
  }
  return FALSE;
}

BpLanguage bp_language(void) {
  return current;
}

void bp_language_insist(BpLanguage language) {
  current = language;
  insisted = TRUE;
}

void bp_language_suggest(BpLanguage language) {
  if (!insisted)
    current = language;
}

/* The gettext manual, "The Format of GNU MO Files": two tables of length and offset, with the
 * originals sorted. */
enum { MO_COUNT = 8, MO_ORIGINALS = 12, MO_TRANSLATIONS = 16 };

static guint32 word_at(const char *catalogue, gsize offset) {
  guint32 word;
  memcpy(&word, catalogue + offset, sizeof word);
  return GUINT32_FROM_LE(word);
}

static const char *string_at(const char *catalogue, gsize table, gsize index) {
  return catalogue + word_at(catalogue, word_at(catalogue, table) + 8 * index + 4);
}

static const char *find_chinese(const char *english) {
  static const char *catalogue;
  if (!catalogue)
    catalogue = bp_built_in("po/zh_CN.mo");
  gsize low = 0;
  gsize high = word_at(catalogue, MO_COUNT);
  while (low < high && *english) {
    gsize middle = (low + high) / 2;
    int order = strcmp(english, string_at(catalogue, MO_ORIGINALS, middle));
    if (order == 0)
      return string_at(catalogue, MO_TRANSLATIONS, middle);
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return NULL;
}

const char *bp_translate_to(BpLanguage language, const char *english) {
  const char *chinese = language == BP_CHINESE ? find_chinese(english) : NULL;
  return chinese ? chinese : english;
}

const char *bp_translate(const char *english) {
  return bp_translate_to(current, english);
}

/* Chinese has one form for every count. */
const char *bp_translate_plural(const char *one, const char *many, gint64 count) {
  const char *translated = bp_translate(one);
  return translated != one || count == 1 ? translated : many;
}
