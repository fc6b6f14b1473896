/* libpng writes the file, but is handed the pixels compressed: with its own zlib, that alone takes
 * a quarter as long as a whole run of dot. */
#include "figure/canvas/deflate.h"
#include "figure/canvas/raster.h"
#include "net/vectorised.h"

#include <math.h>
#include <png.h>

enum { PIXELS_PER_POINT = 2, ROWS_AT_ONCE = 32 };

VECTORISED void pack_opaque(guint8 *restrict row, const guint32 *restrict pixel, int width) {
  enum { LITTLE = G_BYTE_ORDER == G_LITTLE_ENDIAN };
  const guint8 *bytes = (const guint8 *)pixel;
  for (gssize x = 0; x < width; x++)
    for (int k = 0; k < 3; k++)
      row[3 * x + k] = bytes[4 * x + (LITTLE ? 2 - k : 1 + k)];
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

static GString *compress_pixels(cairo_surface_t *image, gboolean alpha) {
  int width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
  const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(image);
  gsize stride = 1 + (gsize)width * (alpha ? 4 : 3);
  g_autofree guint8 *rows = g_malloc(stride * ROWS_AT_ONCE);
  GString *packed = g_string_new(NULL);
  bp_deflate_start();
  for (int top = 0; top < height; top += ROWS_AT_ONCE) {
    int count = MIN(ROWS_AT_ONCE, height - top);
    for (int y = 0; y < count; y++, pixels += width) {
      rows[y * stride] = PNG_FILTER_VALUE_NONE; /* with which flat colours compress best */
      if (alpha)
        pack_transparent(rows + y * stride + 1, pixels, width);
      else
        pack_opaque(rows + y * stride + 1, pixels, width);
    }
    bp_deflate(packed, rows, count * stride, top + count == height);
  }
  return packed;
}

/* A failure is remembered by the output. */
static void write_bytes(png_structp png, png_bytep data, size_t size) {
  bp_output_write(png_get_io_ptr(png), data, size);
}

/* The resolution makes a word processor place the picture at the scene's own size. */
static void write_file(BpOutput *output, cairo_surface_t *image, gboolean alpha, double points) {
  int width = cairo_image_surface_get_width(image), height = cairo_image_surface_get_height(image);
  png_uint_32 per_metre = lround(width / points * 72 / 0.0254);
  g_autoptr(GString) packed = compress_pixels(image, alpha);
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(png, output, write_bytes, NULL);
  png_set_IHDR(png, info, width, height, 8, alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
  png_write_info(png, info);
  png_write_chunk(png, (png_const_bytep) "IDAT", (png_const_bytep)packed->str, packed->len);
  png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
  png_destroy_write_struct(&png, &info);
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
  write_file(canvas->output, image, alpha, scene->width);
  return TRUE;
}

const BpBackend bp_png_backend = {.single = TRUE, .add = add};
