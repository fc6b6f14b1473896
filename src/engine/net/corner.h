/* Keeping a sum on the corner that it is on, on paper. speck.h says why. */
#pragma once

#include <bpstep/net.h>

/* Sets to 0 each z of the layer that is a speck, if a slope jumps there. */
void bp_settle_on_corner(BpNet *net, const BpLayer *layer);
