/* A new lesson to edit. */
#pragma once

#include <glib.h>

/* A commented lesson, in the current language, for a shape such as "2-2-1". The caller frees it. */
char *bp_lesson_template(const char *shape, gint64 seed, GError **error);
