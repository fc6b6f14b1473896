/* Applying a network to new inputs. */
#pragma once

#include "report/document.h"

/* Appends rows of inputs, in the data's own units, to an array of doubles. `source` is a data file
 * in `encoding`, which may be NULL, or one row typed as "5.1, 3.5". */
gboolean bp_predict_read(const BpLesson *lesson, const char *source, const char *encoding,
                         GArray *inputs, GError **error);

typedef struct {
  const BpLesson *lesson;
  BpNet *net; /* to compute in */
  int count;
  const double *input;  /* rows, in the data's own units */
  const double *target; /* rows likewise, to show beside the outputs; or NULL */
} BpPredictions;

void bp_predictions_add(BpDocument *document, const char *caption,
                        const BpPredictions *predictions);
void bp_predictions_append_csv(GString *out, const BpPredictions *predictions);
void bp_predictions_append_json(GString *out, const BpPredictions *predictions);
