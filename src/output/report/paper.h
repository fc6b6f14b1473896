/* A document on A4 pages, as a PDF with typeset mathematics. */
#pragma once

#include "base/output.h"
#include "report/document.h"

typedef struct {
  const char *header;    /* on every page, beside its number */
  const BpView *diagram; /* or NULL */
  gboolean worked;       /* the diagram shows the results, not blanks */
  guint diagram_before;  /* which block */
} BpPaperStyle;

/* A line of working with no result is ruled, to be filled in. */
gboolean bp_paper_write(BpOutput *output, const BpDocument *document, BpPaperStyle style,
                        GError **error);
