/* A lesson file, read and validated. */
#pragma once

#include <bpstep/trace.h>

G_BEGIN_DECLS

#define BP_ERROR (bp_error_quark())
BP_PUBLIC GQuark bp_error_quark(void);

typedef enum { BP_ERROR_USAGE, BP_ERROR_INPUT, BP_ERROR_OUTPUT, BP_ERROR_DIVERGED } BpError;

typedef struct BpLesson BpLesson;

/* `name` is a path or a shipped lesson's name. `overrides` is NULL, or a NULL-terminated list such
 * as {"rate=0.1", NULL}. An error's message gives the file, line, column and cause. */
BP_PUBLIC BpLesson *bp_lesson_load(const char *name, const char *const *overrides, GError **error);
BP_PUBLIC void bp_lesson_free(BpLesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpLesson, bp_lesson_free)

/* Starts a run from the lesson's weights. The lesson outlives the run and its steps. */
BP_PUBLIC BpRun *bp_lesson_start(const BpLesson *lesson);

G_END_DECLS
