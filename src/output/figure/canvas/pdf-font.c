/* An embedded font: the glyphs that were used, their widths, and the text that each stands for. */
#include "figure/canvas/pdf.h"

#include <math.h>
#include <string.h>

static guint hash_glyph(gconstpointer glyph) {
  return ((const BpPdfGlyph *)glyph)->index;
}

static gboolean same_glyph(gconstpointer first, gconstpointer second) {
  const BpPdfGlyph *a = first, *b = second;
  return a->index == b->index && a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

BpPdfFont *bp_pdf_font_new(cairo_font_face_t *face, int number) {
  BpPdfFont font = {face, number, g_ptr_array_new_with_free_func(g_free),
                    g_hash_table_new(hash_glyph, same_glyph)};
  return g_memdup2(&font, sizeof font);
}

void bp_pdf_font_free(gpointer data) {
  BpPdfFont *font = data;
  g_hash_table_unref(font->known);
  g_ptr_array_unref(font->glyphs);
  g_free(font);
}

const BpPdfGlyph *bp_pdf_font_use(BpPdfFont *font, gulong index, const char *text, int length) {
  BpPdfGlyph *glyph = g_hash_table_lookup(font->known, &(BpPdfGlyph){index, text, length});
  if (glyph)
    return glyph;
  glyph = g_malloc(sizeof *glyph + length);
  *glyph = (BpPdfGlyph){index, memcpy(glyph + 1, text, length), length, (int)font->glyphs->len + 1,
                        (int)lround(bp_glyph_advance(font->face, index) * BP_PDF_EM)};
  g_ptr_array_add(font->glyphs, glyph);
  g_hash_table_add(font->known, glyph);
  return glyph;
}

static int write_texts(BpPdf *pdf, const BpPdfFont *font) {
  enum { BLOCK = 100 }; /* the most that the format allows */
  g_autoptr(GString) map =
      g_string_new("/CIDInit/ProcSet findresource begin 12 dict begin begincmap\n"
                   "/CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def\n"
                   "/CMapName/Adobe-Identity-UCS def/CMapType 2 def\n"
                   "1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n");
  int count = (int)font->glyphs->len;
  for (int k = 0; k < count; k++) {
    const BpPdfGlyph *glyph = font->glyphs->pdata[k];
    bp_emit(map, k % BLOCK == 0 ? "%d beginbfchar\n" : "", MIN(BLOCK, count - k));
    bp_emit(map, "<%h> <", glyph->code);
    bp_pdf_append_utf16(map, glyph->text, glyph->length);
    g_string_append(map, (k + 1) % BLOCK == 0 || k + 1 == count ? ">\nendbfchar\n" : ">\n");
  }
  g_string_append(map, "endcmap CMapName currentdict/CMap defineresource pop end end\n");
  return bp_pdf_stream(pdf, "", map);
}

/* Six letters tell subsets of one font apart, also when several figures meet in one document. */
static char *subset_name(const BpPdfFont *font) {
  guint hash = font->number;
  for (guint k = 0; k < font->glyphs->len; k++)
    hash = hash * 31 + hash_glyph(font->glyphs->pdata[k]);
  char *name = g_strconcat("AAAAAA+", bp_font_name(font->face), NULL);
  for (int k = 0; k < 6; k++, hash /= 26)
    name[k] = (char)('A' + hash % 26);
  return name;
}

void bp_pdf_font_write(BpPdf *pdf, const BpPdfFont *font) {
  g_autofree char *name = subset_name(font);
  g_autoptr(GString) program = g_string_new(NULL);
  int box[4] = {0};
  bp_cff_write(program, name, font, box);
  int file = bp_pdf_stream(pdf, "/Subtype/CIDFontType0C", program), texts = write_texts(pdf, font);
  int descriptor = bp_pdf_reserve(pdf), descendant = bp_pdf_reserve(pdf);
  bp_emit(bp_pdf_object(pdf, font->number),
          "/Type/Font/Subtype/Type0/BaseFont/%s/Encoding/Identity-H/DescendantFonts[%d 0 "
          "R]/ToUnicode %d 0 R",
          name, descendant, texts);
  bp_emit(bp_pdf_object(pdf, descriptor),
          "/Type/FontDescriptor/FontName/%s/Flags 4/FontBBox[%d %d %d %d]/ItalicAngle 0"
          "/Ascent 900/Descent -220/CapHeight 700/StemV 80/FontFile3 %d 0 R",
          name, box[0], box[1], box[2], box[3], file);
  GString *out = bp_pdf_object(pdf, descendant);
  bp_emit(out,
          "/Type/Font/Subtype/CIDFontType0/BaseFont/%s/FontDescriptor %d 0 R"
          "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/W[1[",
          name, descriptor);
  for (guint k = 0; k < font->glyphs->len; k++)
    bp_emit(out, "%d ", ((const BpPdfGlyph *)font->glyphs->pdata[k])->advance);
  g_string_append(out, "]]");
}
