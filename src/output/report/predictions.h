/* Applying a network to new inputs. */
#pragma once

#include "report/document.h"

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
