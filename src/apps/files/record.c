#include "files/record.h"

#include <glib/gstdio.h>
#include <string.h>

enum { SUM_LENGTH = 64 };

GHashTable *bp_record_parse(const char *text) {
  GHashTable *record = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  for (const char *line = text; line && *line; line += strspn(line, "\r\n")) {
    gsize length = strcspn(line, "\r\n");
    if (length > SUM_LENGTH + 2)
      g_hash_table_insert(record, g_strndup(line + SUM_LENGTH + 2, length - SUM_LENGTH - 2),
                          g_strndup(line, SUM_LENGTH));
    line += length;
  }
  return record;
}

GList *bp_sorted_names(GHashTable *table) {
  return g_list_sort(g_hash_table_get_keys(table), (GCompareFunc)strcmp);
}

char *bp_record_text(GHashTable *record) {
  g_autoptr(GList) names = bp_sorted_names(record);
  GString *text = g_string_new(NULL);
  for (const GList *name = names; name; name = name->next)
    g_string_append_printf(text, "%s  %s\n", (char *)g_hash_table_lookup(record, name->data),
                           (char *)name->data);
  return g_string_free(text, FALSE);
}

char *bp_file_checksum(const char *path) {
  GStatBuf status;
  g_autoptr(GMappedFile) file = g_lstat(path, &status) == 0 && S_ISREG(status.st_mode)
                                    ? g_mapped_file_new(path, FALSE, NULL)
                                    : NULL;
  g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
  return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : NULL;
}

gboolean bp_stays_inside(const char *folder, const char *name) {
  g_auto(GStrv) parts = g_strsplit(name, "/", -1);
  g_autoptr(GString) path = g_string_new(folder);
  for (char **part = parts; *part; part++) {
    g_string_append_printf(path, "/%s", *part);
    if (!**part || g_str_equal(*part, "..") ||
        (part[1] && g_file_test(path->str, G_FILE_TEST_IS_SYMLINK)))
      return FALSE;
  }
  return *name != '\0';
}
