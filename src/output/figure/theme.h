/* The colours of every figure. Colour only ever repeats what a sign, a word or a dash says. */
#pragma once

#include "figure/scene.h"
#include <bpstep/draw.h>

/* What a checked value turned out to be. */
typedef enum {
  BP_MARK_RIGHT,
  BP_MARK_CARRIED, /* sound working on an earlier wrong number */
  BP_MARK_WRONG,
  BP_MARK_COUNT
} BpMarkTone;

enum { BP_SERIES_COUNT = 6 };

typedef struct {
  BpColour background, panel;
  BpColour ink, quiet; /* text, and text that matters less */
  BpColour axis, grid;
  BpColour series[BP_SERIES_COUNT]; /* of a plot; each reads as text on the background */
  BpColour mark[BP_MARK_COUNT];

  BpColour input, hidden, output, outline; /* of nodes */
  BpColour edge;
  BpColour positive, negative; /* behind a weight's label, and the two ends of a heat map */

  /* A frame's result, and its operands by kind. */
  BpColour result, signal, weight, error, other;
  gboolean grey; /* so lines need dashes to tell them apart */
} BpTheme;

extern const BpTheme bp_themes[BP_THEME_COUNT];

/* `from` at 0, `to` at 1. */
BpColour bp_colour_mix(BpColour from, BpColour to, double share);
