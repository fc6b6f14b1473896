#include "files/folder.h"

#include "files/file.h"
#include "files/inputs.h"
#include "files/record.h"
#include "files/staging.h"
#include "files/words.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  BpFolder folder;
  char *record; /* its name; NULL for a view */
  gboolean force;
  BpListener listener;
  GHashTable *before, *after; /* the record as it is, and as it will be */
  GHashTable *staged;         /* from a new file's name to its number, plus one */
  GHashTable *renewed;        /* names */

  /* The file being written. */
  char *name, *path;
  FILE *stream;
  GChecksum *sum;
  BpOutput output;
} Disk;

static char *path_of(const Disk *disk, const char *name) {
  return g_build_filename(disk->folder.name, name, NULL);
}

static char *read_file(BpFolder *folder, const char *name) {
  g_autofree char *path = path_of((Disk *)folder, name);
  char *text = NULL;
  if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
    g_file_get_contents(path, &text, NULL, NULL);
  return text;
}

static void renew_file(BpFolder *folder, const char *name) {
  g_hash_table_add(((Disk *)folder)->renewed, g_strdup(name));
}

static int write_bytes(gpointer data, const void *bytes, gsize size) {
  Disk *disk = data;
  g_checksum_update(disk->sum, bytes, (gssize)size);
  return bp_stream_write(disk->stream, bytes, size);
}

static gboolean end_file(Disk *disk, GError **error) {
  if (disk->stream) {
    disk->output.failure = bp_stream_finish(g_steal_pointer(&disk->stream), disk->output.failure);
    g_hash_table_insert(disk->after, g_steal_pointer(&disk->name),
                        g_strdup(g_checksum_get_string(disk->sum)));
  }
  return bp_output_check(&disk->output, error);
}

static BpOutput *open_file(BpFolder *folder, const char *name, GError **error) {
  Disk *disk = (Disk *)folder;
  if (!end_file(disk, error))
    return NULL;
  int number;
  g_free(disk->path);
  disk->path = path_of(disk, name);
  disk->stream = bp_staging_add(&number);
  disk->output = (BpOutput){disk->path, write_bytes, disk, disk->stream ? 0 : errno};
  disk->name = disk->stream ? g_strdup(name) : NULL;
  g_checksum_reset(disk->sum);
  g_hash_table_insert(disk->staged, g_strdup(name), GINT_TO_POINTER(number + 1));
  return bp_output_check(&disk->output, error) ? &disk->output : NULL;
}

static gboolean is_as_recorded(GHashTable *record, const char *name, const char *path) {
  const char *recorded = g_hash_table_lookup(record, name);
  g_autofree char *sum = recorded ? bp_file_checksum(path) : NULL;
  return sum && g_str_equal(sum, recorded);
}

static gboolean exists(const char *path) {
  GStatBuf status;
  return g_lstat(path, &status) == 0;
}

static void tell_kept(const Disk *disk, const char *format, const char *path) {
  g_autofree char *sentence = g_strdup_printf(format, path);
  disk->listener.notice(sentence, disk->listener.data);
}

static gboolean keep_file(BpFolder *folder, const char *name) {
  Disk *disk = (Disk *)folder;
  g_autofree char *path = path_of(disk, name);
  const char *recorded = g_hash_table_lookup(disk->before, name);
  if (!exists(path) || !recorded)
    return exists(path);
  if (!disk->force && !is_as_recorded(disk->before, name, path))
    tell_kept(disk, _("%s has been edited, and is kept. --force renews the handouts."), path);
  g_hash_table_insert(disk->after, g_strdup(name), g_strdup(recorded));
  return TRUE;
}

/* A file that is not in the record gets there with a sum that nothing has. */
static void drop_file(BpFolder *folder, const char *name) {
  Disk *disk = (Disk *)folder;
  end_file(disk, NULL);
  gboolean was_new = g_hash_table_remove(disk->staged, name);
  g_hash_table_remove(disk->after, name);
  if ((!was_new || disk->force) && !g_hash_table_contains(disk->before, name))
    g_hash_table_insert(disk->before, g_strdup(name), g_strnfill(64, '0'));
}

static GHashTable *new_set(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static Disk *new_disk(const char *path) {
  Disk *disk = g_new(Disk, 1);
  *disk = (Disk){{g_strdup(path), read_file, open_file, keep_file, renew_file, drop_file},
                 .after = bp_record_parse(NULL),
                 .staged = new_set(),
                 .renewed = new_set(),
                 .sum = g_checksum_new(G_CHECKSUM_SHA256)};
  return disk;
}

BpFolder *bp_disk_folder_open(const char *path, const char *job, gboolean force,
                              BpListener listener, GError **error) {
  Disk *disk = new_disk(path);
  g_autoptr(BpFolder) folder = &disk->folder;
  disk->record = g_strconcat(".bpstep-", job, ".sha256", NULL);
  disk->force = force;
  disk->listener = listener;
  if (!bp_staging_begin(path, error))
    return NULL;
  g_autofree char *record = read_file(folder, disk->record);
  disk->before = bp_record_parse(record);
  return g_steal_pointer(&folder);
}

BpFolder *bp_disk_folder_view(const char *path, GError **error) {
  return bp_staging_settle(path, error) ? &new_disk(path)->folder : NULL;
}

static void plan_move(const Disk *disk, const char *name) {
  bp_staging_plan(GPOINTER_TO_INT(g_hash_table_lookup(disk->staged, name)) - 1, name);
}

/* Adds the path to `others` if the file there is someone's. The same bytes do no harm. */
static gboolean plan_file(Disk *disk, const char *name, GPtrArray *others, GError **error) {
  g_autofree char *path = path_of(disk, name);
  g_autofree char *parent = g_path_get_dirname(path);
  plan_move(disk, name);
  if (exists(parent) && !g_file_test(parent, G_FILE_TEST_IS_DIR))
    return bp_fail_to_write(path, ENOTDIR, error);
  if (exists(parent) && g_access(parent, W_OK) != 0)
    return bp_fail_to_write(path, errno, error);
  if (!exists(path))
    return TRUE;
  if (g_file_test(path, G_FILE_TEST_IS_DIR))
    return bp_fail_to_write(path, EISDIR, error);
  if (!disk->force && !g_hash_table_contains(disk->renewed, name) &&
      !is_as_recorded(disk->before, name, path) && !is_as_recorded(disk->after, name, path))
    g_ptr_array_add(others, g_strdup(path));
  return bp_check_not_input(path, error);
}

/* An edited file stays in the record, so that a later --force still knows that it is stale. */
static void plan_removal(Disk *disk, const char *name) {
  g_autofree char *path = path_of(disk, name);
  if (g_hash_table_contains(disk->after, name) || !bp_stays_inside(disk->folder.name, name) ||
      !exists(path) || !bp_check_not_input(path, NULL))
    return;
  if (disk->force || is_as_recorded(disk->before, name, path)) {
    bp_staging_plan(BP_NONE, name);
    return;
  }
  tell_kept(disk,
            _("%s no longer belongs here, but has been edited, so it is kept. --force "
              "removes it."),
            path);
  g_hash_table_insert(disk->after, g_strdup(name),
                      g_strdup(g_hash_table_lookup(disk->before, name)));
}

static gboolean plan_files(Disk *disk, GError **error) {
  g_autoptr(GList) names = bp_sorted_names(disk->staged);
  g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
  for (const GList *name = names; name; name = name->next)
    if (!plan_file(disk, name->data, others, error))
      return FALSE;
  g_autofree char *list = bp_text_list((const char *const *)others->pdata, (int)others->len);
  return others->len == 0 ||
         bp_fail(error, BP_ERROR_OUTPUT,
                 _("nothing is written, because bpstep did not write what is in the way, or it has "
                   "been edited since: %s. Move it, choose another folder, or give --force."),
                 list);
}

gboolean bp_disk_folder_commit(BpFolder *folder, GError **error) {
  Disk *disk = (Disk *)folder;
  if (!end_file(disk, error) || !plan_files(disk, error))
    return FALSE;
  g_autoptr(GList) old = bp_sorted_names(disk->before);
  for (const GList *name = old; name; name = name->next)
    plan_removal(disk, name->data);
  g_autofree char *record = bp_record_text(disk->after);
  BpOutput *output = open_file(folder, disk->record, error);
  if (!output)
    return FALSE;
  bp_output_text(output, record);
  plan_move(disk, disk->record);
  return end_file(disk, error) && bp_staging_commit(error);
}

void bp_disk_folder_free(BpFolder *folder) {
  Disk *disk = (Disk *)folder;
  if (!disk)
    return;
  end_file(disk, NULL);
  if (disk->record)
    bp_staging_end();
  g_clear_pointer(&disk->before, g_hash_table_unref);
  g_hash_table_unref(disk->after);
  g_hash_table_unref(disk->staged);
  g_hash_table_unref(disk->renewed);
  g_checksum_free(disk->sum);
  g_free(disk->record);
  g_free(disk->path);
  g_free((char *)folder->name);
  g_free(disk);
}
