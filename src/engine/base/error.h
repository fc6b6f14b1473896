/* Reporting a user's fault. Both functions return FALSE, for `return bp_fail(...)`. */
#pragma once

#include "base/language.h"
#include <bpstep/lesson.h>

gboolean bp_fail(GError **error, BpError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Bad input, as "file:line:column: cause". A line or column of 0 is left out. */
gboolean bp_fail_at(GError **error, const char *file, int line, int column, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

/* strerror(), in the current language for the causes that users meet. */
const char *bp_system_error(int cause);
