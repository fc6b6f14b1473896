#include "figure/canvas/raster.h"

#include <math.h>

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
  g_autoptr(cairo_t) cairo = cairo_create(image);
  bp_paint_colour(cairo, ground);
  cairo_paint(cairo);
  cairo_scale(cairo, scale, scale);
  for (guint k = 0; k < scene->items->len; k++) {
    const BpItem *item = scene->items->pdata[k];
    (bp_item_is_writing(item) ? bp_paint_writing : bp_paint_shape)(cairo, item);
  }
  cairo_surface_flush(image);
  return bp_paint_check(cairo_status(cairo), error) ? g_steal_pointer(&image) : NULL;
}
