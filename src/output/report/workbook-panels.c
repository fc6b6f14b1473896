#include "report/workbook-panels.h"

#include "formula/terms.h"
#include "net/net.h"
#include "trace/step.h"

int bp_panels_row(const BpPanels *panels, const BpStep *step, BpAddress address) {
  return panels->row[bp_step_index(step, bp_graph_worked_as(step, address))];
}

static void add_heading(GArray *panel, const char *heading, BpLook look) {
  BpPanelRow row = {heading, look};
  g_array_append_val(panel, row);
}

static void add_value(BpPanels *panels, const BpStep *step, BpAddress address) {
  GArray *panel = bp_graph_is_given(step, address) ? panels->givens : panels->working;
  BpPanelRow row = {.address = address};
  panels->row[bp_step_index(step, address)] = BP_PANEL_FIRST_ROW + (int)panel->len;
  panels->values++;
  g_array_append_val(panel, row);
}

static void add_setting(BpPanels *panels, const BpStep *step, BpQuantity setting, gboolean used) {
  if (!used)
    return;
  add_heading(panels->givens, bp_quantity_title(setting), BP_LOOK_CAPTION);
  add_value(panels, step, bp_at_step(setting));
}

static void add_given_group(BpPanels *panels, const BpStep *step, const char *caption,
                            BpGroup group) {
  const BpNet *net = step->net;
  g_autoptr(GArray) addresses = bp_graph_values(step, group);
  add_heading(panels->givens, caption, BP_LOOK_CAPTION);
  for (guint k = 0; k < addresses->len; k++) {
    BpAddress address = g_array_index(addresses, BpAddress, k);
    gboolean frozen = address.from == BP_BIAS && net->settings.bias_update == BP_BIAS_FROZEN;
    if (bp_graph_worked_as(step, address).node == address.node &&
        !(frozen && group.quantity == BP_OLD_DW))
      add_value(panels, step, address);
  }
}

static void add_sample(BpPanels *panels, const BpStep *step, int slot) {
  add_heading(panels->givens, bp_pool_printf(panels->pool, _("Sample %d"), step->sample[slot] + 1),
              BP_LOOK_BAND);
  add_given_group(panels, step, _("Input"), (BpGroup){.quantity = BP_A, .slot = slot});
  add_given_group(panels, step, _("Target"),
                  (BpGroup){.quantity = BP_TARGET, .slot = slot, .layer = step->net->layers - 1});
}

static void add_edges(BpPanels *panels, const BpStep *step, BpQuantity quantity) {
  add_heading(panels->givens, bp_quantity_title(quantity), BP_LOOK_BAND);
  for (int l = 1; l < step->net->layers; l++)
    add_given_group(panels, step, bp_layer_title(panels->pool, step->net, l),
                    (BpGroup){.quantity = quantity, .slot = BP_NONE, .layer = l});
}

static void add_givens(BpPanels *panels, const BpStep *step) {
  const BpNet *net = step->net;
  add_heading(panels->givens, _("Setup"), BP_LOOK_BAND);
  for (BpConstant constant = 0; constant < BP_CONSTANT_COUNT; constant++)
    add_setting(panels, step, BP_RATE + constant, bp_constant_matters(net, constant));
  for (int slot = 0; slot < step->slots; slot++)
    add_sample(panels, step, slot);
  add_edges(panels, step, BP_OLD_W);
  if (net->settings.momentum != 0)
    add_edges(panels, step, BP_OLD_DW);
}

static const char *phase_heading(BpPool *pool, const BpStep *step, BpGroup group) {
  if (!step->batched)
    return bp_phase_title(group.phase);
  return bp_pool_printf(pool, "%s · %s", bp_sample_title(pool, step, group.slot),
                        bp_phase_title(group.phase));
}

static void add_working(BpPanels *panels, const BpView *view) {
  const BpStep *step = view->step;
  g_autoptr(GArray) groups = bp_graph_groups(step);
  const char *heading = "";
  for (guint k = 0; k < groups->len; k++) {
    BpGroup group = g_array_index(groups, BpGroup, k);
    g_autoptr(GArray) lines = bp_view_group_lines(view, group);
    if (lines->len == 0)
      continue;
    const char *phase = phase_heading(panels->pool, step, group);
    if (!g_str_equal(phase, heading))
      add_heading(panels->working, heading = phase, BP_LOOK_BAND);
    add_heading(panels->working, bp_group_title(panels->pool, step, group), BP_LOOK_CAPTION);
    for (guint line = 0; line < lines->len; line++)
      add_value(panels, step, g_array_index(lines, BpAddress, line));
  }
}

BpPanels *bp_panels_new(const BpView *view) {
  BpPanels *panels = g_new(BpPanels, 1);
  *panels = (BpPanels){.pool = bp_pool_new(),
                       .givens = g_array_new(FALSE, FALSE, sizeof(BpPanelRow)),
                       .working = g_array_new(FALSE, FALSE, sizeof(BpPanelRow)),
                       .row = g_new0(int, view->step->size)};
  panels->name = bp_pool_printf(panels->pool, _("Step %lld"), (long long)view->step->number);
  add_givens(panels, view->step);
  add_working(panels, view);
  return panels;
}

/* Each weight stands before and after the step, and a sample has its inputs and targets. */
gint64 bp_panels_least_values(const BpLesson *lesson) {
  const BpNet *net = lesson->net;
  gint64 values = net->layer[0].width + bp_net_output(net)->width;
  for (const BpLayer *layer = net->layer + 1; layer <= bp_net_output(net); layer++)
    for (int from = layer->first_source; from < layer->first; from++)
      for (int node = layer->first; node < layer->first + layer->width; node++)
        values += bp_net_edge(net, from, node) >= 0 ? 2 : 0;
  return values;
}

void bp_panels_free(BpPanels *panels) {
  if (!panels)
    return;
  bp_pool_free(panels->pool);
  g_array_unref(panels->givens);
  g_array_unref(panels->working);
  g_free(panels->row);
  g_free(panels);
}
