/* Text, mathematics and documents as HTML and MathML. */
#pragma once

#include "report/document.h"

/* With a step, whatever stands for one of its values gets data-v="bp_step_index()", and the row
 * that works a value gets data-line with the same number. */
typedef struct {
  GString *out;
  const BpStep *step; /* or NULL */
  GArray *mentioned;  /* of BpAddress: gains each value that gets a data-v; NULL without a step */
} BpMarkup;

/* `before` and `after` are markup. The text stays text, also inside an attribute's quotes. */
void bp_html_append_between(GString *out, const char *before, const char *text, const char *after);

/* A <math> element; for a list, one for each item, so that it can wrap. */
void bp_mathml_append(const BpMarkup *markup, const BpMath *math);

/* A <tr> of name, formula, numbers and result. */
void bp_html_append_line(const BpMarkup *markup, const BpLine *line);

void bp_html_append_block(const BpMarkup *markup, const BpBlock *block);

/* The text of a file in web/, such as "stage.js". */
const char *bp_page_file(const char *name);

/* Everything up to and with <body>. `files` names the built-in styles and scripts, then NULL. */
void bp_html_append_head(GString *out, const char *title, const char *const *files);
