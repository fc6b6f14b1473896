/* The losses, each beside the output error that it causes. */
#pragma once

#include <bpstep/net.h>

typedef struct {
  const char *name;
  void (*measure)(BpNet *net, const BpLayer *output, const double *target); /* fills loss */
  void (*blame)(BpNet *net, const BpLayer *output, const double *target);   /* fills e */
} BpLossKind;

extern const BpLossKind bp_losses[BP_LOSS_COUNT];
