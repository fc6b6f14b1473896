/* A page for each scene, with a bookmark under its section's. */
#include "figure/canvas/paint.h"

#include <cairo-pdf.h>

typedef struct {
  cairo_surface_t *surface;
  char *section;
  int section_mark;
} Pdf;

/* A failure is remembered by the output. */
static cairo_status_t write_bytes(void *output, const unsigned char *data, unsigned length) {
  bp_output_write(output, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static void start(BpCanvas *canvas, const BpScene *scene) {
  Pdf *pdf = canvas->state;
  pdf->surface =
      cairo_pdf_surface_create_for_stream(write_bytes, canvas->output, scene->width, scene->height);
  cairo_pdf_surface_set_metadata(pdf->surface, CAIRO_PDF_METADATA_TITLE, canvas->options.title);
  cairo_pdf_surface_set_metadata(pdf->surface, CAIRO_PDF_METADATA_CREATOR, "bpstep " BP_VERSION);
  /* The same lesson gives the same bytes. */
  cairo_pdf_surface_set_metadata(pdf->surface, CAIRO_PDF_METADATA_CREATE_DATE,
                                 "2000-01-01T00:00:00Z");
}

static int add_mark(const BpCanvas *canvas, int parent, const char *title) {
  const Pdf *pdf = canvas->state;
  g_autofree char *link = g_strdup_printf("page=%d", canvas->count + 1);
  g_autofree char *line = bp_one_line(title);
  return cairo_pdf_surface_add_outline(pdf->surface, parent, line, link, 0);
}

static void add_marks(const BpCanvas *canvas, const BpScene *scene) {
  Pdf *pdf = canvas->state;
  if (g_strcmp0(scene->section, pdf->section) != 0) {
    g_free(pdf->section);
    pdf->section = g_strdup(scene->section);
    pdf->section_mark = scene->section ? add_mark(canvas, CAIRO_PDF_OUTLINE_ROOT, scene->section)
                                       : CAIRO_PDF_OUTLINE_ROOT;
  }
  if (scene->title)
    add_mark(canvas, pdf->section_mark, scene->title);
}

static gboolean add(BpCanvas *canvas, const BpScene *scene, GError **error) {
  Pdf *pdf = canvas->state;
  if (!pdf->surface)
    start(canvas, scene);
  cairo_pdf_surface_set_size(pdf->surface, scene->width, scene->height);
  g_autoptr(cairo_t) cairo = cairo_create(pdf->surface);
  if (bp_is_visible(bp_canvas_ground(canvas, scene))) {
    bp_paint_colour(cairo, scene->background);
    cairo_paint(cairo);
  }
  for (guint k = 0; k < scene->items->len; k++) {
    const BpItem *item = scene->items->pdata[k];
    (bp_item_is_writing(item) ? bp_paint_writing : bp_paint_shape)(cairo, item);
  }
  add_marks(canvas, scene);
  cairo_show_page(cairo);
  return bp_paint_check(cairo_status(cairo), error);
}

static gboolean finish(BpCanvas *canvas, GError **error) {
  const Pdf *pdf = canvas->state;
  cairo_surface_finish(pdf->surface);
  return bp_paint_check(cairo_surface_status(pdf->surface), error);
}

static void clear(BpCanvas *canvas) {
  Pdf *pdf = canvas->state;
  cairo_surface_destroy(pdf->surface);
  g_free(pdf->section);
}

const BpBackend bp_pdf_backend = {sizeof(Pdf), .draws_text = TRUE, .add = add, .finish = finish,
                                  .clear = clear};
