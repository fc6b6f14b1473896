#include "figure/picture.h"

#include "base/language.h"
#include "formula/terms.h"
#include "net/net.h"
#include "trace/step.h"

#include <math.h>

static const BpNet *net_of(const BpPicture *picture) {
  return picture->brief->view->lesson->net;
}

static const BpTheme *theme_of(const BpPicture *picture) {
  return picture->brief->style->theme;
}

/* Whether what takes no part should recede. */
static gboolean is_focused(const BpPicture *picture) {
  return picture->focus.moment.span <= BP_SPAN_LAYER;
}

static const BpMark *mark_at(const BpPicture *picture, BpAddress address) {
  const BpStep *step = picture->brief->view->step;
  if (!picture->brief->style->marks || !bp_step_has(step, address))
    return NULL;
  return g_hash_table_lookup(picture->marks, GSIZE_TO_POINTER(bp_step_index(step, address)));
}

/* The moment's value; or in a marked diagram the first that is wrong. */
static BpAddress subject_of(const BpPicture *picture) {
  const BpDiagramStyle *style = picture->brief->style;
  for (int k = 0; k < style->mark_count; k++)
    if (style->marks[k].tone == BP_MARK_WRONG)
      return style->marks[k].address;
  return picture->focus.moment.span == BP_SPAN_VALUE ? picture->focus.moment.at
                                                     : bp_at_step(BP_LOSS);
}

int bp_picture_node(const BpPicture *picture, const BpPlace *place) {
  if (place->kind != BP_PLACE_ROVING)
    return place->node;
  const BpLayout *layout = picture->plan->layout;
  const BpColumn *column = &layout->column[place->layer - layout->column->layer];
  const BpLayer *layer = &net_of(picture)->layer[place->layer];
  BpAddress subject = subject_of(picture);
  int first = layer->first + column->nodes - 2, last = layer->first + layer->width - 2;
  if (subject.node >= first && subject.node <= last)
    return subject.node;
  return subject.from >= first && subject.from <= last ? subject.from : place->node;
}

int bp_picture_left_out(const BpPicture *picture, const BpPlace *gap) {
  const BpLayout *layout = picture->plan->layout;
  BpPlace **place = (BpPlace **)layout->column[gap->layer - layout->column->layer].places->pdata;
  while ((*place)->kind != BP_PLACE_ROVING)
    place++;
  return abs(bp_picture_node(picture, *place) - gap->node) - 1;
}

static gboolean has_room_to_bend(const BpPlan *plan, const BpLink *link) {
  return link->points == 2 &&
         link->point[1].x - link->point[0].x >= plan->label_width + 2 * plan->size;
}

/* A label that is level with the node at the far end of its edge cannot be taken for another's. */
static void bend(const BpPicture *picture, BpLink *link, BpLabel *label, gboolean outgoing) {
  double width = picture->plan->label_width, lead = 0.45 * picture->plan->size;
  double way = outgoing ? -1 : 1;
  BpPoint points[] = {link->point[0], {0}, link->point[1]};
  BpPoint *far = &points[outgoing ? 2 : 0];
  far->y = bp_rect_centre((outgoing ? link->to : link->from)->box).y;
  points[1] = (BpPoint){far->x + way * (lead + width), far->y};
  *label = (BpLabel){.placed = TRUE, .centre = {far->x + way * (lead + width / 2), far->y}};
  link->point = bp_pool_copy(picture->pool, points, sizeof points);
  link->points = G_N_ELEMENTS(points);
}

/* The edges into the active node; or out of it, when its error comes back along them. */
static void label_active_edges(BpPicture *picture) {
  const BpLayout *layout = picture->plan->layout;
  const BpFocus *focus = &picture->focus;
  guint count = layout->links->len;
  picture->label = bp_pool_array(picture->pool, BpLabel, count + 1);
  if (focus->moment.span != BP_SPAN_VALUE || focus->group.phase == BP_PHASE_LOSS ||
      picture->brief->style->show == BP_SHOW_NONE || count == 0)
    return;
  gboolean outgoing = focus->group.phase == BP_PHASE_ERRORS, level = TRUE;
  for (guint k = 0; k < count; k++) {
    const BpLink *link = &picture->link[k];
    picture->label[k].wanted =
        bp_picture_node(picture, outgoing ? link->from : link->to) == focus->moment.at.node;
    level &= !picture->label[k].wanted || has_room_to_bend(picture->plan, link);
  }
  if (!level) {
    bp_plan_place_labels(picture->plan, picture->label, FALSE);
    return;
  }
  picture->link = bp_pool_copy(picture->pool, picture->link, sizeof(BpLink) * count);
  for (guint k = 0; k < count; k++)
    if (picture->label[k].wanted)
      bend(picture, &picture->link[k], &picture->label[k], outgoing);
}

/* Between the middles of the gaps on either side. */
static BpRect heading_room(const BpPlan *plan, int c) {
  const BpColumn *column = &plan->layout->column[c];
  double left = c > 0 ? (column[-1].x + column[-1].width + column->x) / 2 + 4 : column->x;
  double right = column->x + column->width;
  right = c + 1 < plan->layout->columns ? (right + column[1].x) / 2 - 4 : right;
  return (BpRect){left, 0, right - left};
}

enum { NO_HEADING = 4 };

/* From "Hidden layer 2 · tanh" to "Hidden 2 · tanh", the same without the activation, and none. */
static const char *heading_in_form(const BpPicture *picture, int c, int form) {
  const BpNet *net = net_of(picture);
  int l = picture->plan->layout->column[c].layer;
  const char *title = bp_layer_title(picture->pool, net, l);
  if (form % 2 && l > 0 && l < net->layers - 1)
    title = net->layers == 3 ? _("Hidden") : bp_pool_printf(picture->pool, _("Hidden %d"), l);
  else if (form % 2)
    title = l == 0 ? _("Input") : _("Output");
  if (form < 2 && l > 0)
    return bp_pool_printf(picture->pool, "%s · %s", title,
                          bp_activation_title(net->layer[l].activation));
  return form == NO_HEADING ? "" : title;
}

static double heading_width(const BpPicture *picture, int c, int form) {
  return bp_measure_text(heading_in_form(picture, c, form), picture->plan->heading_size, FALSE)
      .width;
}

static int fullest_heading(const BpPicture *picture) {
  int form = 0;
  for (int c = 0; c < picture->plan->layout->columns && form < NO_HEADING;) {
    gboolean fits = heading_width(picture, c, form) <= heading_room(picture->plan, c).width;
    c = fits ? c + 1 : 0;
    form += !fits;
  }
  return form;
}

const char *bp_picture_heading(const BpPicture *picture, int c, double *x) {
  const BpColumn *column = &picture->plan->layout->column[c];
  BpRect room = bp_rect_inset(heading_room(picture->plan, c),
                              heading_width(picture, c, picture->heading_form) / 2, 0);
  *x = CLAMP(column->x + column->width / 2, room.x, room.x + room.width);
  return heading_in_form(picture, c, picture->heading_form);
}

void bp_picture_init(BpPicture *picture, BpPool *pool, const BpBrief *brief, const BpPlan *plan,
                     BpMoment moment) {
  *picture =
      (BpPicture){pool, brief, plan, .link = (BpLink *)plan->layout->links->data, plan->label};
  picture->marks = g_hash_table_new(NULL, NULL);
  picture->placed = g_hash_table_new(NULL, NULL);
  bp_focus_init(&picture->focus, brief->view, moment);
  for (int k = 0; k < brief->style->mark_count; k++) {
    const BpMark *mark = &brief->style->marks[k];
    g_hash_table_insert(picture->marks,
                        GSIZE_TO_POINTER(bp_step_index(brief->view->step, mark->address)),
                        (gpointer)mark);
  }
  picture->heading_form = fullest_heading(picture);
  if (plan->labelled != BP_LABEL_ALL)
    label_active_edges(picture);
}

void bp_picture_clear(BpPicture *picture) {
  bp_focus_clear(&picture->focus);
  g_clear_pointer(&picture->marks, g_hash_table_unref);
  g_clear_pointer(&picture->placed, g_hash_table_unref);
}

BpColour bp_picture_colour(const BpPicture *picture, BpAddress address) {
  const BpTheme *theme = theme_of(picture);
  if (bp_quantities[address.quantity].owner == BP_OF_LESSON)
    return theme->ink;
  if (bp_focus_role(&picture->focus, address) == BP_ROLE_RESULT)
    return theme->result;
  switch (address.quantity) {
  case BP_Z:
  case BP_A:
    return theme->signal;
  case BP_OLD_W:
    return theme->weight;
  case BP_E:
  case BP_LOSS:
    return theme->error;
  default:
    return theme->other;
  }
}

static gboolean is_shown(const BpPicture *picture, BpAddress address) {
  const BpDiagramStyle *style = picture->brief->style;
  if (style->show > BP_SHOW_GIVENS || !bp_step_has(picture->brief->view->step, address))
    return FALSE;
  if (style->show == BP_SHOW_GIVENS || style->marks)
    return bp_address_is_given(net_of(picture), address);
  return bp_focus_knows(&picture->focus, address);
}

/* One result is solid, so that it stands out without colour too. */
static void light_up(const BpPicture *picture, BpEntry *entry, BpColour colour) {
  const BpTheme *theme = theme_of(picture);
  gboolean solid = entry->role == BP_ROLE_RESULT && picture->focus.moment.span == BP_SPAN_VALUE;
  entry->ink = solid ? theme->background : colour;
  entry->fill = solid ? colour : bp_colour_mix(theme->background, colour, 0.13);
  entry->stroke = theme->grey || entry->address.from != BP_NONE ? colour : 0;
}

static BpEntry entry_for(const BpPicture *picture, BpAddress address) {
  const BpTheme *theme = theme_of(picture);
  BpEntry entry = {address, .role = bp_focus_role(&picture->focus, address),
                   .mark = mark_at(picture, address),
                   .ink = is_focused(picture) ? theme->quiet : theme->ink};
  if (entry.mark || is_shown(picture, address))
    entry.number = picture->coarse
                       ? bp_coarse_number(picture->pool, picture->brief->view, address)
                       : bp_figure_number(picture->pool, picture->brief->view, address, entry.mark);
  if (entry.mark)
    light_up(picture, &entry, theme->mark[entry.mark->tone]);
  else if (entry.role != BP_ROLE_NONE)
    light_up(picture, &entry, bp_picture_colour(picture, address));
  return entry;
}

/* Which rows a card keeps when it cannot hold them all. A lone row follows the work. */
static int importance(const BpPicture *picture, BpAddress address, int rows) {
  static const int usual[BP_QUANTITY_COUNT] = {[BP_A] = 5, [BP_E] = 4, [BP_Z] = 3, [BP_TARGET] = 2};
  const BpMark *mark = mark_at(picture, address);
  int rank = usual[address.quantity] + 40 * (int)bp_focus_role(&picture->focus, address);
  if (rows == 1 && address.quantity != BP_TARGET && is_shown(picture, address))
    rank += address.quantity == BP_E && picture->focus.moment.span != BP_SPAN_STEP ? 12 : 10;
  return rank + (mark ? 20 * ((int)mark->tone + 1) : 0);
}

static void add_rows(const BpPicture *picture, BpFace *face, const BpPlace *place, int node) {
  BpQuantity quantities[BP_MOST_ROWS];
  int rank[BP_MOST_ROWS];
  int count = bp_card_quantities(picture->brief, place->layer, quantities);
  int rows = picture->plan->card[place->layer - picture->plan->layout->column->layer].rows;
  for (int k = 0; k < count; k++)
    rank[k] = importance(picture, bp_at_node(quantities[k], picture->focus.slot, node), rows);
  for (int k = 0; k < count; k++) {
    int ahead = 0;
    for (int other = 0; other < count; other++)
      ahead += rank[other] > rank[k] || (rank[other] == rank[k] && other < k);
    if (ahead >= rows)
      continue;
    BpEntry *row = &face->row[face->rows++];
    *row = entry_for(picture, bp_at_node(quantities[k], picture->focus.slot, node));
    if (place->layer > 0)
      row->symbol = bp_bare_symbol(picture->pool, picture->brief->view->lesson, quantities[k]);
  }
}

/* The value through which a node takes its largest part in the moment. */
static BpAddress leading_value(const BpPicture *picture, int node) {
  static const BpQuantity quantities[] = {BP_A,    BP_E,     BP_Z,    BP_LOSS,
                                          BP_DIFF, BP_SLOPE, BP_BACK, BP_TARGET};
  BpAddress leading = bp_at_node(BP_A, picture->focus.slot, node);
  BpRole largest = BP_ROLE_NONE;
  for (gsize k = 0; k < G_N_ELEMENTS(quantities); k++) {
    BpAddress address = bp_at_node(quantities[k], picture->focus.slot, node);
    BpRole role = bp_focus_role(&picture->focus, address);
    leading = role > largest ? address : leading;
    largest = MAX(role, largest);
  }
  return leading;
}

static void dress(const BpPicture *picture, BpFace *face, BpColour fill, BpAddress leading) {
  const BpTheme *theme = theme_of(picture);
  BpRole role = bp_focus_role(&picture->focus, leading);
  face->paint = (BpPaint){fill, theme->outline, 1};
  face->ink = theme->ink;
  if (role != BP_ROLE_NONE) {
    face->paint.stroke = bp_picture_colour(picture, leading);
    face->paint.line_width = role == BP_ROLE_RESULT ? 2.4 : 1.6;
  } else if (is_focused(picture)) {
    face->paint.fill = bp_colour_mix(fill, theme->background, 0.35);
    face->paint.stroke = bp_colour_mix(theme->outline, theme->background, 0.5);
    face->ink = theme->quiet;
  }
}

static BpFace bias_face(const BpPicture *picture, const BpPlace *place) {
  gboolean threshold = bp_shows_threshold(picture->brief->view->lesson, place->layer + 1);
  const char *input = threshold ? "−1" : "+1";
  BpFace face = {
      bp_pool_printf(picture->pool, "%s  %s", threshold ? _("threshold") : _("bias"), input)};
  double size = picture->plan->size;
  if (bp_measure_text(face.name, size, FALSE).width > place->box.width - 0.6 * size)
    face.name = input;
  dress(picture, &face, theme_of(picture)->panel, bp_at_edge(BP_RATE, BP_BIAS, BP_NONE));
  face.ink = theme_of(picture)->quiet;
  return face;
}

BpFace bp_picture_face(const BpPicture *picture, const BpPlace *place) {
  const BpTheme *theme = theme_of(picture);
  const BpView *view = picture->brief->view;
  if (place->kind == BP_PLACE_BIAS)
    return bias_face(picture, place);
  if (place->kind == BP_PLACE_LOSS) {
    BpAddress loss =
        bp_at_node(BP_LOSS, view->step->batched ? picture->focus.slot : BP_NONE, BP_NONE);
    BpFace face = {NULL, 1, {entry_for(picture, loss)}};
    face.row->symbol = bp_symbol(picture->pool, view->lesson, loss);
    dress(picture, &face, theme->panel, loss);
    return face;
  }
  int node = bp_picture_node(picture, place);
  BpColour inner = place->layer == net_of(picture)->layers - 1 ? theme->output : theme->hidden;
  BpFace face = {bp_node_label(picture->pool, picture->brief->lesson, node)};
  add_rows(picture, &face, place, node);
  dress(picture, &face, place->layer == 0 ? theme->input : inner, leading_value(picture, node));
  return face;
}

/* Of an edge's marks, the first of the worst. Otherwise what is being worked, or else its weight
 * as it now stands. */
static BpAddress edge_value(const BpPicture *picture, int from, int node) {
  const BpFocus *focus = &picture->focus;
  BpAddress chosen = bp_at_edge(bp_edge_quantity(picture->brief->style), from, node);
  const BpMark *worst = NULL;
  for (BpQuantity quantity = BP_GRAD; quantity <= BP_W && picture->brief->style->marks;
       quantity++) {
    const BpMark *mark = mark_at(picture, bp_at_edge(quantity, from, node));
    worst = mark && (!worst || mark->tone > worst->tone) ? mark : worst;
  }
  if (worst || focus->moment.span >= BP_SPAN_START)
    return worst ? worst->address : chosen;
  BpAddress worked = {focus->moment.at.quantity, focus->moment.at.slot, from, node};
  if (bp_focus_role(focus, worked) == BP_ROLE_RESULT)
    return worked;
  BpAddress updated = bp_at_edge(BP_W, from, node);
  return bp_view_has_line(focus->view, updated) && is_shown(picture, updated) ? updated : chosen;
}

static BpPaint edge_paint(const BpPicture *picture, const BpEntry *entry) {
  const BpTheme *theme = theme_of(picture);
  BpAddress weight = bp_at_edge(BP_OLD_W, entry->address.from, entry->address.node);
  double strength = picture->brief->style->show <= BP_SHOW_GIVENS
                        ? MIN(fabs(bp_step_value(picture->brief->view->step, weight)), 1.5)
                        : 0.4;
  gboolean dense = picture->plan->labelled != BP_LABEL_ALL;
  gboolean alone = picture->focus.moment.span == BP_SPAN_VALUE;
  BpPaint paint = {.stroke = theme->edge, .line_width = (dense ? 0.5 : 0.8) + 0.8 * strength};
  if (entry->role != BP_ROLE_NONE) {
    paint.stroke = bp_picture_colour(picture, entry->address);
    if (alone)
      paint.line_width = (entry->role == BP_ROLE_RESULT ? 3 : 2) * (dense ? 0.75 : 1);
    else if (dense)
      paint.stroke = bp_colour_mix(paint.stroke, theme->background, 0.45);
  } else if (is_focused(picture) || dense) {
    double fading = (is_focused(picture) ? 0.45 : 0) + (dense ? 0.2 : 0);
    paint.stroke = bp_colour_mix(theme->edge, theme->background, fading);
  }
  return paint;
}

gboolean bp_picture_edge(const BpPicture *picture, int from, int node, BpEntry *entry,
                         BpPaint *paint) {
  const BpTheme *theme = theme_of(picture);
  const BpLesson *lesson = picture->brief->view->lesson;
  if (bp_net_edge(lesson->net, from, node) < 0)
    return FALSE;
  BpAddress address = edge_value(picture, from, node);
  if (paint) {
    *entry = (BpEntry){address, .role = bp_focus_role(&picture->focus, address)};
    *paint = edge_paint(picture, entry);
    return TRUE;
  }
  *entry = entry_for(picture, address);
  BpAddress own = bp_at_edge(bp_edge_quantity(picture->brief->style), from, node);
  if (entry->mark)
    entry->symbol = bp_bare_symbol(picture->pool, lesson, address.quantity);
  else if (picture->brief->style->show == BP_SHOW_SYMBOLS)
    entry->symbol = bp_symbol(picture->pool, lesson, own);
  else if (picture->plan->named && (address.quantity == BP_OLD_W || address.quantity == BP_W))
    entry->symbol = bp_symbol(picture->pool, lesson, address);
  if (entry->fill)
    return TRUE;
  gboolean negative = entry->number && g_str_has_prefix(entry->number, "−");
  BpColour tint = negative ? theme->negative : theme->positive;
  entry->fill = bp_colour_mix(entry->number ? tint : theme->panel, theme->background,
                              is_focused(picture) ? 0.4 : 0);
  if (address.quantity != own.quantity) { /* already updated */
    entry->ink = theme->ink;
    entry->stroke = theme->outline;
  }
  return TRUE;
}

/* The page of `most` items that holds the active one. Returns how many entries it has written. */
static int page_of(int *items, int first, int count, int most, int active) {
  int shown = MIN(count, most), used = 0;
  int start = active >= first && active < first + count ? (active - first) / shown * shown : 0;
  start = MIN(start, count - shown);
  if (start > 0)
    items[used++] = BP_NONE;
  for (int k = 0; k < shown; k++)
    items[used++] = first + start + k;
  if (start + shown < count)
    items[used++] = BP_NONE;
  return used;
}

BpMatrix bp_picture_matrix(const BpPicture *picture, int layer, int most_rows, int most_columns) {
  BpPool *pool = picture->pool;
  const BpLayer *own = &net_of(picture)->layer[layer];
  BpAddress subject = subject_of(picture);
  BpMatrix matrix = {bp_pool_printf(pool, "%s · %s", bp_layer_title(pool, net_of(picture), layer),
                                    bp_quantity_title(bp_edge_quantity(picture->brief->style))),
                     .source = bp_pool_array(pool, int, most_rows + 3),
                     .node = bp_pool_array(pool, int, most_columns + 2)};
  matrix.rows = page_of(matrix.source, own->first_source, own->sources, most_rows,
                        subject.from == BP_NONE ? subject.node : subject.from);
  matrix.columns = page_of(matrix.node, own->first, own->width, most_columns, subject.node);
  if (bp_layer_has_bias(own))
    matrix.source[matrix.rows++] = BP_BIAS;
  return matrix;
}
