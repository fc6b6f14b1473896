#include "figure/canvas/raster.h"

#include <math.h>

/* Cairo 1.16 puts each glyph on a whole pixel, which makes small and slanted text wobble. So glyphs
 * are drawn here from stencils, cut for each quarter of a pixel and kept from frame to frame.
 * A deck's rounded boxes repeat as its glyphs do, and go the same way for speed. */
enum { PHASES = 4, STENCIL_BYTES = 16 << 20, BYTES_BESIDE_PIXELS = 1024, LARGEST_BOX = 1 << 15 };

/* A glyph, or without a font a box. */
typedef struct {
  cairo_font_face_t *font;
  gulong glyph;
  cairo_matrix_t matrix;     /* into pixels, with an origin inside the first pixel */
  BpRect rect;               /* in pixels, likewise */
  double corner, line_width; /* a box of no line width is filled */
} Cut;

static void set_colour(cairo_t *cairo, BpColour colour) {
  cairo_set_source_rgba(cairo, (colour >> 24) / 255.0, (colour >> 16 & 0xFF) / 255.0,
                        (colour >> 8 & 0xFF) / 255.0, bp_opacity(colour));
}

static void pen(gpointer cairo, BpPenStep step, const BpPoint *at, int count) {
  if (step == BP_PEN_CLOSE)
    cairo_close_path(cairo);
  else if (step == BP_PEN_CURVE)
    cairo_curve_to(cairo, at[0].x, at[0].y, at[1].x, at[1].y, at[2].x, at[2].y);
  else
    (step == BP_PEN_MOVE ? cairo_move_to : cairo_line_to)(cairo, at->x, at->y);
}

static void collect_points(gpointer points, BpPenStep step, const BpPoint *at, int count) {
  g_array_append_vals(points, at, count);
}

static void outline_cut(const Cut *cut, BpPen to, gpointer data) {
  if (cut->font)
    bp_outline_glyph(cut->font, cut->glyph, &cut->matrix, to, data);
  else
    bp_outline_shape(&(BpItem){BP_ITEM_RECT, .rect = cut->rect, .corner = cut->corner}, to, data);
}

static cairo_surface_t *cut_stencil(const Cut *cut) {
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(BpPoint));
  outline_cut(cut, collect_points, points);
  BpRect box = bp_points_bounds((const BpPoint *)points->data, (int)points->len);
  int margin = (int)ceil(cut->line_width / 2);
  cairo_surface_t *stencil = cairo_image_surface_create(
      CAIRO_FORMAT_A8, (int)box.width + 2 + 2 * margin, (int)box.height + 2 + 2 * margin);
  cairo_surface_set_device_offset(stencil, margin - floor(box.x), margin - floor(box.y));
  g_autoptr(cairo_t) cairo = cairo_create(stencil);
  outline_cut(cut, pen, cairo);
  cairo_set_line_width(cairo, cut->line_width);
  (cut->line_width > 0 ? cairo_stroke : cairo_fill)(cairo);
  return stencil;
}

static cairo_surface_t *stencil_for(const Cut *cut) {
  static GHashTable *stencils;
  static gsize bytes;
  if (!stencils || bytes > STENCIL_BYTES) {
    g_clear_pointer(&stencils, g_hash_table_unref);
    stencils = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                     (GDestroyNotify)cairo_surface_destroy);
    bytes = 0;
  }
  g_autoptr(GBytes) key = g_bytes_new(cut, sizeof *cut);
  cairo_surface_t *stencil = g_hash_table_lookup(stencils, key);
  if (!stencil) {
    stencil = cut_stencil(cut);
    g_hash_table_insert(stencils, g_bytes_ref(key), stencil);
    bytes += BYTES_BESIDE_PIXELS + (gsize)cairo_image_surface_get_stride(stencil) *
                                       cairo_image_surface_get_height(stencil);
  }
  return stencil;
}

/* Level text sits on a whole row of pixels, which keeps its baseline sharp. */
static void draw_span(gpointer cairo, const BpSpan *span, const cairo_matrix_t *matrix) {
  cairo_matrix_t scale, placed;
  cairo_get_matrix(cairo, &scale);
  cairo_matrix_multiply(&placed, matrix, &scale);
  cairo_identity_matrix(cairo);
  for (int k = 0; k < span->glyph_count; k++) {
    double x = span->glyph[k].x, y = span->glyph[k].y;
    cairo_matrix_transform_point(&placed, &x, &y);
    x = round(x * PHASES) / PHASES;
    y = placed.yx == 0 ? round(y) : round(y * PHASES) / PHASES;
    Cut cut = {span->font,
               span->glyph[k].index,
               {placed.xx, placed.yx, placed.xy, placed.yy, x - floor(x), y - floor(y)}};
    cairo_mask_surface(cairo, stencil_for(&cut), floor(x), floor(y));
  }
  cairo_set_matrix(cairo, &scale);
}

static void draw_writing(cairo_t *cairo, const BpItem *item) {
  g_autoptr(GArray) slugs = bp_typeset(item);
  for (guint k = 0; k < slugs->len; k++) {
    const BpSlug *slug = &g_array_index(slugs, BpSlug, k);
    set_colour(cairo, slug->colour);
    if (slug->kind == BP_SLUG_RULE) {
      bp_outline_slug(item, slug, pen, cairo);
      cairo_fill(cairo);
    } else {
      bp_slug_spans(item, slug, draw_span, cairo);
    }
  }
}

static void stamp_box(cairo_t *cairo, const BpItem *item, BpColour colour, double line_width) {
  cairo_matrix_t scale;
  cairo_get_matrix(cairo, &scale);
  double zoom = scale.xx, x = item->rect.x * zoom, y = item->rect.y * zoom;
  Cut cut = {
      .rect = {x - floor(x), y - floor(y), item->rect.width * zoom, item->rect.height * zoom},
      item->corner * zoom,
      line_width * zoom};
  cairo_identity_matrix(cairo);
  set_colour(cairo, colour);
  cairo_mask_surface(cairo, stencil_for(&cut), floor(x), floor(y));
  cairo_set_matrix(cairo, &scale);
}

static void draw_box(cairo_t *cairo, const BpItem *item) {
  if (bp_is_visible(item->paint.fill))
    stamp_box(cairo, item, item->paint.fill, 0);
  if (bp_is_stroked(item->paint))
    stamp_box(cairo, item, item->paint.stroke, item->paint.line_width);
}

static void draw_shape(cairo_t *cairo, const BpItem *item) {
  BpPaint paint = item->paint;
  bp_outline_shape(item, pen, cairo);
  if (bp_is_visible(paint.fill)) {
    set_colour(cairo, paint.fill);
    cairo_fill_preserve(cairo);
  }
  if (bp_is_stroked(paint)) {
    set_colour(cairo, paint.stroke);
    cairo_set_line_width(cairo, paint.line_width);
    cairo_set_dash(cairo, (double[]){bp_dash_length(paint), bp_dash_gap(paint)},
                   paint.dashed ? 2 : 0, 0);
    cairo_stroke(cairo);
  }
  cairo_new_path(cairo);
}

gboolean bp_raster_check(gboolean drawn, GError **error) {
  return drawn ||
         bp_fail(error, BP_ERROR_OUTPUT, _("There is not enough memory for so many pixels."));
}

/* Cairo would clear the memory first, which is a twentieth of a frame's time. */
static cairo_surface_t *new_image(int width, int height, BpColour ground) {
  static const cairo_user_data_key_t key;
  guint8 *pixels = g_try_malloc_n((gsize)width * height, 4);
  if (!pixels)
    return NULL;
  cairo_surface_t *image =
      cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_ARGB32, width, height, 4 * width);
  cairo_surface_set_user_data(image, &key, pixels, g_free);
  g_autoptr(cairo_t) cairo = cairo_create(image);
  cairo_set_operator(cairo, CAIRO_OPERATOR_SOURCE);
  set_colour(cairo, ground);
  cairo_paint(cairo);
  return image;
}

cairo_surface_t *bp_raster(const BpScene *scene, int width, BpColour ground, GError **error) {
  double scale = width / scene->width, height = fmax(1, round(scene->height * scale));
  if (width < 1 || fmax(width, height) > BP_MAX_PIXELS_A_SIDE || width * height > BP_MAX_PIXELS) {
    bp_fail(error, BP_ERROR_OUTPUT,
            _("A picture of %d × %.0f pixels is past the limits: %d a side and %d million in all."),
            width, height, BP_MAX_PIXELS_A_SIDE, BP_MAX_PIXELS / 1000000);
    return NULL;
  }
  g_autoptr(cairo_surface_t) image = new_image(width, (int)height, ground);
  if (!bp_raster_check(image != NULL, error))
    return NULL;
  g_autoptr(cairo_t) cairo = cairo_create(image);
  cairo_scale(cairo, scale, scale);
  cairo_set_tolerance(cairo, 0.2); /* of a pixel, in flattening a curve */
  cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
  for (guint k = 0; k < scene->items->len; k++) {
    const BpItem *item = scene->items->pdata[k];
    gboolean is_box = item->corner > 0 && !item->paint.dashed &&
                      item->rect.width * item->rect.height * scale * scale < LARGEST_BOX;
    (bp_item_is_writing(item) ? draw_writing : is_box ? draw_box : draw_shape)(cairo, item);
  }
  cairo_surface_flush(image);
  return bp_raster_check(cairo_status(cairo) == CAIRO_STATUS_SUCCESS, error)
             ? g_steal_pointer(&image)
             : NULL;
}
