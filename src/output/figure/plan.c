#include "figure/plan.h"

#include "net/net.h"

#include <math.h>

enum {
  MOST_LABELS = 30, /* between two columns */
  MOST_SLIDING = 6, /* more look scattered */
  LEAST_GAP = 24,
  WIDEST_GAP = 330,
};

/* What is given up, in order, as a network grows. */
typedef struct {
  BpLabelled labelled;
  int rows;    /* at least */
  int largest; /* text size, above the smallest allowed */
  int slack;   /* between two columns, beyond a label's width */
  gboolean panel, named, slim;
} Tier;

static const Tier tiers[] = {
    {BP_LABEL_ALL, 3, .largest = 6, .slack = 30, .named = TRUE},
    {BP_LABEL_ALL, 3, .largest = 6, .slack = 30},
    {BP_LABEL_ALL, 1, .largest = 2, .slack = 30},
    {BP_LABEL_ACTIVE, 1, .largest = 1, .slack = 70, .panel = TRUE},
    {BP_LABEL_ACTIVE, 1, .slack = 22, .panel = TRUE},
    {BP_LABEL_ACTIVE, 1, .largest = 1, .slack = 22},
    {BP_LABEL_ACTIVE, 1, .slack = BP_FAN_SLACK},
    {BP_LABEL_ACTIVE, 1, .slack = BP_FAN_SLACK, .slim = TRUE},
    {BP_LABEL_NONE, 1},
    {BP_LABEL_NONE, 1, .slim = TRUE},
};

static void choose_layers(BpPlan *plan, int first, int count, int most_nodes) {
  bp_layout_free(plan->layout);
  plan->layout =
      bp_layout_new(plan->brief->lesson->net, first, count, most_nodes, plan->measures.numbers);
  plan->label.layout = plan->layout;
  plan->card = bp_pool_array(plan->layout->pool, BpCard, count);
  plan->route = bp_routes_plain(plan->layout->pool, plan->layout);
  bp_measure_links(plan);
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

static gboolean can_label_all(const BpPlan *plan) {
  return !plan->layout->partial &&
         (plan->measures.busiest <= MOST_LABELS || plan->brief->style->show == BP_SHOW_NONE);
}

static gboolean label_all(BpPlan *plan, BpLink *(*route)(BpPool *, const BpLabelling *)) {
  if (plan->brief->style->show == BP_SHOW_NONE)
    return TRUE;
  BpLink *routes = route(plan->layout->pool, &plan->label);
  plan->route = routes ? routes : plan->route;
  return routes != NULL;
}

/* Takes the panel's width from the area. */
static gboolean fit_panel(BpPlan *plan, double spare) {
  enum { FRAME = 3 * BP_MATRIX_MARGIN + BP_MATRIX_STUB };
  const BpBrief *brief = plan->brief;
  int widest = 0;
  for (int l = 1; l < brief->lesson->net->layers; l++)
    widest = MAX(widest, brief->lesson->net->layer[l].width);
  double room = MIN(spare, 0.36 * plan->area.width) - FRAME;
  double cell = plan->label.width + BP_MATRIX_SPACE;
  plan->coarse =
      widest * cell > room && widest <= BP_MOST_NODES && brief->room.coarse < brief->room.edge;
  cell -= plan->coarse ? (brief->room.edge - brief->room.coarse) * plan->label.size : 0;
  double dots = widest * cell > room ? 2 * BP_MATRIX_ELLIPSIS : 0;
  plan->panel_columns = MIN(widest, (int)((room - dots) / cell));
  double width = FRAME + dots + plan->panel_columns * cell;
  plan->area.width -= width;
  plan->panel = (BpRect){plan->area.x + plan->area.width + 2 * BP_MATRIX_MARGIN, plan->area.y,
                         width - 2 * BP_MATRIX_MARGIN, plan->area.height};
  return plan->panel_columns >= MIN(widest, plan->coarse ? 3 : 2);
}

/* Returns the height under the headings. */
static double take_area(BpPlan *plan, BpRect area) {
  plan->area = area;
  plan->top = area.y + 1.8 * plan->heading_size;
  plan->panel.width = 0;
  return area.y + area.height - plan->top;
}

/* Where width is short, the inputs and outputs have their names on top if there is height. */
static void narrow_ends(BpPlan *plan, BpCardForm form, double height) {
  BpLayout *layout = plan->layout;
  for (int c = 0; c < layout->columns; c += layout->columns - 1) {
    bp_size_column(plan, c, (BpCardForm){form.size, form.widest_name, BP_CARD_TALL});
    if (bp_column_height(&layout->column[c], 2 * BP_LEAST_GUTTER) > height ||
        layout->column[c].gaps)
      bp_size_column(plan, c, form);
  }
}

static gboolean try_form(BpPlan *plan, const Tier *tier, BpCardForm form) {
  const BpBrief *brief = plan->brief;
  bp_size_plan(plan, form);
  double height = take_area(plan, brief->area);
  if (form.shape == BP_CARD_WIDE && tier->labelled != BP_LABEL_ALL)
    narrow_ends(plan, form, height);
  int gaps = plan->layout->columns - 1;
  double least_gap = tier->labelled == BP_LABEL_NONE ? LEAST_GAP : plan->label.width + tier->slack;
  double spare = brief->area.width - columns_width(plan->layout) - least_gap * gaps;
  gboolean large = form.size > brief->smallest + 2; /* and so must give up nothing */
  if (spare < 0 || !bp_fit_rows(plan, large ? BP_MOST_ROWS : tier->rows, height) ||
      (tier->panel && !fit_panel(plan, spare)))
    return FALSE;
  double excess = plan->area.width - columns_width(plan->layout) - WIDEST_GAP * gaps;
  if (excess > 0 && least_gap < WIDEST_GAP)
    plan->area = bp_rect_inset(plan->area, excess / 2, 0);
  spread_columns(plan, least_gap);
  gboolean few = plan->measures.busiest <= MOST_SLIDING;
  return tier->labelled != BP_LABEL_ALL ||
         label_all(plan, few ? bp_routes_sliding : bp_routes_stacked) ||
         label_all(plan, few ? bp_routes_stacked : bp_routes_sliding);
}

static gboolean suits(const BpPlan *plan, const Tier *tier) {
  const BpBrief *brief = plan->brief;
  if ((tier->named && !bp_numbers_its_weights(brief)) || (tier->panel && !plan->measures.numbers))
    return FALSE;
  return tier->labelled == BP_LABEL_ALL ? can_label_all(plan)
                                        : brief->framed || tier->labelled == BP_LABEL_NONE;
}

/* The text gets smaller first, and then long names shorter. */
static gboolean try_tier(BpPlan *plan, const Tier *tier) {
  static const double widest_names[] = {22, 10, 5};
  const BpBrief *brief = plan->brief;
  plan->labelled = tier->labelled;
  plan->named = tier->named;
  double widest = 0;
  for (int l = 0; l < brief->lesson->net->layers; l++)
    widest = MAX(widest, plan->measures.name[l]);
  for (gsize n = 0; n < G_N_ELEMENTS(widest_names) && (n == 0 || widest > widest_names[n]); n++) {
    for (int extra = (int)MIN(tier->largest, brief->largest - brief->smallest); extra >= 0;
         extra--) {
      BpCardForm form = {brief->smallest + extra, widest_names[n],
                         tier->slim ? BP_CARD_SLIM : BP_CARD_TALL};
      if (try_form(plan, tier, form))
        return TRUE;
      form.shape = BP_CARD_WIDE;
      if (!tier->slim && try_form(plan, tier, form))
        return TRUE;
    }
  }
  return FALSE;
}

/* A network too deep for the area is shown a few layers at a time, turning like pages. All its
 * columns are equally wide and far apart, so that each page has them in the same places. */
static void fit_pages(BpPlan *plan, int most_nodes) {
  enum { MARGIN = 26, NAME_WIDTH = 7, SLACK = 22 };
  const BpBrief *brief = plan->brief;
  BpCardForm form = {brief->smallest, NAME_WIDTH, BP_CARD_TALL};
  BpRect area = bp_rect_inset(brief->area, MARGIN, 0);
  int layers = plan->layout->columns;
  bp_size_plan(plan, form);
  double width = 0, gap = brief->framed ? plan->label.width + SLACK : LEAST_GAP;
  for (int c = 0; c < layers; c++)
    width = MAX(width, plan->layout->column[c].width);
  int count = (int)((area.width + gap) / (width + gap));
  count = MIN(MAX(count, 3 * width + 2 * LEAST_GAP <= area.width ? 3 : 2), layers);
  int stride = MAX(count - 2, 1);
  choose_layers(plan, CLAMP((brief->layer - 1) / stride * stride, 0, layers - count), count,
                most_nodes);
  bp_size_plan(plan, form);
  for (int c = 0; c < count; c++)
    plan->layout->column[c].width = width;
  bp_fit_rows(plan, 1, take_area(plan, area));
  spread_columns(plan, (area.width - count * width) / (count - 1));
}

/* How many cards of one row fit in a column, with their names beside them or on top. */
static int nodes_that_fit(const BpBrief *brief, double card_height) {
  double pitch = card_height * brief->smallest + BP_LEAST_GUTTER;
  return CLAMP((int)((brief->area.height - 4.6 * brief->smallest) / pitch), 4, BP_MOST_NODES);
}

static void fit_area(BpPlan *plan) {
  const BpBrief *brief = plan->brief;
  const int most_nodes[] = {nodes_that_fit(brief, 1.9), nodes_that_fit(brief, 3.5)};
  for (const Tier *tier = tiers; tier < tiers + G_N_ELEMENTS(tiers); tier++) {
    if (tier == tiers || tier->slim != tier[-1].slim)
      choose_layers(plan, 0, brief->lesson->net->layers, most_nodes[tier->slim]);
    if (suits(plan, tier) && try_tier(plan, tier))
      return;
  }
  fit_pages(plan, most_nodes[TRUE]);
}

static void take_room(BpPlan *plan, double gutter, double gap, double height) {
  for (int c = 0; c < plan->layout->columns; c++)
    height = MAX(height, bp_column_height(&plan->layout->column[c], gutter));
  plan->area = plan->brief->area;
  plan->top = plan->area.y + 2 * plan->heading_size;
  plan->area.width = columns_width(plan->layout) + gap * (plan->layout->columns - 1);
  plan->area.height = plan->top - plan->area.y + height;
  spread_columns(plan, MAX(0.6 * gap, MIN(gap, plan->label.width + 5 * plan->size)));
}

/* Straight edges are worth a little more room than stacks would take. */
static gboolean grow_labelled(BpPlan *plan, double crossing) {
  int busiest = plan->measures.busiest;
  double gutter = (plan->measures.numbers ? 1.6 : 2.8) * plan->size;
  double gap = plan->label.width + crossing * plan->size;
  for (int k = 0; k < 2 && busiest <= MOST_SLIDING; k++) {
    take_room(plan, gutter + k * plan->size, gap * (1 + 0.3 * k), 0);
    if (label_all(plan, bp_routes_sliding))
      return TRUE;
  }
  take_room(plan, gutter, gap, (busiest + 1) * (plan->label.height + 0.5 * plan->size));
  return label_all(plan, bp_routes_stacked);
}

/* With no limit on the room, it takes what the labels need. */
static void grow(BpPlan *plan) {
  enum { VERY_DEEP = 24, ANY_NAME = 60 };
  const BpBrief *brief = plan->brief;
  int layers = brief->lesson->net->layers;
  gboolean very_deep = layers > VERY_DEEP; /* a page ends at 14,400 points */
  BpCardForm form = {brief->largest, ANY_NAME, BP_CARD_TALL};
  choose_layers(plan, 0, layers, BP_MOST_NODES);
  plan->named = bp_numbers_its_weights(brief);
  bp_size_plan(plan, form);
  if (can_label_all(plan) && grow_labelled(plan, very_deep ? 5 : 8 + 0.45 * plan->measures.busiest))
    return;
  plan->labelled = BP_LABEL_NONE;
  plan->named = FALSE;
  form.shape = plan->measures.numbers ? BP_CARD_WIDE : BP_CARD_TALL;
  bp_size_plan(plan, form);
  take_room(plan, 0.7 * form.size, (very_deep ? 5 : 7 + 48.0 / MAX(layers, 4)) * form.size, 0);
}

BpBrief bp_brief(BpPool *pool, const BpView *view, const BpDiagramStyle *style) {
  enum { USUAL_SIZE = 14, SMALLEST_SIZE = 12 };
  BpView shortened = bp_view_with_short_names(pool, view);
  return (BpBrief){bp_pool_copy(pool, &shortened, sizeof shortened), view->lesson, style,
                   .largest = USUAL_SIZE, .smallest = SMALLEST_SIZE};
}

BpPlan *bp_plan_new(const BpBrief *brief) {
  BpPlan *plan = g_new0(BpPlan, 1);
  plan->brief = brief;
  bp_measure_texts(plan);
  if (brief->area.width > 0)
    fit_area(plan);
  else
    grow(plan);
  bp_head_columns(plan);
  plan->brief = NULL;
  return plan;
}

void bp_plan_free(BpPlan *plan) {
  if (!plan)
    return;
  bp_layout_free(plan->layout);
  g_free(plan);
}

gboolean bp_plan_covers(const BpPlan *plan, const BpBrief *brief) {
  int first = plan->layout->column->layer, end = first + plan->layout->columns;
  return first <= MAX(brief->layer - 1, 0) &&
         end > MIN(brief->layer + 1, brief->lesson->net->layers - 1);
}
