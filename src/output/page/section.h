/* The sections of a lesson's page. */
#pragma once

#include "page/data.h"
#include "page/palette.h"
#include "report/trace.h"

typedef struct {
  const BpTraceJob *job;
  GString *out;
  BpPalette *palette;
  BpPageData *data;
} BpPageWriter;

/* A step's diagrams, its tables, and a row for every value that they name.
 * The blocks of `opening` come first; if this is step 1, their numbers link to it. Fails if the
 * step has too many lines for a browser and may not be shortened. */
gboolean bp_page_append_step(const BpPageWriter *writer, const BpDocument *opening,
                             const BpStep *step, GError **error);

/* Adds nothing if the job has no study, or the lesson wants no plots. */
gboolean bp_page_append_plots(const BpPageWriter *writer, GError **error);
