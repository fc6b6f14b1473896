/* From a column of class names to one-hot targets. */
#include "base/number.h"
#include "base/text.h"
#include "lesson/data.h"
#include "net/net.h"

#include <string.h>

typedef struct {
  const char *name;
  gboolean is_number;
  double number;
  int samples, first_line;
  int output; /* its place in the final order */
} Class;

struct BpClasses {
  BpLesson *lesson;
  int column;
  gboolean declared;
  GHashTable *by_key;
  GPtrArray *all;    /* of Class, which are in the lesson's pool */
  GPtrArray *by_row; /* likewise */
};

/* 1 and 1.0 are one class, and so are the two ways to encode é. */
static char *key_of(const char *text, Class *class) {
  BpTypedNumber number;
  class->is_number = bp_number_read(text, &number) == BP_NUMBER_OK && !number.fraction;
  class->number = class->is_number ? number.value : 0;
  if (class->is_number)
    return g_strdup(bp_number_exact(number.value).text);
  g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
  return bp_text_line(composed);
}

static Class *add_class(BpClasses *classes, const char *key, Class class) {
  class.name = bp_pool_text(classes->lesson->pool, key);
  Class *kept = bp_pool_copy(classes->lesson->pool, &class, sizeof class);
  g_hash_table_insert(classes->by_key, (char *)kept->name, kept);
  g_ptr_array_add(classes->all, kept);
  return kept;
}

BpClasses *bp_classes_new(BpLesson *lesson, const char *const *declared, int column) {
  BpClasses *classes = g_new(BpClasses, 1);
  *classes = (BpClasses){lesson,
                         column,
                         declared != NULL,
                         g_hash_table_new(g_str_hash, g_str_equal),
                         g_ptr_array_new(),
                         g_ptr_array_new()};
  for (; declared && *declared; declared++) {
    Class class = {0};
    g_autofree char *key = key_of(*declared, &class);
    if (!g_hash_table_contains(classes->by_key, key))
      add_class(classes, key, class);
  }
  return classes;
}

void bp_classes_free(BpClasses *classes) {
  if (!classes)
    return;
  g_hash_table_unref(classes->by_key);
  g_ptr_array_unref(classes->all);
  g_ptr_array_unref(classes->by_row);
  g_free(classes);
}

static const char **names_of(const BpClasses *classes) {
  const char **names = bp_pool_array(classes->lesson->pool, const char *, classes->all->len + 1);
  for (guint k = 0; k < classes->all->len; k++)
    names[k] = ((const Class *)classes->all->pdata[k])->name;
  return names;
}

/* One class too many is most often a slip of typing, so the rarest is pointed out. */
static gboolean fail_count(const BpClasses *classes, const BpDataFile *file, GError **error) {
  const Class *rarest = classes->all->pdata[0];
  for (guint k = 1; k < classes->all->len; k++)
    if (((const Class *)classes->all->pdata[k])->samples < rarest->samples)
      rarest = classes->all->pdata[k];
  g_autofree char *list = bp_text_list(names_of(classes), (int)classes->all->len);
  return bp_fail_at(
      error, file->path, rarest->first_line, 0,
      _("the output layer's width is %d, but the classes in column %s number %d (%s); "
        "the rarest is '%s'. Give each class one output, or correct the column.%s"),
      bp_net_output(classes->lesson->net)->width, bp_data_file_column(file, classes->column),
      (int)classes->all->len, list, rarest->name,
      file->target_assumed ? _(" If the classes are in another column, name it with 'target'.")
                           : "");
}

gboolean bp_classes_take(BpClasses *classes, const BpDataFile *file, const BpCsvRow *row,
                         GError **error) {
  /* A declared class may be "-" or "NA", which otherwise mean that the value is missing. */
  const char *text = classes->column < row->count ? row->field[classes->column] : "";
  if (!*text || !g_hash_table_contains(classes->by_key, text))
    text = bp_data_file_text(file, row, classes->column, error);
  if (!text)
    return FALSE;
  Class fresh = {0};
  g_autofree char *key = key_of(text, &fresh);
  Class *class = g_hash_table_lookup(classes->by_key, key);
  if (!class && classes->declared) {
    g_autofree char *advice = bp_text_suggest(key, names_of(classes));
    return bp_fail_at(error, file->path, row->line, 0,
                      _("'%s' in column %s is not one of the declared classes. %s"), key,
                      bp_data_file_column(file, classes->column), advice);
  }
  class = class ? class : add_class(classes, key, fresh);
  class->first_line = class->samples++ ? class->first_line : row->line;
  g_ptr_array_add(classes->by_row, class);
  return classes->all->len <= BP_MAX_WIDTH || fail_count(classes, file, error);
}

/* Sorted, so that the order of the rows does not decide which output is which. */
static int compare_classes(gconstpointer left, gconstpointer right) {
  const Class *a = *(const Class *const *)left;
  const Class *b = *(const Class *const *)right;
  if (a->is_number && b->is_number)
    return (a->number > b->number) - (a->number < b->number);
  return a->is_number != b->is_number ? b->is_number - a->is_number : strcmp(a->name, b->name);
}

gboolean bp_classes_finish(BpClasses *classes, const BpDataFile *file, GError **error) {
  BpLesson *lesson = classes->lesson;
  int width = bp_net_output(lesson->net)->width;
  if (!classes->declared)
    g_ptr_array_sort(classes->all, compare_classes);
  if ((int)classes->all->len != bp_lesson_class_count(lesson))
    return fail_count(classes, file, error);
  for (guint k = 0; k < classes->all->len; k++)
    ((Class *)classes->all->pdata[k])->output = (int)k;
  lesson->data.classes = names_of(classes);
  lesson->data.class_count = (int)classes->all->len;
  lesson->task = BP_TASK_CLASSES;

  double *target = lesson->samples.target;
  for (guint row = 0; row < classes->by_row->len; row++) {
    int output = ((const Class *)classes->by_row->pdata[row])->output;
    for (int j = 0; j < width; j++)
      *target++ = width == 1 ? output : j == output;
  }
  return TRUE;
}
