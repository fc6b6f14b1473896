/* Reading users' files, and the files built into the program. */
#pragma once

#include <glib.h>

/* A path with this prefix names a built-in file, such as BP_BUILT_IN "lessons/xor.yaml". */
#define BP_BUILT_IN "bpstep:/"

/* Reads a file of at most `limit` bytes as UTF-8 with "\n" line ends; "-" is standard input. With
 * `encoding` NULL the file is UTF-8, or UTF-16 with its byte-order mark. `option` is what the user
 * names an encoding with, such as "--encoding", or NULL if nothing does. The caller frees the
 * result. */
char *bp_input_text(const char *path, gsize limit, const char *encoding, const char *option,
                    GError **error);

/* The same text in pieces of whole lines, so that a large file is never held whole. */
typedef gboolean (*BpPieceVisitor)(const char *text, gpointer data, GError **error);
gboolean bp_input_pieces(const char *path, const char *encoding, const char *option,
                         BpPieceVisitor visit, gpointer data, GError **error);

/* A built-in file that is known to exist, such as "notations/mazur.yaml". It ends in a NUL. */
const char *bp_input_built_in(const char *name, gsize *size);

/* The sorted names in a built-in folder, for g_strfreev(). */
char **bp_input_list_built_in(const char *folder);

/* Every file read here is remembered, so that no output replaces it. Other readers call this. */
void bp_input_protect(const char *path);
gboolean bp_input_is_protected(const char *path);
