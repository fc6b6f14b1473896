#include "figure/plan.h"

#include "base/language.h"
#include "net/net.h"

#include <math.h>
#include <string.h>

enum {
  MOST_NODES = 10,
  MOST_LABELS = 30, /* between two columns */
  MOST_LAYERS_IN_WINDOW = 7,
  LEAST_GUTTER = 5,
  LEAST_GAP = 26,
  WIDEST_GAP = 330,
  WINDOW_MARGIN = 26,
  USUAL_HEADING = 13,
  RIM = 3, /* of a card, where it has no text */
};

/* What is given up, in order, as a network grows. */
typedef struct {
  BpLabelled labelled;
  int rows;    /* at least */
  int largest; /* text size, above the smallest allowed */
  int slack;   /* between two columns, beyond a label's width */
  gboolean panel, named;
} Tier;

static const Tier tiers[] = {
    {BP_LABEL_ALL, 3, .largest = 6, .slack = 30, .named = TRUE},
    {BP_LABEL_ALL, 3, .largest = 6, .slack = 30},
    {BP_LABEL_ALL, 1, .largest = 2, .slack = 30},
    {BP_LABEL_ACTIVE, 1, .largest = 1, .slack = 70, .panel = TRUE},
    {BP_LABEL_ACTIVE, 1, .slack = 26, .panel = TRUE},
    {BP_LABEL_ACTIVE, 1, .largest = 1, .slack = 20},
    {BP_LABEL_ACTIVE, 1, .slack = -4},
    {BP_LABEL_NONE, 1},
};

/* Texts are measured once, at a size of 1, for all the forms that are tried. */
typedef struct {
  const BpBrief *brief;
  BpPlan *plan;
  gboolean numbers, beside;
  double name[BP_MAX_LAYERS];
  BpExtent symbol[BP_MAX_LAYERS], loss, weight, marked;
  int busiest; /* the most links into one column */
} Planner;

int bp_card_quantities(const BpBrief *brief, int layer, BpQuantity *quantities) {
  const BpNet *net = brief->view->lesson->net;
  gboolean output = layer == net->layers - 1;
  int count = 0;
  if (brief->style->show > BP_SHOW_GIVENS)
    return 0;
  if (layer > 0)
    quantities[count++] = BP_Z;
  quantities[count++] = BP_A;
  if (output)
    quantities[count++] = BP_TARGET;
  if (output && brief->framed && net->layer[layer].width > 1)
    quantities[count++] = BP_LOSS;
  if (layer > 0)
    quantities[count++] = BP_E;
  return count;
}

static void take_math(BpExtent *widest, const BpMath *math) {
  BpExtent extent = bp_measure_math(math, BP_SYMBOL_SCALE);
  widest->width = MAX(widest->width, extent.width);
  widest->ascent = MAX(widest->ascent, extent.ascent);
  widest->descent = MAX(widest->descent, extent.descent);
}

static double widest_name(BpPool *pool, const BpLesson *lesson, const BpLayer *layer) {
  double widest = 0;
  gsize longest = 0;
  for (int j = 0; j < layer->width; j++) {
    const char *name = bp_node_label(pool, lesson, layer->first + j);
    if (j < MOST_NODES || j == layer->width - 1 || strlen(name) > longest)
      widest = fmax(widest, bp_measure_text(name, 1, TRUE).width);
    longest = MAX(longest, strlen(name));
  }
  return widest;
}

static void measure_texts(Planner *planner) {
  g_autoptr(BpPool) pool = bp_pool_new();
  const BpBrief *brief = planner->brief;
  const BpLesson *lesson = brief->view->lesson;
  for (int l = 0; l < lesson->net->layers; l++) {
    BpQuantity quantities[BP_MOST_ROWS];
    planner->name[l] = widest_name(pool, brief->lesson, &lesson->net->layer[l]);
    for (int k = bp_card_quantities(brief, l, quantities) - 1; k >= 0 && l > 0; k--)
      take_math(&planner->symbol[l], bp_bare_symbol(pool, lesson, quantities[k]));
  }
  take_math(&planner->loss, bp_symbol(pool, lesson, bp_at_step(BP_LOSS)));
  if (brief->view->step->batched)
    take_math(&planner->loss,
              bp_symbol(pool, lesson, bp_at_node(BP_LOSS, brief->view->step->slots - 1, BP_NONE)));
  for (int k = 0; k < brief->style->mark_count; k++) {
    BpQuantity quantity = brief->style->marks[k].address.quantity;
    if (quantity >= BP_GRAD && quantity <= BP_W)
      take_math(&planner->marked, bp_bare_symbol(pool, lesson, quantity));
  }
}

static gboolean numbers_its_weights(const BpBrief *brief) {
  return brief->view->lesson->notation.weights >= BP_WEIGHTS_BY_SOURCE && !brief->style->marks &&
         bp_edge_quantity(brief->style) == BP_OLD_W && brief->style->show <= BP_SHOW_GIVENS;
}

static void measure_links(Planner *planner) {
  g_autoptr(BpPool) pool = bp_pool_new();
  const BpBrief *brief = planner->brief;
  const BpLayout *layout = planner->plan->layout;
  gboolean symbols = brief->style->show == BP_SHOW_SYMBOLS;
  int into[BP_MAX_LAYERS] = {0};
  planner->busiest = 0;
  for (guint k = 0; k < layout->links->len; k++) {
    const BpLink *link = bp_layout_link(layout, k);
    BpAddress edge = bp_at_edge(bp_edge_quantity(brief->style), link->from->node, link->to->node);
    into[link->to->layer]++;
    planner->busiest = MAX(planner->busiest, into[link->to->layer]);
    if (!(symbols || numbers_its_weights(brief)) || !bp_step_has(brief->view->step, edge))
      continue;
    take_math(&planner->weight, bp_symbol(pool, brief->view->lesson, edge));
    edge.quantity = BP_W;
    if (brief->framed && !symbols)
      take_math(&planner->weight, bp_symbol(pool, brief->view->lesson, edge));
  }
}

static void choose_layers(Planner *planner, int first, int count, int most_nodes) {
  BpPlan *plan = planner->plan;
  bp_layout_free(plan->layout);
  plan->layout =
      bp_layout_new(planner->brief->view->lesson->net, first, count, most_nodes, planner->numbers);
  plan->card = bp_pool_array(plan->layout->pool, BpCard, count);
  plan->label = bp_pool_array(plan->layout->pool, BpLabel, plan->layout->links->len + 1);
  measure_links(planner);
}

static double height_of(BpExtent extent) {
  return extent.ascent + extent.descent;
}

static void size_labels(Planner *planner) {
  BpPlan *plan = planner->plan;
  const BpBrief *brief = planner->brief;
  BpExtent symbol = plan->named || !planner->numbers ? planner->weight : planner->marked;
  double width = planner->numbers ? brief->room.edge : 0;
  width += symbol.width + (planner->numbers && symbol.width > 0 ? 0.35 : 0);
  width += planner->marked.width > 0 ? BP_MARK_WIDTH : 0;
  plan->label_size = planner->numbers ? MAX(plan->size - 1, brief->smallest) : plan->size;
  plan->label_width = (width + 2 * BP_CHIP_MARGIN) * plan->label_size;
  plan->label_height = MAX(1.3, height_of(symbol) + 0.45) * plan->label_size;
}

static void size_rows(Planner *planner) {
  BpPlan *plan = planner->plan;
  double height = 1.34;
  for (int c = 0; c < plan->layout->columns; c++)
    height = MAX(height, height_of(planner->symbol[plan->layout->column[c].layer]) + 0.25);
  plan->row_height = height * plan->size;
  plan->heading_size = MIN(plan->size, MAX(USUAL_HEADING, 0.82 * plan->size));
}

static void set_rows(BpPlan *plan, int c, int rows) {
  gboolean beside = plan->card[c].beside;
  plan->card[c].rows = rows;
  plan->layout->column[c].node_height = rows
                                            ? (rows + !beside) * plan->row_height + 0.5 * plan->size
                                            : (beside ? 1.9 : 3.2) * plan->size;
}

static void size_column(Planner *planner, int c, double widest_name, gboolean beside) {
  const BpBrief *brief = planner->brief;
  BpPlan *plan = planner->plan;
  BpColumn *column = &plan->layout->column[c];
  BpQuantity quantities[BP_MOST_ROWS];
  double size = plan->size, name = CLAMP(planner->name[column->layer], 0.9, widest_name);
  plan->card[c] = (BpCard){.beside = beside, .name_width = name * size};
  set_rows(plan, c, bp_card_quantities(brief, column->layer, quantities));
  name += 2 * BP_CARD_MARGIN;
  double number = brief->room.node[column->layer] + 2 * BP_CHIP_MARGIN + 0.5 +
                  (brief->style->marks ? BP_MARK_WIDTH : 0);
  double values = column->layer ? planner->symbol[column->layer].width + 0.3 + number : number;
  double width =
      beside ? name + values : MAX(MAX(name, values), plan->labelled == BP_LABEL_ALL ? 4.8 : 3.6);
  if (column->foot && column->foot->kind == BP_PLACE_LOSS)
    width = MAX(width, planner->loss.width + 0.3 + number);
  column->width = (planner->numbers ? width : MAX(name, 3.2)) * size;
  column->gap_height = 1.35 * size;
  column->foot_height = MAX(plan->row_height, (height_of(planner->loss) + 0.3) * size) + 0.5 * size;
}

static void size_all(Planner *planner, double size, double widest_name) {
  planner->plan->size = size;
  size_rows(planner);
  size_labels(planner);
  for (int c = 0; c < planner->plan->layout->columns; c++)
    size_column(planner, c, widest_name, planner->beside);
}

/* Where width is short, the inputs and outputs have their names on top if there is height. */
static void narrow_ends(Planner *planner, double widest_name, double height) {
  BpLayout *layout = planner->plan->layout;
  for (int c = 0; c < layout->columns; c += layout->columns - 1) {
    size_column(planner, c, widest_name, FALSE);
    if (bp_column_height(&layout->column[c], 2 * LEAST_GUTTER) > height || layout->column[c].gaps)
      size_column(planner, c, widest_name, TRUE);
  }
}

/* Two rows would trade places as values arrive, so a card goes from three to one. */
static gboolean fit_rows(BpPlan *plan, int least, double height) {
  for (int c = 0; c < plan->layout->columns; c++) {
    while (bp_column_height(&plan->layout->column[c], LEAST_GUTTER) > height) {
      int fewer = plan->card[c].rows == 3 ? 1 : plan->card[c].rows - 1;
      if (fewer < least)
        return FALSE;
      set_rows(plan, c, fewer);
    }
  }
  return TRUE;
}

static double columns_width(const BpLayout *layout) {
  double width = 0;
  for (int c = 0; c < layout->columns; c++)
    width += layout->column[c].width;
  return width;
}

/* Beyond the least gap, the spare width goes where the edges are. */
static void spread_columns(BpPlan *plan, double least_gap) {
  BpLayout *layout = plan->layout;
  double share[BP_MAX_LAYERS] = {0}, shares = 0;
  for (guint k = 0; k < layout->links->len; k++)
    share[bp_layout_link(layout, k)->to->layer - layout->column->layer] += 1;
  for (int c = 1; c < layout->columns; c++)
    shares += share[c] = sqrt(share[c] + 4);
  double spare = plan->area.width - columns_width(layout) - least_gap * (layout->columns - 1);
  double x = plan->area.x;
  for (int c = 0; c < layout->columns; c++) {
    x += c ? least_gap + spare * share[c] / shares : 0;
    layout->column[c].x = x;
    x += layout->column[c].width;
  }
  bp_layout_arrange(layout, plan->top, plan->area.y + plan->area.height - plan->top);
}

static double place_between(const BpPlan *plan, const BpColumn *right, BpLabel *labels,
                            gboolean may_turn) {
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(BpLabel));
  g_autoptr(GArray) owners = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint k = 0; k < plan->layout->links->len; k++) {
    const BpLink *link = bp_layout_link(plan->layout, k);
    int start = 2 * (right->layer - 1 - link->from->layer);
    if (!labels[k].wanted || start < 0 || start >= link->points)
      continue;
    BpLabel edge = {link->point[start], link->point[start + 1], start + 2 == link->points};
    g_array_append_val(edges, edge);
    g_array_append_val(owners, k);
  }
  double left = right[-1].x + right[-1].width;
  double margin = CLAMP((right->x - left - plan->label_width) / 2 - 0.5, -RIM, plan->size);
  margin = MIN(margin, MAX(2, (right->x - left - plan->label_width) / 8));
  BpRect room = {left, plan->top, right->x - left, plan->area.y + plan->area.height - plan->top};
  BpLabelling labelling = {bp_rect_inset(room, margin, -2), plan->label_width, plan->label_height};
  BpLabel *edge = (BpLabel *)edges->data;
  double cover = bp_place_labels(edge, (int)edges->len, labelling);
  labelling.turned = may_turn && cover > 0.1;
  if (labelling.turned)
    cover = bp_place_labels(edge, (int)edges->len, labelling);
  for (guint k = 0; k < edges->len; k++)
    if (edge[k].wanted)
      labels[g_array_index(owners, guint, k)] = edge[k];
  return cover;
}

double bp_plan_place_labels(const BpPlan *plan, BpLabel *labels, gboolean may_turn) {
  double worst = 0;
  for (int c = 1; c < plan->layout->columns; c++)
    worst = fmax(worst, place_between(plan, &plan->layout->column[c], labels, may_turn));
  return worst;
}

static gboolean labels_are_clean(Planner *planner, double most_cover) {
  BpPlan *plan = planner->plan;
  for (guint k = 0; k < plan->layout->links->len; k++)
    plan->label[k] = (BpLabel){.wanted = planner->brief->style->show != BP_SHOW_NONE};
  return bp_plan_place_labels(plan, plan->label, !planner->brief->level) <= most_cover;
}

/* Takes the panel's width from the area. */
static gboolean fit_panel(Planner *planner, double spare) {
  enum { FRAME = 3 * BP_MATRIX_MARGIN + BP_MATRIX_STUB };
  const BpBrief *brief = planner->brief;
  BpPlan *plan = planner->plan;
  int widest = 0;
  for (int l = 1; l < brief->lesson->net->layers; l++)
    widest = MAX(widest, brief->lesson->net->layer[l].width);
  double room = MIN(spare, 0.36 * plan->area.width) - FRAME;
  double cell = plan->label_width + BP_MATRIX_SPACE;
  plan->coarse =
      widest * cell > room && widest <= MOST_NODES && brief->room.coarse < brief->room.edge;
  cell -= plan->coarse ? (brief->room.edge - brief->room.coarse) * plan->label_size : 0;
  double dots = widest * cell > room ? 2 * BP_MATRIX_ELLIPSIS : 0;
  plan->panel_columns = MIN(widest, (int)((room - dots) / cell));
  double width = FRAME + dots + plan->panel_columns * cell;
  plan->area.width -= width;
  plan->panel = (BpRect){plan->area.x + plan->area.width + 2 * BP_MATRIX_MARGIN, plan->area.y,
                         width - 2 * BP_MATRIX_MARGIN, plan->area.height};
  return plan->panel_columns >= MIN(widest, plan->coarse ? 3 : 2);
}

static gboolean try_form(Planner *planner, const Tier *tier, BpRect area) {
  BpPlan *plan = planner->plan;
  int gaps = plan->layout->columns - 1;
  double least_gap = tier->labelled == BP_LABEL_NONE ? LEAST_GAP : plan->label_width + tier->slack;
  double spare = area.width - columns_width(plan->layout) - least_gap * gaps;
  plan->area = area;
  plan->top = area.y + 1.8 * plan->heading_size;
  plan->panel.width = 0;
  gboolean large = plan->size > planner->brief->smallest + 2; /* and so must give up nothing */
  if (spare < 0 ||
      !fit_rows(plan, large ? BP_MOST_ROWS : tier->rows, area.y + area.height - plan->top) ||
      (tier->panel && !fit_panel(planner, spare)))
    return FALSE;
  double excess = plan->area.width - columns_width(plan->layout) - WIDEST_GAP * gaps;
  if (excess > 0 && least_gap < WIDEST_GAP)
    plan->area = bp_rect_inset(plan->area, excess / 2, 0);
  spread_columns(plan, least_gap);
  return tier->labelled != BP_LABEL_ALL ||
         labels_are_clean(planner, large                                   ? 0.12
                                   : plan->size > planner->brief->smallest ? 0.3
                                                                           : 0.8);
}

static gboolean can_label_all(const Planner *planner) {
  return !planner->plan->layout->partial &&
         (planner->busiest <= MOST_LABELS || planner->brief->style->show == BP_SHOW_NONE);
}

static gboolean try_tier(Planner *planner, const Tier *tier, BpRect area) {
  static const double widest_names[] = {22, 10, 5};
  const BpBrief *brief = planner->brief;
  BpPlan *plan = planner->plan;
  if ((tier->named && !numbers_its_weights(brief)) || (tier->panel && !planner->numbers) ||
      (tier->labelled == BP_LABEL_ALL ? !can_label_all(planner)
                                      : !brief->framed && tier != &tiers[G_N_ELEMENTS(tiers) - 1]))
    return FALSE;
  plan->labelled = tier->labelled;
  plan->named = tier->named;
  double widest = 0;
  for (int c = 0; c < plan->layout->columns; c++)
    widest = MAX(widest, planner->name[plan->layout->column[c].layer]);
  for (gsize n = 0; n < G_N_ELEMENTS(widest_names); n++) {
    int sizes = n > 0 && widest <= widest_names[n]
                    ? -1
                    : (int)MIN(tier->largest, brief->largest - brief->smallest);
    for (int attempt = 2 * sizes + 1; attempt >= 0; attempt--) {
      int extra = attempt / 2;
      planner->beside = attempt % 2 == 0;
      size_all(planner, brief->smallest + extra, widest_names[n]);
      if (planner->beside && tier->labelled != BP_LABEL_ALL)
        narrow_ends(planner, widest_names[n], area.height - 2 * planner->plan->size);
      if (try_form(planner, tier, area))
        return TRUE;
    }
  }
  return FALSE;
}

/* A network too deep for the area is shown a few layers at a time, turning like pages. */
static void fit_window(Planner *planner, int most_nodes) {
  static const Tier roomy = {BP_LABEL_ACTIVE, 1, .slack = 24};
  const BpBrief *brief = planner->brief;
  int layers = brief->view->lesson->net->layers;
  BpRect area = bp_rect_inset(brief->area, WINDOW_MARGIN, 0);
  for (int count = CLAMP(layers - 1, 2, MOST_LAYERS_IN_WINDOW); count >= 2; count--) {
    int stride = MAX(count - 2, 1);
    choose_layers(planner, CLAMP((brief->layer - 1) / stride * stride, 0, layers - count), count,
                  most_nodes);
    if ((count > 2 && try_tier(planner, &roomy, area)) ||
        ((count <= 3 || !brief->framed) &&
         try_tier(planner, &tiers[G_N_ELEMENTS(tiers) - 1], area)))
      return;
  }
  planner->plan->area = area;
  fit_rows(planner->plan, 1, area.height);
  spread_columns(planner->plan, LEAST_GAP);
}

static void fit_area(Planner *planner) {
  const BpBrief *brief = planner->brief;
  double pitch = 1.9 * brief->smallest + LEAST_GUTTER;
  int most_nodes = CLAMP((int)(brief->area.height / pitch) - 2, 4, MOST_NODES);
  choose_layers(planner, 0, brief->view->lesson->net->layers, most_nodes);
  for (gsize k = 0; k < G_N_ELEMENTS(tiers); k++)
    if (try_tier(planner, &tiers[k], brief->area))
      return;
  fit_window(planner, most_nodes);
}

static void take_room(Planner *planner, double gutter, double gap) {
  BpPlan *plan = planner->plan;
  double height = 0;
  for (int c = 0; c < plan->layout->columns; c++)
    height = MAX(height, bp_column_height(&plan->layout->column[c], gutter));
  plan->top = planner->brief->area.y + 2 * plan->heading_size;
  plan->area = planner->brief->area;
  plan->area.width = columns_width(plan->layout) + gap * (plan->layout->columns - 1);
  plan->area.height = plan->top - plan->area.y + height;
  spread_columns(plan, 0.6 * gap);
}

/* With no limit on the room, it grows until the labels are clean. */
static void grow(Planner *planner) {
  enum { GROWTHS = 6, VERY_DEEP = 24, ANY_NAME = 60 };
  const BpBrief *brief = planner->brief;
  BpPlan *plan = planner->plan;
  choose_layers(planner, 0, brief->view->lesson->net->layers, MOST_NODES);
  plan->named = numbers_its_weights(brief) && can_label_all(planner);
  size_all(planner, brief->largest, ANY_NAME);
  double size = plan->size;
  gboolean very_deep = plan->layout->columns > VERY_DEEP; /* a page ends at 14,400 points */
  for (int k = 0; k < GROWTHS && can_label_all(planner); k++) {
    double gap = plan->label_width + ((very_deep ? 2 : 8) + 0.45 * planner->busiest) * size;
    take_room(planner, size * ((planner->numbers ? 1.6 : 2.8) + k), gap * (1 + 0.3 * k));
    if (labels_are_clean(planner, 0.08 + 0.12 * k))
      return;
  }
  plan->labelled = BP_LABEL_NONE;
  planner->beside = planner->numbers;
  plan->named = FALSE;
  size_all(planner, brief->largest, ANY_NAME);
  take_room(planner, 0.7 * size, (very_deep ? 5 : 7 + 48.0 / MAX(plan->layout->columns, 4)) * size);
}

BpBrief bp_brief(BpPool *pool, const BpView *view, const BpDiagramStyle *style) {
  enum { USUAL_SIZE = 14, SMALLEST_SIZE = 12 };
  BpView shortened = bp_view_with_short_names(pool, view);
  return (BpBrief){bp_pool_copy(pool, &shortened, sizeof shortened), view->lesson, style,
                   .largest = USUAL_SIZE, .smallest = SMALLEST_SIZE};
}

BpPlan *bp_plan_new(const BpBrief *brief) {
  Planner planner = {brief, g_new0(BpPlan, 1), .numbers = brief->style->show <= BP_SHOW_GIVENS};
  measure_texts(&planner);
  if (brief->area.width > 0)
    fit_area(&planner);
  else
    grow(&planner);
  return planner.plan;
}

void bp_plan_free(BpPlan *plan) {
  if (!plan)
    return;
  bp_layout_free(plan->layout);
  g_free(plan);
}

gboolean bp_plan_covers(const BpPlan *plan, const BpNet *net, int layer) {
  int first = plan->layout->column->layer, end = first + plan->layout->columns;
  return first <= MAX(layer - 1, 0) && end > MIN(layer + 1, net->layers - 1);
}
