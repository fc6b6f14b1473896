#include "formula/terms.h"

const char *bp_phase_title(BpPhase phase) {
  static const char *const titles[] = {
      [BP_PHASE_FORWARD] = N_("Forward pass"),
      [BP_PHASE_LOSS] = N_("Loss"),
      [BP_PHASE_ERRORS] = N_("Backward pass"),
      [BP_PHASE_UPDATE] = N_("Weight update"),
  };
  return _(titles[phase]);
}

const char *bp_quantity_title(BpQuantity quantity) {
  static const char *const titles[BP_QUANTITY_COUNT] = {
      [BP_Z] = N_("Weighted sum"),
      [BP_A] = N_("Activation"),
      [BP_DIFF] = N_("Difference"),
      [BP_LOSS] = N_("Loss"),
      [BP_SLOPE] = N_("Slope"),
      [BP_BACK] = N_("Backward sum"),
      [BP_E] = N_("Error"),
      [BP_GRAD] = N_("Gradient"),
      [BP_DW] = N_("Weight delta"),
      [BP_W] = N_("New weight"),
      [BP_TARGET] = N_("Target"),
      [BP_OLD_W] = N_("Weight"),
      [BP_OLD_DW] = N_("Previous weight delta"),
      [BP_RATE] = N_("Learning rate"),
      [BP_MOMENTUM] = N_("Momentum"),
      [BP_L2] = N_("L2 penalty"),
      [BP_LEAK] = N_("Leak"),
  };
  return _(titles[quantity]);
}

const char *bp_layer_title(BpPool *pool, const BpNet *net, int layer) {
  if (layer == 0)
    return _("Input layer");
  if (layer == net->layers - 1)
    return _("Output layer");
  return net->layers == 3 ? _("Hidden layer") : bp_pool_printf(pool, _("Hidden layer %d"), layer);
}

const char *bp_group_title(BpPool *pool, const BpNet *net, BpGroup group) {
  if (group.layer == BP_NONE)
    return group.slot == BP_NONE ? _("Total loss") : _("The sample's loss");
  if (group.layer == 0)
    return _("Input");
  return bp_pool_printf(pool, "%s · %s", bp_layer_title(pool, net, group.layer),
                        bp_quantity_title(group.quantity));
}

const char *bp_activation_title(BpActivation activation) {
  static const char *const titles[BP_ACTIVATION_COUNT] = {
      [BP_SIGMOID] = "sigmoid",           [BP_TANH] = "tanh",         [BP_RELU] = "ReLU",
      [BP_LEAKY_RELU] = N_("leaky ReLU"), [BP_SOFTPLUS] = "softplus", [BP_LINEAR] = N_("linear"),
      [BP_SOFTMAX] = "softmax",
  };
  return _(titles[activation]);
}

const char *bp_loss_title(BpLoss loss) {
  static const char *const titles[BP_LOSS_COUNT] = {
      [BP_HALF_SQUARED] = N_("half the squared error"),
      [BP_SQUARED] = N_("squared error"),
      [BP_ABSOLUTE] = N_("absolute error"),
      [BP_CROSS_ENTROPY] = N_("cross-entropy"),
      [BP_BINARY_CROSS_ENTROPY] = N_("binary cross-entropy"),
  };
  return _(titles[loss]);
}

const char *bp_shape_text(BpPool *pool, const BpNet *net) {
  GString *shape = g_string_new(NULL);
  for (int l = 0; l < net->layers; l++)
    g_string_append_printf(shape, l ? "-%d" : "%d", net->layer[l].width);
  return bp_pool_take(pool, g_string_free(shape, FALSE));
}

const char *bp_sample_title(BpPool *pool, const BpStep *step, int slot) {
  if (!step->batched)
    return bp_pool_printf(pool, _("Step %lld, sample %d"), (long long)step->number,
                          step->sample[0] + 1);
  if (slot == BP_NONE)
    return bp_pool_printf(pool, _("Step %lld, the whole batch"), (long long)step->number);
  return bp_pool_printf(pool, _("Step %lld, sample %d (%d of %d in the batch)"),
                        (long long)step->number, step->sample[slot] + 1, slot + 1, step->slots);
}
