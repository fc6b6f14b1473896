/* bpstep draw: one diagram. */
#include "cli/destination.h"
#include "cli/drawing.h"

static const BpOption option_format = {
    "format", 'f', "FORMAT", N_("dot, svg, pdf, png or tex; by default as the file's name ends")};
static const BpOption option_at = {"at", 0, "ADDRESS",
                                   N_("The moment when one value is worked, such as 'e(h1)'")};
static const BpOption option_edges = {
    "edges", 0, "WHAT", N_("On the edges: weights, deltas, new-weights or gradients")};
static const BpOption option_step = {"steps", 0, "N", N_("The step to show, such as 2 or last")};

static const BpFormat formats[] = {BP_FORMAT_DOT, BP_FORMAT_SVG,  BP_FORMAT_PDF,
                                   BP_FORMAT_PNG, BP_FORMAT_TIKZ, BP_END};

static gboolean read_options(const BpCall *call, BpDrawOptions *options, GError **error) {
  static const char *const choices[] = {"weights", "deltas", "new-weights", "gradients", NULL};
  static const BpQuantity quantities[] = {BP_OLD_W, BP_DW, BP_W, BP_GRAD};
  int edges = 0;
  if (!bp_cli_draw_options(call, options, error) ||
      !bp_call_choice(call, &option_edges, choices, &edges, error))
    return FALSE;
  options->steps = bp_call_text(call, &option_step);
  options->at = bp_call_text(call, &option_at);
  options->edges = quantities[edges];
  options->on_slide = bp_call_has(call, &bp_option_aspect);
  return edges == 0 || !options->at ||
         bp_fail(error, BP_ERROR_USAGE,
                 _("--at shows the weights of its moment, so it cannot go with --edges"));
}

static gboolean run(BpCall *call, GError **error) {
  const char *path = bp_call_text(call, &bp_option_output);
  BpDrawOptions options;
  BpFormat format;
  if (!bp_cli_format(call, &option_format, formats, &format, error) ||
      !read_options(call, &options, error))
    return FALSE;
  if (!path && bp_format_kind(format)->binary)
    return bp_fail(error, BP_ERROR_USAGE, _("%s is not text, so name a file for it with -o"),
                   bp_format_kind(format)->name);
  g_autoptr(BpLesson) lesson = bp_cli_load_lesson(call, call->operand[0], error);
  if (!lesson || !bp_cli_slot(call, lesson, &options.slot, error))
    return FALSE;
  g_autoptr(BpFile) file = bp_cli_open(call, lesson, path, format, error);
  return file && bp_write_diagram(lesson, format, options, &file->output, error) &&
         bp_file_finish(file, error);
}

const BpCommand bp_command_draw = {
    .name = "draw",
    .operands = "LESSON",
    .min_operands = 1,
    .max_operands = 1,
    .summary = N_("Draw the network with one step's values, or one moment of the step"),
    .example = "bpstep draw first-step -o step.svg\n"
               "bpstep draw first-step --at 'e(h1)' -o error.png\n"
               "bpstep draw mazur --show symbols --bare -o exam.pdf",
    .options = (const BpOption *[]){&bp_option_output, &option_format, &option_at, &option_edges,
                                    &bp_option_show, &bp_option_bare, &option_step,
                                    &bp_option_sample, &bp_option_round, BP_FIGURE_OPTIONS,
                                    &bp_option_force, BP_LESSON_OPTIONS, NULL},
    .run = run,
};
