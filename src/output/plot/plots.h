/* The plots of a lesson and its run. */
#pragma once

#include "plot/kinds.h"

typedef struct {
  BpPlotKind kind;
  const char *name; /* "loss", "regions"…, for a file's name */
  BpScene *scene;   /* its title and notes say what it shows */
} BpPlot;

/* The still plots that the lesson wants, in the current language: a new array of BpPlot, maybe
 * empty, which owns the scenes. A run that diverged is plotted as far as it got. */
GArray *bp_study_plots(const BpStudy *study, BpPlotLook look, GError **error);

/* A new scene, of a kind to which the lesson has no objection. Not for the animation. */
BpScene *bp_plot(const BpPlotJob *job, BpPlotKind kind, GError **error);
