/* Labels one under another, with each edge bent to pass through its own. */
#include "figure/labels.h"

#include <math.h>
#include <string.h>

enum { MOST_ARROWS = 5 };

static int compare_heights(gconstpointer a, gconstpointer b) {
  const BpStretch *first = a, *second = b;
  double apart = first->y != second->y ? first->y - second->y : first->from.y - second->from.y;
  return (apart > 0) - (apart < 0);
}

/* Moves each `y` as little as it can, so that they are at least as far apart as their offsets and
 * lie from `top` to `bottom`. Neighbours that clash join into a run, which moves as one. */
static void spread(BpStretch *edge, const double *offset, int count, double top, double bottom) {
  g_autofree int *start = g_new(int, count + 1);
  g_autofree double *base = g_new(double, count);
  int runs = 0;
  for (int k = 0; k < count; k++) {
    start[runs] = k;
    base[runs++] = edge[k].y - offset[k];
    for (; runs > 1 && base[runs - 2] > base[runs - 1]; runs--)
      base[runs - 2] +=
          (base[runs - 1] - base[runs - 2]) * (k + 1 - start[runs - 1]) / (k + 1 - start[runs - 2]);
  }
  start[runs] = count;
  for (int run = 0; run < runs; run++)
    for (int k = start[run]; k < start[run + 1]; k++)
      edge[k].y = CLAMP(base[run], top, bottom - offset[count - 1]) + offset[k];
}

/* From the middle of one label to that of the next. Edges that share a lane stay together, and
 * there is more air between two nodes' labels than among one's. */
static double pitch_before(const BpLabelling *labelling, const BpStretch *edge, double air) {
  gboolean together = edge[-1].y == edge->y;
  if (!edge->node && together)
    return 0;
  return labelling->height * ((edge[-1].node != NULL) + (edge->node != NULL)) / 2 +
         air * (together ? 1 : 3);
}

/* Sorts them by the `y` that they wish for, and then gives each the nearest that is free. */
static gboolean stack_up(const BpLabelling *labelling, GArray *stretches) {
  g_array_sort(stretches, compare_heights);
  BpStretch *edge = (BpStretch *)(void *)stretches->data;
  int count = (int)stretches->len;
  double top = labelling->layout->top + labelling->height / 2;
  double bottom = labelling->layout->bottom - labelling->height / 2, spare = bottom - top,
         shares = 0;
  for (int k = 1; k < count; k++) {
    spare -= pitch_before(labelling, &edge[k], 0);
    shares += pitch_before(labelling, &edge[k], 1) - pitch_before(labelling, &edge[k], 0);
  }
  if (spare < 0 || count == 0)
    return spare >= 0;
  double air = MIN(spare / MAX(shares, 1), 0.3 * labelling->size);
  g_autofree double *offset = g_new0(double, count);
  for (int k = 1; k < count; k++)
    offset[k] = offset[k - 1] + pitch_before(labelling, &edge[k], air);
  spread(edge, offset, count, top, bottom);
  return TRUE;
}

/* Puts `way` in place of the stretch. A route's later stretches must be replaced first. */
static void divert(BpPool *pool, BpLink *route, const BpStretch *edge, const BpPoint *way,
                   int count, double label_x) {
  BpPoint *point = bp_pool_array(pool, BpPoint, route->points + count - 2);
  memcpy(point, route->point, sizeof *point * edge->start);
  memcpy(point + edge->start, way, sizeof *point * count);
  memcpy(point + edge->start + count, route->point + edge->start + 2,
         sizeof *point * (route->points - edge->start - 2));
  route->point = point;
  route->points += count - 2;
  route->labelled |= edge->node != NULL;
  route->label = edge->node ? (BpPoint){label_x, edge->y} : route->label;
}

/* A node's edges meet its side at even intervals, level with their labels if it is tall enough.
 * Returns the furthest that one has to climb. */
static double meet_nodes(BpStretch *edge, int count) {
  double climb = 0;
  for (int first = 0, last = 0; first < count; first = ++last) {
    const BpPlace *node = edge[first].node;
    while (node && last + 1 < count && edge[last + 1].node == node)
      last++;
    for (int k = first; k <= last; k++) {
      if (node) {
        double span = MIN(edge[last].y - edge[first].y, node->box.height - node->corner);
        double share = last > first ? (double)(k - first) / (last - first) - 0.5 : 0;
        edge[k].to = bp_place_side(node, -1, share * span);
      }
      climb = fmax(climb, fabs(edge[k].to.y - edge[k].y));
    }
  }
  return climb;
}

static gboolean stack_before(BpPool *pool, const BpLabelling *labelling, const BpColumn *column,
                             BpLink *routes) {
  g_autoptr(GArray) stretches = bp_stretches(labelling->layout, column);
  BpStretch *edge = (BpStretch *)(void *)stretches->data;
  double spare = column->x - column[-1].x - column[-1].width - labelling->width;
  for (guint k = 0; k < stretches->len; k++)
    edge[k].y = edge[k].node ? bp_rect_centre(edge[k].node->box).y : edge[k].to.y;
  if (spare < 4.5 * labelling->size || !stack_up(labelling, stretches))
    return FALSE;
  double lead = 1.2 * labelling->size + 0.8 * meet_nodes(edge, (int)stretches->len);
  double right = column->x - MIN(lead, 0.35 * spare), left = right - labelling->width;
  for (guint k = 0; k < stretches->len; k++) {
    BpPoint way[] = {
        edge[k].from, {left - 0.4 * labelling->size, edge[k].y}, {right, edge[k].y}, edge[k].to};
    divert(pool, &routes[edge[k].link], &edge[k], way, G_N_ELEMENTS(way), (left + right) / 2);
  }
  return TRUE;
}

BpLink *bp_routes_stacked(BpPool *pool, const BpLabelling *labelling) {
  BpLink *routes = bp_routes_plain(pool, labelling->layout);
  for (int c = labelling->layout->columns - 1; c > 0; c--)
    if (!stack_before(pool, labelling, &labelling->layout->column[c], routes))
      return NULL;
  return routes;
}

static BpPoint end_of(const BpStretch *edge, gboolean right) {
  const BpPlace *place = right ? edge->node : edge->source;
  return place ? bp_place_side(place, right ? -1 : 1, 0) : edge->from;
}

/* From its far end through its label to the active node. Edges that would be steep, or whose
 * arrowheads would be too many, join in one upright line. */
static void fan_out(BpPool *pool, const BpLabelling *labelling, const BpStretch *edge,
                    gboolean outgoing, gboolean many, BpLink *route) {
  enum { STEM = 18, RIM = 3 }; /* a label may cover a card's rim */
  BpPoint far = end_of(edge, outgoing), near = end_of(edge, !outgoing), way[5];
  double spare = fabs(near.x - far.x) - labelling->width, inwards = outgoing ? -1 : 1;
  double lead = MIN((spare - BP_FAN_SLACK) / 2 - RIM, 0.45 * labelling->size), run = spare - lead;
  gboolean joined = many || run < 5 * labelling->size;
  double elbow = near.x - inwards * (joined ? MIN(run - 2, MAX(STEM, run / 2)) : run);
  BpPoint inward[] = {far,
                      {far.x + inwards * MAX(lead, 0), edge->y},
                      {elbow, edge->y},
                      joined     ? (BpPoint){elbow, near.y}
                      : outgoing ? edge->from
                                 : edge->to,
                      near};
  int count = joined ? 5 : 4;
  for (int k = 0; k < count; k++)
    way[outgoing ? count - 1 - k : k] = inward[k];
  divert(pool, route, edge, way, count, far.x + inwards * (lead + labelling->width / 2));
}

BpLink *bp_routes_fanned(BpPool *pool, const BpLabelling *labelling, const BpPlace *active,
                         gboolean outgoing) {
  const BpLayout *layout = labelling->layout;
  BpLink *routes = bp_routes_plain(pool, layout);
  for (const BpColumn *column = layout->column + 1; column < layout->column + layout->columns;
       column++) {
    if (column->x - column[-1].x - column[-1].width < labelling->width + BP_FAN_SLACK - 0.01)
      continue;
    g_autoptr(GArray) all = bp_stretches(layout, column);
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(BpStretch));
    for (guint k = 0; k < all->len; k++) {
      BpStretch *edge = &g_array_index(all, BpStretch, k);
      if (!edge->node || (outgoing ? routes[edge->link].from : edge->node) != active)
        continue;
      edge->y = end_of(edge, outgoing).y;
      g_array_append_val(own, *edge);
    }
    for (guint k = stack_up(labelling, own) ? own->len : 0; k-- > 0;) {
      const BpStretch *edge = &g_array_index(own, BpStretch, k);
      fan_out(pool, labelling, edge, outgoing, own->len > MOST_ARROWS, &routes[edge->link]);
    }
  }
  return routes;
}
