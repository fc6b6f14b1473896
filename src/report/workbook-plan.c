#include "report/workbook-plan.h"

#include "formula/terms.h"
#include "net/net.h"
#include "trace/step.h"

/* A shared bias has one cell, at its layer's first node. */
static BpAddress owner_of(const BpNet *net, BpAddress address) {
  if (address.from == BP_BIAS && net->settings.bias_update == BP_BIAS_SHARED)
    address.node = bp_net_layer_at(net, address.node)->first;
  return address;
}

int bp_plan_row(const BpPlan *plan, const BpStep *step, BpAddress address) {
  return plan->row[bp_step_index(step, owner_of(step->net, address))];
}

static void add_heading(GArray *panel, const char *heading, BpLook look) {
  BpPlanRow row = {heading, look};
  g_array_append_val(panel, row);
}

static void add_value(BpPlan *plan, const BpStep *step, BpAddress address) {
  GArray *panel = bp_address_is_given(step->net, address) ? plan->givens : plan->working;
  BpPlanRow row = {.address = address};
  plan->row[bp_step_index(step, address)] = BP_PLAN_FIRST_ROW + (int)panel->len;
  plan->values++;
  g_array_append_val(panel, row);
}

static void add_setting(BpPlan *plan, const BpStep *step, BpQuantity setting, gboolean used) {
  if (!used)
    return;
  add_heading(plan->givens, bp_quantity_title(setting), BP_LOOK_CAPTION);
  add_value(plan, step, bp_at_step(setting));
}

static void add_given_group(BpPlan *plan, const BpStep *step, const char *caption, BpGroup group) {
  const BpNet *net = step->net;
  g_autoptr(GArray) addresses = bp_group_addresses(step, group);
  add_heading(plan->givens, caption, BP_LOOK_CAPTION);
  for (guint k = 0; k < addresses->len; k++) {
    BpAddress address = g_array_index(addresses, BpAddress, k);
    gboolean frozen = address.from == BP_BIAS && net->settings.bias_update == BP_BIAS_FROZEN;
    if (owner_of(net, address).node == address.node && !(frozen && group.quantity == BP_OLD_DW))
      add_value(plan, step, address);
  }
}

static void add_sample(BpPlan *plan, const BpStep *step, int slot) {
  add_heading(plan->givens, bp_pool_printf(plan->pool, _("Sample %d"), step->sample[slot] + 1),
              BP_LOOK_BAND);
  add_given_group(plan, step, _("Input"), (BpGroup){.quantity = BP_A, .slot = slot});
  add_given_group(plan, step, _("Target"),
                  (BpGroup){.quantity = BP_TARGET, .slot = slot, .layer = step->net->layers - 1});
}

static void add_edges(BpPlan *plan, const BpStep *step, BpQuantity quantity) {
  add_heading(plan->givens, bp_quantity_title(quantity), BP_LOOK_BAND);
  for (int l = 1; l < step->net->layers; l++)
    add_given_group(plan, step, bp_layer_title(plan->pool, step->net, l),
                    (BpGroup){.quantity = quantity, .slot = BP_NONE, .layer = l});
}

static void add_givens(BpPlan *plan, const BpStep *step) {
  const BpNet *net = step->net;
  gboolean leaky = FALSE;
  for (int l = 1; l < net->layers; l++)
    leaky |= net->layer[l].activation == BP_LEAKY_RELU;
  add_heading(plan->givens, _("Setup"), BP_LOOK_BAND);
  add_setting(plan, step, BP_RATE, TRUE);
  add_setting(plan, step, BP_MOMENTUM, net->settings.momentum != 0);
  add_setting(plan, step, BP_L2, net->settings.l2 != 0);
  add_setting(plan, step, BP_LEAK, leaky);
  for (int slot = 0; slot < step->slots; slot++)
    add_sample(plan, step, slot);
  add_edges(plan, step, BP_OLD_W);
  if (net->settings.momentum != 0)
    add_edges(plan, step, BP_OLD_DW);
}

static const char *phase_heading(BpPool *pool, const BpStep *step, BpGroup group) {
  if (!step->batched)
    return bp_phase_title(group.phase);
  return bp_pool_printf(pool, "%s · %s", bp_sample_title(pool, step, group.slot),
                        bp_phase_title(group.phase));
}

static void add_working(BpPlan *plan, const BpView *view) {
  const BpStep *step = view->step;
  g_autoptr(GArray) groups = bp_step_groups(step);
  const char *heading = "";
  for (guint k = 0; k < groups->len; k++) {
    BpGroup group = g_array_index(groups, BpGroup, k);
    g_autoptr(GArray) lines = bp_solution_lines(view, group);
    if (lines->len == 0)
      continue;
    const char *phase = phase_heading(plan->pool, step, group);
    if (!g_str_equal(phase, heading))
      add_heading(plan->working, heading = phase, BP_LOOK_BAND);
    add_heading(plan->working, bp_group_title(plan->pool, step->net, group), BP_LOOK_CAPTION);
    for (guint line = 0; line < lines->len; line++)
      add_value(plan, step, g_array_index(lines, BpAddress, line));
  }
}

BpPlan *bp_plan_new(const BpView *view) {
  BpPlan *plan = g_new(BpPlan, 1);
  *plan = (BpPlan){.pool = bp_pool_new(),
                   .givens = g_array_new(FALSE, FALSE, sizeof(BpPlanRow)),
                   .working = g_array_new(FALSE, FALSE, sizeof(BpPlanRow)),
                   .row = g_new0(int, view->step->size)};
  plan->name = bp_pool_printf(plan->pool, _("Step %lld"), (long long)view->step->number);
  add_givens(plan, view->step);
  add_working(plan, view);
  return plan;
}

void bp_plan_free(BpPlan *plan) {
  if (!plan)
    return;
  bp_pool_free(plan->pool);
  g_array_unref(plan->givens);
  g_array_unref(plan->working);
  g_free(plan->row);
  g_free(plan);
}
