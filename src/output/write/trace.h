/* The worked solution, for a caller who may have trained the lesson already. */
#pragma once

#include <bpstep/tables.h>
#include <bpstep/train.h>

/* bp_write_trace(), with the study that a page takes its plots from; or NULL for no plots. */
gboolean bp_write_studied_trace(const BpLesson *lesson, const BpStudy *study, BpFormat format,
                                BpTraceOptions options, BpOutput *output, GError **error);
