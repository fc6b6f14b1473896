/* Finding a lesson: a file, one of those built in, or a variant of another. */
#include "base/input.h"
#include "base/text.h"
#include "lesson/lesson.h"

#include <string.h>

/* lessons/order.txt lists the course, a name on each line. */
char **bp_lesson_shipped(void) {
  g_autofree char *order = g_strdup(bp_built_in("lessons/order.txt"));
  return g_strsplit(g_strstrip(order), "\n", -1);
}

const char *bp_lesson_shipped_text(const char *name) {
  g_autofree char *path = g_strconcat("lessons/", name, ".yaml", NULL);
  return bp_built_in(path);
}

/* A folder of a lesson's name, as `build` makes, does not hide the lesson. */
static char *find(BpFiles files, const char *name, GError **error) {
  BpPathKind kind = bp_input_find(files, name);
  if (kind == BP_PATH_FILE)
    return g_strdup(name);
  g_auto(GStrv) shipped = bp_lesson_shipped();
  int index = bp_text_choose(name, (const char *const *)shipped);
  if (index >= 0)
    return g_strconcat(BP_BUILT_IN "lessons/", shipped[index], ".yaml", NULL);
  if (kind == BP_PATH_FOLDER || strchr(name, G_DIR_SEPARATOR))
    return g_strdup(name);

  g_autofree char *with_ending = g_strconcat(name, ".yaml", NULL);
  const char *nearest = bp_input_find(files, with_ending)
                            ? with_ending
                            : bp_text_nearest(name, (const char *const *)shipped);
  g_autofree char *advice = nearest ? g_strdup_printf(_("Did you mean '%s'?"), nearest)
                                    : g_strdup(_("'bpstep lessons' lists the shipped ones."));
  bp_fail_at(error, name, 0, 0, _("no such file or shipped lesson. %s"), advice);
  return NULL;
}

BpLesson *bp_lesson_read(const char *name, BpLessonOptions options, GError **error) {
  g_autofree char *path = find(options.files, name, error);
  g_autofree char *text =
      path ? bp_input_text(options.files, path, BP_MAX_LESSON_BYTES, NULL, NULL, error) : NULL;
  return text ? bp_lesson_from_text(path, text, options, error) : NULL;
}

BpLesson *bp_lesson_variant(const BpLesson *lesson, int index, GError **error) {
  const BpYaml *keys = lesson->variants[index].keys;
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, lesson->overrides);
  g_strv_builder_add(builder, "compare=~");
  for (int k = 0; k < keys->count; k++) {
    g_autofree char *text = bp_yaml_write_line(keys->item[k]);
    g_autofree char *assignment = g_strconcat(keys->item[k]->key->text, "=", text, NULL);
    if (keys->item[k] != bp_yaml_get(keys, "label"))
      g_strv_builder_add(builder, assignment);
  }
  g_auto(GStrv) overrides = g_strv_builder_end(builder);
  g_autoptr(GError) fault = NULL;
  BpLesson *variant =
      bp_lesson_from_text(lesson->path, lesson->text,
                          (BpLessonOptions){lesson->files, (const char *const *)overrides}, &fault);
  if (!variant)
    bp_yaml_fail(keys, error, _("in this variant: %s"), fault->message);
  return variant;
}
