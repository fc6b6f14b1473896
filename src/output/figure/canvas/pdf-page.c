/* A scene as the operators of a PDF page. */
#include "figure/canvas/pdf.h"

#include <math.h>

typedef struct {
  GString *out;
  BpPdfResources *resources;
  BpPaint paint; /* as it was last set */
} Page;

static void set_colour(Page *page, BpColour colour, gboolean stroking) {
  BpColour *current = stroking ? &page->paint.stroke : &page->paint.fill;
  if (colour >> 8 != *current >> 8)
    bp_emit(page->out, "%g %g %g %s\n", (colour >> 24) / 255.0, (colour >> 16 & 0xFF) / 255.0,
            (colour >> 8 & 0xFF) / 255.0, stroking ? "RG" : "rg");
  if ((colour ^ *current) & 0xFF) {
    bp_emit(page->out, "/%s%d gs\n", stroking ? "CA" : "ca", (int)(colour & 0xFF));
    page->resources->opacity[colour & 0xFF] = TRUE;
  }
  *current = colour;
}

static void set_line(Page *page, BpPaint paint) {
  set_colour(page, paint.stroke, TRUE);
  if (paint.line_width != page->paint.line_width)
    bp_emit(page->out, "%f w\n", paint.line_width);
  if (paint.dashed || page->paint.dashed)
    bp_emit(page->out, paint.dashed ? "[%f %f]0 d\n" : "[]0 d\n", bp_dash_length(paint),
            bp_dash_gap(paint));
  page->paint.line_width = paint.line_width;
  page->paint.dashed = paint.dashed;
}

static void pen(gpointer out, BpPenStep step, const BpPoint *point, int count) {
  if (step == BP_PEN_CURVE)
    bp_emit(out, "%f %f %f %f %f %f c ", point[0].x, point[0].y, point[1].x, point[1].y, point[2].x,
            point[2].y);
  else if (step == BP_PEN_CLOSE)
    g_string_append(out, "h ");
  else
    bp_emit(out, step == BP_PEN_MOVE ? "%f %f m " : "%f %f l ", point->x, point->y);
}

static void append_shape(Page *page, const BpItem *item) {
  static const char *const painters[2][2] = {{"n\n", "S\n"}, {"f\n", "B\n"}};
  gboolean filled = bp_is_visible(item->paint.fill), stroked = bp_is_stroked(item->paint);
  if (filled)
    set_colour(page, item->paint.fill, FALSE);
  if (stroked)
    set_line(page, item->paint);
  gsize before = page->out->len;
  bp_outline_shape(item, pen, page->out);
  g_string_append(page->out, page->out->len > before ? painters[filled][stroked] : "");
}

static BpPdfFont *font_for(BpPdfResources *resources, cairo_font_face_t *face) {
  for (guint k = 0; k < resources->fonts->len; k++)
    if (((BpPdfFont *)resources->fonts->pdata[k])->face == face)
      return resources->fonts->pdata[k];
  BpPdfFont *font = bp_pdf_font_new(face, bp_pdf_reserve(resources->pdf));
  g_ptr_array_add(resources->fonts, font);
  return font;
}

/* Shows a glyph at `at`, and moves `next` to where the reader would put the one after it. A shift
 * too small to see is put off, until it has grown. */
static void append_glyph(GString *out, const BpPdfGlyph *glyph, cairo_glyph_t at, BpPoint *next) {
  enum { LEAST_SHIFT = 4 };
  if (at.y != next->y)
    bp_emit(out, ">]TJ %g Ts[<", -at.y);
  int back = (int)((next->x - at.x) * BP_PDF_EM);
  back = abs(back) < LEAST_SHIFT ? 0 : back;
  if (back)
    bp_emit(out, ">%d<", back);
  bp_emit(out, "%h", glyph->code);
  *next = (BpPoint){next->x + (double)(glyph->advance - back) / BP_PDF_EM, at.y};
}

/* The first glyph of a cluster carries its text. */
static void append_span(gpointer data, const BpSpan *span, const cairo_matrix_t *matrix) {
  Page *page = data;
  BpPdfFont *font = font_for(page->resources, span->font);
  bp_emit(page->out, "BT/F%d 1 Tf %g %g %g %g %f %f Tm[<", font->number, matrix->xx, matrix->yx,
          -matrix->xy, -matrix->yy, matrix->x0, matrix->y0);
  const cairo_glyph_t *at = span->glyph;
  BpPoint next = {0};
  for (const BpCluster *cluster = span->cluster; cluster < span->cluster + span->cluster_count;
       cluster++)
    for (int k = 0; k < cluster->glyphs; k++, at++)
      append_glyph(page->out,
                   bp_pdf_font_use(font, at->index, cluster->text, k ? 0 : cluster->length), *at,
                   &next);
  g_string_append(page->out, next.y != 0 ? ">]TJ 0 Ts ET\n" : ">]TJ ET\n");
}

static void append_writing(Page *page, const BpItem *item) {
  g_autoptr(GArray) slugs = bp_typeset(item);
  for (guint k = 0; k < slugs->len; k++) {
    const BpSlug *slug = &g_array_index(slugs, BpSlug, k);
    set_colour(page, slug->colour, FALSE);
    if (slug->kind == BP_SLUG_RULE) {
      bp_outline_slug(item, slug, pen, page->out);
      g_string_append(page->out, "f\n");
    } else {
      bp_slug_spans(item, slug, append_span, page);
    }
  }
}

void bp_pdf_append_page(GString *out, const BpScene *scene, BpColour ground,
                        BpPdfResources *resources) {
  Page page = {out, resources, {0x000000FF, 0x000000FF, 1}};
  bp_emit(out, "1 0 0 -1 0 %f cm 1 j\n", scene->height);
  append_shape(&page, &(BpItem){BP_ITEM_RECT, .paint.fill = ground,
                                .rect = {0, 0, scene->width, scene->height}});
  for (guint k = 0; k < scene->items->len; k++) {
    const BpItem *item = scene->items->pdata[k];
    (bp_item_is_writing(item) ? append_writing : append_shape)(&page, item);
  }
}
