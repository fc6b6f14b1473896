/* The record of what a job wrote into a folder. `sha256sum --check` reads it too. */
#pragma once

#include <glib.h>

/* A new table from each file's name to its checksum, both of which it owns. It is empty if `text`
 * is NULL. */
GHashTable *bp_record_parse(const char *text);

/* A new list of the keys, which stay the table's. */
GList *bp_sorted_names(GHashTable *table);

/* The caller frees each. A file that cannot be read, or is not a plain one, has NULL for a sum. */
char *bp_record_text(GHashTable *record);
char *bp_file_checksum(const char *path);

/* Whether a name leads to somewhere in the folder, and not out of it by ".." or a link. A folder
 * may come from a stranger, so this is asked before its own lists are obeyed. */
gboolean bp_stays_inside(const char *folder, const char *name);
