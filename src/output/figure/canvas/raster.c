#include "figure/canvas/raster.h"

#include "figure/canvas/painter.h"

#include <math.h>

gboolean bp_raster_check(gboolean drawn, GError **error) {
  return drawn ||
         bp_fail(error, BP_ERROR_OUTPUT, _("There is not enough memory for so many pixels."));
}

cairo_surface_t *bp_raster(const BpScene *scene, int width, BpColour ground, GError **error) {
  double scale = width / scene->width, height = fmax(1, round(scene->height * scale));
  if (width < 1 || fmax(width, height) > BP_MAX_PIXELS_A_SIDE || width * height > BP_MAX_PIXELS) {
    bp_fail(error, BP_ERROR_OUTPUT,
            _("A picture of %d × %.0f pixels is past the limits: %d a side and %d million in all."),
            width, height, BP_MAX_PIXELS_A_SIDE, BP_MAX_PIXELS / 1000000);
    return NULL;
  }
  g_autoptr(cairo_surface_t) image =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, (int)height);
  if (!bp_raster_check(cairo_surface_status(image) == CAIRO_STATUS_SUCCESS, error) ||
      !bp_paint_surface(image, scene, scale, ground, error))
    return NULL;
  cairo_surface_flush(image);
  return g_steal_pointer(&image);
}
