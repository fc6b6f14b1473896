#include "cli/figure-options.h"

const BpOption bp_option_theme = {"theme", 0, "NAME", N_("light, dark, or print for greyscale")};
const BpOption bp_option_aspect = {"aspect", 0, "16:9|4:3", N_("The shape of a slide")};
const BpOption bp_option_pixels = {"pixels", 0, "N", N_("The width of a PNG or GIF image")};
const BpOption bp_option_transparent = {"transparent", 0, NULL, N_("Leave out the background")};

enum { FEWEST_PIXELS = 16 };

gboolean bp_cli_figure_options(const BpCall *call, BpFigureOptions *options, GError **error) {
  static const char *const aspects[] = {"16:9", "4:3", NULL};
  static const double widths[] = {BP_SLIDE_WIDTH, 720};
  int theme = BP_THEME_LIGHT, aspect = 0, pixels = 0;
  if (!bp_call_choice(call, &bp_option_theme, bp_theme_names, &theme, error) ||
      !bp_call_choice(call, &bp_option_aspect, aspects, &aspect, error) ||
      !bp_call_int(call, &bp_option_pixels, FEWEST_PIXELS, BP_MAX_PIXELS_A_SIDE, &pixels, error))
    return FALSE;
  BpCanvasOptions canvas = {.pixel_width = pixels,
                            .transparent = bp_call_has(call, &bp_option_transparent)};
  *options = (BpFigureOptions){&bp_themes[theme], widths[aspect], BP_SLIDE_HEIGHT, canvas};
  return TRUE;
}

gboolean bp_cli_figure_format(const char *path, BpCanvasFormat *format, GError **error) {
  static const struct {
    const char *ending;
    BpCanvasFormat format;
  } formats[] = {{".svg", BP_CANVAS_SVG},
                 {".pdf", BP_CANVAS_PDF},
                 {".png", BP_CANVAS_PNG},
                 {".tex", BP_CANVAS_TIKZ}};
  g_autofree char *name = g_ascii_strdown(path, -1);
  for (gsize k = 0; k < G_N_ELEMENTS(formats); k++)
    if (g_str_has_suffix(name, formats[k].ending)) {
      *format = formats[k].format;
      return TRUE;
    }
  return bp_fail(error, BP_ERROR_USAGE,
                 _("the name of a figure must end in .svg, .pdf, .png or .tex, and %s does not"),
                 path);
}
