#include "homework/class.h"

#include "base/output.h"
#include "base/text.h"
#include "lesson/yaml.h"

#include <string.h>

enum { FORMAT_VERSION = 1, LONGEST_ID = 60, LONGEST_NAME = 120 };

static BpClass *new_class(void) {
  BpClass *class = g_new(BpClass, 1);
  *class = (BpClass){bp_pool_new(), 1, bp_language(), g_array_new(FALSE, FALSE, sizeof(BpStudent)),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  return class;
}

void bp_class_free(BpClass *class) {
  if (!class)
    return;
  g_hash_table_unref(class->files);
  g_array_unref(class->students);
  bp_pool_free(class->pool);
  g_free(class);
}

static const char *one_line(BpPool *pool, const char *text) {
  g_autofree char *printable = g_strdelimit(bp_text_printable(text), "\n", ' ');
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
  g_array_append_val(class->students, student);
  return class->students->len <= BP_MOST_STUDENTS ||
         bp_fail_at(error, path, line, 0, _("a class has at most %d students"), BP_MOST_STUDENTS);
}

BpClass *bp_class_numbered(int count) {
  BpClass *class = new_class();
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

BpClass *bp_class_load(const char *folder, GError **error) {
  g_autoptr(BpClass) class = new_class();
  const char *path = bp_pool_take(class->pool, g_build_filename(folder, "exercise.yaml", NULL));
  g_autofree char *text = NULL; /* not read as an input, which could not be replaced */
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &text, NULL, NULL)) {
    bp_fail_at(error, folder, 0, 0,
               _("this is not a folder that 'bpstep exercise' made: it has no exercise.yaml"));
    return NULL;
  }
  const BpYaml *yaml = bp_yaml_parse(class->pool, path, text, error);
  return yaml && read_manifest(class, yaml, error) ? g_steal_pointer(&class) : NULL;
}

/* JSON's strings are YAML's, and keep an id such as 0123 text for any reader. */
gboolean bp_class_save(const BpClass *class, const char *folder, GError **error) {
  g_autofree char *path = g_build_filename(folder, "exercise.yaml", NULL);
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, "format: %d\nseed: %d\nlanguage: %s\nstudents:\n", FORMAT_VERSION,
                  class->seed, bp_language_codes[bp_language()]);
  for (guint k = 0; k < class->students->len; k++) {
    const BpStudent *student = bp_class_student(class, k);
    bp_text_append_json(g_string_append(text, "  - {id: "), student->id);
    if (*student->name)
      bp_text_append_json(g_string_append(text, ", name: "), student->name);
    g_string_append(text, "}\n");
  }
  return bp_output_save(path, text->str, text->len, error);
}

const BpStudent *bp_class_left_out(const BpClass *class, const BpClass *earlier) {
  for (guint k = 0; k < earlier->students->len; k++) {
    g_autofree char *file = g_utf8_casefold(bp_class_student(earlier, k)->file, -1);
    if (!g_hash_table_contains(class->files, file))
      return bp_class_student(earlier, k);
  }
  return NULL;
}

char *bp_class_squeeze(const char *text, gssize length) {
  g_autofree char *whole = g_utf8_normalize(text, length, G_NORMALIZE_NFKC);
  GString *key = g_string_new(NULL);
  for (const char *at = whole; at && *at; at = g_utf8_next_char(at))
    if (g_unichar_isalnum(g_utf8_get_char(at)))
      g_string_append_unichar(key, g_unichar_tolower(g_utf8_get_char(at)));
  return g_string_free(key, FALSE);
}

char *bp_student_path(const BpStudent *student, const char *folder, const char *part,
                      const char *ending) {
  g_autofree char *file = g_strconcat(student->file, ".", ending, NULL);
  return g_build_filename(folder, part, file, NULL);
}

char *bp_student_title(const BpStudent *student) {
  return g_strconcat(student->id, *student->name ? "  " : "", student->name, NULL);
}
