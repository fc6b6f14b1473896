/* A lesson as one HTML file that needs no installation and no network. */
#pragma once

#include "report/trace.h"

gboolean bp_trace_write_html(const BpTraceJob *job, BpOutput *output, GError **error);

/* The page's name in a built lesson's folder. */
#define BP_PAGE_FILE "lesson.html"

/* A page that lists built lessons. */
#define BP_INDEX_FILE "index.html"
typedef struct BpIndex BpIndex;

BpIndex *bp_index_new(const char *folder);
void bp_index_free(BpIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpIndex, bp_index_free)

/* `name` is the lesson's folder, inside the index's. Keeps neither argument. */
gboolean bp_index_add(BpIndex *index, const BpLesson *lesson, const char *name, GError **error);

/* Writes nothing if no lesson was added. Refuses to replace a page that bpstep did not write. */
gboolean bp_index_save(const BpIndex *index, GError **error);
