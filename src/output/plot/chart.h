/* A chart: a heading, two axes, and series that are named at its right side. It may be split
 * into panels, which share the axes and the key.
 *
 * Make it, describe its axes, add series, lay it out, draw anything that goes under the series, and
 * finish. Items have these ids: "frame"; "x:0.5" and "y:0.5" for a tick's label, and with "grid-"
 * before them for its line; "series:0" for a series' line, "marker:0" and "key:0". */
#pragma once

#include "plot/series.h"

/* `subtitle` may be NULL. */
BpChart bp_chart_new(BpPlotLook look, const char *title, const char *subtitle);

void bp_chart_add(BpChart *chart, BpSeries series);

/* Gives the last series a point, if it is finite, and grows the axes to hold it. */
void bp_chart_point(BpChart *chart, double x, double y);

/* A y axis with no title has no ticks either. */
void bp_chart_lay_out(BpChart *chart);

/* The grid and the axes; then the series and the key, which ends the chart and yields its scene. */
void bp_chart_draw_axes(BpChart *chart, gboolean grid);
BpScene *bp_chart_finish(BpChart *chart);

/* Lays out, draws the axes with their grid, and finishes. */
BpScene *bp_chart_draw(BpChart *chart);
