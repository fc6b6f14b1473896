#include "homework/class.h"

#include "base/output.h"
#include "base/text.h"
#include "lesson/yaml.h"

#include <string.h>

enum { FORMAT_VERSION = 1, LONGEST_ID = 60, LONGEST_NAME = 120 };

void bp_class_free(BpClass *class) {
  if (!class)
    return;
  g_hash_table_unref(class->files);
  g_free(class->student);
  bp_pool_free(class->pool);
  g_free(class);
}

static const char *one_line(BpPool *pool, const char *text) {
  g_autofree char *printable = bp_text_line(text);
  return g_strstrip(bp_pool_take(pool, g_utf8_normalize(printable, -1, G_NORMALIZE_NFC)));
}

static const char *file_for(BpPool *pool, const char *id) {
  GString *file = g_string_new(NULL);
  for (const char *at = id; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    gboolean safe = g_unichar_isalnum(character) || (at > id && strchr("-.@", *at));
    g_string_append_unichar(file, safe ? character : '_');
  }
  return bp_pool_take(pool, g_string_free(file, FALSE));
}

gboolean bp_class_add(BpClass *class, const char *id, const char *name, const char *path, int line,
                      GError **error) {
  BpStudent student = {one_line(class->pool, id), one_line(class->pool, name)};
  student.file = file_for(class->pool, student.id);
  if (!*student.id || g_utf8_strlen(student.id, -1) > LONGEST_ID ||
      g_utf8_strlen(student.name, -1) > LONGEST_NAME)
    return bp_fail_at(error, path, line, 0,
                      _("a student needs an id of 1 to %d characters, and a name has at most %d"),
                      LONGEST_ID, LONGEST_NAME);
  if (!g_hash_table_add(class->files, g_utf8_casefold(student.file, -1)))
    return bp_fail_at(error, path, line, 0,
                      _("the id '%s' repeats an earlier one, or would have the same file name"),
                      student.id);
  class->student = g_renew(BpStudent, class->student, class->count + 1);
  class->student[class->count++] = student;
  return class->count <= BP_MOST_STUDENTS ||
         bp_fail_at(error, path, line, 0, _("a class has at most %d students"), BP_MOST_STUDENTS);
}

BpClass *bp_class_numbered(int count) {
  BpClass *class = g_new(BpClass, 1);
  *class = (BpClass){bp_pool_new(), 1, bp_language(),
                     .files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  for (int k = 1; k <= count; k++)
    bp_class_add(class, bp_pool_printf(class->pool, "s%03d", k), "", "", 0, NULL);
  return class;
}

static gboolean read_manifest(BpClass *class, const BpYaml *yaml, GError **error) {
  static const char *const keys[] = {"format", "seed", "language", "students", NULL};
  const BpYaml *format = yaml->kind == BP_YAML_MAP ? bp_yaml_get(yaml, "format") : NULL;
  int version = 0;
  if (!bp_yaml_int(format, 1, G_MAXINT, &version, error))
    return FALSE;
  if (version != FORMAT_VERSION)
    return bp_yaml_fail(format ? format : yaml, error,
                        _("this exercise has format %d, and this bpstep reads format %d"), version,
                        FORMAT_VERSION);
  const BpYaml *students = bp_yaml_get(yaml, "students");
  int language = (int)class->language;
  gboolean read =
      bp_yaml_check_keys(yaml, keys, error) &&
      bp_yaml_choice(bp_yaml_get(yaml, "language"), bp_language_codes, &language, error) &&
      bp_yaml_int(bp_yaml_get(yaml, "seed"), 0, G_MAXINT, &class->seed, error);
  class->language = language;
  for (int k = 0; read && students && k < students->count; k++) {
    const BpYaml *item = students->item[k];
    const char *id = "";
    const char *name = "";
    read = bp_yaml_check_keys(item, (const char *[]){"id", "name", NULL}, error) &&
           bp_yaml_text(bp_yaml_get(item, "id"), &id, error) &&
           bp_yaml_text(bp_yaml_get(item, "name"), &name, error) &&
           bp_class_add(class, id, name, item->file, item->line, error);
  }
  return read;
}

BpClass *bp_class_load(BpFolder *folder, GError **error) {
  g_autoptr(BpClass) class = bp_class_numbered(0);
  g_autofree char *text = folder->read(folder, BP_MANIFEST_FILE);
  if (!text) {
    bp_fail_at(error, folder->name, 0, 0,
               _("this is not a folder that 'bpstep exercise' made: it has no exercise.yaml"));
    return NULL;
  }
  const char *path = bp_pool_take(class->pool, bp_folder_path(folder, BP_MANIFEST_FILE));
  const BpYaml *yaml = bp_yaml_parse(class->pool, path, text, error);
  return yaml && read_manifest(class, yaml, error) ? g_steal_pointer(&class) : NULL;
}

/* JSON's strings are YAML's, and keep an id such as 0123 text for any reader. */
gboolean bp_class_save(const BpClass *class, BpFolder *folder, GError **error) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "format: %d\nseed: %d\nlanguage: %s\nstudents:\n", FORMAT_VERSION,
                  class->seed, bp_language_codes[bp_language()]);
  for (guint k = 0; k < class->count; k++) {
    const BpStudent *student = &class->student[k];
    bp_text_append_json(g_string_append(text, "  - {id: "), student->id);
    if (*student->name)
      bp_text_append_json(g_string_append(text, ", name: "), student->name);
    g_string_append(text, "}\n");
  }
  return bp_folder_put(folder, BP_MANIFEST_FILE, text->str, error);
}

char *bp_id_folded(const char *id) {
  g_autofree char *plain = g_utf8_normalize(id, -1, G_NORMALIZE_NFKC);
  char *point = plain + strspn(plain, "0123456789");
  if (point > plain && *point == '.' && point[1] && !point[1 + strspn(point + 1, "0")])
    *point = '\0';
  return g_utf8_casefold(plain, -1);
}

static char *without_zeros(const char *id) {
  g_autofree char *folded = bp_id_folded(id);
  return g_strdup(folded + (bp_text_is_digits(folded) ? strspn(folded, "0") : 0));
}

static char *as_file(const char *id) {
  g_autoptr(BpPool) pool = bp_pool_new();
  return g_utf8_casefold(file_for(pool, id), -1);
}

/* Pairs those who are still single, where one alone of the earlier students has their key. */
static void pair_by(char *(*key_of)(const char *id), const BpClass *class, const BpClass *earlier,
                    int *place, gboolean *taken) {
  g_autoptr(GHashTable) single = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint k = 0; k < earlier->count; k++) {
    char *key = taken[k] ? NULL : key_of(earlier->student[k].id);
    if (key)
      g_hash_table_insert(single, key,
                          GINT_TO_POINTER(g_hash_table_contains(single, key) ? 0 : k + 1));
  }
  for (guint k = 0; k < class->count; k++) {
    g_autofree char *key = key_of(class->student[k].id);
    int found = GPOINTER_TO_INT(g_hash_table_lookup(single, key)) - 1;
    if (place[k] == BP_NONE && found >= 0 && !taken[found]) {
      place[k] = found;
      taken[found] = TRUE;
    }
  }
}

int *bp_class_find_in(const BpClass *class, const BpClass *earlier) {
  g_autofree gboolean *taken = g_new0(gboolean, earlier->count + 1);
  int *place = g_new(int, class->count);
  for (guint k = 0; k < class->count; k++)
    place[k] = BP_NONE;
  pair_by(as_file, class, earlier, place, taken);
  pair_by(bp_id_folded, class, earlier, place, taken);
  pair_by(without_zeros, class, earlier, place, taken);
  return place;
}

char *bp_student_file(const BpStudent *student, const char *part, const char *ending) {
  return g_strconcat(part, "/", student->file, ".", ending, NULL);
}

char *bp_student_title(const BpStudent *student) {
  return g_strconcat(student->id, *student->name ? "  " : "", student->name, NULL);
}
