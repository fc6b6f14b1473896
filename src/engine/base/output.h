/* What the library itself does with the caller's outputs and listeners. */
#pragma once

#include <bpstep/output.h>

/* Writes the buffer and empties it. */
void bp_output_drain(BpOutput *output, GString *buffer);

/* The same, and fails if any write has. */
gboolean bp_output_flush(BpOutput *output, GString *buffer, GError **error);

/* Writes one whole file. */
gboolean bp_folder_put(BpFolder *folder, const char *name, const char *text, GError **error);

/* "folder/name", for a message. The caller frees it. */
char *bp_folder_path(const BpFolder *folder, const char *name);

/* Returns whether to go on. */
gboolean bp_tell_progress(BpListener listener, const char *label, gint64 done, gint64 total);
void bp_tell(BpListener listener, const char *format, ...) G_GNUC_PRINTF(2, 3);
