/* What draw, slides and build share. */
#pragma once

#include "cli/figure-options.h"
#include "figure/deck.h"
#include "report/trace.h"

extern const BpOption bp_option_show, bp_option_bare, bp_option_sample;

/* Reads BP_FIGURE_OPTIONS, --show and --bare. */
gboolean bp_cli_stage(const BpCall *call, BpStage *stage, BpCanvasOptions *canvas, GError **error);

/* Reads --sample as a slot, if it was given. */
gboolean bp_cli_slot(const BpCall *call, const BpLesson *lesson, int *slot, GError **error);

/* Parts of `build`: the diagram of the first chosen step in each format, and the PDF deck. */
gboolean bp_cli_build_diagrams(const BpTraceJob *job, const char *folder, GError **error);
gboolean bp_cli_build_slides(const BpTraceJob *job, const char *folder, GError **error);
