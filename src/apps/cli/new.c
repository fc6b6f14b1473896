/* bpstep new: a commented lesson to edit. */
#include "base/output.h"
#include "cli/common.h"
#include "lesson/template.h"

#include <string.h>

static const BpOption option_seed = {"seed", 0, "N", N_("Choose other numbers")};

static gboolean run(BpCall *call, GError **error) {
  const char *path = bp_call_text(call, &bp_option_output);
  int seed = 1;
  if (!bp_call_int(call, &option_seed, 0, G_MAXINT, &seed, error) ||
      !bp_cli_may_replace(call, path, error))
    return FALSE;
  g_autofree char *text = bp_lesson_template(call->operand[0], seed, error);
  return text && bp_output_save(path, text, strlen(text), error);
}

const BpCommand bp_command_new = {
    .name = "new",
    .operands = "SHAPE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = N_("Print a commented lesson to edit, with numbers that suit work by hand"),
    .example = "bpstep new 2-2-1 -o mine.yaml",
    .options = (const BpOption *[]){&bp_option_output, &option_seed, &bp_option_force, NULL},
    .run = run,
};
