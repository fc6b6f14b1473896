/* Labels on straight edges. */
#include "figure/labels.h"

#include <math.h>

enum { STOPS = 25, MOST_ROUNDS = 12, COLLISION_COST = 100 };

/* Another edge costs a label 1 if it runs through its middle, and 0.2 if it grazes a corner. */
#define MOST_COVER 0.55
#define STRAYING_COST 0.035 /* for each stop away from the others */
#define CLEARANCE 1.5

typedef struct {
  guint link;
  BpPoint centre[STOPS];
  double cover[STOPS]; /* INFINITY where it would leave the room */
  int stop;            /* or −1 */
} Slider;

BpLink *bp_routes_plain(BpPool *pool, const BpLayout *layout) {
  return bp_pool_copy(pool, layout->links->data, sizeof(BpLink) * layout->links->len);
}

GArray *bp_stretches(const BpLayout *layout, const BpColumn *column) {
  GArray *stretches = g_array_new(FALSE, FALSE, sizeof(BpStretch));
  for (guint k = 0; k < layout->links->len; k++) {
    const BpLink *link = bp_layout_link(layout, k);
    int start = 2 * (column->layer - 1 - link->from->layer);
    if (start < 0 || start >= link->points)
      continue;
    BpStretch stretch = {k,
                         start,
                         link->point[start],
                         link->point[start + 1],
                         start == 0 ? link->from : NULL,
                         start + 2 == link->points ? link->to : NULL};
    g_array_append_val(stretches, stretch);
  }
  return stretches;
}

static void add_cover(Slider *slider, const BpLabelling *labelling, const BpStretch *edge) {
  double length = hypot(edge->to.x - edge->from.x, edge->to.y - edge->from.y);
  BpPoint across = {(edge->from.y - edge->to.y) / length, (edge->to.x - edge->from.x) / length};
  double radius =
      (labelling->width * fabs(across.x) + labelling->height * fabs(across.y)) / 2 + CLEARANCE;
  for (int k = 0; k < STOPS; k++) {
    double distance = fabs((slider->centre[k].x - edge->from.x) * across.x +
                           (slider->centre[k].y - edge->from.y) * across.y);
    slider->cover[k] += distance < radius ? 1 - 0.8 * distance / radius : 0;
  }
}

static Slider slider_for(const BpLabelling *labelling, const BpColumn *column,
                         const BpStretch *edge) {
  Slider slider = {edge->link, .stop = -1};
  double left = column[-1].x + column[-1].width, spare = column->x - left - labelling->width;
  double margin = MIN(labelling->size, spare / 8), half = labelling->height / 2 - 2;
  double slope = (edge->to.y - edge->from.y) / (edge->to.x - edge->from.x);
  for (int k = 0; k < STOPS; k++) {
    double x = left + margin + labelling->width / 2 + (spare - 2 * margin) * k / (STOPS - 1);
    double y = edge->from.y + slope * (x - edge->from.x);
    slider.centre[k] = (BpPoint){x, y};
    if (spare < 0 || y - half < labelling->layout->top || y + half > labelling->layout->bottom)
      slider.cover[k] = INFINITY;
  }
  return slider;
}

/* Labels look tidiest in a line, so they gather where that covers least, and near a quarter of the
 * way if there is a choice. */
static int best_line(const Slider *sliders, int count) {
  int best = 0;
  double lowest = INFINITY;
  for (int k = 0; k < STOPS; k++) {
    double cost = STRAYING_COST * abs(k - STOPS / (count > 1 ? 4 : 2));
    for (int s = 0; s < count; s++)
      cost += MIN(sliders[s].cover[k], 3);
    best = cost < lowest ? k : best;
    lowest = MIN(cost, lowest);
  }
  return best;
}

static int collisions(const BpLabelling *labelling, const Slider *sliders, int count,
                      const Slider *slider, int stop) {
  BpPoint at = slider->centre[stop];
  int found = 0;
  for (const Slider *other = sliders; other < sliders + count; other++)
    found += other != slider && other->stop >= 0 &&
             fabs(other->centre[other->stop].x - at.x) <= labelling->width + CLEARANCE &&
             fabs(other->centre[other->stop].y - at.y) <= labelling->height + CLEARANCE;
  return found;
}

/* Returns whether it has moved. */
static gboolean slide(const BpLabelling *labelling, const Slider *sliders, int count,
                      Slider *slider, int line) {
  int before = slider->stop;
  double lowest = INFINITY;
  for (int k = 0; k < STOPS; k++) {
    double cost = slider->cover[k] + STRAYING_COST * abs(k - line);
    if (slider->cover[k] > MOST_COVER || cost >= lowest)
      continue;
    cost += COLLISION_COST * collisions(labelling, sliders, count, slider, k);
    slider->stop = cost < lowest ? k : slider->stop;
    lowest = MIN(cost, lowest);
  }
  return slider->stop != before;
}

static gboolean settle(const BpLabelling *labelling, Slider *sliders, int count, BpLink *routes) {
  int line = best_line(sliders, count);
  gboolean moved = TRUE;
  for (int round = 0; round < MOST_ROUNDS && moved; round++) {
    moved = FALSE;
    for (int k = 0; k < count; k++)
      moved |= slide(labelling, sliders, count, &sliders[k], line);
  }
  for (const Slider *slider = sliders; slider < sliders + count; slider++) {
    if (slider->stop < 0 || collisions(labelling, sliders, count, slider, slider->stop) > 0)
      return FALSE;
    routes[slider->link].labelled = TRUE;
    routes[slider->link].label = slider->centre[slider->stop];
  }
  return TRUE;
}

static gboolean slide_before(const BpLabelling *labelling, const BpColumn *column, BpLink *routes) {
  g_autoptr(GArray) stretches = bp_stretches(labelling->layout, column);
  const BpStretch *edge = (const BpStretch *)(void *)stretches->data;
  g_autofree Slider *sliders = g_new(Slider, stretches->len);
  int count = 0;
  for (guint k = 0; k < stretches->len; k++) {
    if (!edge[k].node)
      continue;
    sliders[count] = slider_for(labelling, column, &edge[k]);
    for (guint other = 0; other < stretches->len; other++)
      if (other != k)
        add_cover(&sliders[count], labelling, &edge[other]);
    count++;
  }
  return settle(labelling, sliders, count, routes);
}

BpLink *bp_routes_sliding(BpPool *pool, const BpLabelling *labelling) {
  BpLink *routes = bp_routes_plain(pool, labelling->layout);
  for (int c = 1; c < labelling->layout->columns; c++)
    if (!slide_before(labelling, &labelling->layout->column[c], routes))
      return NULL;
  return routes;
}
