#include "check/reading/slice.h"

BpSlice bp_slice_skip(BpSlice slice, const char *characters) {
  while (slice.start < slice.end && strchr(characters, *slice.start))
    slice.start++;
  return slice;
}

BpSlice bp_slice_trim(BpSlice slice) {
  slice = bp_slice_skip(slice, " \t");
  while (slice.end > slice.start && (slice.end[-1] == ' ' || slice.end[-1] == '\t'))
    slice.end--;
  return slice;
}

char *bp_slice_dup(BpSlice slice) {
  return g_strndup(slice.start, slice.end - slice.start);
}

BpSlice bp_slice_until(BpSlice slice, char character) {
  const char *found = memchr(slice.start, character, slice.end - slice.start);
  return (BpSlice){slice.start, found ? found : slice.end};
}

/* Reading spends most of its time matching words, too much to call g_ascii_tolower(). */
static inline int lower(char character) {
  return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

static gsize match_word(BpSlice slice, const char *words, gboolean whole) {
  gsize room = slice.end - slice.start;
  while (room > 0 && *words) {
    gsize length = 0;
    while (length < room && words[length] && words[length] != '|' &&
           lower(slice.start[length]) == lower(words[length]))
      length++;
    if ((!words[length] || words[length] == '|') && (!whole || length == room))
      return length;
    for (words += length; *words && *words != '|';)
      words++;
    words += *words == '|';
  }
  return 0;
}

gsize bp_slice_starts(BpSlice slice, const char *words) {
  return match_word(slice, words, FALSE);
}

gboolean bp_slice_is(BpSlice slice, const char *words) {
  return match_word(slice, words, TRUE) > 0;
}

gsize bp_slice_ends(BpSlice slice, const char *words) {
  gssize longest = 0;
  for (const char *word = words, *end = word; *end; word = end + 1) {
    end = word + strcspn(word, "|");
    gssize length = end - word;
    if (length > longest && length <= slice.end - slice.start &&
        lower(end[-1]) == lower(slice.end[-1]) &&
        g_ascii_strncasecmp(word, slice.end - length, length) == 0)
      longest = length;
  }
  return longest;
}

/* The words' first bytes rule most places out at a glance. */
gboolean bp_slice_mentions(BpSlice slice, const char *words) {
  guint64 firsts = 0;
  for (const char *word = words; word; word = strchr(word + 1, '|'))
    firsts |= (guint64)1 << (lower(word[*word == '|']) & 63);
  for (; slice.start < slice.end; slice.start = g_utf8_next_char(slice.start))
    if (firsts >> (lower(*slice.start) & 63) & 1 && bp_slice_starts(slice, words))
      return TRUE;
  return FALSE;
}

gboolean bp_slice_take(BpSlice *slice, const char *words) {
  gsize length = bp_slice_starts(*slice, words);
  slice->start += length;
  return length > 0;
}

BpSlice bp_slice_skip_all(BpSlice slice, const char *characters, const char *words) {
  do
    slice = bp_slice_skip(slice, characters);
  while (bp_slice_take(&slice, words));
  return slice;
}

gboolean bp_slice_has_digit(BpSlice slice) {
  for (const char *at = slice.start; at < slice.end; at = g_utf8_next_char(at))
    if (g_ascii_isdigit(*at) || g_unichar_type(g_utf8_get_char(at)) == G_UNICODE_OTHER_NUMBER)
      return TRUE;
  return FALSE;
}
