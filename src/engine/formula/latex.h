/* Mathematics and users' text as LaTeX source. */
#pragma once

#include "formula/math.h"

typedef enum {
  BP_LATEX_DOCUMENT, /* needs amsmath and amssymb */
  BP_LATEX_MARKDOWN, /* for MathJax and KaTeX, also inside a table's cell */
} BpLatexDialect;

/* Without the enclosing dollars. */
void bp_latex_append_math(GString *out, const BpMath *math, BpLatexDialect dialect);

/* The same for a document with xcolor. `colour` names the colour of a part, or returns NULL. */
typedef const char *(*BpLatexColour)(const BpMath *part, gpointer data);
void bp_latex_append_coloured(GString *out, const BpMath *math, BpLatexColour colour,
                              gpointer data);

/* For text mode. Whatever the text holds, it stays text. */
void bp_latex_append_text(GString *out, const char *text);

/* The preamble's line that gives XeLaTeX fonts for this source, as for Chinese or Russian; or NULL
 * if pdflatex can set it. */
const char *bp_latex_fonts(const char *source);
