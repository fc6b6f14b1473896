/* PDF is written here, because a deck takes over twice as long through Cairo, even with its glyphs
 * and paths batched and what repeats kept in forms. This header joins the file, its pages and its
 * fonts. */
#pragma once

#include "figure/canvas/outline.h"

typedef struct BpPdf BpPdf;

/* A new object's number. Objects may be written in any order. */
int bp_pdf_reserve(BpPdf *pdf);

/* Starts a dictionary, and ends the object before it. Append its entries to the result. */
GString *bp_pdf_object(BpPdf *pdf, int number);

/* Writes a compressed stream, with any further entries for its dictionary. Returns its number. */
int bp_pdf_stream(BpPdf *pdf, const char *entries, const GString *data);

/* As UTF-16 in hexadecimal. */
void bp_pdf_append_utf16(GString *out, const char *text, int length);

/* A glyph's advance and its outline are given in thousandths of an em. */
enum { BP_PDF_EM = 1000 };

typedef struct {
  gulong index;
  const char *text; /* that it stands for */
  int length;
  int code, advance;
} BpPdfGlyph;

/* The part of a font that the pages use. */
typedef struct {
  cairo_font_face_t *face;
  int number;
  GPtrArray *glyphs; /* of BpPdfGlyph, by code from 1 */
  GHashTable *known;
} BpPdfFont;

BpPdfFont *bp_pdf_font_new(cairo_font_face_t *face, int number);
void bp_pdf_font_free(gpointer data);
const BpPdfGlyph *bp_pdf_font_use(BpPdfFont *font, gulong index, const char *text, int length);
void bp_pdf_font_write(BpPdf *pdf, const BpPdfFont *font);

/* Fills `out` with the font's glyphs, as a font program in the Compact Font Format, and `box` with
 * the left, bottom, right and top of their ink. */
void bp_cff_write(GString *out, const char *name, const BpPdfFont *font, int box[4]);

/* What pages name: a font as /F and its number, an opacity as /ca or /CA and its byte. */
typedef struct {
  BpPdf *pdf;
  GPtrArray *fonts;
  gboolean opacity[256];
} BpPdfResources;

void bp_pdf_append_page(GString *out, const BpScene *scene, BpColour ground,
                        BpPdfResources *resources);
