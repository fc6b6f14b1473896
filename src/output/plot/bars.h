/* A chart of horizontal bars, each with its label and its value. */
#pragma once

#include "plot/look.h"

typedef struct {
  const char *label; /* a long one is wrapped */
  double value;      /* not negative */
} BpBar;

/* Bars past this many are left out, and the chart says so. */
#define BP_MOST_BARS 12

typedef struct {
  const char *title;
  const char *subtitle; /* or NULL */
  const char *axis;     /* what the values count, such as "Students" */
  int count;            /* may be 0 */
  const BpBar *bar;     /* from the top down */
} BpBars;

/* Returns a new scene, in which the bars have the ids "bar:0", "bar:1"… */
BpScene *bp_plot_bars(BpPlotLook look, const BpBars *bars);
