/* Painting a picture: edges at the back, then nodes, then the edges' labels. */
#include "figure/picture.h"

#include "base/language.h"

#include <math.h>

static const BpTheme *theme_of(const BpPicture *picture) {
  return picture->brief->style->theme;
}

static BpPoint moved(BpPoint point, double angle, double along, double across) {
  return (BpPoint){point.x + along * cos(angle) - across * sin(angle),
                   point.y + along * sin(angle) + across * cos(angle)};
}

static BpPoint towards(BpPoint from, BpPoint to, double distance) {
  return moved(from, atan2(to.y - from.y, to.x - from.x), distance, 0);
}

static void identify(const BpPicture *picture, BpItem *item, const char *part, BpAddress address) {
  if (!picture->brief->style->ids)
    return;
  g_autofree char *text = bp_address_text(picture->brief->view->step->net, address);
  item->id = bp_pool_printf(picture->pool, "%s:%s", part, text);
}

void bp_paint_ellipsis(BpScene *scene, BpPoint centre, gboolean down, BpColour colour) {
  for (int k = -1; k <= 1; k++)
    bp_scene_ellipse(scene, bp_rect_around(moved(centre, down ? G_PI_2 : 0, 4.2 * k, 0), 2.2, 2.2),
                     (BpPaint){colour});
}

/* Drawn with lines, since few fonts have all three signs. */
void bp_paint_mark(BpScene *scene, const BpTheme *theme, BpMarkTone tone, BpPoint centre,
                   double size) {
  static const BpPoint strokes[BP_MARK_COUNT][2][3] = {
      [BP_MARK_RIGHT] = {{{-1, 0.1}, {-0.3, 0.8}, {1, -0.9}}},
      [BP_MARK_CARRIED] = {{{0.2, -0.8}, {1, 0}, {0.2, 0.8}}, {{-1, 0}, {0, 0}, {1, 0}}},
      [BP_MARK_WRONG] = {{{-0.9, -0.9}, {0, 0}, {0.9, 0.9}}, {{-0.9, 0.9}, {0, 0}, {0.9, -0.9}}},
  };
  for (int s = 0; s < (tone == BP_MARK_RIGHT ? 1 : 2); s++) {
    BpPoint points[3];
    for (int k = 0; k < 3; k++)
      points[k] =
          moved(centre, 0, strokes[tone][s][k].x * 0.3 * size, strokes[tone][s][k].y * 0.3 * size);
    bp_scene_path(scene, BP_ITEM_POLYLINE, points, 3,
                  (BpPaint){.stroke = theme->mark[tone], .line_width = 0.13 * size});
  }
}

/* A rounded rectangle at any angle. */
static BpItem *paint_chip(BpScene *scene, BpRect box, double angle, BpPaint paint) {
  double corner = 0.3 * box.height, pull = 0.45 * corner;
  if (angle == 0)
    return bp_scene_rect(scene, box, corner, paint);
  BpPoint points[25];
  for (int side = 0; side < 4; side++) {
    double along = (side % 2 ? box.height : box.width) / 2;
    double across = (side % 2 ? box.width : box.height) / 2;
    const BpPoint turn[] = {{0, -across},
                            {0, -across},
                            {along - corner, -across},
                            {along - pull, -across},
                            {along, pull - across},
                            {along, corner - across}};
    for (int k = 0; k < 6; k++)
      points[1 + 6 * side + k] =
          moved(bp_rect_centre(box), angle + side * G_PI_2, turn[k].x, turn[k].y);
  }
  points[0] = points[24];
  return bp_scene_path(scene, BP_ITEM_CURVE, points, G_N_ELEMENTS(points), paint);
}

/* A letter shares the number's baseline. Anything taller is centred. */
static double symbol_drop(BpExtent extent, double size, double height) {
  double half = height / 2 - 0.12 * size;
  return CLAMP(bp_baseline(0, size), extent.ascent - half, half - extent.descent);
}

/* What follows the symbol, ending at `end`: the number or a blank for it, and the mark's sign. */
static void paint_number(BpScene *scene, const BpPicture *picture, const BpEntry *entry,
                         BpPoint end, BpTextStyle style) {
  style.align = BP_ALIGN_RIGHT;
  if (entry->mark) {
    g_hash_table_add(picture->placed, (gpointer)entry->mark);
    bp_paint_mark(scene, theme_of(picture), entry->mark->tone,
                  moved(end, style.angle, -0.4 * style.size, 0), style.size);
    end = moved(end, style.angle, -BP_MARK_WIDTH * style.size, 0);
  }
  BpPoint anchor = moved(end, style.angle, 0, bp_baseline(0, style.size));
  if (entry->number)
    identify(picture, bp_scene_text(scene, anchor, entry->number, style), "value", entry->address);
  else if (entry->role == BP_ROLE_RESULT && picture->brief->style->show == BP_SHOW_GIVENS)
    bp_scene_text(scene, anchor, "?", style);
}

void bp_paint_entry(BpScene *scene, const BpPicture *picture, const BpEntry *entry, BpPoint centre,
                    double angle) {
  const BpPlan *plan = picture->plan;
  double size = plan->label_size;
  BpTextStyle style = {size, entry->ink, .angle = angle};
  BpExtent symbol =
      entry->symbol ? bp_measure_math(entry->symbol, BP_SYMBOL_SCALE * size) : (BpExtent){0};
  double width = entry->number ? bp_measure_text(entry->number, size, FALSE).width : 0;
  gboolean ids = picture->brief->style->ids; /* a page writes the new weight in the same place */
  if (ids || (!entry->number && picture->brief->style->show == BP_SHOW_GIVENS))
    width = (picture->coarse ? picture->brief->room.coarse : picture->brief->room.edge) * size;
  width += symbol.width + (width > 0 && entry->symbol ? 0.35 * size : 0);
  width += entry->mark ? BP_MARK_WIDTH * size : 0;
  double height = entry->symbol ? plan->label_height : 1.3 * size;
  BpRect box = bp_rect_around(centre, width + 2 * BP_CHIP_MARGIN * size, height);
  identify(picture, paint_chip(scene, box, angle, (BpPaint){entry->fill, entry->stroke, 0.8}),
           "back", entry->address);
  if (entry->symbol)
    bp_scene_math(scene, moved(centre, angle, -width / 2, symbol_drop(symbol, size, height)),
                  entry->symbol, (BpTextStyle){BP_SYMBOL_SCALE * size, entry->ink, .angle = angle},
                  NULL, 0);
  if (!ids || entry->symbol || !entry->number) {
    paint_number(scene, picture, entry, moved(centre, angle, width / 2, 0), style);
    return;
  }
  style.align = BP_ALIGN_CENTRE;
  BpPoint anchor = moved(centre, angle, 0, bp_baseline(0, size));
  identify(picture, bp_scene_text(scene, anchor, entry->number, style), "value", entry->address);
}

static void paint_row(BpScene *scene, const BpPicture *picture, const BpEntry *entry, BpRect row,
                      double room) {
  const BpTheme *theme = theme_of(picture);
  double size = picture->plan->size, margin = BP_CHIP_MARGIN * size;
  BpPoint middle = bp_rect_centre(row);
  BpPoint end = {row.x + row.width - margin, middle.y};
  if (entry->fill || picture->brief->style->ids)
    identify(picture,
             bp_scene_rect(scene, bp_rect_inset(row, 0, 0.3), 0.42 * size,
                           (BpPaint){entry->fill, entry->stroke, 0.8}),
             "back", entry->address);
  if (entry->symbol) {
    double drop =
        symbol_drop(bp_measure_math(entry->symbol, BP_SYMBOL_SCALE * size), size, row.height);
    bp_scene_math(scene, (BpPoint){row.x + margin, middle.y + drop}, entry->symbol,
                  (BpTextStyle){BP_SYMBOL_SCALE * size, entry->fill ? entry->ink : theme->quiet},
                  NULL, 0);
  } else if (entry->number && !entry->mark) {
    end.x = middle.x + bp_measure_text(entry->number, size, FALSE).width / 2;
  }
  paint_number(scene, picture, entry, end, (BpTextStyle){size, entry->ink});
  if (entry->number || entry->fill)
    return;
  gboolean to_fill_in = picture->brief->style->show == BP_SHOW_GIVENS;
  double length = to_fill_in ? room * size : 0.9 * size;
  double y = middle.y + (to_fill_in ? 0.5 * size : 0);
  bp_scene_path(
      scene, BP_ITEM_POLYLINE, (BpPoint[]){{end.x - length, y}, {end.x, y}}, 2,
      (BpPaint){.stroke = bp_colour_mix(theme->outline, theme->background, to_fill_in ? 0 : 0.5),
                .line_width = 1});
}

/* The values lie on a plate, set into the node's box below or beside its name. */
static void paint_place(BpScene *scene, const BpPicture *picture, const BpPlace *place) {
  const BpPlan *plan = picture->plan;
  const BpCard *card = &plan->card[place->layer - plan->layout->column->layer];
  BpFace face = bp_picture_face(picture, place);
  double size = plan->size, rim = 0.25 * size;
  double corner = face.rows ? 0.75 * size : place->box.height / 2;
  BpItem *outline = bp_scene_rect(scene, place->box, corner, face.paint);
  if (picture->brief->style->ids && place->kind <= BP_PLACE_ROVING)
    outline->id = bp_pool_printf(picture->pool, "node:%d", bp_picture_node(picture, place));
  BpRect plate = bp_rect_inset(place->box, rim, rim);
  BpPoint middle = bp_rect_centre(place->box);
  if (face.name && face.rows && card->beside) {
    double taken = card->name_width + 2 * BP_CARD_MARGIN * size;
    middle.x = place->box.x + (taken + rim) / 2;
    plate = (BpRect){plate.x + taken, plate.y, plate.width - taken, plate.height};
  } else if (face.name && face.rows) {
    middle.y = place->box.y + (plan->row_height + rim) / 2;
    plate.y += plan->row_height;
    plate.height -= plan->row_height;
  }
  BpTextStyle style = {size, face.ink, place->kind != BP_PLACE_BIAS, BP_ALIGN_CENTRE};
  if (face.name)
    bp_scene_text(
        scene, (BpPoint){middle.x, bp_baseline(middle.y, size)},
        style.bold ? bp_text_fitted(picture->pool, face.name, style, card->name_width + 0.4 * size)
                   : face.name,
        style);
  if (face.name && face.rows)
    bp_scene_rect(scene, plate, corner - rim, (BpPaint){theme_of(picture)->background});
  for (int k = 0; k < face.rows; k++)
    paint_row(scene, picture, &face.row[k],
              (BpRect){plate.x, plate.y + k * plate.height / face.rows, plate.width,
                       plate.height / face.rows},
              picture->brief->room.node[place->layer]);
}

static void paint_gap(BpScene *scene, const BpPicture *picture, const BpPlace *gap) {
  int count = bp_picture_left_out(picture, gap);
  BpTextStyle style = {picture->plan->label_size, theme_of(picture)->quiet};
  const char *text = bp_pool_printf(picture->pool, _("%d more"), count);
  if (bp_measure_text(text, style.size, FALSE).width + style.size > gap->box.width)
    text = bp_pool_printf(picture->pool, "%d", count);
  BpPoint middle = bp_rect_centre(gap->box);
  middle.x -= (bp_measure_text(text, style.size, FALSE).width + 0.6 * style.size) / 2;
  if (count == 0)
    return;
  bp_paint_ellipsis(scene, middle, TRUE, style.colour);
  bp_scene_text(scene, (BpPoint){middle.x + 0.6 * style.size, bp_baseline(middle.y, style.size)},
                text, style);
}

/* The bends at a lane are rounded, and the line stops short of its arrowhead. */
static BpItem *paint_route(BpScene *scene, const BpLink *link, BpPaint paint, int flow) {
  enum { BEND = 9, ARROW_ROOM = 7 };
  const BpPoint *point = link->point;
  int last = link->points - 1, count = 0;
  BpPoint *curve = bp_pool_array(scene->pool, BpPoint, 6 * link->points);
  curve[count++] = towards(point[0], point[1], flow < 0 ? ARROW_ROOM : 0);
  BpPoint end = towards(point[last], point[last - 1], flow > 0 ? ARROW_ROOM : 0);
  if (last == 1)
    return bp_scene_path(scene, BP_ITEM_POLYLINE, (BpPoint[]){curve[0], end}, 2, paint);
  for (int k = 1; k <= last; k++) {
    BpPoint before = k < last ? towards(point[k], point[k - 1], BEND) : end;
    curve[count] = curve[count - 1];
    curve[count + 1] = curve[count + 2] = before;
    count += 3;
    if (k == last)
      break;
    curve[count] = curve[count + 1] = point[k];
    curve[count + 2] = towards(point[k], point[k + 1], BEND);
    count += 3;
  }
  return bp_scene_path(scene, BP_ITEM_CURVE, curve, count, paint);
}

static void paint_arrowhead(BpScene *scene, BpPoint tip, BpPoint behind, BpPaint line) {
  double angle = atan2(tip.y - behind.y, tip.x - behind.x);
  double length = 5.5 + 2.4 * line.line_width, half_width = 0.36 * length;
  BpPoint corners[] = {moved(tip, angle, -0.5, 0), moved(tip, angle, -length, half_width),
                       moved(tip, angle, -length, -half_width)};
  bp_scene_path(scene, BP_ITEM_POLYGON, corners, 3, (BpPaint){line.stroke});
}

/* 1 forwards, −1 backwards, and 0 where an arrow would only clutter. */
static int flow_of(const BpPicture *picture) {
  if (picture->focus.moment.span != BP_SPAN_VALUE && picture->plan->labelled != BP_LABEL_ALL)
    return 0;
  BpPhase phase = picture->focus.group.phase;
  return (phase == BP_PHASE_FORWARD) - (phase == BP_PHASE_ERRORS);
}

static void paint_links(BpScene *scene, const BpPicture *picture, gboolean lit) {
  const BpLayout *layout = picture->plan->layout;
  int flow = lit ? flow_of(picture) : 0;
  for (guint k = 0; k < layout->links->len; k++) {
    const BpLink *link = &picture->link[k];
    int from = bp_picture_node(picture, link->from), node = bp_picture_node(picture, link->to);
    BpEntry entry;
    BpPaint paint;
    if (!bp_picture_edge(picture, from, node, &entry, &paint) || (entry.role > 0) != lit)
      continue;
    if (!lit && picture->plan->labelled != BP_LABEL_ALL && picture->label[k].placed)
      paint.stroke = theme_of(picture)->edge;
    BpItem *item = paint_route(scene, link, paint, flow);
    if (picture->brief->style->ids)
      item->id = bp_pool_printf(picture->pool, "edge:%d:%d", from, node);
    const BpPoint *tip = &link->point[flow > 0 ? link->points - 1 : 0];
    if (flow)
      paint_arrowhead(scene, tip[0], tip[-flow], paint);
  }
}

static void paint_labels(BpScene *scene, const BpPicture *picture) {
  const BpLayout *layout = picture->plan->layout;
  for (guint k = 0; k < layout->links->len; k++) {
    const BpLink *link = bp_layout_link(layout, k);
    BpEntry entry;
    if (picture->label[k].placed &&
        bp_picture_edge(picture, bp_picture_node(picture, link->from),
                        bp_picture_node(picture, link->to), &entry, NULL))
      bp_paint_entry(scene, picture, &entry, picture->label[k].centre, picture->label[k].angle);
  }
}

static void paint_column(BpScene *scene, const BpPicture *picture, int c) {
  const BpPlan *plan = picture->plan;
  const BpColumn *column = &plan->layout->column[c];
  BpPoint anchor = {0, plan->area.y + plan->heading_size};
  const char *heading = bp_picture_heading(picture, c, &anchor.x);
  bp_scene_text(
      scene, anchor, heading,
      (BpTextStyle){plan->heading_size, theme_of(picture)->quiet, FALSE, BP_ALIGN_CENTRE});
  for (guint k = 0; k < column->places->len; k++) {
    const BpPlace *place = column->places->pdata[k];
    if (place->kind == BP_PLACE_GAP)
      paint_gap(scene, picture, place);
    else if (place->kind != BP_PLACE_LANE)
      paint_place(scene, picture, place);
  }
  if (column->foot)
    paint_place(scene, picture, column->foot);
}

void bp_paint_picture(BpScene *scene, const BpPicture *picture) {
  enum { BEYOND = 15 };
  const BpLayout *layout = picture->plan->layout;
  BpRect area = picture->plan->area;
  paint_links(scene, picture, FALSE);
  if (picture->focus.moment.span < BP_SPAN_START)
    paint_links(scene, picture, TRUE);
  for (int c = 0; c < layout->columns; c++)
    paint_column(scene, picture, c);
  paint_labels(scene, picture);
  double y = bp_rect_centre(area).y;
  if (layout->column->layer > 0)
    bp_paint_ellipsis(scene, (BpPoint){area.x - BEYOND, y}, FALSE, theme_of(picture)->quiet);
  if (layout->column->layer + layout->columns < picture->brief->view->step->net->layers)
    bp_paint_ellipsis(scene, (BpPoint){area.x + area.width + BEYOND, y}, FALSE,
                      theme_of(picture)->quiet);
  if (picture->plan->panel.width > 0)
    bp_paint_panel(scene, picture);
}
