/* What every header needs: errors, and word of long work. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define BP_PUBLIC __attribute__((visibility("default")))

/* Stands for a number that does not apply. */
#define BP_NONE (-1)

#define BP_MAX_DECIMALS 15

#define BP_ERROR (bp_error_quark())
BP_PUBLIC GQuark bp_error_quark(void);

/* The message of BP_ERROR_INPUT and BP_ERROR_DIVERGED starts with the file's name. */
typedef enum { BP_ERROR_USAGE, BP_ERROR_INPUT, BP_ERROR_OUTPUT, BP_ERROR_DIVERGED } BpError;

/* Both return FALSE, for `return bp_fail(...)`. The second reports bad input, as
 * "file:line:column: cause", and leaves out a line or column of 0. */
BP_PUBLIC gboolean bp_fail(GError **error, BpError code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
BP_PUBLIC gboolean bp_fail_at(GError **error, const char *file, int line, int column,
                              const char *format, ...) G_GNUC_PRINTF(5, 6);

/* strerror(), in the current language for the causes that users meet. */
BP_PUBLIC const char *bp_system_error(int cause);

/* Hears how long work is going. Either function may be NULL. */
typedef struct {
  /* Training stops where it is if this returns FALSE. Other work goes on. */
  gboolean (*progress)(const char *label, gint64 done, gint64 total, gpointer data);
  void (*notice)(const char *sentence, gpointer data);
  gpointer data;
} BpListener;

G_END_DECLS
