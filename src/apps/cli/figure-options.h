/* The options of every command that draws. */
#pragma once

#include "cli/common.h"
#include "figure/canvas.h"
#include "figure/theme.h"

extern const BpOption bp_option_theme, bp_option_aspect, bp_option_pixels, bp_option_transparent;

#define BP_FIGURE_OPTIONS                                                                          \
  &bp_option_theme, &bp_option_aspect, &bp_option_pixels, &bp_option_transparent

enum { BP_SLIDE_WIDTH = 960, BP_SLIDE_HEIGHT = 540 };

typedef struct {
  const BpTheme *theme;
  double width, height;   /* of a slide or a plot, in points: 960 × 540, or 720 × 540 */
  BpCanvasOptions canvas; /* without a title */
} BpFigureOptions;

/* Reads those of BP_FIGURE_OPTIONS that were given, and defaults the others. */
gboolean bp_cli_figure_options(const BpCall *call, BpFigureOptions *options, GError **error);

/* The format of a file for one figure, by its ending: svg, pdf, png or tex. */
gboolean bp_cli_figure_format(const char *path, BpCanvasFormat *format, GError **error);
