/* A scene as pixels. */
#pragma once

#include "figure/canvas/paint.h"

/* A new ARGB32 image, `width` pixels wide, or an error if that is past the limits. */
cairo_surface_t *bp_raster(const BpScene *scene, int width, BpColour ground, GError **error);
