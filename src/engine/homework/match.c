/* A file names its student by its own name, by what Moodle or Canvas put before that, or by its ID
 * line; or else by an id or a name anywhere in its path. All that do must agree. */
#include "homework/match.h"

#include "base/text.h"

#include <string.h>

enum { SEVERAL = -1, SHORTEST_SEARCHED = 4, LONGEST_SEARCHED = 80 };

/* An id as it is spelt; or an id or a name by its letters and digits alone. */
typedef enum { EXACT, ID, NAME } Kind;

static char *key_of(Kind kind, const char *text) {
  g_autofree char *compared = kind == EXACT ? g_strdup(text) : bp_text_squeeze(text, -1);
  return g_strdup_printf("%d%s", kind, compared);
}

/* The table holds an index plus one, or SEVERAL. */
static void add_key(BpMatcher *matcher, Kind kind, const char *text, int student) {
  char *key = key_of(kind, text);
  int known = GPOINTER_TO_INT(g_hash_table_lookup(matcher, key));
  gboolean clash = !key[1] || (known != 0 && known != student + 1);
  g_hash_table_insert(matcher, key, GINT_TO_POINTER(clash ? SEVERAL : student + 1));
}

/* Canvas puts the family name first. */
static void add_name(BpMatcher *matcher, const char *name, int student) {
  const char *turn = strchr(name, ',') ? strchr(name, ',') : strrchr(name, ' ');
  add_key(matcher, NAME, name, student);
  if (turn) {
    g_autofree char *turned = g_strdup_printf("%s%.*s", turn, (int)(turn - name), name);
    add_key(matcher, NAME, turned, student);
  }
}

BpMatcher *bp_matcher_new(const BpClass *class) {
  BpMatcher *matcher = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint k = 0; k < class->count; k++) {
    const BpStudent *student = &class->student[k];
    add_key(matcher, EXACT, student->id, (int)k);
    add_key(matcher, EXACT, student->file, (int)k);
    add_key(matcher, ID, student->id, (int)k);
    add_name(matcher, student->name, (int)k);
  }
  return matcher;
}

static gboolean claim(BpMatcher *matcher, BpOwnership *ownership, Kind kind, const char *text) {
  g_autofree char *key = key_of(kind, text);
  int student = GPOINTER_TO_INT(g_hash_table_lookup(matcher, key)) - 1;
  if (student >= 0 && ownership->student == BP_NONE)
    ownership->student = student;
  else if (student >= 0 && student != ownership->student)
    ownership->rival = student;
  return student >= 0;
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

static void claim_by_file(BpMatcher *matcher, BpOwnership *ownership, const char *file) {
  g_autofree char *stem =
      g_strndup(file, strrchr(file, '.') ? (gsize)(strrchr(file, '.') - file) : strlen(file));
  g_autofree char *first = without_copy_mark(stem);
  if (!claim(matcher, ownership, EXACT, stem) && !claim(matcher, ownership, EXACT, first))
    claim(matcher, ownership, ID, first);
}

/* Moodle writes NAME_NUMBER_assignsubmission_KIND_, as a folder or before the file's own name. */
static gboolean claim_by_moodle(BpMatcher *matcher, BpOwnership *ownership, const char *path) {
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
  claim(matcher, ownership, NAME, name);
  claim_by_file(matcher, ownership, file);
  return TRUE;
}

/* Canvas writes NAME_ID_NUMBER_ before the file's own name, with LATE_ after the name if it is. */
static gboolean claim_by_canvas(BpMatcher *matcher, BpOwnership *ownership, const char *file) {
  g_auto(GStrv) start = g_strsplit(file, "_", 2);
  const char *rest = start[0] && start[1] ? start[1] : "";
  g_auto(GStrv) parts = g_strsplit(rest + (g_ascii_strncasecmp(rest, "LATE_", 5) ? 0 : 5), "_", 3);
  if (g_strv_length(parts) < 3 || !bp_text_is_digits(parts[0]) || !bp_text_is_digits(parts[1]))
    return FALSE;
  claim(matcher, ownership, NAME, start[0]);
  claim(matcher, ownership, EXACT, parts[0]);
  claim_by_file(matcher, ownership, parts[2]);
  return TRUE;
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
static const char *search_from(BpMatcher *matcher, BpOwnership *ownership, const char *start) {
  const char *end = start;
  while (*end && *end != '/' && end - start < LONGEST_SEARCHED)
    end = g_utf8_next_char(end);
  for (; end > start; end = g_utf8_prev_char(end)) {
    g_autofree char *words = parts_words(start, end) ? g_strndup(start, end - start) : NULL;
    g_autofree char *key = words ? bp_text_squeeze(words, -1) : NULL;
    if (key && strlen(key) >= SHORTEST_SEARCHED &&
        (claim(matcher, ownership, ID, words) || claim(matcher, ownership, NAME, words)))
      return end;
  }
  return g_utf8_next_char(start);
}

static void search_path(BpMatcher *matcher, BpOwnership *ownership, const char *path) {
  for (const char *at = path; *at;)
    at = parts_words(path, at) ? search_from(matcher, ownership, at) : g_utf8_next_char(at);
}

BpOwnership bp_matcher_find(BpMatcher *matcher, const char *path, const char *text) {
  BpOwnership ownership = {BP_NONE, BP_NONE};
  const char *file = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
  if (!claim_by_moodle(matcher, &ownership, path) && !claim_by_canvas(matcher, &ownership, file))
    claim_by_file(matcher, &ownership, file);
  if (ownership.student == BP_NONE)
    search_path(matcher, &ownership, path);
  const char *line = strstr(text, BP_ID_LINE);
  if (line) {
    line += strlen(BP_ID_LINE);
    g_autofree char *id = g_strndup(line, strcspn(line, "\n"));
    claim(matcher, &ownership, EXACT, g_strstrip(id));
  }
  return ownership;
}
