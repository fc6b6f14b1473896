#include "net/corner.h"

#include "net/activation.h"
#include "net/loss.h"
#include "net/speck.h"

static double size_of_terms(const BpNet *net, const BpLayer *layer, int j) {
  const double *w = net->w + layer->first_weight + j;
  const double *a = net->a + layer->first_source;
  double size = fabs(w[(gsize)layer->sources * layer->width]);
  for (int i = 0; i < layer->sources; i++)
    size += fabs(w[(gsize)i * layer->width] * a[i]);
  return size;
}

/* The absolute loss has its corner at z = 0 too, for a linear output whose target is 0. */
void bp_settle_on_corner(BpNet *net, const BpLayer *layer) {
  if (!bp_activations[layer->activation].corner && !bp_losses[net->settings.loss].corner)
    return;
  double *z = net->z + layer->first;
  for (int j = 0; j < layer->width; j++)
    if (fabs(z[j]) < BP_LARGEST_SPECK && z[j] != 0 &&
        bp_is_speck(z[j], size_of_terms(net, layer, j)))
      z[j] = 0;
}
