/* bpstep lessons: the shipped lessons. */
#include "base/input.h"
#include "base/output.h"
#include "base/text.h"
#include "cli/common.h"
#include "formula/terms.h"

#include <string.h>

static const char *source_of(const char *name) {
  g_autofree char *path = g_strconcat("lessons/", name, ".yaml", NULL);
  return bp_input_built_in(path, NULL);
}

static gboolean print_source(const char *name, const char *const *names, GError **error) {
  int index = bp_text_choose(name, names);
  if (index < 0) {
    g_autofree char *advice = bp_text_suggest(name, names);
    return bp_fail(error, BP_ERROR_USAGE, _("no lesson is shipped as '%s'. %s"), name, advice);
  }
  const char *source = source_of(names[index]);
  return bp_output_save(NULL, source, strlen(source), error);
}

static gboolean add_row(BpDocument *document, BpBlock *table, const char *name, GError **error) {
  g_autofree char *path = g_strconcat(BP_BUILT_IN "lessons/", name, ".yaml", NULL);
  g_autoptr(BpLesson) lesson = bp_lesson_parse(path, source_of(name), NULL, error);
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
