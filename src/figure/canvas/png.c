/* PNG's few chunks are written here, because libpng can compress only with zlib. */
#include "figure/canvas/deflate.h"
#include "figure/canvas/raster.h"

#include <isa-l/crc.h>
#include <math.h>
#include <string.h>

enum { PIXELS_PER_POINT = 2, RGB = 2, RGBA = 6, ROWS_AT_ONCE = 32 };

static void write_chunk(BpOutput *output, const char *type, const void *data, gsize size) {
  guint32 length = GUINT32_TO_BE(size), sum = crc32_gzip_refl(0, (const guint8 *)type, 4);
  sum = GUINT32_TO_BE(size ? crc32_gzip_refl(sum, data, size) : sum);
  bp_output_write(output, &length, 4);
  bp_output_write(output, type, 4);
  bp_output_write(output, data, size);
  bp_output_write(output, &sum, 4);
}

/* The resolution makes a word processor place the picture at the scene's own size. */
static void write_header(BpOutput *output, int width, int height, gboolean alpha, double points) {
  struct {
    guint32 across, down;
    guint8 rest[5];
  } header = {GUINT32_TO_BE(width), GUINT32_TO_BE(height), {8, alpha ? RGBA : RGB}};
  bp_output_text(output, "\x89PNG\r\n\x1A\n");
  write_chunk(output, "IHDR", &header, 13);
  header.across = header.down = GUINT32_TO_BE((guint32)lround(width / points * 72 / 0.0254));
  header.rest[0] = 1; /* per metre */
  write_chunk(output, "pHYs", &header, 9);
}

/* Writes one byte past the row's end. */
static void pack_opaque(guint8 *row, const guint32 *pixel, int width) {
  for (int x = 0; x < width; x++, row += 3) {
    guint32 bytes = GUINT32_TO_BE(pixel[x] << 8);
    memcpy(row, &bytes, 4);
  }
}

/* Cairo's colours are multiplied by their alpha; PNG's are not. */
static void pack_transparent(guint8 *row, const guint32 *pixel, int width) {
  for (int x = 0; x < width; x++) {
    guint alpha = pixel[x] >> 24;
    for (int shift = 16; shift >= 0; shift -= 8)
      *row++ = alpha ? ((pixel[x] >> shift & 0xFF) * 255 + alpha / 2) / alpha : 0;
    *row++ = alpha;
  }
}

static void write_pixels(BpOutput *output, cairo_surface_t *image, gboolean alpha) {
  int width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
  const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(image);
  gsize stride = 1 + (gsize)width * (alpha ? 4 : 3);
  g_autofree guint8 *rows = g_malloc(stride * ROWS_AT_ONCE + 1);
  g_autoptr(GString) packed = g_string_new(NULL);
  BpDeflater *deflater = bp_deflater_new(packed);
  for (int top = 0; top < height; top += ROWS_AT_ONCE) {
    int count = MIN(ROWS_AT_ONCE, height - top);
    for (int y = 0; y < count; y++, pixels += width) {
      rows[y * stride] = 0; /* flat colours compress best with no filter */
      (alpha ? pack_transparent : pack_opaque)(rows + y * stride + 1, pixels, width);
    }
    bp_deflater_feed(deflater, rows, count * stride);
  }
  bp_deflater_finish(deflater);
  write_chunk(output, "IDAT", packed->str, packed->len);
}

/* Unless asked for a width, a very deep network's picture shrinks, and is not refused. */
enum { LONGEST_USUAL_SIDE = 9600 };

static gboolean add(BpCanvas *canvas, const BpScene *scene, GError **error) {
  int width = canvas->options.pixel_width;
  double scale = fmin(PIXELS_PER_POINT, LONGEST_USUAL_SIDE / fmax(scene->width, scene->height));
  width = width ? width : (int)ceil(scene->width * scale);
  BpColour ground = bp_canvas_ground(canvas, scene);
  gboolean alpha = bp_opacity(ground) < 1;
  g_autoptr(cairo_surface_t) image = bp_raster(scene, width, ground, error);
  if (!image)
    return FALSE;
  write_header(canvas->output, width, cairo_image_surface_get_height(image), alpha, scene->width);
  write_pixels(canvas->output, image, alpha);
  write_chunk(canvas->output, "IEND", NULL, 0);
  return TRUE;
}

const BpBackend bp_png_backend = {.single = TRUE, .draws_text = TRUE, .add = add};
