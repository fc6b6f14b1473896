/* A chart: a heading, two axes, and series that are named at its right side. It may be split
 * into panels, which share the axes and the key.
 *
 * Make it, describe its axes, add series, lay it out, draw anything that goes under the series, and
 * finish. Items have these ids: "frame"; "x:0.5" and "y:0.5" for a tick's label, and with "grid-"
 * before them for its line; "series:0" for a series' line, "marker:0" and "key:0". */
#pragma once

#include "plot/axis.h"
#include "plot/look.h"

/* As many as the key has room for. */
#define BP_MOST_SERIES 12

typedef enum {
  BP_SERIES_LINE,        /* with a marker now and then, so that it needs no colour */
  BP_SERIES_PLAIN_LINE,  /* with none */
  BP_SERIES_JOINED_DOTS, /* with one at every point */
  BP_SERIES_DOTS,
} BpSeriesKind;

typedef struct {
  const char *name;   /* NULL leaves it out of the key */
  const BpMath *math; /* in place of the name where it fits; in the scene's pool */
  BpSeriesKind kind;
  int look;        /* which colour and marker */
  gboolean second; /* dashed, with hollow markers: the companion of a series with the same look */
  BpColour swatch; /* behind its sample in the key, or 0 */
  int panel;
  int count;
  const BpPoint *point; /* in the axes' values */
} BpSeries;

typedef struct {
  BpScene *scene;
  BpPool *pool; /* the scene's */
  const BpTheme *theme;
  BpAxis x, y;
  GArray *series;    /* of BpSeries */
  GPtrArray *panels; /* their titles; with fewer than two, the chart is one frame */
  gboolean square;   /* a frame is little wider than it is high */
  gboolean legend;   /* the key is a list, not a label at the end of each line */
  double left_room;  /* kept free between the margin and the frames */

  BpRect area;   /* below the heading; once laid out, round the frames */
  BpRect frame;  /* inside the selected panel's axes */
  BpPoint pitch; /* from one frame to the next */
  double head;   /* above a frame, for its title */
  int columns;
  GArray *x_ticks, *y_ticks;
  GArray *key; /* see key.c */
} BpChart;

/* `subtitle` may be NULL. */
BpChart bp_chart_new(BpPlotLook look, const char *title, const char *subtitle);

/* Copies the points that are finite, and grows the axes to hold them. */
void bp_chart_add(BpChart *chart, BpSeries series);

/* A y axis with no title has no ticks either. */
void bp_chart_lay_out(BpChart *chart);

/* Moves the frame and the axes to a panel. */
void bp_chart_select(BpChart *chart, int panel);
BpPoint bp_chart_place(const BpChart *chart, BpPoint value);

/* The grid and the axes; then the series and the key, which ends the chart and yields its scene. */
void bp_chart_draw_axes(BpChart *chart, gboolean grid);
BpScene *bp_chart_finish(BpChart *chart);

/* Lays out, draws the axes with their grid, and finishes. */
BpScene *bp_chart_draw(BpChart *chart);

BpColour bp_chart_colour(const BpChart *chart, int look);
BpItem *bp_chart_line(const BpChart *chart, BpPoint from, BpPoint to, BpPaint paint);

/* The parts that are in key.c. Measuring returns the width that the key needs. */
double bp_chart_key_measure(BpChart *chart);
void bp_chart_key_draw(const BpChart *chart);
BpPaint bp_series_paint(const BpChart *chart, const BpSeries *series);
BpItem *bp_series_marker(const BpChart *chart, const BpSeries *series, BpPoint at, double radius);
