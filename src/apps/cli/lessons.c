/* bpstep lessons: the shipped lessons. */
#include "cli/destination.h"

static gboolean print_source(const char *name, GError **error) {
  g_auto(GStrv) names = bp_lesson_shipped();
  int index = bp_text_choose(name, (const char *const *)names);
  if (index >= 0)
    return bp_cli_print(bp_lesson_shipped_text(names[index]), error);
  g_autofree char *advice = bp_text_suggest(name, (const char *const *)names);
  return bp_fail(error, BP_ERROR_USAGE, _("no lesson is shipped as '%s'. %s"), name, advice);
}

static gboolean run(BpCall *call, GError **error) {
  if (call->count > 0)
    return print_source(call->operand[0], error);
  g_autoptr(BpFile) file = bp_file_open(NULL, error);
  return bp_write_course(bp_cli_page(NULL), &file->output, error) && bp_file_finish(file, error);
}

const BpCommand bp_command_lessons = {
    .name = "lessons",
    .operands = "[NAME]",
    .summary = N_("List the shipped lessons in order, or print one to edit"),
    .example = "bpstep lessons\nbpstep lessons xor",
    .options = (const BpOption *[]){&bp_option_lang, &bp_option_help, NULL},
    .run = run,
};
