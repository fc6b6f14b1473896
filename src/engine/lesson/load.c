/* Finding a lesson: a file, or one of those built in. */
#include "base/input.h"
#include "base/text.h"
#include "lesson/lesson.h"

#include <string.h>

/* lessons/order.txt lists the course, a name on each line. */
char **bp_lesson_shipped(void) {
  g_autofree char *order = g_strdup(bp_input_built_in("lessons/order.txt", NULL));
  return g_strsplit(g_strstrip(order), "\n", -1);
}

/* A folder of a lesson's name, as `build` makes, does not hide the lesson. */
static char *find(const char *name, GError **error) {
  gboolean is_folder = g_file_test(name, G_FILE_TEST_IS_DIR);
  if (g_str_equal(name, "-") || (g_file_test(name, G_FILE_TEST_EXISTS) && !is_folder))
    return g_strdup(name);
  g_auto(GStrv) shipped = bp_lesson_shipped();
  int index = bp_text_choose(name, (const char *const *)shipped);
  if (index >= 0)
    return g_strconcat(BP_BUILT_IN "lessons/", shipped[index], ".yaml", NULL);
  if (is_folder || strchr(name, G_DIR_SEPARATOR))
    return g_strdup(name);

  g_autofree char *with_ending = g_strconcat(name, ".yaml", NULL);
  const char *nearest = g_file_test(with_ending, G_FILE_TEST_EXISTS)
                            ? with_ending
                            : bp_text_nearest(name, (const char *const *)shipped);
  g_autofree char *advice = nearest ? g_strdup_printf(_("Did you mean '%s'?"), nearest)
                                    : g_strdup(_("'bpstep lessons' lists the shipped ones."));
  bp_fail_at(error, name, 0, 0, _("no such file or shipped lesson. %s"), advice);
  return NULL;
}

BpLesson *bp_lesson_load_for(BpUse use, const char *name, const char *const *overrides,
                             GError **error) {
  g_autofree char *path = find(name, error);
  g_autofree char *text = path ? bp_input_text(path, BP_MAX_LESSON_BYTES, NULL, NULL, error) : NULL;
  return text ? bp_lesson_parse_for(use, path, text, overrides, error) : NULL;
}

BpLesson *bp_lesson_load(const char *name, const char *const *overrides, GError **error) {
  return bp_lesson_load_for(BP_USE_ANY, name, overrides, error);
}
