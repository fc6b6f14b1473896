#include "base/output.h"

#include "base/error.h"
#include "base/input.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct BpOutput {
  char *path;      /* as the user gave it */
  char *target;    /* with links followed */
  char *temporary; /* NULL for a stream, such as a pipe, which cannot be replaced */
  FILE *stream;
  int failure; /* the errno of the first failed write */
};

/* The temporary files in use, where a signal handler can find them. */
static _Atomic(char *) unfinished[16];

static void swap_unfinished(char *old, char *replacement) {
  for (gsize k = 0; k < G_N_ELEMENTS(unfinished); k++) {
    char *expected = old;
    if (atomic_compare_exchange_strong(&unfinished[k], &expected, replacement))
      return;
  }
}

void bp_output_abandon_all(void) {
  for (gsize k = 0; k < G_N_ELEMENTS(unfinished); k++) {
    const char *path = unfinished[k];
    if (path)
      unlink(path);
  }
}

static gboolean fail_to_write(const char *path, int cause, GError **error) {
  return bp_fail(error, BP_ERROR_OUTPUT, _("cannot write %s: %s"), path, bp_system_error(cause));
}

static FILE *open_temporary(BpOutput *output, const GStatBuf *replaced) {
  if (replaced && g_access(output->path, W_OK) != 0)
    return NULL;
  output->target = replaced ? realpath(output->path, NULL) : strdup(output->path);
  if (!output->target)
    return NULL;
  g_autofree char *folder = g_path_get_dirname(output->target);
  g_autofree char *temporary = g_build_filename(folder, ".bpstep-XXXXXX", NULL);
  int file = g_mkstemp_full(temporary, O_RDWR | O_CLOEXEC,
                            replaced ? (int)(replaced->st_mode & 0777) : 0666);
  if (file < 0)
    return NULL;
  output->temporary = g_steal_pointer(&temporary);
  swap_unfinished(NULL, output->temporary);
  return fdopen(file, "wb");
}

BpOutput *bp_output_open(const char *path, GError **error) {
  g_autoptr(BpOutput) output = g_new0(BpOutput, 1);
  if (!path || g_str_equal(path, "-") || g_str_equal(path, "/dev/stdout")) {
    output->path = g_strdup(_("standard output"));
    output->stream = stdout;
    return g_steal_pointer(&output);
  }
  if (bp_input_is_protected(path)) {
    bp_fail(error, BP_ERROR_OUTPUT,
            _("%s is an input, so it is not overwritten. Choose another name."), path);
    return NULL;
  }
  GStatBuf status;
  gboolean exists = g_stat(path, &status) == 0;
  output->path = g_strdup(path);
  output->stream = exists && !S_ISREG(status.st_mode)
                       ? g_fopen(path, "wb")
                       : open_temporary(output, exists ? &status : NULL);
  if (!output->stream) {
    fail_to_write(path, errno, error);
    return NULL;
  }
  return g_steal_pointer(&output);
}

gboolean bp_output_expect_binary(const BpOutput *output, const char *ending, GError **error) {
  return !isatty(fileno(output->stream)) ||
         bp_fail(error, BP_ERROR_OUTPUT,
                 _("this format cannot be shown in the terminal. Name a file, as in -o lesson.%s."),
                 ending);
}

static void note_failure(BpOutput *output, gboolean failed) {
  if (failed && !output->failure)
    output->failure = errno ? errno : EIO;
}

void bp_output_write(BpOutput *output, const void *data, gsize size) {
  if (size > 0 && !output->failure)
    note_failure(output, fwrite(data, 1, size, output->stream) != size);
}

void bp_output_text(BpOutput *output, const char *text) {
  bp_output_write(output, text, strlen(text));
}

void bp_output_drain(BpOutput *output, GString *buffer) {
  bp_output_write(output, buffer->str, buffer->len);
  g_string_truncate(buffer, 0);
}

FILE *bp_output_stream(BpOutput *output) {
  return output->stream;
}

gboolean bp_output_check(const BpOutput *output, GError **error) {
  return !output->failure || fail_to_write(output->path, output->failure, error);
}

static void forget_temporary(BpOutput *output) {
  swap_unfinished(output->temporary, NULL);
  g_clear_pointer(&output->temporary, g_free);
}

gboolean bp_output_finish(BpOutput *output, GError **error) {
  note_failure(output, fflush(output->stream) != 0 || ferror(output->stream));
  if (output->stream != stdout)
    note_failure(output, fclose(g_steal_pointer(&output->stream)) != 0);
  if (output->temporary && !output->failure)
    note_failure(output, g_rename(output->temporary, output->target) != 0);
  if (output->temporary && !output->failure)
    forget_temporary(output);
  return bp_output_check(output, error);
}

void bp_output_free(BpOutput *output) {
  if (!output)
    return;
  if (output->stream && output->stream != stdout)
    (void)fclose(output->stream);
  if (output->temporary) {
    g_unlink(output->temporary);
    forget_temporary(output);
  }
  free(output->target);
  g_free(output->path);
  g_free(output);
}

gboolean bp_output_save(const char *path, const void *data, gsize size, GError **error) {
  g_autoptr(BpOutput) output = bp_output_open(path, error);
  if (!output)
    return FALSE;
  bp_output_write(output, data, size);
  return bp_output_finish(output, error);
}

gboolean bp_output_make_folder(const char *path, GError **error) {
  return g_mkdir_with_parents(path, 0777) == 0 || fail_to_write(path, errno, error);
}
