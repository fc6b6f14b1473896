/* The options of the commands that draw. */
#pragma once

#include "cli/common.h"

extern const BpOption bp_option_theme, bp_option_aspect, bp_option_pixels, bp_option_transparent,
    bp_option_show, bp_option_bare, bp_option_sample;

#define BP_FIGURE_OPTIONS                                                                          \
  &bp_option_theme, &bp_option_aspect, &bp_option_pixels, &bp_option_transparent

/* Reads those of BP_FIGURE_OPTIONS that were given. */
gboolean bp_cli_look(const BpCall *call, BpLook *look, GError **error);

/* Reads those, --show, --bare and --round. */
gboolean bp_cli_draw_options(const BpCall *call, BpDrawOptions *options, GError **error);

/* Reads --sample as a slot, if it was given. */
gboolean bp_cli_slot(const BpCall *call, const BpLesson *lesson, int *slot, GError **error);

/* Plans the plots for a file. `format` is NULL, or names its format in place of its ending. */
gboolean bp_cli_plan_plots(const BpCall *call, const BpLesson *lesson, const char *path,
                           const char *format, const char *kind, BpPlotPlan *plan, GError **error);
