/* Writing one file whole or not at all. */
#pragma once

#include <bpstep/output.h>
#include <stdio.h>

typedef struct {
  BpOutput output;
  FILE *stream;
  char *target;      /* with links followed */
  char *temporary;   /* NULL for a stream, such as a pipe, which cannot be replaced */
  gboolean replaces; /* a plain file with something in it */
} BpFile;

/* Writes beside `path`, which it borrows, until bp_file_finish(). NULL or "-" is standard output.
 * Refuses to replace a file that was read as input. */
BpFile *bp_file_open(const char *path, GError **error);

/* Puts the file in place. Freeing an unfinished one leaves whatever was there before. */
gboolean bp_file_finish(BpFile *file, GError **error);
void bp_file_free(BpFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpFile, bp_file_free)

/* Removes the unfinished files. Safe in a signal handler. */
void bp_file_abandon_all(void);

/* A BpOutput's `write`, for a FILE. */
int bp_stream_write(gpointer stream, const void *bytes, gsize size);

/* Closes a stream other than standard output. Returns the first errno, which may be that of an
 * earlier write; or 0. */
int bp_stream_finish(FILE *stream, int failure);

/* For an errno. Returns FALSE. */
gboolean bp_fail_to_write(const char *path, int cause, GError **error);
