#include "check/reading/plain.h"

BpSpan bp_span_skip(BpSpan span, const char *characters) {
  while (span.start < span.end && strchr(characters, *span.start))
    span.start++;
  return span;
}

BpSpan bp_span_trim(BpSpan span) {
  span = bp_span_skip(span, " \t");
  while (span.end > span.start && (span.end[-1] == ' ' || span.end[-1] == '\t'))
    span.end--;
  return span;
}

char *bp_span_text(BpPool *pool, BpSpan span) {
  gsize length = span.end - span.start;
  return memcpy(bp_pool_alloc(pool, length + 1), span.start, length);
}

static gsize match_word(BpSpan span, const char *words, gboolean whole) {
  gsize room = span.end - span.start;
  while (room > 0 && *words) {
    gsize length = 0;
    while (length < room && words[length] && words[length] != '|' &&
           g_ascii_tolower(span.start[length]) == g_ascii_tolower(words[length]))
      length++;
    if ((!words[length] || words[length] == '|') && (!whole || length == room))
      return length;
    words = strchrnul(words + length, '|');
    words += *words == '|';
  }
  return 0;
}

gsize bp_span_starts(BpSpan span, const char *words) {
  return match_word(span, words, FALSE);
}

gboolean bp_span_is(BpSpan span, const char *words) {
  return match_word(span, words, TRUE) > 0;
}

gboolean bp_span_mentions(BpSpan span, const char *words) {
  for (; span.start < span.end; span.start = g_utf8_next_char(span.start))
    if (bp_span_starts(span, words))
      return TRUE;
  return FALSE;
}
