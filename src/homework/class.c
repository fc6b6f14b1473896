#include "homework/class.h"

#include "base/csv.h"
#include "base/input.h"
#include "base/output.h"
#include "base/text.h"
#include "lesson/yaml.h"

#include <string.h>

enum { FORMAT_VERSION = 1, LONGEST_ID = 60, LONGEST_NAME = 120, MOST_BYTES = 8 << 20 };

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

static gboolean add_student(BpClass *class, const char *id, const char *name, const char *path,
                            int line, GError **error) {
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
    add_student(class, bp_pool_printf(class->pool, "s%03d", k), "", "", 0, NULL);
  return class;
}

enum { ID, NAME, FIRST_NAME, LAST_NAME, COLUMN_COUNT };

/* The earlier heading wins, if a roster has several. */
static const char *const *const headings[COLUMN_COUNT] = {
    (const char *const[]){"id", "student-id", "id-number", "student-number", "sis-user-id", "学号",
                          "username", "编号", NULL},
    (const char *const[]){"name", "full-name", "student-name", "student", "姓名", NULL},
    (const char *const[]){"first-name", "given-name", NULL},
    (const char *const[]){"last-name", "surname", "family-name", NULL}};

typedef struct {
  BpClass *class;
  const char *path;
  int column[COLUMN_COUNT];
} Roster;

static void find_columns(Roster *roster, const BpCsvRow *row) {
  for (int role = 0; role < COLUMN_COUNT; role++) {
    int best = G_MAXINT;
    roster->column[role] = BP_NONE;
    for (int k = 0; k < row->count; k++) {
      int rank = bp_text_choose(row->field[k], headings[role]);
      roster->column[role] = rank >= 0 && rank < best ? k : roster->column[role];
      best = rank >= 0 ? MIN(best, rank) : best;
    }
  }
}

/* A spreadsheet may keep 0123 as ="0123". */
static const char *field_for(const Roster *roster, const BpCsvRow *row, int role) {
  int column = roster->column[role];
  const char *field = column >= 0 && column < row->count ? row->field[column] : "";
  if (strlen(field) > 3 && g_str_has_prefix(field, "=\"") && g_str_has_suffix(field, "\""))
    return bp_pool_printf(roster->class->pool, "%.*s", (int)strlen(field) - 3, field + 2);
  return field;
}

/* Titles may stand above the heading, and Canvas has a row of points below it. */
static gboolean read_row(const BpCsvRow *row, gpointer data, GError **error) {
  Roster *roster = data;
  if (roster->column[ID] == BP_NONE) {
    find_columns(roster, row);
    return TRUE;
  }
  const char *name = field_for(roster, row, NAME);
  if (!*name)
    name = bp_pool_printf(roster->class->pool, "%s %s", field_for(roster, row, FIRST_NAME),
                          field_for(roster, row, LAST_NAME));
  return g_str_equal(name, "Points Possible") ||
         add_student(roster->class, field_for(roster, row, ID), name, roster->path, row->line,
                     error);
}

BpClass *bp_class_read_roster(const char *path, const char *encoding, GError **error) {
  g_autoptr(BpClass) class = new_class();
  g_autofree char *text = bp_input_text(path, MOST_BYTES, encoding,
                                        _("Save it as plain text or CSV in UTF-8, or name its "
                                          "encoding, as in --encoding GB18030."),
                                        error);
  if (!text || !bp_csv_read(path, text, read_row, &(Roster){class, path, {BP_NONE}}, error))
    return NULL;
  if (class->students->len > 0)
    return g_steal_pointer(&class);
  bp_fail_at(error, path, 0, 0,
             _("no student was found. A roster needs a heading such as 'id,name', and then a row "
               "for each student."));
  return NULL;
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
           add_student(class, id, name, item->file, item->line, error);
  }
  return read;
}

BpClass *bp_class_load(const char *folder, GError **error) {
  g_autoptr(BpClass) class = new_class();
  const char *path = bp_pool_take(class->pool, g_build_filename(folder, "exercise.yaml", NULL));
  if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
    bp_fail_at(error, folder, 0, 0,
               _("this is not a folder that 'bpstep exercise' made: it has no exercise.yaml"));
    return NULL;
  }
  g_autofree char *text = bp_input_text(path, MOST_BYTES, NULL, "", error);
  const BpYaml *yaml = text ? bp_yaml_parse(class->pool, path, text, error) : NULL;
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

char *bp_student_path(const BpStudent *student, const char *folder, const char *part,
                      const char *ending) {
  g_autofree char *file = g_strconcat(student->file, ".", ending, NULL);
  return g_build_filename(folder, part, file, NULL);
}

char *bp_student_title(const BpStudent *student) {
  return g_strconcat(student->id, *student->name ? "  " : "", student->name, NULL);
}
