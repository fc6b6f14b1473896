/* A lesson as one HTML file that needs no installation and no network. */
#pragma once

#include "report/trace.h"

gboolean bp_trace_write_html(const BpTraceJob *job, BpOutput *output, GError **error);

/* The page's name in a built lesson's folder. */
#define BP_PAGE_FILE "lesson.html"
