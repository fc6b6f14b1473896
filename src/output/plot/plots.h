/* The plots of a lesson and its run. */
#pragma once

#include "figure/canvas.h"
#include "plot/look.h"
#include "train/train.h"

typedef struct {
  BpPlotKind kind;
  const char *name; /* "loss", "regions"…, for a file's name */
  BpScene *scene;   /* its title and notes say what it shows */
} BpPlot;

/* The still plots that the lesson wants, in the current language: a new array of BpPlot, maybe
 * empty, which owns the scenes. A run that diverged is plotted as far as it got. */
GArray *bp_study_plots(const BpStudy *study, BpPlotLook look, GError **error);

typedef struct {
  const BpLesson *lesson;
  const BpStudy *study;
  BpPlotLook look;
  gint64 step; /* in which a marked node is taken; 0 for the first */
} BpPlotJob;

/* A new scene, of a kind to which the lesson has no objection. Not for the animation. */
BpScene *bp_plot(const BpPlotJob *job, BpPlotKind kind, GError **error);

/* Adds the decision regions at moments of the run. The last frame is added
 * `held` more times, for a format that loops. */
gboolean bp_plot_animation(const BpPlotJob *job, BpCanvas *canvas, int held, GError **error);
