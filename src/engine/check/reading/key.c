#include "check/reading/key.h"

#include "check/reading/plain.h"

typedef struct {
  BpSlice name;
  const char *at;
  BpRaised mode;
  char *start, *out;
  char raised[32]; /* waits for the end of its symbol */
  gboolean parted; /* something has been dropped since the last character */
} Maker;

static void put(Maker *maker, gunichar character) {
  gboolean digits = maker->out > maker->start && g_ascii_isdigit(maker->out[-1]) &&
                    character >= '0' && character <= '9';
  if (digits && maker->parted)
    *maker->out++ = ',';
  maker->out += g_unichar_to_utf8(character, maker->out);
  maker->parted = FALSE;
}

static void put_raised(Maker *maker) {
  maker->out = g_stpcpy(maker->out, maker->raised);
  *maker->raised = '\0';
}

/* The digits of ², ⁽²⁾, ^2, ^(2) or ^[2]; also of [2] before a subscript, as text has Z[2]_1. */
static const char *scan_raised(BpSlice rest, char *digits, gsize room) {
  const char *at = rest.start;
  gsize count = 0;
  for (char twin; at < rest.end && (twin = bp_superscript(g_utf8_get_char(at))) && count < room &&
                  twin != '+' && twin != '-' && (twin != '(' || count == 0);
       at = g_utf8_next_char(at))
    if (g_ascii_isdigit(twin))
      digits[count++] = twin;
  if (at > rest.start || (*at != '^' && *at != '['))
    return count > 0 ? at : NULL;
  at = bp_slice_skip((BpSlice){at + 1, rest.end}, *at == '^' ? "([" : "").start;
  for (; at < rest.end && g_ascii_isdigit(*at) && count < room; at++)
    digits[count++] = *at;
  gboolean raised = *rest.start == '^' || bp_slice_starts((BpSlice){at, rest.end}, "]_|])⁽");
  return count > 0 && raised ? at : NULL;
}

static gboolean take_raised(Maker *maker) {
  char digits[8] = {0};
  const char *end = scan_raised((BpSlice){maker->at, maker->name.end}, digits, sizeof digits - 1);
  if (!end)
    return FALSE;
  maker->at = end;
  maker->parted = TRUE;
  for (const char *digit = digits; *digit && maker->mode == BP_RAISED_IN_PLACE; digit++)
    put(maker, *digit);
  if (maker->mode == BP_RAISED_LAST) {
    g_strlcat(maker->raised, "^", sizeof maker->raised);
    g_strlcat(maker->raised, digits, sizeof maker->raised);
  }
  maker->parted = TRUE;
  return TRUE;
}

/* Greek letters that are spelt out, and the small words of "the error at node h1". */
static gboolean take_word(Maker *maker) {
  static const struct {
    const char *word;
    gunichar letter;
  } greek[] = {{"delta", U'δ'}, {"Delta", U'Δ'}, {"theta", U'θ'},  {"Theta", U'θ'},
               {"sigma", U'σ'}, {"eta", U'η'},   {"alpha", U'α'},  {"beta", U'β'},
               {"gamma", U'γ'}, {"mu", U'μ'},    {"lambda", U'λ'}, {"haty", U'ŷ'}};
  BpSlice rest = {maker->at, maker->name.end};
  gboolean first = maker->at == maker->name.start;
  gsize filler = *maker->at & 0x80 ? bp_slice_starts(rest, "的|节点|结点|神经元|单元|从|到") : 0;
  if (!filler && !first && g_ascii_isalpha(maker->at[-1]))
    return FALSE;
  if (!filler && (first || maker->at[-1] == ' '))
    filler = bp_slice_starts(rest, first ? "the |node |neuron |unit "
                                         : "of |at |for |in |to |from |the |node |neuron |unit ");
  maker->at += filler;
  maker->parted |= filler > 0;
  for (gsize k = 0; k < G_N_ELEMENTS(greek) && !filler; k++) {
    if (*rest.start == *greek[k].word && bp_slice_take(&rest, greek[k].word)) {
      maker->at = rest.start;
      put(maker, greek[k].letter);
      return TRUE;
    }
  }
  return filler > 0;
}

BpKey bp_key_make(BpSlice name, BpRaised raised) {
  BpKey key;
  Maker maker = {name, name.start, raised, key.text, key.text};
  while (maker.at < name.end && name.end - name.start <= BP_LONGEST_NAME) {
    if (take_raised(&maker) || take_word(&maker))
      continue;
    gunichar typed = g_utf8_get_char(maker.at);
    gunichar character = bp_plain_fold(typed);
    gboolean lowered =
        maker.at > name.start && bp_subscript(g_utf8_get_char(g_utf8_prev_char(maker.at))) != '\0';
    maker.at = g_utf8_next_char(maker.at);
    if (bp_subscript(typed) || bp_superscript(typed))
      character = bp_subscript(typed) | bp_superscript(typed);
    maker.parted |= lowered != (bp_subscript(typed) != '\0');
    if (character == '/')
      put_raised(&maker);
    if (character == U'→' || (character < 0x80 && strchr(" \t_^()[]{},:;", (int)character)))
      maker.parted = TRUE;
    else
      put(&maker, character);
  }
  put_raised(&maker);
  *maker.out = '\0';
  return key;
}

gboolean bp_key_matches(const char *key, const char *other, BpMatch match) {
  for (;; key++, other++) {
    key += match != BP_MATCH_EXACT && *key == ',';
    other += match != BP_MATCH_EXACT && *other == ',';
    if (match == BP_MATCH_ANY_CASE ? g_ascii_tolower(*key) != g_ascii_tolower(*other)
                                   : *key != *other)
      return FALSE;
    if (!*key)
      return TRUE;
  }
}

static guint hash_loosely(gconstpointer key) {
  guint hash = 5381;
  for (const char *at = key; *at; at++)
    hash = *at == ',' ? hash : hash * 131 + (guchar)g_ascii_tolower(*at);
  return hash;
}

static gboolean equal_loosely(gconstpointer key, gconstpointer other) {
  return bp_key_matches(key, other, BP_MATCH_ANY_CASE);
}

GHashTable *bp_key_table_new(void) {
  return g_hash_table_new(hash_loosely, equal_loosely);
}

/* A notation may give every value one symbol. A few of them are enough to show that. */
void bp_key_table_add(BpPool *pool, GHashTable *table, const char *key, gconstpointer value) {
  enum { MOST_ALIKE = 64 };
  BpKeyEntry *last = g_hash_table_lookup(table, key);
  int count = 1;
  for (; last && last->next; last = last->next)
    count++;
  if (!*key || count >= MOST_ALIKE)
    return;
  BpKeyEntry *entry =
      bp_pool_copy(pool, &(BpKeyEntry){bp_pool_text(pool, key), value}, sizeof *entry);
  if (last)
    last->next = entry;
  else
    g_hash_table_insert(table, (gpointer)entry->key, entry);
}

const char *bp_key_cut(BpKey *part, const char *start, const char *end) {
  start += start < end && *start == ',';
  end -= start < end && end[-1] == ',';
  part->text[end - start] = '\0';
  return memcpy(part->text, start, end - start);
}

int bp_key_number(const char *key) {
  guint64 number = 0;
  return g_ascii_string_to_unsigned(key, 10, 1, 1 << 20, &number, NULL) ? (int)number : 0;
}
