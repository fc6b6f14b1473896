/* An animated GIF. A frame holds only the pixels that changed, with a palette chosen for them. */
#include "figure/canvas/painter.h"

#include <cgif.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_MILLISECONDS = 1500, PALETTE_SIZE = 255 };

typedef struct {
  CGIF *encoder;
  cairo_surface_t *previous;
} Gif;

typedef struct {
  guint32 pixel;
  gint64 uses;
  int entry, distance; /* the nearest in the palette so far */
} Shade;

/* Squared, and weighted roughly as the eye does. */
static int distance(guint32 a, guint32 b) {
  static const int weights[] = {2, 4, 3};
  int sum = 0;
  for (int k = 0; k < 3; k++) {
    int difference = (int)(a >> 8 * k & 0xFF) - (int)(b >> 8 * k & 0xFF);
    sum += weights[k] * difference * difference;
  }
  return sum;
}

/* Takes, again and again, the shade whose pixels are worst served. So flat colours come out exact,
 * and what is left goes to smooth edges. Returns the number of entries. */
static int choose_palette(Shade *shades, guint count, guint8 *palette) {
  int size = 0;
  for (const Shade *worst = shades; size < PALETTE_SIZE && count > 0 && worst->distance > 0;
       size++) {
    guint32 chosen = worst->pixel;
    for (int k = 0; k < 3; k++)
      palette[3 * size + k] = chosen >> (16 - 8 * k) & 0xFF;
    worst = shades;
    for (Shade *shade = shades; shade < shades + count; shade++) {
      int apart = distance(shade->pixel, chosen);
      if (apart < shade->distance)
        *shade = (Shade){shade->pixel, shade->uses, size, apart};
      if (shade->uses * shade->distance > worst->uses * worst->distance)
        worst = shade;
    }
  }
  return size;
}

/* For each pixel, its shade's place in `shades` counting from 1; or 0 if it has not changed. */
static guint *list_shades(const guint32 *pixel, const guint32 *before, gsize count,
                          GArray *shades) {
  g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
  guint *places = g_new0(guint, count), place = 0;
  for (gsize k = 0; k < count; k++) {
    if (before && pixel[k] == before[k])
      continue;
    if (!place || g_array_index(shades, Shade, place - 1).pixel != pixel[k])
      place = GPOINTER_TO_UINT(g_hash_table_lookup(known, GUINT_TO_POINTER(pixel[k])));
    if (!place) {
      place = g_array_append_vals(shades, &(Shade){pixel[k], .distance = G_MAXINT}, 1)->len;
      g_hash_table_insert(known, GUINT_TO_POINTER(pixel[k]), GUINT_TO_POINTER(place));
    }
    g_array_index(shades, Shade, place - 1).uses++;
    places[k] = place;
  }
  return places;
}

static const guint32 *pixels_of(cairo_surface_t *image) {
  return image ? (const guint32 *)cairo_image_surface_get_data(image) : NULL;
}

static gsize area_of(cairo_surface_t *image) {
  return (gsize)cairo_image_surface_get_width(image) * cairo_image_surface_get_height(image);
}

static gboolean encode(const Gif *gif, cairo_surface_t *image, int milliseconds) {
  gsize count = area_of(image);
  g_autoptr(GArray) shades = g_array_new(FALSE, FALSE, sizeof(Shade));
  g_autofree guint *places = list_shades(pixels_of(image), pixels_of(gif->previous), count, shades);
  guint8 palette[3 * (PALETTE_SIZE + 1)] = {0};
  int unchanged = choose_palette((Shade *)shades->data, shades->len, palette);
  g_autofree guint8 *entries = g_malloc(count);
  for (gsize k = 0; k < count; k++)
    entries[k] = places[k] ? g_array_index(shades, Shade, places[k] - 1).entry : unchanged;
  CGIF_FrameConfig frame = {
      .pLocalPalette = palette,
      .numLocalPaletteEntries = unchanged + 1,
      .pImageData = entries,
      .transIndex = unchanged,
      .attrFlags =
          CGIF_FRAME_ATTR_USE_LOCAL_TABLE | (gif->previous ? CGIF_FRAME_ATTR_HAS_SET_TRANS : 0),
      .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
      .delay = CLAMP(milliseconds / 10, 2, G_MAXUINT16), /* browsers slow down anything shorter */
  };
  return cgif_addframe(gif->encoder, &frame) == CGIF_OK;
}

/* A failure is remembered by the output. */
static int write_bytes(void *output, const uint8_t *data, const size_t size) {
  bp_output_write(output, data, size);
  return 0;
}

static gboolean add(BpCanvas *canvas, const BpScene *scene, GError **error) {
  Gif *gif = canvas->state;
  const BpCanvasOptions *options = &canvas->options;
  /* A GIF's transparency is all or nothing, which would leave every edge ragged. */
  BpColour ground = bp_is_visible(scene->background) ? scene->background | 0xFF : 0xFFFFFFFF;
  g_autoptr(cairo_surface_t) image =
      bp_raster(scene, options->pixel_width ? options->pixel_width : DEFAULT_WIDTH, ground, error);
  if (!image)
    return FALSE;
  g_return_val_if_fail(!gif->previous || area_of(image) == area_of(gif->previous), FALSE);
  if (!gif->encoder)
    gif->encoder = cgif_newgif(&(CGIF_Config){
        .attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
        .width = cairo_image_surface_get_width(image),
        .height = cairo_image_surface_get_height(image),
        .pWriteFn = write_bytes,
        .pContext = canvas->output,
    });
  int milliseconds = options->milliseconds ? options->milliseconds : DEFAULT_MILLISECONDS;
  gboolean encoded = gif->encoder && encode(gif, image, milliseconds);
  cairo_surface_destroy(gif->previous);
  gif->previous = g_steal_pointer(&image);
  return bp_raster_check(encoded, error);
}

static gboolean finish(BpCanvas *canvas, GError **error) {
  Gif *gif = canvas->state;
  return bp_raster_check(cgif_close(g_steal_pointer(&gif->encoder)) == CGIF_OK, error);
}

static void clear(BpCanvas *canvas) {
  Gif *gif = canvas->state;
  g_clear_pointer(&gif->encoder, cgif_close);
  cairo_surface_destroy(gif->previous);
}

const BpBackend bp_gif_backend = {sizeof(Gif), .add = add, .finish = finish, .clear = clear};
