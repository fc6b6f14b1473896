/* The lines between nodes, and the arrows that show which way values flow. */
#include "figure/picture.h"

#include <math.h>

/* Goes no further than `share` of the way. */
static BpPoint towards(BpPoint from, BpPoint to, double distance, double share) {
  double length = hypot(to.x - from.x, to.y - from.y);
  share = distance < share * length ? distance / length : share;
  return (BpPoint){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

static BpItem *paint_rounded(BpScene *scene, const BpPoint *point, int points, BpPaint paint) {
  enum { BEND = 9 };
  int last = points - 1, count = 0;
  BpPoint *curve = bp_pool_array(scene->pool, BpPoint, 6 * points);
  curve[count++] = point[0];
  for (int k = 1; k <= last; k++) {
    curve[count] = curve[count - 1];
    curve[count + 1] = curve[count + 2] = towards(point[k], point[k - 1], k < last ? BEND : 0, 0.5);
    count += 3;
    if (k == last)
      break;
    curve[count] = curve[count + 1] = point[k];
    curve[count + 2] = towards(point[k], point[k + 1], BEND, 0.5);
    count += 3;
  }
  return bp_scene_path(scene, BP_ITEM_CURVE, curve, count, paint);
}

static void paint_arrowhead(BpScene *scene, BpPoint tip, BpPoint behind, BpPaint line) {
  BpPoint base = towards(tip, behind, 5.5 + 2.2 * line.line_width, INFINITY);
  BpPoint across = {0.38 * (base.y - tip.y), 0.38 * (tip.x - base.x)};
  BpPoint corners[] = {
      tip, {base.x + across.x, base.y + across.y}, {base.x - across.x, base.y - across.y}};
  bp_scene_path(scene, BP_ITEM_POLYGON, corners, 3, (BpPaint){line.stroke});
}

/* 1 forwards, −1 backwards, and 0 where an arrow would only clutter. */
static int flow_of(const BpPicture *picture) {
  if (picture->focus.moment.reach != BP_REACH_VALUE && picture->plan->labelled != BP_LABEL_ALL)
    return 0;
  BpRole phase = picture->focus.group.phase;
  return (phase == BP_ROLE_FORWARD) - (phase == BP_ROLE_BACKWARD);
}

/* Only the few edges of a fan bend sharply enough to need rounding. */
static void paint_edge(BpScene *scene, const BpPicture *picture, const BpLink *route,
                       const BpEdgeLine *line) {
  enum { ARROW_ROOM = 7 };
  int flow = line->lit ? flow_of(picture) : 0, end = flow > 0 ? route->points - 1 : 0;
  BpPoint *point = bp_pool_copy(scene->pool, route->point, sizeof *point * route->points);
  if (flow)
    point[end] = towards(point[end], point[end - flow], ARROW_ROOM, 1);
  BpItem *item = route->labelled && picture->plan->labelled != BP_LABEL_ALL
                     ? paint_rounded(scene, point, route->points, line->paint)
                     : bp_scene_path(scene, BP_ITEM_POLYLINE, point, route->points, line->paint);
  if (picture->style->ids)
    item->id = bp_pool_printf(picture->pool, "edge:%d:%d", line->from, line->node);
  if (flow)
    paint_arrowhead(scene, route->point[end], route->point[end - flow], line->paint);
}

void bp_paint_edges(BpScene *scene, const BpPicture *picture) {
  guint count = picture->plan->layout->links->len;
  g_autofree BpEdgeLine *line = g_new0(BpEdgeLine, count);
  for (guint k = 0; k < count; k++)
    if (bp_picture_line(picture, &picture->route[k], &line[k]) && !line[k].lit)
      paint_edge(scene, picture, &picture->route[k], &line[k]);
  for (guint k = 0; k < count; k++)
    if (line[k].lit)
      paint_edge(scene, picture, &picture->route[k], &line[k]);
}
