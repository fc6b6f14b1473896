#include "base/input.h"

#include "base/error.h"
#include "built-in.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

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

gboolean bp_input_is_protected(const char *path) {
  g_autofree char *identity = identity_of(path);
  return identity && protected_files && g_hash_table_contains(protected_files, identity);
}

static GBytes *find_built_in(const char *name) {
  g_autofree char *path = g_strconcat("/", name, NULL);
  return g_resource_lookup_data(bp_built_in_get_resource(), path, 0, NULL);
}

/* The data is part of the program's image, so it outlives the GBytes. */
const char *bp_input_built_in(const char *name, gsize *size) {
  g_autoptr(GBytes) bytes = find_built_in(name);
  return bytes ? g_bytes_get_data(bytes, size) : NULL;
}

static int compare_names(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

char **bp_input_list_built_in(const char *folder) {
  g_autofree char *path = g_strconcat("/", folder, NULL);
  char **names = g_resource_enumerate_children(bp_built_in_get_resource(), path, 0, NULL);
  g_return_val_if_fail(names != NULL, NULL);
  qsort(names, g_strv_length(names), sizeof *names, compare_names);
  return names;
}

static GBytes *fail_to_read(const char *path, int cause, GError **error) {
  bp_fail_at(error, path, 0, 0, _("cannot be read: %s"), bp_system_error(cause));
  return NULL;
}

static GBytes *read_stream(FILE *stream, const char *path, gsize limit, GError **error) {
  g_autoptr(GString) data = g_string_new(NULL);
  char chunk[65536];
  gsize count;
  while (data->len <= limit && (count = fread(chunk, 1, sizeof chunk, stream)) > 0)
    g_string_append_len(data, chunk, (gssize)count);
  if (ferror(stream))
    return fail_to_read(path, errno, error);
  if (data->len > limit) {
    bp_fail_at(error, path, 0, 0, _("the file is over the limit of %d MiB"), (int)(limit >> 20));
    return NULL;
  }
  return g_string_free_to_bytes(g_steal_pointer(&data));
}

GBytes *bp_input_bytes(const char *path, gsize limit, GError **error) {
  if (g_str_has_prefix(path, BP_BUILT_IN)) {
    GBytes *bytes = find_built_in(path + strlen(BP_BUILT_IN));
    return bytes ? bytes : fail_to_read(path, ENOENT, error);
  }
  if (g_str_equal(path, "-")) {
    bp_input_protect("/dev/stdin");
    return read_stream(stdin, path, limit, error);
  }
  FILE *stream = g_fopen(path, "rb");
  if (!stream)
    return fail_to_read(path, errno, error);
  bp_input_protect(path);
  GBytes *bytes = read_stream(stream, path, limit, error);
  (void)fclose(stream);
  return bytes;
}

/* Drops a byte-order mark, and turns "\r\n" and "\r" into "\n". */
static char *tidy_line_ends(char *text) {
  char *out = text;
  for (const char *at = text + (g_str_has_prefix(text, "\uFEFF") ? 3 : 0); *at; at++)
    if (*at != '\r' || at[1] != '\n')
      *out++ = (char)(*at == '\r' ? '\n' : *at);
  *out = '\0';
  return text;
}

static int line_at(const char *data, gsize offset) {
  int line = 1;
  for (gsize k = 0; k < offset; k++)
    line += data[k] == '\n';
  return line;
}

char *bp_input_text(const char *path, gsize limit, const char *encoding, const char *advice,
                    GError **error) {
  g_autoptr(GBytes) bytes = bp_input_bytes(path, limit, error);
  if (!bytes)
    return NULL;
  gsize size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  if (size == 0)
    return g_strdup("");
  gboolean marked = size >= 2 && (!memcmp(data, "\xFF\xFE", 2) || !memcmp(data, "\xFE\xFF", 2));
  if (!encoding)
    encoding = marked ? "UTF-16" : "UTF-8";

  gsize read = 0;
  gsize length = 0;
  g_autofree char *text = g_convert(data, (gssize)size, "UTF-8", encoding, &read, &length, NULL);
  if (text && read == size && g_utf8_validate_len(text, length, NULL))
    return tidy_line_ends(g_steal_pointer(&text));
  bp_fail_at(error, path, line_at(data, read < size ? read : 0), 0, _("this is not %s text. %s"),
             encoding, advice);
  return NULL;
}

enum { PIECE_SIZE = 1 << 20, LONGEST_LINE_MIB = 16, LARGEST_WHOLE_MIB = 64 };

/* A last "\r" may be half of a line end, so it waits for the next piece. */
static gsize whole_lines(const GString *text) {
  const char *end = memrchr(text->str, '\n', text->len);
  end = end ? end : memrchr(text->str, '\r', text->len - 1);
  return end ? end + 1 - text->str : 0;
}

static gboolean read_pieces(FILE *stream, const char *path, const char *advice,
                            BpPieceVisitor visit, gpointer data, GError **error) {
  g_autoptr(GString) pending = g_string_new(NULL);
  for (int lines = 0; !feof(stream);) {
    gsize kept = pending->len;
    g_string_set_size(pending, kept + PIECE_SIZE);
    g_string_set_size(pending, kept + fread(pending->str + kept, 1, PIECE_SIZE, stream));
    if (ferror(stream))
      return fail_to_read(path, errno, error) != NULL;
    gsize size = feof(stream) ? pending->len : whole_lines(pending);
    const char *fault = NULL;
    gboolean valid = g_utf8_validate_len(pending->str, size, &fault);
    g_autofree char *piece = tidy_line_ends(g_strndup(pending->str, fault - pending->str));
    lines += line_at(piece, strlen(piece)) - 1;
    if (!valid)
      return bp_fail_at(error, path, lines + 1, 0, _("this is not %s text. %s"), "UTF-8", advice);
    if (pending->len - size > (gsize)LONGEST_LINE_MIB << 20)
      return bp_fail_at(error, path, lines + 1, 0, _("this line is over the limit of %d MiB"),
                        LONGEST_LINE_MIB);
    if (*piece && !visit(piece, data, error))
      return FALSE;
    g_string_erase(pending, 0, (gssize)size);
  }
  return TRUE;
}

gboolean bp_input_pieces(const char *path, const char *encoding, const char *advice,
                         BpPieceVisitor visit, gpointer data, GError **error) {
  GStatBuf status;
  if (encoding || g_stat(path, &status) != 0 || status.st_size <= PIECE_SIZE) {
    g_autofree char *text =
        bp_input_text(path, (gsize)LARGEST_WHOLE_MIB << 20, encoding, advice, error);
    return text && visit(text, data, error);
  }
  FILE *stream = g_fopen(path, "rb");
  if (!stream)
    return fail_to_read(path, errno, error) != NULL;
  bp_input_protect(path);
  gboolean read = read_pieces(stream, path, advice, visit, data, error);
  (void)fclose(stream);
  return read;
}
