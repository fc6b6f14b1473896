/* A folder on the disk, which gets all of a job's files or none. It keeps a record of them, so that
 * the job's next run replaces and removes only what it wrote and nobody has edited. */
#pragma once

#include <bpstep/output.h>

/* `job` names the record, so that several commands can share a folder. With `force`, any file gives
 * way but an input. The listener hears of edited files that are left alone. */
BpFolder *bp_disk_folder_open(const char *path, const char *job, gboolean force,
                              BpListener listener, GError **error);

/* One that can only be read. */
BpFolder *bp_disk_folder_view(const char *path, GError **error);

/* Fails, and changes nothing, if someone's file is in the way. */
gboolean bp_disk_folder_commit(BpFolder *folder, GError **error);

void bp_disk_folder_free(BpFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpFolder, bp_disk_folder_free)
