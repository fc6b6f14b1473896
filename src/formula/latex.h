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

/* Whether the source holds Chinese, and so needs the ctex package and XeLaTeX. */
gboolean bp_latex_needs_ctex(const char *source);
