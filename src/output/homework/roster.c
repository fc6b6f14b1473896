/* A class from a CSV, as Moodle, Canvas, a registry or a person writes it. */
#include "base/csv.h"
#include "base/error.h"
#include "base/input.h"
#include "homework/class.h"

#include <string.h>

enum { MOST_BYTES = 8 << 20, MOST_HEADINGS = 20 };

typedef enum { ID, NAME, GIVEN_NAME, FAMILY_NAME, ROLE_COUNT } Role;

/* As bp_class_squeeze() leaves them. Of a row's cells with one role, the earliest here that is
 * filled counts: Moodle's ID number is often blank. */
static const char *const headings[ROLE_COUNT][MOST_HEADINGS] = {
    {"studentid", "idnumber", "studentnumber", "studentno", "sisuserid", "学号", "学生学号",
     "学号工号", "id号", "id", "username", "用户名", "编号", "emailaddress", "email",
     "电子邮件地址", "电子邮件", "邮箱"},
    {"name", "fullname", "studentname", "student", "姓名", "学生姓名", "全名"},
    {"firstname", "givenname", "名", "名字"},
    {"lastname", "surname", "familyname", "姓", "姓氏"}};

/* Rows that Canvas adds. */
static const char *const not_students[] = {"Points Possible", "Student, Test", "Test Student",
                                           NULL};

typedef struct {
  BpClass *class;
  const char *path;
  int column[ROLE_COUNT][MOST_HEADINGS]; /* from 1; 0 if the roster has no such heading */
} Roster;

/* Any row that heads a column of ids is a heading: several classes' lists may follow each other. */
static gboolean take_heading(Roster *roster, const BpCsvRow *row) {
  Roster headed = {roster->class, roster->path};
  gboolean has_ids = FALSE;
  for (int k = row->count - 1; k >= 0; k--) {
    g_autofree char *cell = bp_class_squeeze(row->field[k], -1);
    for (Role role = 0; role < ROLE_COUNT; role++) {
      for (int rank = 0; headings[role][rank]; rank++) {
        if (g_str_equal(cell, headings[role][rank])) {
          headed.column[role][rank] = k + 1;
          has_ids |= role == ID;
        }
      }
    }
  }
  if (has_ids)
    *roster = headed;
  return has_ids;
}

/* A spreadsheet may keep 0123 as ="0123". */
static const char *field_for(const Roster *roster, const BpCsvRow *row, Role role) {
  const char *field = "";
  for (int rank = 0; !*field && rank < MOST_HEADINGS; rank++) {
    int column = roster->column[role][rank];
    field = column > 0 && column <= row->count ? row->field[column - 1] : "";
  }
  if (strlen(field) > 3 && g_str_has_prefix(field, "=\"") && g_str_has_suffix(field, "\""))
    return bp_pool_printf(roster->class->pool, "%.*s", (int)strlen(field) - 3, field + 2);
  return field;
}

static const char *name_in(const Roster *roster, const BpCsvRow *row) {
  const char *whole = field_for(roster, row, NAME);
  const char *given = field_for(roster, row, GIVEN_NAME);
  const char *family = field_for(roster, row, FAMILY_NAME);
  if (*whole)
    return whole;
  gboolean chinese = g_unichar_iswide(g_utf8_get_char(family));
  return g_strstrip(bp_pool_printf(roster->class->pool, "%s %s", chinese ? family : given,
                                   chinese ? given : family));
}

/* Titles, totals and the like have neither an id nor a name. */
static gboolean read_row(const BpCsvRow *row, gpointer data, GError **error) {
  Roster *roster = data;
  if (take_heading(roster, row))
    return TRUE;
  const char *id = field_for(roster, row, ID);
  const char *name = name_in(roster, row);
  if ((!*id && !*name) || g_strv_contains(not_students, name))
    return TRUE;
  if (!*id)
    return bp_fail_at(error, roster->path, row->line, 0,
                      _("'%s' has no id. Fill it in, or remove the row."), name);
  if (strstr(id, "E+") && g_ascii_isdigit(*id))
    return bp_fail_at(error, roster->path, row->line, 0,
                      _("a spreadsheet has rounded this id to '%s'. Open the original list, format "
                        "the column as text, and save it again."),
                      id);
  return bp_class_add(roster->class, id, name, roster->path, row->line, error);
}

BpClass *bp_class_read_roster(const char *path, const char *encoding, GError **error) {
  g_autoptr(BpClass) class = bp_class_numbered(0);
  g_autofree char *text = bp_input_text(path, MOST_BYTES, encoding, "--encoding", error);
  if (!text || !bp_csv_read(path, text, read_row, &(Roster){class, path}, error))
    return NULL;
  if (class->students->len > 0)
    return g_steal_pointer(&class);
  bp_fail_at(error, path, 0, 0,
             _("no student was found. A roster needs a heading such as 'id,name', and then a row "
               "for each student."));
  return NULL;
}
