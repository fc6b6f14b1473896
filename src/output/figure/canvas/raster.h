/* A scene as pixels. */
#pragma once

#include "figure/canvas/outline.h"

/* A new ARGB32 image, `width` pixels wide, or an error if that is past the limits. */
cairo_surface_t *bp_raster(const BpScene *scene, int width, BpColour ground, GError **error);

/* Fails unless `drawn`. Memory is all that an image or an encoder can run out of. */
gboolean bp_raster_check(gboolean drawn, GError **error);
