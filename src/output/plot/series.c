/* Telling series apart: their lines and markers, and their names beside the frame. */
#include "plot/chart.h"

#include <math.h>

enum { GAP = 8, SAMPLE = 34, SPACING = 4, USUAL_SIZE = 17, LEAST_SIZE = 12 }; /* points */

/* Of the chart's width. */
#define WIDEST_NAME 0.22

typedef struct {
  int index; /* of the series */
  BpLabel label;
  double y;
} Entry;

BpPaint bp_series_paint(const BpChart *chart, const BpSeries *series) {
  return (BpPaint){.stroke = bp_chart_colour(chart, series->look),
                   .line_width = series->second ? 2 : 2.75,
                   .dashed = series->second};
}

/* The shapes are one more than the colours, so that a pair comes round again only after 42. */
BpItem *bp_series_marker(const BpChart *chart, const BpSeries *series, BpPoint at, double radius) {
  static const struct {
    int corners;
    double turn, outer, inner; /* degrees; the radii of alternate corners */
  } shapes[BP_SERIES_COUNT + 1] = {
      {0},
      {4, 45, 1.28, 1.28},
      {3, -90, 1.4, 1.4},
      {4, 0, 1.3, 1.3},
      {3, 90, 1.4, 1.4},
      {10, -90, 1.5, 0.7},
      {8, 45, 1.5, 0.6},
  };
  BpColour colour = bp_chart_colour(chart, series->look);
  BpColour background = chart->theme->background;
  BpPaint paint = series->second ? (BpPaint){background, colour, fmin(1.75, radius / 2.5)}
                                 : (BpPaint){colour, background, radius / 6};
  gsize shape = series->look % G_N_ELEMENTS(shapes);
  if (shapes[shape].corners == 0)
    return bp_scene_ellipse(chart->scene,
                            (BpRect){at.x - radius, at.y - radius, 2 * radius, 2 * radius}, paint);
  BpPoint corners[10];
  for (int k = 0; k < shapes[shape].corners; k++) {
    double angle = (shapes[shape].turn / 180 + 2.0 * k / shapes[shape].corners) * G_PI;
    double reach = radius * (k % 2 ? shapes[shape].inner : shapes[shape].outer);
    corners[k] = (BpPoint){at.x + reach * cos(angle), at.y + reach * sin(angle)};
  }
  return bp_scene_path(chart->scene, BP_ITEM_POLYGON, corners, shapes[shape].corners, paint);
}

static BpLabel name_label(const BpChart *chart, const BpSeries *series, int size) {
  BpTextStyle style = {size, bp_chart_colour(chart, series->look)};
  double widest = WIDEST_NAME * chart->scene->width;
  BpLabel label = series->math ? bp_label_math(series->math, style) : (BpLabel){0};
  return series->math && label.width <= widest
             ? label
             : bp_label_text(chart->pool, series->name, style, widest, size > LEAST_SIZE ? 3 : 1);
}

/* Returns their height. */
static double make_entries(BpChart *chart, int size) {
  double height = 0;
  g_array_set_size(chart->key, 0);
  for (guint k = 0; k < chart->series->len && chart->key->len < BP_MOST_SERIES; k++) {
    const BpSeries *series = &g_array_index(chart->series, BpSeries, k);
    if (!series->name)
      continue;
    Entry entry = {(int)k, name_label(chart, series, size)};
    g_array_append_val(chart->key, entry);
    height += entry.label.height + SPACING;
  }
  return height;
}

double bp_chart_key_measure(BpChart *chart) {
  chart->key = g_array_new(FALSE, FALSE, sizeof(Entry));
  for (int size = USUAL_SIZE; make_entries(chart, size) > chart->area.height && size > LEAST_SIZE;)
    size--;
  double width = 0;
  for (guint k = 0; k < chart->key->len; k++)
    width = fmax(width, 3 * GAP + SAMPLE + g_array_index(chart->key, Entry, k).label.width);
  return width;
}

static int compare_heights(gconstpointer first, gconstpointer second) {
  double difference = ((const Entry *)first)->y - ((const Entry *)second)->y;
  return (difference > 0) - (difference < 0);
}

/* Pushes the entries apart, downwards or upwards, from `edge` on. */
static void push_apart(Entry *entry, int count, double edge, int direction) {
  for (int k = 0; k < count; k++) {
    Entry *next = &entry[direction > 0 ? k : count - 1 - k];
    double half = (next->label.height + SPACING) / 2;
    next->y = direction * fmax(direction * next->y, direction * edge + half);
    edge = next->y + direction * half;
  }
}

/* Each name goes beside the end of its line, or as near as the others allow. */
static void place_entries(const BpChart *chart) {
  Entry *entry = (Entry *)(void *)chart->key->data;
  int count = (int)chart->key->len;
  for (int k = 0; k < count; k++) {
    const BpSeries *series = &g_array_index(chart->series, BpSeries, entry[k].index);
    entry[k].y = chart->legend || series->count == 0
                     ? chart->area.y
                     : bp_chart_place(chart, series->point[series->count - 1]).y;
  }
  g_array_sort(chart->key, compare_heights);
  push_apart(entry, count, chart->area.y - GAP, 1);
  push_apart(entry, count, chart->area.y + chart->area.height + GAP, -1);
}

void bp_chart_key_draw(const BpChart *chart) {
  place_entries(chart);
  double left = chart->area.x + chart->area.width + 2 * GAP;
  for (guint k = 0; k < chart->key->len; k++) {
    const Entry *entry = &g_array_index(chart->key, Entry, k);
    const BpSeries *series = &g_array_index(chart->series, BpSeries, entry->index);
    double half = 0.65 * entry->label.style.size;
    if (series->swatch)
      bp_scene_rect(chart->scene, (BpRect){left, entry->y - half, SAMPLE, 2 * half}, 3,
                    (BpPaint){series->swatch, chart->theme->grid, 1});
    if (series->kind != BP_SERIES_DOTS)
      bp_chart_line(chart, (BpPoint){left, entry->y}, (BpPoint){left + SAMPLE, entry->y},
                    bp_series_paint(chart, series));
    if (series->kind != BP_SERIES_PLAIN_LINE)
      bp_series_marker(chart, series, (BpPoint){left + SAMPLE / 2.0, entry->y}, 5.5);
    bp_label_draw(chart->scene, &entry->label, (BpPoint){left + SAMPLE + GAP, entry->y},
                  bp_pool_printf(chart->pool, "key:%d", entry->index));
  }
}
