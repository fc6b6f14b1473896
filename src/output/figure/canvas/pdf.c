/* A PDF file: a page for each scene, with a bookmark under its section's. */
#include "figure/canvas/painter.h"

#include <cairo-pdf.h>

typedef struct {
  cairo_surface_t *surface;
  const char *section; /* of the page before, or NULL */
  int section_mark;
} Pdf;

static cairo_status_t append_bytes(void *buffer, const unsigned char *data, unsigned size) {
  g_string_append_len(buffer, (const char *)data, size);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *new_surface(const BpCanvas *canvas) {
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream(append_bytes, canvas->buffer, 1, 1);
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, canvas->options.title);
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "bpstep " BP_VERSION);
  /* No date, so that the same lesson gives the same bytes. */
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
  return surface;
}

static int add_mark(const BpCanvas *canvas, int parent, const char *title) {
  const Pdf *pdf = canvas->state;
  g_autofree char *line = bp_one_line(title);
  g_autofree char *link = g_strdup_printf("page=%d pos=[0 0]", canvas->count + 1);
  return cairo_pdf_surface_add_outline(pdf->surface, parent, line, link, 0);
}

static void add_marks(const BpCanvas *canvas, const BpScene *scene) {
  Pdf *pdf = canvas->state;
  if (g_strcmp0(scene->section, pdf->section) != 0) {
    pdf->section = scene->section ? bp_pool_text(canvas->pool, scene->section) : NULL;
    pdf->section_mark = pdf->section ? add_mark(canvas, CAIRO_PDF_OUTLINE_ROOT, pdf->section) : 0;
  }
  if (scene->title)
    add_mark(canvas, pdf->section ? pdf->section_mark : CAIRO_PDF_OUTLINE_ROOT, scene->title);
}

static gboolean add(BpCanvas *canvas, const BpScene *scene, GError **error) {
  Pdf *pdf = canvas->state;
  if (!pdf->surface)
    pdf->surface = new_surface(canvas);
  cairo_pdf_surface_set_size(pdf->surface, scene->width, scene->height);
  if (!bp_paint_surface(pdf->surface, scene, 1, bp_canvas_ground(canvas, scene), error))
    return FALSE;
  add_marks(canvas, scene);
  cairo_surface_show_page(pdf->surface);
  return bp_cairo_check(cairo_surface_status(pdf->surface), error);
}

static gboolean finish(BpCanvas *canvas, GError **error) {
  const Pdf *pdf = canvas->state;
  cairo_surface_finish(pdf->surface);
  return bp_cairo_check(cairo_surface_status(pdf->surface), error);
}

static void clear(BpCanvas *canvas) {
  const Pdf *pdf = canvas->state;
  cairo_surface_destroy(pdf->surface);
}

const BpBackend bp_pdf_backend = {sizeof(Pdf), .add = add, .finish = finish, .clear = clear,
                                  .longest_side = BP_LONGEST_PDF_PAGE};
