/* Saving plots, for every command that does. */
#pragma once

#include "cli/figure-options.h"
#include "plot/plots.h"
#include "report/trace.h"

/* A file of plots. It is planned before the run, so that a fault shows before the wait. */
typedef struct {
  const char *path;
  BpFigureOptions figure;
  BpCanvasFormat format;
  guint kinds; /* 1 << kind */
  gint64 step; /* in which a marked node is taken */
} BpPlotFile;

/* With `kind` NULL, the file gets what its format can hold of the plots that the lesson wants. */
gboolean bp_cli_plan_plots(const BpCall *call, const BpLesson *lesson, const char *path,
                           const char *kind, BpPlotFile *file, GError **error);
gboolean bp_cli_save_plots(const BpPlotFile *file, const BpStudy *study, GError **error);

/* The progress bar of a run, which always lets it go on; and training with it. */
gboolean bp_cli_training_progress(const char *label, gint64 done, gint64 total);
BpStudy *bp_cli_study(const BpLesson *lesson, GError **error);

/* For `build`: the plots that the lesson wants, from job->study. */
gboolean bp_cli_build_plots(const BpTraceJob *job, const char *folder, GError **error);
