#include "files/inputs.h"

#include "files/words.h"

#include <glib/gstdio.h>

/* The files read so far, by device and inode, so that another path to one is recognised. */
static GHashTable *protected_files;

static char *identity_of(const char *path) {
  GStatBuf status;
  if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode))
    return NULL;
  return g_strdup_printf("%llu:%llu", (unsigned long long)status.st_dev,
                         (unsigned long long)status.st_ino);
}

void bp_input_protect(const char *path) {
  char *identity = identity_of(path);
  if (!protected_files)
    protected_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  if (identity)
    g_hash_table_add(protected_files, identity);
}

static FILE *open_input(const char *path, gpointer data) {
  bp_input_protect(g_str_equal(path, "-") ? "/dev/stdin" : path);
  return bp_disk_files().open(path, NULL);
}

static BpPathKind find_input(const char *path, gpointer data) {
  bp_input_protect(path);
  return bp_disk_files().find(path, NULL);
}

BpFiles bp_input_files(void) {
  return (BpFiles){open_input, find_input};
}

gboolean bp_check_not_input(const char *path, GError **error) {
  g_autofree char *identity = identity_of(path);
  return !identity || !protected_files || !g_hash_table_contains(protected_files, identity) ||
         bp_fail(error, BP_ERROR_OUTPUT,
                 _("%s is an input, so it is not overwritten. Choose another name."), path);
}
