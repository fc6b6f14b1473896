/* bpstep lessons: the shipped lessons. */
#include "base/input.h"
#include "base/output.h"
#include "base/text.h"
#include "cli/common.h"
#include "formula/terms.h"

static char *path_of(const char *name) {
  return g_strconcat(BP_BUILT_IN "lessons/", name, ".yaml", NULL);
}

static gboolean print_source(const char *name, const char *const *names, GError **error) {
  int index = bp_text_choose(name, names);
  if (index < 0) {
    g_autofree char *advice = bp_text_suggest(name, names);
    return bp_fail(error, BP_ERROR_USAGE, _("no lesson is shipped as '%s'. %s"), name, advice);
  }
  g_autofree char *path = path_of(names[index]);
  g_autoptr(GBytes) bytes = bp_input_bytes(path, BP_MAX_LESSON_BYTES, error);
  return bytes &&
         bp_output_save(NULL, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static gboolean add_row(BpDocument *document, BpBlock *table, const char *name, GError **error) {
  g_autofree char *path = path_of(name);
  g_autofree char *text = bp_input_text(path, BP_MAX_LESSON_BYTES, NULL, "", error);
  g_autoptr(BpLesson) lesson = text ? bp_lesson_parse(path, text, NULL, error) : NULL;
  if (!lesson)
    return FALSE;
  bp_table_add_text(table, name);
  bp_table_add_text(table, bp_shape_text(document->pool, lesson->net));
  bp_table_add_text(table, bp_pool_text(document->pool, bp_lesson_title(lesson)));
  return TRUE;
}

static gboolean run(BpCall *call, GError **error) {
  g_auto(GStrv) names = bp_lesson_shipped();
  if (call->count > 0)
    return print_source(call->operand[0], (const char *const *)names, error);
  g_autoptr(BpDocument) document = bp_document_new();
  BpBlock *table = bp_document_table(document, NULL, 3);
  bp_table_add_text(table, _("Name"));
  bp_table_add_text(table, _("Network"));
  bp_table_add_text(table, _("Title"));
  for (char **name = names; *name; name++)
    if (!add_row(document, table, *name, error))
      return FALSE;
  return bp_cli_print(document, error);
}

const BpCommand bp_command_lessons = {
    .name = "lessons",
    .operands = "[NAME]",
    .max_operands = 1,
    .summary = N_("List the shipped lessons in order, or print one to edit"),
    .example = "bpstep lessons\nbpstep lessons xor",
    .run = run,
};
