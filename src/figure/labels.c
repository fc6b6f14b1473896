#include "figure/labels.h"

#include <math.h>

enum { STOPS = 25, MOST_ROUNDS = 12, COLLISION_COST = 100 };

/* What a label pays for each stop that it strays from the others, against 1 for a covered edge. */
#define STRAYING_COST 0.035
#define STEEPEST_TEXT 0.85 /* radians */
#define CLEARANCE 1.5

typedef struct {
  BpLabel *label;
  BpPoint along; /* the direction of its text */
  BpPoint centre[STOPS];
  double cover[STOPS]; /* INFINITY where it would leave the room */
  int stop;            /* or −1 */
} Slider;

/* Half the length of a label's shadow on an axis. */
static double reach(const BpLabelling *labelling, BpPoint along, BpPoint axis) {
  return (labelling->width * fabs(along.x * axis.x + along.y * axis.y) +
          labelling->height * fabs(along.x * axis.y - along.y * axis.x)) /
         2;
}

/* Two boxes are apart if their shadows are, on an axis of either. */
static gboolean collide(const BpLabelling *labelling, const Slider *a, int stop, const Slider *b) {
  BpPoint apart = {b->centre[b->stop].x - a->centre[stop].x,
                   b->centre[b->stop].y - a->centre[stop].y};
  BpPoint axes[] = {{-a->along.y, a->along.x}, a->along, {-b->along.y, b->along.x}, b->along};
  for (int k = 0; k < 4; k++)
    if (fabs(apart.x * axes[k].x + apart.y * axes[k].y) >
        reach(labelling, a->along, axes[k]) + reach(labelling, b->along, axes[k]) + CLEARANCE)
      return FALSE;
  return TRUE;
}

static void add_cover(Slider *slider, const BpLabelling *labelling, const BpLabel *edge) {
  double length = hypot(edge->to.x - edge->from.x, edge->to.y - edge->from.y);
  BpPoint across = {(edge->from.y - edge->to.y) / length, (edge->to.x - edge->from.x) / length};
  double radius = reach(labelling, slider->along, across) + CLEARANCE;
  for (int k = 0; k < STOPS; k++) {
    double distance = fabs((slider->centre[k].x - edge->from.x) * across.x +
                           (slider->centre[k].y - edge->from.y) * across.y);
    slider->cover[k] += distance < radius ? 1 - 0.8 * distance / radius : 0;
  }
}

static Slider slider_for(BpLabel *label, const BpLabelling *labelling) {
  BpRect room = labelling->room;
  double slope = (label->to.y - label->from.y) / (label->to.x - label->from.x);
  label->angle = labelling->turned && fabs(atan(slope)) < STEEPEST_TEXT ? atan(slope) : 0;
  Slider slider = {label, {cos(label->angle), sin(label->angle)}, .stop = -1};
  double half_width = reach(labelling, slider.along, (BpPoint){1, 0});
  double half_height = reach(labelling, slider.along, (BpPoint){0, 1});
  double travel = room.width - 2 * half_width;
  for (int k = 0; k < STOPS; k++) {
    double x = room.x + half_width + travel * k / (STOPS - 1);
    double y = label->from.y + slope * (x - label->from.x);
    slider.centre[k] = (BpPoint){x, y};
    if (travel < 0 || y - half_height < room.y || y + half_height > room.y + room.height)
      slider.cover[k] = INFINITY;
  }
  return slider;
}

/* Labels look tidiest in a line, so they gather where that covers least, and near a third of the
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
  int found = 0;
  for (const Slider *other = sliders; other < sliders + count; other++)
    found += other != slider && other->stop >= 0 && collide(labelling, slider, stop, other);
  return found;
}

/* Returns whether it has moved. */
static gboolean slide(const BpLabelling *labelling, const Slider *sliders, int count,
                      Slider *slider, int line) {
  int before = slider->stop;
  double lowest = INFINITY;
  for (int k = 0; k < STOPS; k++) {
    double cost = slider->cover[k] + STRAYING_COST * abs(k - line);
    if (cost < lowest)
      cost += COLLISION_COST * collisions(labelling, sliders, count, slider, k);
    slider->stop = cost < lowest ? k : slider->stop;
    lowest = MIN(cost, lowest);
  }
  return slider->stop != before;
}

static double settle(const BpLabelling *labelling, Slider *sliders, int count) {
  double cover = 0;
  for (Slider *slider = sliders; slider < sliders + count; slider++) {
    if (slider->stop >= 0 && collisions(labelling, sliders, count, slider, slider->stop) > 0)
      slider->stop = -1;
    slider->label->placed = slider->stop >= 0;
    slider->label->centre = slider->centre[MAX(slider->stop, 0)];
    cover += slider->stop >= 0 ? slider->cover[slider->stop] / count : INFINITY;
  }
  return cover;
}

double bp_place_labels(BpLabel *labels, int count, BpLabelling labelling) {
  g_autofree Slider *sliders = g_new(Slider, count);
  int wanted = 0;
  for (int k = 0; k < count; k++) {
    if (!labels[k].wanted)
      continue;
    sliders[wanted] = slider_for(&labels[k], &labelling);
    for (int other = 0; other < count; other++)
      if (other != k)
        add_cover(&sliders[wanted], &labelling, &labels[other]);
    wanted++;
  }
  int line = best_line(sliders, wanted);
  gboolean moved = TRUE;
  for (int round = 0; round < MOST_ROUNDS && moved; round++) {
    moved = FALSE;
    for (int k = 0; k < wanted; k++)
      moved |= slide(&labelling, sliders, wanted, &sliders[k], line);
  }
  return settle(&labelling, sliders, wanted);
}
