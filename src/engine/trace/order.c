#include "trace/order.h"

#include "net/net.h"

static BpPhase phase_of(BpQuantity quantity) {
  switch (quantity) {
  case BP_Z:
  case BP_A:
    return BP_PHASE_FORWARD;
  case BP_DIFF:
  case BP_LOSS:
    return BP_PHASE_LOSS;
  case BP_SLOPE:
  case BP_BACK:
  case BP_E:
    return BP_PHASE_ERRORS;
  default:
    return BP_PHASE_UPDATE;
  }
}

BpGroup bp_group_of(const BpStep *step, BpAddress address) {
  int layer = address.node == BP_NONE ? BP_NONE : bp_net_layer_of(step->net, address.node);
  return (BpGroup){phase_of(address.quantity), address.quantity, address.slot, layer};
}

static void add_group(GArray *groups, BpQuantity quantity, int slot, int layer) {
  BpGroup group = {phase_of(quantity), quantity, slot, layer};
  g_array_append_val(groups, group);
}

static void add_sample_groups(GArray *groups, const BpStep *step, int slot) {
  int last = step->net->layers - 1;
  add_group(groups, BP_A, slot, 0);
  for (int l = 1; l <= last; l++) {
    add_group(groups, BP_Z, slot, l);
    add_group(groups, BP_A, slot, l);
  }
  add_group(groups, BP_DIFF, slot, last);
  add_group(groups, BP_LOSS, slot, last);
  add_group(groups, BP_LOSS, step->batched ? slot : BP_NONE, BP_NONE);
  for (int l = last; l >= 1; l--) {
    if (l < last)
      add_group(groups, BP_BACK, slot, l);
    if (step->net->layer[l].activation != BP_SOFTMAX)
      add_group(groups, BP_SLOPE, slot, l);
    add_group(groups, BP_E, slot, l);
  }
  for (int l = last; l >= 1 && step->batched; l--)
    add_group(groups, BP_GRAD, slot, l);
}

int bp_step_parts(const BpStep *step) {
  return step->batched ? step->slots + 1 : 1;
}

static void add_part_groups(GArray *groups, const BpStep *step, int part) {
  if (part < step->slots)
    add_sample_groups(groups, step, part);
  if (part < bp_step_parts(step) - 1)
    return;
  if (step->batched)
    add_group(groups, BP_LOSS, BP_NONE, BP_NONE);
  for (int l = step->net->layers - 1; l >= 1; l--) {
    add_group(groups, BP_GRAD, BP_NONE, l);
    add_group(groups, BP_DW, BP_NONE, l);
    add_group(groups, BP_W, BP_NONE, l);
  }
}

GArray *bp_step_part_groups(const BpStep *step, int part) {
  GArray *groups = g_array_new(FALSE, FALSE, sizeof(BpGroup));
  add_part_groups(groups, step, part);
  return groups;
}

GArray *bp_step_groups(const BpStep *step) {
  GArray *groups = g_array_new(FALSE, FALSE, sizeof(BpGroup));
  for (int part = 0; part < bp_step_parts(step); part++)
    add_part_groups(groups, step, part);
  return groups;
}

static void add_addresses(GArray *addresses, const BpNet *net, BpGroup group) {
  BpAddress address = bp_at_node(group.quantity, group.slot, BP_NONE);
  if (group.layer == BP_NONE) {
    g_array_append_val(addresses, address);
    return;
  }
  const BpLayer *layer = &net->layer[group.layer];
  for (address.node = layer->first; address.node < layer->first + layer->width; address.node++) {
    if (bp_quantities[group.quantity].owner == BP_OF_NODE) {
      g_array_append_val(addresses, address);
      continue;
    }
    for (int row = 0; row <= layer->sources; row++) {
      address.from = bp_layer_source(layer, row);
      if (bp_net_edge(net, address.from, address.node) >= 0)
        g_array_append_val(addresses, address);
    }
  }
}

GArray *bp_group_addresses(const BpStep *step, BpGroup group) {
  GArray *addresses = g_array_new(FALSE, FALSE, sizeof(BpAddress));
  add_addresses(addresses, step->net, group);
  return addresses;
}

GArray *bp_step_order(const BpStep *step) {
  GArray *addresses = g_array_new(FALSE, FALSE, sizeof(BpAddress));
  g_autoptr(GArray) groups = bp_step_groups(step);
  for (guint k = 0; k < groups->len; k++)
    add_addresses(addresses, step->net, g_array_index(groups, BpGroup, k));
  return addresses;
}
