/* zlib streams from ISA-L. zlib itself would take longer over a frame than all its drawing. */
#pragma once

#include <glib.h>

/* There is one stream at a time: start it, and append it to `out` in pieces until the `last`. */
void bp_deflate_start(void);
void bp_deflate(GString *out, const void *data, gsize size, gboolean last);
