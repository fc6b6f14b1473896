/* A class from a CSV, as Moodle, Canvas, a registry or a person writes it. */
#include "base/csv.h"
#include "base/output.h"
#include "base/text.h"
#include "homework/class.h"
#include "homework/roster-row.h"

#include <string.h>

enum { MOST_LISTS = 16 };

/* Where a list has each heading, from 1; or 0. Several lists may stand side by side. */
typedef struct {
  int column[BP_COLUMN_COUNT][BP_MOST_HEADINGS];
} List;

typedef struct {
  int lists;
  List list[MOST_LISTS];
} Layout;

typedef struct {
  BpClass *class;
  const char *path;
  BpListener listener;
  Layout layout;
  const char *heading; /* its cells, joined */
  gboolean numbered;   /* every id so far is a code */
} Roster;

/* The column that counts first, or 0. */
static int best_column(const List *list, BpColumn column, int *rank) {
  for (*rank = 0; *rank < BP_MOST_HEADINGS; ++*rank)
    if (list->column[column][*rank])
      return list->column[column][*rank];
  return 0;
}

static gboolean heads(const List *list, BpColumn column) {
  int rank;
  return best_column(list, column, &rank) > 0;
}

static gboolean heads_names(const List *list) {
  return heads(list, BP_COLUMN_NAME) || heads(list, BP_COLUMN_GIVEN_NAME) ||
         heads(list, BP_COLUMN_FAMILY_NAME);
}

/* The same heading again, where the ids are headed again too, starts another list. */
static Layout layout_of(const BpCsvRow *row) {
  Layout found = {1};
  for (int k = 0; k < row->count; k++) {
    BpColumn column;
    int rank;
    if (!bp_roster_heading(row->field[k], &column, &rank))
      continue;
    found.lists += found.list[found.lists - 1].column[column][rank] && found.lists < MOST_LISTS;
    found.list[found.lists - 1].column[column][rank] = k + 1;
  }
  Layout layout = {0};
  int first_rank = BP_NONE;
  for (int k = 0, rank; k < found.lists; k++) {
    if (!best_column(&found.list[k], BP_COLUMN_ID, &rank) || (layout.lists && rank != first_rank))
      continue;
    first_rank = rank;
    layout.list[layout.lists++] = found.list[k];
  }
  return layout;
}

/* A spreadsheet may keep 0123 as ="0123". */
static const char *field_for(const Roster *roster, const List *list, const BpCsvRow *row,
                             BpColumn column) {
  const char *field = "";
  for (int rank = 0; !*field && rank < BP_MOST_HEADINGS; rank++) {
    int place = list->column[column][rank];
    field = place > 0 && place <= row->count ? row->field[place - 1] : "";
  }
  if (strlen(field) > 3 && g_str_has_prefix(field, "=\"") && g_str_has_suffix(field, "\""))
    return bp_pool_printf(roster->class->pool, "%.*s", (int)strlen(field) - 3, field + 2);
  return field;
}

static const char *joined(BpPool *pool, const BpCsvRow *row) {
  GString *text = g_string_new(NULL);
  for (int k = 0; k < row->count; k++)
    if (*row->field[k])
      g_string_append_printf(text, "%s%s", text->len ? ", " : "", row->field[k]);
  return bp_pool_take(pool, g_string_free(text, FALSE));
}

/* Several classes' lists may follow each other, each under its own heading. But a student may be
 * called Name, or have the initials ID, so one such cell makes no later row a heading. */
static gboolean take_heading(Roster *roster, const BpCsvRow *row) {
  Layout layout = layout_of(row);
  if (layout.lists == 0 || bp_text_is_digits(row->field[0]))
    return FALSE;
  const char *text = joined(roster->class->pool, row);
  if (roster->heading && !g_str_equal(text, roster->heading)) {
    const char *id = field_for(roster, roster->layout.list, row, BP_COLUMN_ID);
    BpColumn column;
    int rank;
    if (!heads_names(layout.list) || (*id && !bp_roster_heading(id, &column, &rank)))
      return FALSE;
  }
  roster->layout = layout;
  roster->heading = text;
  return TRUE;
}

static const char *name_in(const Roster *roster, const List *list, const BpCsvRow *row) {
  const char *whole = field_for(roster, list, row, BP_COLUMN_NAME);
  const char *given = field_for(roster, list, row, BP_COLUMN_GIVEN_NAME);
  const char *family = field_for(roster, list, row, BP_COLUMN_FAMILY_NAME);
  if (*whole)
    return whole;
  gboolean chinese = g_unichar_iswide(g_utf8_get_char(family));
  return g_strstrip(bp_pool_printf(roster->class->pool, "%s %s", chinese ? family : given,
                                   chinese ? given : family));
}

/* pandas writes a column of numbers that has a gap as 101.0, 102.0… */
static gboolean add_student(Roster *roster, const char *id, const char *name, int line,
                            GError **error) {
  if (!*id)
    return bp_fail_at(error, roster->path, line, 0,
                      _("'%s' has no id. Fill it in, or remove the row."), name);
  if ((strstr(id, "E+") || strstr(id, "e+")) && g_ascii_isdigit(*id))
    return bp_fail_at(error, roster->path, line, 0,
                      _("a spreadsheet has rounded this id to '%s'. Open the original list, format "
                        "the column as text, and save it again."),
                      id);
  g_autofree char *folded = bp_id_folded(id);
  roster->numbered = bp_roster_is_code(id) && (roster->numbered || !roster->class->students->len);
  return bp_class_add(roster->class, bp_text_is_digits(folded) ? folded : id, name, roster->path,
                      line, error);
}

static gboolean read_student(Roster *roster, const List *list, const BpCsvRow *row,
                             GError **error) {
  const char *id = field_for(roster, list, row, BP_COLUMN_ID);
  const char *name = name_in(roster, list, row);
  const char *number = field_for(roster, list, row, BP_COLUMN_ROW_NUMBER);
  int id_rank;
  int name_rank;
  int name_column = best_column(list, BP_COLUMN_NAME, &name_rank);
  gboolean name_first = name_column && name_column < best_column(list, BP_COLUMN_ID, &id_rank);
  if (!*id && !*name)
    return TRUE;
  if (!bp_roster_is_remark(*number      ? number
                           : name_first ? name
                                        : row->field[0],
                           id, name, roster->numbered))
    return add_student(roster, id, name, row->line, error);
  bp_tell(roster->listener, _("%s:%d: '%s' is no student, and is passed over"), roster->path,
          row->line, *id ? id : name);
  return TRUE;
}

/* In "id,name,id", the second may be another number of the same student. */
static gboolean check_lists(const Roster *roster, int line, GError **error) {
  const Layout *layout = &roster->layout;
  for (int k = 1; k < layout->lists; k++)
    if (heads_names(&layout->list[k]) != heads_names(layout->list))
      return bp_fail_at(error, roster->path, line, 0,
                        _("two columns of ids have one heading. Rename one, or give each list its "
                          "own column of names."));
  return TRUE;
}

static gboolean read_row(const BpCsvRow *row, gpointer data, GError **error) {
  Roster *roster = data;
  if (take_heading(roster, row))
    return check_lists(roster, row->line, error);
  for (int k = 0; k < roster->layout.lists; k++)
    if (!read_student(roster, &roster->layout.list[k], row, error))
      return FALSE;
  return TRUE;
}

BpClass *bp_class_from_roster(const char *name, const char *text, BpListener listener,
                              GError **error) {
  g_autoptr(BpClass) class = bp_class_numbered(0);
  if (!bp_csv_read(name, text, read_row, &(Roster){class, name, listener}, error))
    return NULL;
  if (class->students->len > 0)
    return g_steal_pointer(&class);
  bp_fail_at(error, name, 0, 0,
             _("no student was found. A roster needs a heading such as 'id,name', and then a row "
               "for each student."));
  return NULL;
}
