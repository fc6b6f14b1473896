/* A PDF file: a page for each scene, with a bookmark under its section's. It records no date. */
#include "figure/canvas/pdf.h"

#include "figure/canvas/deflate.h"

enum { CATALOGUE = 1, INFORMATION, PAGES, RESOURCES, OUTLINE, FIRST_FREE };

typedef struct {
  int number, page;
  const char *title;
} Mark;

struct BpPdf {
  GString *out;
  gsize written;            /* the bytes before those in `out` */
  GArray *offsets;          /* of gsize, by object */
  gboolean open;            /* a dictionary awaits its end */
  GString *pages;           /* references to them */
  GNode *marks;             /* a tree of Mark */
  GNode *section, *last[2]; /* the latest marks at the top level and in the section */
  BpPdfResources resources;
};

int bp_pdf_reserve(BpPdf *pdf) {
  return (int)g_array_set_size(pdf->offsets, pdf->offsets->len + 1)->len - 1;
}

static void close_object(BpPdf *pdf) {
  g_string_append(pdf->out, pdf->open ? ">>\nendobj\n" : "");
  pdf->open = FALSE;
}

GString *bp_pdf_object(BpPdf *pdf, int number) {
  close_object(pdf);
  g_array_index(pdf->offsets, gsize, number) = pdf->written + pdf->out->len;
  bp_emit(pdf->out, "%d 0 obj\n<<", number);
  pdf->open = TRUE;
  return pdf->out;
}

int bp_pdf_stream(BpPdf *pdf, const char *entries, const GString *data) {
  g_autoptr(GString) packed = g_string_new(NULL);
  bp_deflate_start();
  bp_deflate(packed, data->str, data->len, TRUE);
  int number = bp_pdf_reserve(pdf);
  bp_emit(bp_pdf_object(pdf, number), "%s/Filter/FlateDecode/Length %d>>\nstream\n", entries,
          (int)packed->len);
  g_string_append_len(pdf->out, packed->str, (gssize)packed->len);
  g_string_append(pdf->out, "\nendstream\nendobj\n");
  pdf->open = FALSE;
  return number;
}

void bp_pdf_append_utf16(GString *out, const char *text, int length) {
  g_autofree gunichar2 *units = g_utf8_to_utf16(text, length, NULL, NULL, NULL);
  for (const gunichar2 *unit = units; *unit; unit++)
    bp_emit(out, "%h", *unit);
}

static void append_title(GString *out, const char *title) {
  bp_pdf_append_utf16(g_string_append(out, "/Title<FEFF"), title, -1);
  g_string_append_c(out, '>');
}

static void start(BpCanvas *canvas) {
  BpPdf *pdf = canvas->state;
  *pdf = (BpPdf){.out = canvas->buffer,
                 .offsets = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(gsize)), FIRST_FREE),
                 .pages = g_string_new(NULL),
                 .marks = g_node_new(bp_pool_copy(canvas->pool, &(Mark){OUTLINE}, sizeof(Mark))),
                 .resources = {pdf, g_ptr_array_new_with_free_func(bp_pdf_font_free)}};
  g_string_append(pdf->out, "%PDF-1.4\n%\xE2\xE3\xCF\xD3\n");
}

static const Mark *mark_of(const GNode *node) {
  return node->data;
}

static GNode *add_mark(BpCanvas *canvas, GNode *section, const char *title, int page) {
  BpPdf *pdf = canvas->state;
  Mark mark = {bp_pdf_reserve(pdf), page, bp_pool_take(canvas->pool, bp_one_line(title))};
  GNode **last = &pdf->last[section != NULL];
  *last = g_node_insert_after(section ? section : pdf->marks, *last,
                              g_node_new(bp_pool_copy(canvas->pool, &mark, sizeof mark)));
  return *last;
}

static void add_marks(BpCanvas *canvas, const BpScene *scene, int page) {
  BpPdf *pdf = canvas->state;
  g_autofree char *section = scene->section ? bp_one_line(scene->section) : NULL;
  if (g_strcmp0(section, pdf->section ? mark_of(pdf->section)->title : NULL) != 0) {
    pdf->section = section ? add_mark(canvas, NULL, section, page) : NULL;
    pdf->last[1] = NULL;
  }
  if (scene->title)
    add_mark(canvas, pdf->section, scene->title, page);
}

static gboolean add(BpCanvas *canvas, const BpScene *scene, GError **error) {
  BpPdf *pdf = canvas->state;
  if (!pdf->out)
    start(canvas);
  g_autoptr(GString) content = g_string_sized_new(1 << 16);
  bp_pdf_append_page(content, scene, bp_canvas_ground(canvas, scene), &pdf->resources);
  int stream = bp_pdf_stream(pdf, "", content), page = bp_pdf_reserve(pdf);
  bp_emit(bp_pdf_object(pdf, page),
          "/Type/Page/Parent %d 0 R/MediaBox[0 0 %f %f]/Resources %d 0 R/Contents %d 0 R", PAGES,
          scene->width, scene->height, RESOURCES, stream);
  bp_emit(pdf->pages, "%d 0 R\n", page);
  add_marks(canvas, scene, page);
  pdf->written += pdf->out->len;
  return TRUE;
}

static void append_link(GString *out, const char *key, const GNode *node) {
  if (node)
    bp_emit(out, "/%s %d 0 R", key, mark_of(node)->number);
}

/* A negative count shows a section closed. */
static gboolean write_mark(GNode *node, gpointer pdf) {
  const Mark *mark = mark_of(node);
  GString *out = bp_pdf_object(pdf, mark->number);
  append_link(out, "Parent", node->parent);
  append_link(out, "Prev", node->prev);
  append_link(out, "Next", node->next);
  append_link(out, "First", node->children);
  append_link(out, "Last", g_node_last_child(node));
  if (node->children)
    bp_emit(out, "/Count %d", (node->parent ? -1 : 1) * (int)g_node_n_children(node));
  if (node->parent) {
    append_title(out, mark->title);
    bp_emit(out, "/Dest[%d 0 R/Fit]", mark->page);
  }
  return FALSE;
}

static void write_resources(BpPdf *pdf) {
  const GPtrArray *fonts = pdf->resources.fonts;
  GString *out = g_string_append(bp_pdf_object(pdf, RESOURCES), "/Font<<");
  for (guint k = 0; k < fonts->len; k++) {
    const BpPdfFont *font = fonts->pdata[k];
    bp_emit(out, "/F%d %d 0 R", font->number, font->number);
  }
  g_string_append(out, ">>/ExtGState<<");
  for (int k = 0; k < 256; k++)
    if (pdf->resources.opacity[k])
      bp_emit(out, "/ca%d<</ca %g>>/CA%d<</CA %g>>", k, k / 255.0, k, k / 255.0);
  g_string_append(out, ">>");
  for (guint k = 0; k < fonts->len; k++)
    bp_pdf_font_write(pdf, fonts->pdata[k]);
}

static void write_index(BpPdf *pdf) {
  close_object(pdf);
  gsize start_of_index = pdf->written + pdf->out->len;
  bp_emit(pdf->out, "xref\n0 %d\n0000000000 65535 f \n", (int)pdf->offsets->len);
  for (guint k = 1; k < pdf->offsets->len; k++)
    g_string_append_printf(pdf->out, "%010zu 00000 n \n", g_array_index(pdf->offsets, gsize, k));
  g_string_append_printf(pdf->out,
                         "trailer\n<</Size %u/Root %d 0 R/Info %d 0 R>>\nstartxref\n%zu\n%%%%EOF\n",
                         pdf->offsets->len, CATALOGUE, INFORMATION, start_of_index);
}

static gboolean finish(BpCanvas *canvas, GError **error) {
  BpPdf *pdf = canvas->state;
  write_resources(pdf);
  g_node_traverse(pdf->marks, G_PRE_ORDER, G_TRAVERSE_ALL, -1, write_mark, pdf);
  bp_emit(bp_pdf_object(pdf, PAGES), "/Type/Pages/Count %d/Kids[%s]", canvas->count,
          pdf->pages->str);
  append_title(g_string_append(bp_pdf_object(pdf, INFORMATION), "/Producer(bpstep " BP_VERSION ")"),
               canvas->options.title);
  bp_emit(bp_pdf_object(pdf, CATALOGUE),
          "/Type/Catalog/Pages %d 0 R/Outlines %d 0 R/PageLayout/SinglePage", PAGES, OUTLINE);
  write_index(pdf);
  return TRUE;
}

static void clear(BpCanvas *canvas) {
  const BpPdf *pdf = canvas->state;
  if (!pdf->out)
    return;
  g_array_unref(pdf->offsets);
  g_string_free(pdf->pages, TRUE);
  g_node_destroy(pdf->marks);
  g_ptr_array_unref(pdf->resources.fonts);
}

const BpBackend bp_pdf_backend = {sizeof(BpPdf), .add = add, .finish = finish, .clear = clear,
                                  .longest_side = BP_LONGEST_PDF_PAGE};
