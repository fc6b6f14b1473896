/* The students of an exercise, and the folder that holds their variants:
 *   exercise.yaml   the format's version, the seed, the language and the students
 *   handouts/       FILE.pdf and FILE.txt
 *   keys/           FILE.yaml and FILE.pdf */
#pragma once

#include "base/language.h"
#include "base/pool.h"

#define BP_MOST_STUDENTS 10000

typedef struct {
  const char *id, *name; /* the name may be "" */
  const char *file;      /* the id, made safe as a file's name */
} BpStudent;

typedef struct {
  BpPool *pool;
  int seed;
  BpLanguage language; /* of the handouts */
  GArray *students;    /* of BpStudent */
  GHashTable *files;   /* folded, so that no two differ only in case */
} BpClass;

/* s001, s002… */
BpClass *bp_class_numbered(int count);

/* From a CSV with a column of ids, and perhaps of names. `encoding` may be NULL. */
BpClass *bp_class_read_roster(const char *path, const char *encoding, GError **error);

/* Fails, naming `path` and `line`, if the id is unfit or taken. */
gboolean bp_class_add(BpClass *class, const char *id, const char *name, const char *path, int line,
                      GError **error);

BpClass *bp_class_load(const char *folder, GError **error);
gboolean bp_class_save(const BpClass *class, const char *folder, GError **error);

void bp_class_free(BpClass *class);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpClass, bp_class_free)

static inline const BpStudent *bp_class_student(const BpClass *class, guint index) {
  return &g_array_index(class->students, BpStudent, index);
}

/* The first student of `earlier` who is not in `class`, or NULL. */
const BpStudent *bp_class_left_out(const BpClass *class, const BpClass *earlier);

/* A name, an id or a heading as it is compared: its letters and digits, in one case. The caller
 * frees it. */
char *bp_class_squeeze(const char *text, gssize length);

/* "folder/part/FILE.ending", and "id name". The caller frees each. */
char *bp_student_path(const BpStudent *student, const char *folder, const char *part,
                      const char *ending);
char *bp_student_title(const BpStudent *student);
