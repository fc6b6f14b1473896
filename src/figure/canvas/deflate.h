/* zlib streams from ISA-L. zlib itself would take longer over a frame than all its drawing. */
#pragma once

#include <glib.h>

typedef struct BpDeflater BpDeflater;

/* Appends to `out` as it goes. */
BpDeflater *bp_deflater_new(GString *out);
void bp_deflater_feed(BpDeflater *deflater, const void *data, gsize size);

/* Ends the stream and frees the deflater. */
void bp_deflater_finish(BpDeflater *deflater);
