#include "check/reading/notes.h"

#include "check/reading/plain.h"

/* In bytes. An answer might share a shorter opening by chance. */
enum { SHORTEST_OPENING = 16 };

static const char *letters_of(BpPool *pool, const char *text) {
  GString *letters = g_string_new(NULL);
  BpPlain plain;
  bp_plain_init(&plain);
  bp_plain_append(&plain, bp_slice(g_strdelimit(bp_pool_text(pool, text ? text : ""), "\n", ' ')),
                  1);
  for (const char *at = plain.text->str; *at; at = g_utf8_next_char(at))
    if (g_unichar_isalnum(g_utf8_get_char(at)))
      g_string_append_unichar(letters, g_utf8_get_char(at));
  bp_plain_clear(&plain);
  return bp_pool_take(pool, g_string_free(letters, FALSE));
}

BpNotes bp_notes_of(BpPool *pool, const BpLesson *lesson) {
  BpNotes notes;
  for (BpLanguage language = 0; language < BP_LANGUAGE_COUNT; language++) {
    notes.passage[language] = letters_of(pool, lesson->notes[language]);
    notes.passage[BP_LANGUAGE_COUNT + language] = letters_of(pool, lesson->title[language]);
  }
  return notes;
}

/* How much of the passage the line spells out; 0 if it says anything else. */
static gsize length_spelt(const char *passage, BpSlice line) {
  const char *next = passage;
  for (const char *at = line.start; at < line.end; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (!g_unichar_isalnum(character))
      continue;
    if (character != g_utf8_get_char(next))
      return 0;
    next = g_utf8_next_char(next);
  }
  return next - passage;
}

gboolean bp_notes_hold(const BpNotes *notes, BpSlice line, const char **rest) {
  gsize length = length_spelt(*rest, line);
  *rest = length > 0 ? *rest + length : "";
  if (length > 0)
    return TRUE;
  for (gsize k = 0; k < G_N_ELEMENTS(notes->passage) && length == 0; k++) {
    length = length_spelt(notes->passage[k], line);
    *rest = length > 0 ? notes->passage[k] + length : "";
  }
  return length >= SHORTEST_OPENING;
}
