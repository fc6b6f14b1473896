/* A CID-keyed font in the Compact Font Format (Adobe's Technical Notes 5176 and 5177). It is built
 * from outlines, so it serves for any installed font, whatever that font's own format. */
#include "figure/canvas/pdf.h"

#include <math.h>
#include <string.h>

/* The operators of dictionaries. Those of two bytes begin with 12. */
enum {
  FONT_BBOX = 5,
  CHARSET = 15,
  CHAR_STRINGS = 17,
  PRIVATE = 18,
  NOMINAL_WIDTH = 21,
  ROS = 0xC1E,
  CID_COUNT = 0xC22,
  FD_ARRAY = 0xC24,
  FD_SELECT = 0xC25
};

/* The operators of glyphs. */
enum { RLINETO = 5, RRCURVETO = 8, ENDCHAR = 14, RMOVETO = 21 };

enum { SHORT_NUMBER = 28, LONG_NUMBER = 29, FIRST_OWN_STRING = 391 };

static void append_bytes(GString *out, guint32 value, int count) {
  while (count-- > 0)
    g_string_append_c(out, (char)(value >> 8 * count));
}

static void append_short(GString *out, int value) {
  append_bytes(g_string_append_c(out, SHORT_NUMBER), value, 2);
}

/* Every operand takes five bytes, so a dictionary's size does not depend on the offsets in it. */
static void append_entry(GString *out, int key, int count, const int *operands) {
  for (int k = 0; k < count; k++)
    append_bytes(g_string_append_c(out, LONG_NUMBER), operands[k], 4);
  append_bytes(out, key, key > 0xFF ? 2 : 1);
}
#define ENTRY(out, key, ...)                                                                       \
  append_entry(out, key, G_N_ELEMENTS(((int[]){__VA_ARGS__})), (int[]){__VA_ARGS__})

/* An INDEX of items that lie end to end in `data`. */
static void append_index(GString *out, const char *data, const gsize *ends, guint count) {
  append_bytes(out, count, 2);
  append_bytes(g_string_append_c(out, 4), 1, 4);
  for (guint k = 0; k < count; k++)
    append_bytes(out, ends[k] + 1, 4);
  g_string_append_len(out, data, (gssize)ends[count - 1]);
}

typedef struct {
  GString *out;
  int *box;
  int x, y;
} Cursor;

static void pen(gpointer data, BpPenStep step, const BpPoint *point, int count) {
  static const char operators[] = {RMOVETO, RLINETO, RRCURVETO};
  Cursor *cursor = data;
  for (int k = 0; k < count; k++) {
    int x = (int)lround(point[k].x), y = (int)lround(point[k].y);
    append_short(cursor->out, x - cursor->x);
    append_short(cursor->out, y - cursor->y);
    cursor->x = x;
    cursor->y = y;
    for (int side = 0; side < 2; side++) {
      cursor->box[side] = MIN(cursor->box[side], side ? y : x);
      cursor->box[side + 2] = MAX(cursor->box[side + 2], side ? y : x);
    }
  }
  if (step != BP_PEN_CLOSE)
    g_string_append_c(cursor->out, operators[step]);
}

/* The first glyph is the empty one that every font must have. */
static void append_glyphs(GString *out, const BpPdfFont *font, int box[4]) {
  static const cairo_matrix_t upright = {.xx = BP_PDF_EM, .yy = -BP_PDF_EM};
  g_autoptr(GString) data = g_string_new(NULL);
  g_autofree gsize *ends = g_new(gsize, font->glyphs->len + 1);
  ends[0] = g_string_append_c(data, ENDCHAR)->len;
  for (guint k = 0; k < font->glyphs->len; k++) {
    const BpPdfGlyph *glyph = font->glyphs->pdata[k];
    append_short(data, glyph->advance);
    bp_outline_glyph(font->face, glyph->index, &upright, pen, &(Cursor){data, box});
    ends[k + 1] = g_string_append_c(data, ENDCHAR)->len;
  }
  append_index(out, data->str, ends, font->glyphs->len + 1);
}

/* Where the parts begin. */
typedef struct {
  int charset, select, private, array, glyphs;
} Offsets;

static void append_head(GString *out, const char *name, int count, const int box[4], Offsets at) {
  g_autoptr(GString) top = g_string_new(NULL);
  ENTRY(top, ROS, FIRST_OWN_STRING, FIRST_OWN_STRING + 1, 0);
  append_entry(top, FONT_BBOX, 4, box);
  ENTRY(top, CID_COUNT, count);
  ENTRY(top, CHARSET, at.charset);
  ENTRY(top, FD_SELECT, at.select);
  ENTRY(top, FD_ARRAY, at.array);
  ENTRY(top, CHAR_STRINGS, at.glyphs);
  append_bytes(out, 0x01000404, 4); /* the version, and the sizes of this header and of offsets */
  append_index(out, name, (gsize[]){strlen(name)}, 1);
  append_index(out, top->str, &top->len, 1);
  append_index(out, "AdobeIdentity", (gsize[]){5, 13}, 2);
  append_bytes(out, 0, 2); /* no subroutines */
}

/* Each glyph's code is its place, and all use the one dictionary. */
static Offsets append_tables(GString *out, int count) {
  Offsets at = {.charset = (int)out->len};
  append_bytes(out, 0, 1);
  for (int code = 1; code < count; code++)
    append_bytes(out, code, 2);
  at.select = (int)out->len;
  for (int k = 0; k <= count; k++)
    append_bytes(out, 0, 1);
  at.private = (int)out->len;
  ENTRY(out, NOMINAL_WIDTH, 0);
  at.array = (int)out->len;
  g_autoptr(GString) dictionary = g_string_new(NULL);
  ENTRY(dictionary, PRIVATE, at.array - at.private, at.private);
  append_index(out, dictionary->str, &dictionary->len, 1);
  at.glyphs = (int)out->len;
  return at;
}

void bp_cff_write(GString *out, const char *name, const BpPdfFont *font, int box[4]) {
  int count = (int)font->glyphs->len + 1;
  g_autoptr(GString) glyphs = g_string_new(NULL);
  append_glyphs(glyphs, font, box);
  Offsets at = {0};
  for (int pass = 0; pass < 2; pass++) { /* the first finds the offsets */
    append_head(g_string_truncate(out, 0), name, count, box, at);
    at = append_tables(out, count);
  }
  g_string_append_len(out, glyphs->str, (gssize)glyphs->len);
}
