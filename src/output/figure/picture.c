#include "figure/picture.h"

#include "formula/terms.h"
#include "net/net.h"

/* The moment's value; or in a marked diagram the first that is wrong. */
static BpAddress subject_of(const BpPicture *picture) {
  const BpDiagramStyle *style = picture->style;
  for (int k = 0; k < style->mark_count; k++)
    if (style->marks[k].tone == BP_MARK_WRONG)
      return style->marks[k].address;
  return picture->focus.moment.reach == BP_REACH_VALUE ? picture->focus.moment.at
                                                       : bp_at_step(BP_LOSS);
}

int bp_picture_node(const BpPicture *picture, const BpPlace *place) {
  if (place->kind != BP_PLACE_ROVING)
    return place->node;
  const BpColumn *column = bp_layout_column(picture->plan->layout, place->layer);
  const BpLayer *layer = &picture->brief->lesson->net->layer[place->layer];
  BpAddress subject = subject_of(picture);
  int first = layer->first + column->nodes - 2, last = layer->first + layer->width - 2;
  if (subject.node >= first && subject.node <= last)
    return subject.node;
  return subject.from >= first && subject.from <= last ? subject.from : place->node;
}

int bp_picture_left_out(const BpPicture *picture, const BpPlace *gap) {
  BpPlace **place = (BpPlace **)bp_layout_column(picture->plan->layout, gap->layer)->places->pdata;
  while ((*place)->kind != BP_PLACE_ROVING)
    place++;
  return abs(bp_picture_node(picture, *place) - gap->node) - 1;
}

/* The edges into the active node; or out of it, when its error comes back along them. */
static void label_active_edges(BpPicture *picture) {
  const BpFocus *focus = &picture->focus;
  if (focus->moment.reach != BP_REACH_VALUE || focus->group.phase == BP_ROLE_LOSS ||
      focus->moment.at.node == BP_NONE || picture->style->show == BP_SHOW_NONE)
    return;
  int node = focus->moment.at.node;
  BpLabelling labelling = bp_plan_labelling(picture->plan);
  const BpColumn *column = bp_layout_column(labelling.layout, focus->group.layer);
  for (guint k = 0; k < column->places->len; k++) {
    const BpPlace *place = column->places->pdata[k];
    if (place->kind <= BP_PLACE_ROVING && bp_picture_node(picture, place) == node)
      picture->route = bp_routes_fanned(picture->pool, &labelling, place,
                                        focus->group.phase == BP_ROLE_BACKWARD);
  }
}

BpPicture bp_picture(BpPool *pool, const BpBrief *brief, const BpPlan *plan, BpMoment moment) {
  const BpDiagramStyle *style = brief->style;
  BpPicture picture = {pool,
                       brief,
                       brief->view,
                       style,
                       style->theme,
                       plan,
                       bp_focus(brief->view, moment),
                       plan->route,
                       .placed = bp_pool_array(pool, gboolean, style->mark_count)};
  if (plan->labelled != BP_LABEL_ALL)
    label_active_edges(&picture);
  return picture;
}

void bp_picture_clear(BpPicture *picture) {
  bp_focus_clear(&picture->focus);
}

static gboolean feeds_any(const BpNet *net, int from, const BpLayer *layer) {
  for (int node = layer->first; node < layer->first + layer->width; node++)
    if (bp_net_edge(net, from, node) >= 0)
      return TRUE;
  return FALSE;
}

/* Writes the page of `most` nodes that holds the active one, and returns its length. */
static int page_of(int *page, const GArray *nodes, int most, int active) {
  int count = (int)nodes->len, shown = MIN(count, most), start = 0, used = 0;
  for (int k = 0; k < count; k++)
    if (g_array_index(nodes, int, k) == active)
      start = MIN(k / shown * shown, count - shown);
  if (start > 0)
    page[used++] = BP_NONE;
  for (int k = 0; k < shown; k++)
    page[used++] = g_array_index(nodes, int, start + k);
  if (start + shown < count)
    page[used++] = BP_NONE;
  return used;
}

BpMatrix bp_picture_matrix(const BpPicture *picture, int layer, int most_rows, int most_columns) {
  BpPool *pool = picture->pool;
  const BpNet *net = picture->brief->lesson->net;
  const BpLayer *own = &net->layer[layer];
  BpAddress subject = subject_of(picture);
  BpMatrix matrix = {bp_pool_printf(pool, "%s · %s", bp_layer_title(pool, net, layer),
                                    bp_quantity_title(bp_edge_quantity(picture->style))),
                     .source = bp_pool_array(pool, int, most_rows + 3),
                     .node = bp_pool_array(pool, int, most_columns + 2)};
  g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(int));
  g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(int));
  for (int node = own->first_source; node < own->first + own->width; node++)
    if (node >= own->first || feeds_any(net, node, own))
      g_array_append_val(node < own->first ? sources : nodes, node);
  matrix.rows = page_of(matrix.source, sources, most_rows,
                        subject.from == BP_NONE ? subject.node : subject.from);
  matrix.columns = page_of(matrix.node, nodes, most_columns, subject.node);
  if (bp_layer_has_bias(own))
    matrix.source[matrix.rows++] = BP_BIAS;
  return matrix;
}
