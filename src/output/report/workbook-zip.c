#include "report/workbook-zip.h"

#include <minizip/unzip.h>
#include <string.h>

enum { LONGEST_TAG = 64 };

/* The root follows the XML declaration. */
static char *closing_tag(const char *start) {
  const char *root = *start ? strchr(start + 1, '<') : NULL;
  return root ? g_strdup_printf("</%.*s>", (int)strcspn(root + 1, " >"), root + 1) : NULL;
}

static gboolean part_is_whole(unzFile zip) {
  g_autoptr(GString) tail = g_string_new(NULL);
  g_autofree char *closing = NULL;
  char block[BUFSIZ];
  for (int count; (count = unzReadCurrentFile(zip, block, sizeof block)) > 0;) {
    g_string_erase(tail, 0, MAX((gssize)tail->len - LONGEST_TAG, 0));
    g_string_append_len(tail, block, count);
    closing = closing ? closing : closing_tag(tail->str);
  }
  return closing && g_str_has_suffix(g_strchomp(tail->str), closing);
}

gboolean bp_workbook_zip_is_whole(const char *path) {
  unzFile zip = unzOpen(path);
  int status = unzGoToFirstFile(zip);
  while (status == UNZ_OK && unzOpenCurrentFile(zip) == UNZ_OK && part_is_whole(zip))
    status = unzGoToNextFile(zip);
  unzClose(zip);
  return status == UNZ_END_OF_LIST_OF_FILE;
}
