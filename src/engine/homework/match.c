/* A file names its student by its own name, by what Moodle or Canvas put before that, or by its ID
 * line; or else by an id or a name anywhere in its path. All that do must agree. */
#include "homework/match.h"

#include "base/text.h"

#include <string.h>

enum { SEVERAL = -1, SHORTEST_SEARCHED = 4, LONGEST_SEARCHED = 80 };

struct BpMatcher {
  GHashTable *exact, *ids, *names; /* to an index plus one, or SEVERAL */
};

static void add_key(GHashTable *table, char *key, int student) {
  int known = GPOINTER_TO_INT(g_hash_table_lookup(table, key));
  gboolean clash = !*key || (known != 0 && known != student + 1);
  g_hash_table_insert(table, key, GINT_TO_POINTER(clash ? SEVERAL : student + 1));
}

/* Canvas puts the family name first. */
static void add_name(GHashTable *names, const char *name, int student) {
  const char *turn = strchr(name, ',') ? strchr(name, ',') : strrchr(name, ' ');
  add_key(names, bp_text_squeeze(name, -1), student);
  if (turn) {
    g_autofree char *turned = g_strdup_printf("%s%.*s", turn, (int)(turn - name), name);
    add_key(names, bp_text_squeeze(turned, -1), student);
  }
}

static GHashTable *new_table(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

BpMatcher *bp_matcher_new(const BpClass *class) {
  BpMatcher *matcher = g_new(BpMatcher, 1);
  *matcher = (BpMatcher){new_table(), new_table(), new_table()};
  for (guint k = 0; k < class->students->len; k++) {
    const BpStudent *student = bp_class_student(class, k);
    add_key(matcher->exact, g_strdup(student->id), (int)k);
    add_key(matcher->exact, g_strdup(student->file), (int)k);
    add_key(matcher->ids, bp_text_squeeze(student->id, -1), (int)k);
    add_name(matcher->names, student->name, (int)k);
  }
  return matcher;
}

void bp_matcher_free(BpMatcher *matcher) {
  if (!matcher)
    return;
  g_hash_table_unref(matcher->exact);
  g_hash_table_unref(matcher->ids);
  g_hash_table_unref(matcher->names);
  g_free(matcher);
}

static gboolean claim(BpOwnership *ownership, GHashTable *table, const char *key) {
  int student = GPOINTER_TO_INT(g_hash_table_lookup(table, key)) - 1;
  if (student >= 0 && ownership->student == BP_NONE)
    ownership->student = student;
  else if (student >= 0 && student != ownership->student)
    ownership->rival = student;
  return student >= 0;
}

static void claim_loosely(BpOwnership *ownership, GHashTable *table, const char *text) {
  g_autofree char *key = bp_text_squeeze(text, -1);
  claim(ownership, table, key);
}

/* A second download is "0123 (1).txt", and a second upload to Canvas "0123-1.txt". */
static char *without_copy_mark(const char *stem) {
  const char *dash = strrchr(stem, '-');
  const char *bracket = strrchr(stem, '(');
  gsize digits = bracket ? strspn(bracket + 1, "0123456789") : 0;
  if (digits > 0 && g_str_equal(bracket + 1 + digits, ")"))
    return g_strchomp(g_strndup(stem, bracket - stem));
  gboolean second = dash && g_ascii_isdigit(dash[1]) && !dash[2];
  return second ? g_strndup(stem, dash - stem) : g_strdup(stem);
}

static void claim_by_file(const BpMatcher *matcher, BpOwnership *ownership, const char *file) {
  g_autofree char *stem =
      g_strndup(file, strrchr(file, '.') ? (gsize)(strrchr(file, '.') - file) : strlen(file));
  g_autofree char *first = without_copy_mark(stem);
  if (!claim(ownership, matcher->exact, stem) && !claim(ownership, matcher->exact, first))
    claim_loosely(ownership, matcher->ids, first);
}

/* Moodle writes NAME_NUMBER_assignsubmission_KIND_, as a folder or before the file's own name. */
static gboolean claim_by_moodle(const BpMatcher *matcher, BpOwnership *ownership,
                                const char *path) {
  static const char word[] = "_assignsubmission_";
  g_autofree char *lower = g_ascii_strdown(path, -1);
  char *mark = strstr(lower, word);
  if (!mark)
    return FALSE;
  const char *file = path + (mark - lower) + strlen(word);
  while (g_ascii_isalpha(*file))
    file++;
  file += *file == '_';
  file += *file == '/';
  *mark = '\0';
  char *name = strrchr(lower, '/') ? strrchr(lower, '/') + 1 : lower;
  char *number = strrchr(name, '_');
  if (!number || !bp_text_is_digits(number + 1) || strchr(file, '/'))
    return FALSE;
  *number = '\0';
  claim_loosely(ownership, matcher->names, name);
  claim_by_file(matcher, ownership, file);
  return TRUE;
}

/* Canvas writes NAME_ID_NUMBER_ before the file's own name, with LATE_ after the name if it is. */
static gboolean claim_by_canvas(const BpMatcher *matcher, BpOwnership *ownership,
                                const char *file) {
  g_auto(GStrv) start = g_strsplit(file, "_", 2);
  const char *rest = start[0] && start[1] ? start[1] : "";
  g_auto(GStrv) parts = g_strsplit(rest + (g_ascii_strncasecmp(rest, "LATE_", 5) ? 0 : 5), "_", 3);
  if (g_strv_length(parts) < 3 || !bp_text_is_digits(parts[0]) || !bp_text_is_digits(parts[1]))
    return FALSE;
  claim_loosely(ownership, matcher->names, start[0]);
  claim(ownership, matcher->exact, parts[0]);
  claim_by_file(matcher, ownership, parts[2]);
  return TRUE;
}

static void claim_by_path(const BpMatcher *matcher, BpOwnership *ownership, const char *path) {
  const char *file = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
  if (!claim_by_moodle(matcher, ownership, path) && !claim_by_canvas(matcher, ownership, file))
    claim_by_file(matcher, ownership, file);
}

static gboolean is_spelt(const char *at) {
  return g_unichar_isalnum(g_utf8_get_char(at)) && !g_unichar_iswide(g_utf8_get_char(at));
}

/* Chinese has no spaces, so a word may end after any of its characters. */
static gboolean parts_words(const char *path, const char *at) {
  return at == path || !is_spelt(at) || !is_spelt(g_utf8_prev_char(at));
}

/* Claims the longest id or name that begins at `start`, and returns where to search next. A short
 * id could as well be the homework's number. */
static const char *search_from(const BpMatcher *matcher, BpOwnership *ownership,
                               const char *start) {
  const char *end = start;
  while (*end && *end != '/' && end - start < LONGEST_SEARCHED)
    end = g_utf8_next_char(end);
  for (; end > start; end = g_utf8_prev_char(end)) {
    g_autofree char *key = parts_words(start, end) ? bp_text_squeeze(start, end - start) : NULL;
    if (key && strlen(key) >= SHORTEST_SEARCHED &&
        (claim(ownership, matcher->ids, key) || claim(ownership, matcher->names, key)))
      return end;
  }
  return g_utf8_next_char(start);
}

static void search_path(const BpMatcher *matcher, BpOwnership *ownership, const char *path) {
  for (const char *at = path; *at;)
    at = parts_words(path, at) ? search_from(matcher, ownership, at) : g_utf8_next_char(at);
}

BpOwnership bp_matcher_find(const BpMatcher *matcher, const char *path, const char *text) {
  BpOwnership ownership = {BP_NONE, BP_NONE};
  claim_by_path(matcher, &ownership, path);
  if (ownership.student == BP_NONE)
    search_path(matcher, &ownership, path);
  const char *line = strstr(text, BP_ID_LINE);
  if (line) {
    line += strlen(BP_ID_LINE);
    g_autofree char *id = g_strndup(line, strcspn(line, "\n"));
    claim(&ownership, matcher->exact, g_strstrip(id));
  }
  return ownership;
}
