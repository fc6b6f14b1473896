/* What libFuzzer calls. */
#pragma once

#include <glib.h>

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);
