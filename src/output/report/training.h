/* What came of a lesson's runs, for people and for programs. */
#pragma once

#include "report/document.h"
#include "train/train.h"

/* The title, the notes and the results. Borrows the study. */
void bp_study_add_report(BpDocument *document, const BpStudy *study);

/* Every figure at full precision, and the loss at each moment. */
void bp_study_append_csv(GString *out, const BpStudy *study);
void bp_study_append_json(GString *out, const BpStudy *study);

/* Cells of a table. A figure that is not finite shows as a dash. */
BpMath *bp_count_math(BpPool *pool, gint64 count);
BpMath *bp_figure_math(BpPool *pool, double value, int decimals);

/* At full precision, or `absent` if it is not finite. */
void bp_append_figure(GString *out, double value, const char *absent);
