#include "check/reading/notes.h"

#include "check/reading/plain.h"

/* In bytes. An answer might share a shorter opening by chance. */
enum { SHORTEST_OPENING = 16 };

static char *letters_of(BpSlice text) {
  GString *letters = g_string_new(NULL);
  for (const char *at = text.start; at < text.end; at = g_utf8_next_char(at))
    if (g_unichar_isalnum(g_utf8_get_char(at)))
      g_string_append_unichar(letters, g_utf8_get_char(at));
  return g_string_free(letters, FALSE);
}

static const char *passage_of(BpPool *pool, const char *text) {
  BpPlain plain = bp_plain_new();
  char *line = g_strdelimit(bp_pool_text(pool, text ? text : ""), "\n", ' ');
  bp_plain_append(&plain, bp_slice(line), 1);
  const char *passage = bp_pool_take(pool, letters_of(bp_plain_text(&plain)));
  bp_plain_clear(&plain);
  return passage;
}

BpNotes bp_notes_of(BpPool *pool, const BpLesson *lesson) {
  BpNotes notes;
  for (BpLanguage language = 0; language < BP_LANGUAGE_COUNT; language++) {
    notes.passage[language] = passage_of(pool, lesson->notes[language]);
    notes.passage[BP_LANGUAGE_COUNT + language] = passage_of(pool, lesson->title[language]);
  }
  return notes;
}

gboolean bp_notes_hold(const BpNotes *notes, BpSlice line, const char **rest) {
  g_autofree char *letters = letters_of(line);
  gboolean goes_on = g_str_has_prefix(*rest, letters);
  const char *passage = goes_on ? *rest : NULL;
  for (gsize k = 0; k < G_N_ELEMENTS(notes->passage) && !passage; k++)
    passage = g_str_has_prefix(notes->passage[k], letters) ? notes->passage[k] : NULL;
  gsize length = passage ? strlen(letters) : 0;
  *rest = length > 0 ? passage + length : "";
  return goes_on ? length > 0 : length >= SHORTEST_OPENING;
}
