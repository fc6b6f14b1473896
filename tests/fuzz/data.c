/* Any bytes as a data file: they are refused with a message, or give samples that can be scored. */
#include "fuzz.h"
#include "train/score.h"
#include <bpstep/train.h>

#include <sys/mman.h>
#include <unistd.h>

static const char *const lessons[] = {
    "layers: [2, 3]\ndata: {test: 0.3, scale: standard}",
    "layers: [1, 1]\ndata: {scale: range, header: true}",
    "layers: [2, 2]\ndata: {target: [1, b], decimal: comma}",
    "layers: [4, 3]\ndata: {header: false, classes: [a, b, 1]}",
};

static void read_with(const char *keys, const char *path) {
  g_autofree char *file = g_strconcat("data.file=", path, NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(BpLesson) lesson = bp_lesson_from_text(
      "fuzz.yaml", keys, (BpLessonOptions){bp_disk_files(), (const char *[]){"rate=1", file, NULL}},
      &error);
  g_assert((lesson == NULL) == (error != NULL));
  if (!lesson)
    return;
  for (int part = 0; part < BP_PART_COUNT; part++)
    bp_score(lesson->pool, lesson, lesson->net, part);
  g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(double));
  bp_predict_read(lesson, path, NULL, inputs, &error);
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size) {
  static int file = -1;
  file = file < 0 ? memfd_create("data", 0) : file;
  if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != (ssize_t)size)
    g_error("the input cannot be stored");
  g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
  for (gsize k = 0; k < G_N_ELEMENTS(lessons); k++)
    read_with(lessons[k], path);
  return 0;
}
