/* A gradient for each weight, which only batches, L2 and shared biases need. */
#pragma once

#include <bpstep/net.h>

/* Adds the latest sample to the batch that is held in net->gradient. */
void bp_gradient_gather(BpNet *net);

/* Ends the batch, and leaves the step's ∂E/∂w in net->gradient. */
void bp_gradient_finish(BpNet *net);
