#include "files/file.h"

#include "files/inputs.h"
#include "files/words.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The temporary files in use, where a signal handler can find them. */
static _Atomic(char *) unfinished[16];

static void swap_unfinished(char *old, char *replacement) {
  for (gsize k = 0; k < G_N_ELEMENTS(unfinished); k++) {
    char *expected = old;
    if (atomic_compare_exchange_strong(&unfinished[k], &expected, replacement))
      return;
  }
}

void bp_file_abandon_all(void) {
  for (gsize k = 0; k < G_N_ELEMENTS(unfinished); k++) {
    const char *path = unfinished[k];
    if (path)
      unlink(path);
  }
}

gboolean bp_fail_to_write(const char *path, int cause, GError **error) {
  return bp_fail(error, BP_ERROR_OUTPUT, _("cannot write %s: %s"), path, bp_system_error(cause));
}

static int last_failure(void) {
  return errno ? errno : EIO;
}

int bp_stream_write(gpointer stream, const void *bytes, gsize size) {
  return fwrite(bytes, 1, size, stream) == size ? 0 : last_failure();
}

int bp_stream_finish(FILE *stream, int failure) {
  if ((fflush(stream) != 0 || ferror(stream)) && !failure)
    failure = last_failure();
  return stream != stdout && fclose(stream) != 0 && !failure ? last_failure() : failure;
}

static FILE *open_temporary(BpFile *file, const char *path, const GStatBuf *replaced) {
  if (replaced && g_access(path, W_OK) != 0)
    return NULL;
  file->replaces = replaced && replaced->st_size > 0;
  file->target = replaced ? realpath(path, NULL) : strdup(path);
  if (!file->target)
    return NULL;
  g_autofree char *folder = g_path_get_dirname(file->target);
  g_autofree char *temporary = g_build_filename(folder, ".bpstep-XXXXXX", NULL);
  int descriptor = g_mkstemp_full(temporary, O_RDWR | O_CLOEXEC,
                                  replaced ? (int)(replaced->st_mode & 0777) : 0666);
  if (descriptor < 0)
    return NULL;
  file->temporary = g_steal_pointer(&temporary);
  swap_unfinished(NULL, file->temporary);
  return fdopen(descriptor, "wb");
}

BpFile *bp_file_open(const char *path, GError **error) {
  g_autoptr(BpFile) file = g_new0(BpFile, 1);
  GStatBuf status;
  if (!path || g_str_equal(path, "-") || g_str_equal(path, "/dev/stdout")) {
    path = _("standard output");
    file->stream = stdout;
  } else if (!bp_check_not_input(path, error)) {
    return NULL;
  } else if (g_stat(path, &status) != 0) {
    file->stream = open_temporary(file, path, NULL);
  } else {
    file->stream =
        S_ISREG(status.st_mode) ? open_temporary(file, path, &status) : g_fopen(path, "wb");
  }
  file->output = (BpOutput){path, bp_stream_write, file->stream};
  return file->stream || bp_fail_to_write(path, errno, error) ? g_steal_pointer(&file) : NULL;
}

static void forget_temporary(BpFile *file) {
  swap_unfinished(file->temporary, NULL);
  g_clear_pointer(&file->temporary, g_free);
}

gboolean bp_file_finish(BpFile *file, GError **error) {
  int *failure = &file->output.failure;
  *failure = bp_stream_finish(g_steal_pointer(&file->stream), *failure);
  if (file->temporary && !*failure && g_rename(file->temporary, file->target) != 0)
    *failure = errno;
  if (file->temporary && !*failure)
    forget_temporary(file);
  return bp_output_check(&file->output, error);
}

void bp_file_free(BpFile *file) {
  if (!file)
    return;
  if (file->stream && file->stream != stdout)
    (void)fclose(file->stream);
  if (file->temporary) {
    g_unlink(file->temporary);
    forget_temporary(file);
  }
  free(file->target);
  g_free(file);
}
