#include "figure/canvas/paint.h"

#include <math.h>
#include <string.h>

void bp_paint_colour(cairo_t *cairo, BpColour colour) {
  cairo_set_source_rgba(cairo, (colour >> 24) / 255.0, (colour >> 16 & 0xFF) / 255.0,
                        (colour >> 8 & 0xFF) / 255.0, bp_opacity(colour));
}

/* Four Bézier segments make the corners; with the largest radii they make an ellipse. */
static void trace_rounded(cairo_t *cairo, BpRect rect, double across, double down) {
  const double flat = 1 - 0.5523; /* how far a control point stays from the corner */
  double left = rect.x, top = rect.y, right = left + rect.width, bottom = top + rect.height;
  const struct {
    BpPoint corner, from, to;
  } turns[] = {{{right, top}, {-across, 0}, {0, down}},
               {{right, bottom}, {0, -down}, {-across, 0}},
               {{left, bottom}, {across, 0}, {0, -down}},
               {{left, top}, {0, down}, {across, 0}}};
  cairo_new_sub_path(cairo);
  for (int k = 0; k < 4; k++) {
    BpPoint at = turns[k].corner, from = turns[k].from, to = turns[k].to;
    cairo_line_to(cairo, at.x + from.x, at.y + from.y);
    cairo_curve_to(cairo, at.x + from.x * flat, at.y + from.y * flat, at.x + to.x * flat,
                   at.y + to.y * flat, at.x + to.x, at.y + to.y);
  }
  cairo_close_path(cairo);
}

static void trace_points(cairo_t *cairo, const BpItem *item) {
  const BpPoint *point = item->point;
  int straight = item->kind == BP_ITEM_CURVE ? MIN(item->count, 1) : item->count;
  for (int k = 0; k < straight; k++)
    cairo_line_to(cairo, point[k].x, point[k].y);
  for (int k = straight; k + 2 < item->count; k += 3)
    cairo_curve_to(cairo, point[k].x, point[k].y, point[k + 1].x, point[k + 1].y, point[k + 2].x,
                   point[k + 2].y);
  if (item->kind == BP_ITEM_POLYGON)
    cairo_close_path(cairo);
}

void bp_paint_shape(cairo_t *cairo, const BpItem *item) {
  BpRect rect = item->rect;
  BpPaint paint = item->paint;
  if (item->kind == BP_ITEM_ELLIPSE)
    trace_rounded(cairo, rect, rect.width / 2, rect.height / 2);
  else if (item->kind != BP_ITEM_RECT)
    trace_points(cairo, item);
  else if (item->corner > 0)
    trace_rounded(cairo, rect, item->corner, item->corner);
  else
    cairo_rectangle(cairo, rect.x, rect.y, rect.width, rect.height);
  if (bp_is_visible(paint.fill)) {
    bp_paint_colour(cairo, paint.fill);
    cairo_fill_preserve(cairo);
  }
  if (bp_is_stroked(paint)) {
    bp_paint_colour(cairo, paint.stroke);
    cairo_set_line_width(cairo, paint.line_width);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_dash(cairo, (double[]){bp_dash_length(paint), bp_dash_gap(paint)},
                   paint.dashed ? 2 : 0, 0);
    cairo_stroke(cairo);
  }
  cairo_new_path(cairo);
}

typedef void (*SpanPainter)(cairo_t *cairo, const BpSpan *span, const cairo_glyph_t *placed);

static void paint_span(cairo_t *cairo, const BpSlug *slug, const BpSpan *span, SpanPainter paint) {
  if (span->glyph_count == 0)
    return;
  g_autofree cairo_glyph_t *placed = g_new(cairo_glyph_t, span->glyph_count);
  for (int k = 0; k < span->glyph_count; k++)
    placed[k] = (cairo_glyph_t){span->glyph[k].index, slug->at.x + span->glyph[k].x * slug->size,
                                slug->at.y + span->glyph[k].y * slug->size};
  cairo_set_font_face(cairo, span->font);
  cairo_set_font_matrix(cairo,
                        &(cairo_matrix_t){.xx = slug->size, .yy = fmax(slug->size, slug->height)});
  paint(cairo, span, placed);
}

static void paint_spans(cairo_t *cairo, const BpSlug *slug, SpanPainter paint) {
  if (slug->kind == BP_SLUG_GLYPH) {
    int length = (int)strlen(slug->text);
    BpSpan span = {bp_math_font()->font,
                   slug->text,
                   length,
                   1,
                   1,
                   &(cairo_glyph_t){slug->glyph},
                   &(cairo_text_cluster_t){length, 1}};
    paint_span(cairo, slug, &span, paint);
    return;
  }
  const BpShaped *shaped = bp_shape(slug->text, slug->face);
  for (int k = 0; k < shaped->count; k++)
    paint_span(cairo, slug, &shaped->span[k], paint);
}

static void show_span(cairo_t *cairo, const BpSpan *span, const cairo_glyph_t *placed) {
  cairo_show_text_glyphs(cairo, span->text, span->length, placed, span->glyph_count, span->cluster,
                         span->cluster_count,
                         span->backward ? CAIRO_TEXT_CLUSTER_FLAG_BACKWARD : 0);
}

static void trace_span(cairo_t *cairo, const BpSpan *span, const cairo_glyph_t *placed) {
  cairo_glyph_path(cairo, placed, span->glyph_count);
}

void bp_paint_trace(cairo_t *cairo, const BpSlug *slug) {
  if (slug->kind == BP_SLUG_RULE)
    cairo_rectangle(cairo, slug->at.x, slug->at.y, slug->width, slug->height);
  else
    paint_spans(cairo, slug, trace_span);
}

void bp_paint_writing(cairo_t *cairo, const BpItem *item) {
  g_autoptr(GArray) slugs = bp_typeset(item);
  cairo_matrix_t before;
  cairo_get_matrix(cairo, &before);
  cairo_translate(cairo, item->anchor.x, item->anchor.y);
  cairo_rotate(cairo, item->style.angle);
  for (guint k = 0; k < slugs->len; k++) {
    const BpSlug *slug = &g_array_index(slugs, BpSlug, k);
    bp_paint_colour(cairo, slug->colour);
    if (slug->kind == BP_SLUG_RULE) {
      bp_paint_trace(cairo, slug);
      cairo_fill(cairo);
    } else {
      paint_spans(cairo, slug, show_span);
    }
  }
  cairo_set_matrix(cairo, &before);
}

cairo_path_t *bp_slug_outline(const BpSlug *slug) {
  const double magnified = 16; /* outlines are rounded to 1/64 of a device's unit */
  g_autoptr(cairo_surface_t) surface = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
  g_autoptr(cairo_t) cairo = cairo_create(surface);
  cairo_scale(cairo, magnified, magnified);
  bp_paint_trace(cairo, slug);
  return cairo_copy_path(cairo);
}

gboolean bp_paint_check(cairo_status_t status, GError **error) {
  return status == CAIRO_STATUS_SUCCESS ||
         bp_fail(error, BP_ERROR_OUTPUT, _("Cannot draw the figure: %s."),
                 cairo_status_to_string(status));
}
