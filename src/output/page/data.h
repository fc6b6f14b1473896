/* What the page's script reads, as JSON. web/lesson.js describes its shape. */
#pragma once

#include "formula/line.h"

typedef struct BpPageData BpPageData;

BpPageData *bp_page_data_new(void);
void bp_page_data_free(BpPageData *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpPageData, bp_page_data_free)

typedef struct {
  BpAddress address;
  gboolean omitted; /* it is worked, but the page has only its result */
} BpPageValue;

/* `values` holds each BpPageValue of the step, in the order of working. */
void bp_page_data_add_step(BpPageData *data, const BpView *view, const GArray *values);

gsize bp_page_data_size(const BpPageData *data);

/* A <script> element that holds it all. */
void bp_page_data_append(GString *out, const BpPageData *data);

/* The members of a JSON object: the script's texts by key, in the current language. */
void bp_page_append_words(GString *out);
