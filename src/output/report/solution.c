/* One step of a worked solution: a table for each group of values, in the order of working. */
#include "report/solution.h"

#include "base/text.h"
#include "formula/terms.h"
#include "graph/graph.h"
#include "net/net.h"
#include "report/excerpt.h"

enum { MOST_LINES = 30, LINES_WHEN_SHORTENED = 14, MOST_INPUTS = 10, OUTER_LAYERS = 2 };

gboolean bp_solution_skips_layer(BpSolutionStyle style, const BpNet *net, int layer) {
  return style.outer_layers && layer > OUTER_LAYERS && layer < net->layers - OUTER_LAYERS;
}

void bp_solution_add_layer_gap(BpDocument *document, const BpNet *net) {
  bp_document_say(document, _("⋮  %d more layers"), net->layers - 1 - 2 * OUTER_LAYERS);
}

static void add_givens(BpDocument *document, const BpView *view, BpGroup group, gboolean all) {
  BpPool *pool = document->pool;
  const BpLayer *layer = &view->lesson->net->layer[group.layer];
  BpExcerpt excerpt = bp_excerpt(layer->width, MOST_INPUTS, all);
  BpMath **parts = bp_pool_array(pool, BpMath *, excerpt.shown);
  for (int place = 0; place < excerpt.shown; place++) {
    int j = bp_excerpt_item(excerpt, place);
    BpAddress address = bp_at_node(group.quantity, group.slot, layer->first + j);
    BpMath *given = j == BP_GAP ? bp_math_atom(pool, BP_MATH_MARK, "⋯")
                                : bp_math_equation(pool, bp_symbol(pool, view->lesson, address),
                                                   bp_view_number(pool, view, address));
    parts[place] = bp_math_row(pool, place ? bp_math_atom(pool, BP_MATH_WORD, ", ") : NULL, given);
  }
  bp_document_paragraph(document, (BpCell){group.quantity == BP_A ? _("Input:") : _("Target:"),
                                           bp_math_row_of(pool, excerpt.shown, parts)});
}

/* The value whose formula heads the table: not a skip connection's, if there is another. */
static BpAddress typical(const BpNet *net, BpGroup group, const GArray *addresses) {
  for (guint k = 0; k < addresses->len && group.layer > 0; k++)
    if (g_array_index(addresses, BpAddress, k).from >= net->layer[group.layer - 1].first)
      return g_array_index(addresses, BpAddress, k);
  return g_array_index(addresses, BpAddress, 0);
}

static void add_working(BpDocument *document, const BpView *view, BpGroup group,
                        const GArray *addresses, gboolean all) {
  BpPool *pool = document->pool;
  const BpNet *net = view->lesson->net;
  const BpAddress *address = &g_array_index(addresses, BpAddress, 0);
  BpBlock *working =
      bp_document_working(document, bp_group_title(pool, view->step, group),
                          bp_view_general(pool, view, typical(net, group, addresses)),
                          bp_graph_formula_number(view->step, address[0]));
  BpExcerpt excerpt =
      bp_excerpt((int)addresses->len, LINES_WHEN_SHORTENED, all || addresses->len <= MOST_LINES);
  for (int place = 0; place < excerpt.shown; place++) {
    int k = bp_excerpt_item(excerpt, place);
    if (k != BP_GAP) {
      bp_working_add(working, bp_view_line(pool, view, address[k]));
      continue;
    }
    const char *remark =
        bp_pool_printf(pool, _("⋮  %d more lines; --all shows them"), bp_excerpt_left_out(excerpt));
    bp_working_add(working, (BpLine){.result = bp_math_atom(pool, BP_MATH_WORD, remark)});
  }
}

static gboolean has_long_sums(const BpView *view) {
  const BpNet *net = view->lesson->net;
  int longest = MAX(view->step->slots, bp_net_output(net)->width);
  for (int l = 1; l < net->layers; l++)
    longest = MAX(longest, net->layer[l].sources);
  return view->max_terms > 0 && longest > view->max_terms;
}

static void add_remarks(BpDocument *document, const BpView *view) {
  if (view->lesson->net->settings.bias_update == BP_BIAS_FROZEN)
    bp_document_say(document, "%s", _("The biases are frozen, so they keep their values."));
  if (has_long_sums(view))
    bp_document_say(document, "%s", _("Long sums are shortened with ⋯; --all shows every term."));
}

BpView bp_solution_view(const BpLesson *lesson, const BpStep *step, BpSolutionStyle style) {
  BpView view = bp_view(lesson, step);
  if (style.all)
    view.max_terms = 0;
  if (style.matrices || style.every_value)
    view.lines = G_MAXUINT;
  return view;
}

void bp_solution_add_part(BpDocument *document, const BpLesson *lesson, const BpStep *step,
                          int part, BpSolutionStyle style) {
  BpView view = bp_solution_view(lesson, step, style);
  g_autoptr(GArray) groups = bp_graph_part_groups(step, part);
  BpRole phase = BP_ROLE_FORWARD;
  for (guint k = 0; k < groups->len; k++) {
    BpGroup group = g_array_index(groups, BpGroup, k);
    if (k == 0)
      bp_document_heading(document, 2, bp_sample_title(document->pool, step, group.slot));
    if (group.layer == 0) {
      add_givens(document, &view, group, style.all);
      add_givens(document, &view, (BpGroup){0, BP_TARGET, group.slot, lesson->net->layers - 1},
                 style.all);
      phase = BP_ROLE_UPDATE;
      continue;
    }
    if (bp_solution_skips_layer(style, step->net, group.layer)) {
      if (!bp_solution_skips_layer(style, step->net, g_array_index(groups, BpGroup, k - 1).layer))
        bp_solution_add_layer_gap(document, step->net);
      continue;
    }
    g_autoptr(GArray) addresses = bp_view_group_lines(&view, group);
    if (addresses->len == 0)
      continue;
    if (group.phase != phase)
      bp_document_heading(document, 3, bp_phase_title(group.phase));
    if (!style.matrices || !bp_solution_add_matrices(document, &view, group, style.all))
      add_working(document, &view, group, addresses, style.all);
    phase = group.phase;
  }
  if (part < bp_graph_parts(step) - 1)
    return;
  add_remarks(document, &view);
  if (style.gradient_check)
    bp_solution_add_gradient_check(document, &view, style.all);
}

void bp_solution_add_step(BpDocument *document, const BpLesson *lesson, const BpStep *step,
                          BpSolutionStyle style) {
  for (int part = 0; part < bp_graph_parts(step); part++)
    bp_solution_add_part(document, lesson, step, part, style);
}
