/* The list of the shipped lessons. */
#include "base/built-in.h"
#include "formula/terms.h"
#include "report/writer.h"

#include <bpstep/tables.h>

static gboolean add_row(BpDocument *document, BpBlock *table, const char *name, GError **error) {
  g_autofree char *path = g_strconcat(BP_BUILT_IN "lessons/", name, ".yaml", NULL);
  g_autoptr(BpLesson) lesson =
      bp_lesson_from_text(path, bp_lesson_shipped_text(name), (BpLessonOptions){0}, error);
  if (!lesson)
    return FALSE;
  bp_table_add_text(table, name);
  bp_table_add_text(table, bp_shape_text(document->pool, lesson->net));
  bp_table_add_text(table, bp_pool_text(document->pool, bp_lesson_title(lesson)));
  return TRUE;
}

gboolean bp_write_course(BpPage page, BpOutput *output, GError **error) {
  g_auto(GStrv) names = bp_lesson_shipped();
  g_autoptr(BpDocument) document = bp_document_new();
  BpBlock *table = bp_document_table(document, NULL, 3);
  bp_table_add_text(table, _("Name"));
  bp_table_add_text(table, _("Network"));
  bp_table_add_text(table, _("Title"));
  for (char **name = names; *name; name++)
    if (!add_row(document, table, *name, error))
      return FALSE;
  return bp_document_write(document, BP_FORMAT_TEXT, page, output, error);
}
