#include "cli/drawing.h"

#include "cli/destination.h"

const BpOption bp_option_theme = {"theme", 0, "NAME", N_("light, dark, or print for greyscale")};
const BpOption bp_option_aspect = {"aspect", 0, "16:9|4:3", N_("The shape of a slide")};
const BpOption bp_option_pixels = {"pixels", 0, "N", N_("The width of a PNG or GIF image")};
const BpOption bp_option_transparent = {"transparent", 0, NULL, N_("Leave out the background")};
const BpOption bp_option_show = {
    "show", 0, "WHAT", N_("all; or for an exam only the givens, the symbols or the names")};
const BpOption bp_option_bare = {"bare", 0, NULL,
                                 N_("The diagram alone, cropped, with no title or formula")};
const BpOption bp_option_sample = {"sample", 0, "N", N_("Show only the Nth sample of a batch")};

enum { FEWEST_PIXELS = 16 };

gboolean bp_cli_look(const BpCall *call, BpLook *look, GError **error) {
  static const char *const themes[] = {"light", "dark", "print", NULL};
  static const char *const aspects[] = {"16:9", "4:3", NULL};
  int theme = BP_THEME_LIGHT, aspect = BP_WIDESCREEN, pixels = 0;
  gboolean read =
      bp_call_choice(call, &bp_option_theme, themes, &theme, error) &&
      bp_call_choice(call, &bp_option_aspect, aspects, &aspect, error) &&
      bp_call_int(call, &bp_option_pixels, FEWEST_PIXELS, BP_MAX_PIXELS_A_SIDE, &pixels, error);
  *look = (BpLook){theme, aspect, pixels, bp_call_has(call, &bp_option_transparent)};
  return read;
}

gboolean bp_cli_draw_options(const BpCall *call, BpDrawOptions *options, GError **error) {
  static const char *const shows[] = {"all", "givens", "symbols", "names", NULL};
  int show = BP_SHOW_ALL;
  *options = BP_DRAW_DEFAULTS;
  gboolean read = bp_cli_look(call, &options->look, error) &&
                  bp_call_choice(call, &bp_option_show, shows, &show, error) &&
                  bp_cli_round(call, &options->round, error);
  options->show = show;
  options->bare = bp_call_has(call, &bp_option_bare);
  options->listener = bp_cli_listener;
  return read;
}

gboolean bp_cli_slot(const BpCall *call, const BpLesson *lesson, int *slot, GError **error) {
  int batch = bp_lesson_batch(lesson), sample = *slot + 1;
  if (bp_call_has(call, &bp_option_sample) && batch == 1 &&
      !g_str_equal(bp_call_text(call, &bp_option_sample), "1"))
    return bp_fail(error, BP_ERROR_USAGE,
                   _("each step of this lesson has one sample, so choose it with --steps"));
  if (!bp_call_int(call, &bp_option_sample, 1, batch, &sample, error))
    return FALSE;
  *slot = sample - 1;
  return TRUE;
}

gboolean bp_cli_plan_plots(const BpCall *call, const BpLesson *lesson, const char *path,
                           const char *format, const char *kind, BpPlotPlan *plan, GError **error) {
  static const BpFormat formats[] = {BP_FORMAT_SVG,  BP_FORMAT_PDF, BP_FORMAT_PNG, BP_FORMAT_TIKZ,
                                     BP_FORMAT_PPTX, BP_FORMAT_GIF, BP_END};
  g_autofree char *name = format ? g_strconcat(".", format, NULL) : g_strdup(path);
  if (!bp_cli_format_of_file(name, formats, &plan->format))
    return bp_fail(error, BP_ERROR_USAGE,
                   _("the name of a plot must end in .svg, .pdf, .png, .tex, .pptx or .gif, and %s "
                     "does not"),
                   name);
  return bp_cli_look(call, &plan->look, error) && bp_plots_plan(plan, lesson, kind, error);
}
