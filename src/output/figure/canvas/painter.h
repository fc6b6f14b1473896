/* A scene painted by Cairo, for PDF, PNG and GIF alike. */
#pragma once

#include "figure/canvas/outline.h"

/* Paints the ground and the items, with `scale` of the surface's units to a point. Fails if Cairo
 * does. */
gboolean bp_paint_surface(cairo_surface_t *surface, const BpScene *scene, double scale,
                          BpColour ground, GError **error);

gboolean bp_cairo_check(cairo_status_t status, GError **error);

/* A new ARGB32 image, `width` pixels wide, or an error if that is past the limits. */
cairo_surface_t *bp_raster(const BpScene *scene, int width, BpColour ground, GError **error);

/* Fails unless `drawn`. Memory is all that an image or an encoder can run out of. */
gboolean bp_raster_check(gboolean drawn, GError **error);
