#include "net/constant.h"

#include "base/language.h"

#include <math.h>

#define FIELD(name) offsetof(BpSettings, name)

const BpConstantKind bp_constants[BP_CONSTANT_COUNT] = {
    [BP_CONSTANT_RATE] = {"rate", "rate", N_("Learning rate"), "η", "The learning rate",
                          FIELD(rate), 0, INFINITY, BP_NONE},
    [BP_CONSTANT_MOMENTUM] = {"momentum", "momentum", N_("Momentum"), "μ",
                              "The share of the previous weight delta that is added",
                              FIELD(momentum), 0, 1, BP_NONE},
    [BP_CONSTANT_L2] = {"l2", "l2", N_("L2 penalty"), "λ", "λ, which adds λ/2 · Σ w² to the loss",
                        FIELD(l2), 0, INFINITY, BP_NONE},
    [BP_CONSTANT_LEAK] = {"leak", "leak", N_("Leak"), "c", "Leaky ReLU's slope below zero",
                          FIELD(leak), 0.01, 1, BP_LEAKY_RELU},
    [BP_CONSTANT_ELU_ALPHA] = {"elu-alpha", "elu_alpha", N_("ELU's α"), "α_{\\text{ELU}}",
                               "ELU's α: below zero, it falls towards −α", FIELD(elu_alpha), 1,
                               INFINITY, BP_ELU},
};

gboolean bp_constant_matters(const BpNet *net, BpConstant constant) {
  int activation = bp_constants[constant].activation;
  if (activation == BP_NONE)
    return constant == BP_CONSTANT_RATE || *bp_constant(&net->settings, constant) != 0;
  for (int l = 1; l < net->layers; l++)
    if ((int)net->layer[l].activation == activation)
      return TRUE;
  return FALSE;
}
