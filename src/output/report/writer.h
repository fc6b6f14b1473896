/* The formats of a document. A long report is written as one short document after another. */
#pragma once

#include "report/document.h"

typedef struct {
  int width;       /* of a terminal, in columns */
  gboolean colour; /* ANSI colours are welcome */
} BpPage;

typedef void (*BpWriter)(GString *out, const BpDocument *document, const BpPage *page);

void bp_write_text(GString *out, const BpDocument *document, const BpPage *page);
void bp_write_markdown(GString *out, const BpDocument *document, const BpPage *page);
void bp_write_latex(GString *out, const BpDocument *document, const BpPage *page);

/* What turns bp_write_latex()'s fragments into a document that compiles. `fonts` is from
 * bp_latex_fonts(). */
void bp_write_latex_opening(GString *out, const char *fonts);
void bp_write_latex_closing(GString *out);
