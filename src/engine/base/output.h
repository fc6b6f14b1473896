/* Writing a file whole or not at all. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct BpOutput BpOutput;

/* Writes beside `path` until bp_output_finish(); NULL or "-" is standard output. Refuses to replace
 * a file that was read as input. */
BpOutput *bp_output_open(const char *path, GError **error);

/* Fails if the output is a terminal. `ending` is the format's, for the advice. */
gboolean bp_output_expect_binary(const BpOutput *output, const char *ending, GError **error);

/* A failed write is remembered, and reported by bp_output_finish(). */
void bp_output_write(BpOutput *output, const void *data, gsize size);
void bp_output_text(BpOutput *output, const char *text);

/* Writes the buffer and empties it. */
void bp_output_drain(BpOutput *output, GString *buffer);

/* Fails if a write has, so that long work can stop early. */
gboolean bp_output_check(const BpOutput *output, GError **error);

/* For libraries that take a stream. Do not close it. */
FILE *bp_output_stream(BpOutput *output);

/* Puts the file in place. Freeing an unfinished output leaves whatever was there before. */
gboolean bp_output_finish(BpOutput *output, GError **error);
void bp_output_free(BpOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpOutput, bp_output_free)

/* Opens, writes and finishes. */
gboolean bp_output_save(const char *path, const void *data, gsize size, GError **error);

gboolean bp_output_make_folder(const char *path, GError **error);

/* Removes the unfinished files. Safe in a signal handler. */
void bp_output_abandon_all(void);
