#include "homework/roster-row.h"

#include "base/text.h"

#include <string.h>

/* As bp_text_squeeze() leaves them. Moodle's ID number is often blank, so several may be needed. */
static const char *const headings[BP_COLUMN_COUNT][BP_MOST_HEADINGS] = {
    {"studentid", "idnumber", "studentnumber", "studentno", "sisuserid", "学号", "学生学号",
     "学号工号", "id号", "id", "username", "用户名", "编号", "emailaddress", "email",
     "电子邮件地址", "电子邮件", "邮箱"},
    {"name", "fullname", "studentname", "student", "姓名", "学生姓名", "全名"},
    {"firstname", "givenname", "名", "名字"},
    {"lastname", "surname", "familyname", "姓", "姓氏"},
    {"no", "nr", "number", "序号"}};

/* Nobody is called so. */
static const char *const sure_labels[] = {"total", "totals", "subtotal", "signature", "总计",
                                          "合计",  "小计",   "共计",     "总数",      "人数",
                                          "签名",  "签字",   "制表",     "打印",      NULL};

/* These may be someone's user name. */
static const char *const likely_labels[] = {
    "sum",       "count",    "mean",    "average",  "date",       "page",  "signed", "printed",
    "generated", "exported", "teacher", "lecturer", "instructor", "class", "note",   "notes",
    "日期",      "教师",     "老师",    "备注",     "平均",       "班级",  "审核",   NULL};

/* Rows that Canvas adds. */
static const char *const not_students[] = {"Points Possible", "Student, Test", "Test Student",
                                           NULL};

/* A second list's columns may be numbered, as pandas writes "id.1". */
gboolean bp_roster_heading(const char *cell, BpColumn *column, int *rank) {
  g_autofree char *word = bp_text_squeeze(cell, -1);
  gsize length = strlen(word);
  if (length > 1 && g_ascii_isdigit(word[length - 1]) && strpbrk(cell, ". "))
    word[length - 1] = '\0';
  for (*column = 0; *column < BP_COLUMN_COUNT; ++*column)
    for (*rank = 0; headings[*column][*rank]; ++*rank)
      if (g_str_equal(word, headings[*column][*rank]))
        return TRUE;
  return FALSE;
}

gboolean bp_roster_is_code(const char *id) {
  return strpbrk(id, "0123456789@") != NULL;
}

/* An English label is a whole word, but Chinese has no spaces. */
static gboolean has_label(const char *cell, const char *const *labels) {
  g_autofree char *lower = g_ascii_strdown(cell, -1);
  g_autofree char *squeezed = bp_text_squeeze(cell, -1);
  g_auto(GStrv) words = g_strsplit_set(lower, " :,(", -1);
  for (; *labels; labels++)
    if (**labels & 0x80 ? strstr(squeezed, *labels) != NULL
                        : g_strv_contains((const char *const *)words, *labels))
      return TRUE;
  return FALSE;
}

/* "Teacher:", or "Date: ______". */
static gboolean awaits_writing(const char *cell) {
  return g_str_has_suffix(cell, ":") || g_str_has_suffix(cell, "：") || strstr(cell, "___");
}

static gboolean is_phrase(const char *cell) {
  g_autofree char *squeezed = bp_text_squeeze(cell, -1);
  gboolean wide = g_unichar_iswide(g_utf8_get_char(cell)) || g_str_has_suffix(cell, "人");
  return !*squeezed || wide || (strchr(cell, ' ') && cell[strspn(cell, "0123456789 ")]);
}

gboolean bp_roster_is_remark(const char *first, const char *id, const char *name,
                             gboolean numbered) {
  g_autofree char *letters = bp_text_squeeze(name, -1);
  gboolean person = *letters && !g_ascii_isdigit(*name) && !awaits_writing(name);
  if (g_strv_contains(not_students, name) || awaits_writing(id))
    return TRUE;
  if (person && bp_roster_is_code(id) && !is_phrase(id))
    return first == name && has_label(name, sure_labels);
  if (has_label(first, sure_labels) || has_label(id, sure_labels))
    return TRUE;
  if (!*id)
    return !person || has_label(name, sure_labels) || strchr(name, ':') || strstr(name, "：");
  if (has_label(id, likely_labels))
    return numbered || (*name && !person);
  return numbered && !person && is_phrase(id);
}
