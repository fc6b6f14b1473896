/* The library's one use of the file system. */
#include <bpstep/lesson.h>

#include <glib/gstdio.h>
#include <unistd.h>

static FILE *open_file(const char *path, gpointer data) {
  return g_str_equal(path, "-") ? fdopen(dup(STDIN_FILENO), "rb") : g_fopen(path, "rb");
}

static BpPathKind find_file(const char *path, gpointer data) {
  GStatBuf status;
  if (g_str_equal(path, "-"))
    return BP_PATH_FILE;
  if (g_stat(path, &status) != 0)
    return BP_PATH_NOTHING;
  return S_ISDIR(status.st_mode) ? BP_PATH_FOLDER : BP_PATH_FILE;
}

BpFiles bp_disk_files(void) {
  return (BpFiles){open_file, find_file};
}

BpLesson *bp_lesson_load(const char *name, const char *const *overrides, GError **error) {
  return bp_lesson_read(name, (BpLessonOptions){bp_disk_files(), overrides}, error);
}
