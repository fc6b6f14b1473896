#include "files/staging.h"

#include "files/file.h"
#include "files/record.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define STAGE ".bpstep-new"
#define PLAN STAGE "/plan"

/* Where a signal handler can find it. */
static struct {
  char *folder;
  int descriptor; /* of the folder, which holds its lock */
  gboolean made;  /* by this run */
  volatile sig_atomic_t staging, files;
  GString *plan;
} now;

typedef struct {
  char text[sizeof STAGE "/00000000"];
} Name;

/* Without printf, for the signal handler's sake. */
static Name name_of(int number) {
  Name name = {STAGE "/00000000"};
  for (char *digit = name.text + sizeof name.text - 2; number > 0; number /= 10)
    *digit-- = (char)('0' + number % 10);
  return name;
}

static gboolean move_into_place(int number, const char *name, GError **error) {
  g_autofree char *path = g_build_filename(now.folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname(path);
  GStatBuf old;
  if (number == BP_NONE) {
    if (g_unlink(path) == 0 && strchr(name, '/'))
      (void)g_rmdir(parent);
    return TRUE;
  }
  Name staged = name_of(number);
  if (faccessat(now.descriptor, staged.text, F_OK, 0) != 0) /* it was moved before the run died */
    return TRUE;
  if (g_stat(path, &old) == 0)
    (void)fchmodat(now.descriptor, staged.text, old.st_mode & 0777, 0);
  return (g_mkdir_with_parents(parent, 0777) == 0 &&
          renameat(now.descriptor, staged.text, AT_FDCWD, path) == 0) ||
         bp_fail_to_write(path, errno, error);
}

/* Each line is a number and a name. */
static gboolean carry_out(const char *plan, gboolean found, GError **error) {
  for (const char *line = plan; *line; line += strspn(line, "\n")) {
    char *space = NULL;
    gint64 number = g_ascii_strtoll(line, &space, 10);
    g_autofree char *name = *space == ' ' ? g_strndup(space + 1, strcspn(space + 1, "\n")) : NULL;
    gboolean fit = name && number >= BP_NONE && number < 100000000 &&
                   (!found || bp_stays_inside(now.folder, name));
    if (fit && !move_into_place((int)number, name, error))
      return FALSE;
    line += strcspn(line, "\n");
  }
  (void)unlinkat(now.descriptor, PLAN, 0);
  return TRUE;
}

static gboolean finish_earlier_run(GError **error) {
  g_autofree char *stage = g_build_filename(now.folder, STAGE, NULL);
  g_autofree char *path = g_build_filename(now.folder, PLAN, NULL);
  g_autofree char *plan = NULL;
  if (!bp_stays_inside(now.folder, PLAN))
    return bp_fail_to_write(stage, ENOTDIR, error);
  if (g_file_get_contents(path, &plan, NULL, NULL) && !carry_out(plan, TRUE, error))
    return FALSE;
  g_autoptr(GDir) listing = g_dir_open(stage, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));) {
    g_autofree char *left = g_build_filename(stage, name, NULL);
    (void)g_unlink(left);
  }
  (void)g_rmdir(stage);
  return TRUE;
}

/* The run that we waited for may have failed, and removed the folder that it made. A file system
 * without locks is used all the same. */
static gboolean lock(void) {
  for (GStatBuf status;; close(now.descriptor)) {
    now.made = !g_file_test(now.folder, G_FILE_TEST_EXISTS);
    if (g_mkdir_with_parents(now.folder, 0777) != 0 ||
        (now.descriptor = open(now.folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
      return FALSE;
    if (flock(now.descriptor, LOCK_EX) != 0 || fstat(now.descriptor, &status) != 0 ||
        status.st_nlink > 0)
      return TRUE;
  }
}

gboolean bp_staging_begin(const char *folder, GError **error) {
  now.folder = g_strdup(folder);
  now.descriptor = -1;
  now.plan = g_string_new(NULL);
  now.files = 0;
  if (!lock())
    return bp_fail_to_write(folder, errno, error);
  if (!finish_earlier_run(error))
    return FALSE;
  now.staging = TRUE;
  return mkdirat(now.descriptor, STAGE, 0700) == 0 || bp_fail_to_write(folder, errno, error);
}

FILE *bp_staging_add(int *number) {
  *number = now.files++;
  int descriptor =
      openat(now.descriptor, name_of(*number).text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  return descriptor < 0 ? NULL : fdopen(descriptor, "wb");
}

void bp_staging_plan(int number, const char *name) {
  g_string_append_printf(now.plan, "%d %s\n", number, name);
}

static gboolean save_plan(GError **error) {
  int number;
  FILE *stream = bp_staging_add(&number);
  int failure =
      stream ? bp_stream_finish(stream, bp_stream_write(stream, now.plan->str, now.plan->len))
             : errno;
  if (!failure && renameat(now.descriptor, name_of(number).text, now.descriptor, PLAN) != 0)
    failure = errno;
  return !failure || bp_fail_to_write(now.folder, failure, error);
}

/* Ctrl-C waits for the last move. If a move fails, the rest stay staged for the next run. */
gboolean bp_staging_commit(GError **error) {
  sigset_t all;
  sigset_t usual;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &usual);
  gboolean saved = save_plan(error);
  gboolean done = saved && carry_out(now.plan->str, FALSE, error);
  now.staging = done || !saved;
  now.made &= !saved;
  sigprocmask(SIG_SETMASK, &usual, NULL);
  return done;
}

void bp_staging_abandon(void) {
  if (!now.staging)
    return;
  for (int number = 0; number < now.files; number++)
    (void)unlinkat(now.descriptor, name_of(number).text, 0);
  (void)unlinkat(now.descriptor, STAGE, AT_REMOVEDIR);
  if (now.made)
    (void)rmdir(now.folder);
  now.staging = FALSE;
}

void bp_staging_end(void) {
  bp_staging_abandon();
  if (now.descriptor >= 0)
    close(now.descriptor);
  g_clear_pointer(&now.folder, g_free);
  g_string_free(now.plan, TRUE);
}

gboolean bp_staging_settle(const char *folder, GError **error) {
  g_autofree char *stage = g_build_filename(folder, STAGE, NULL);
  if (!g_file_test(stage, G_FILE_TEST_EXISTS))
    return TRUE;
  gboolean settled = bp_staging_begin(folder, error);
  bp_staging_end();
  return settled;
}
