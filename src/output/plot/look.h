/* What every plot is drawn on. */
#pragma once

#include "figure/theme.h"

typedef struct {
  const BpTheme *theme;
  double width, height; /* in points, at least 720 × 540 */
} BpPlotLook;

#define BP_USUAL_PLOT_LOOK ((BpPlotLook){&bp_themes[BP_THEME_LIGHT], 960, 540})
