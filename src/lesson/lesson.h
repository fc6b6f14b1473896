/* The inside of a lesson. */
#pragma once

#include "lesson/notation.h"
#include <bpstep/lesson.h>

/* The limits that docs/lessons.md states. */
#define BP_MAX_LESSON_BYTES ((gsize)64 << 20)
#define BP_MAX_LAYERS 64
#define BP_MAX_WIDTH 4096
#define BP_MAX_WEIGHTS 4000000
#define BP_MAX_NAME_LENGTH 40
#define BP_MAX_STEPS 1000000000

typedef enum { BP_TASK_UNSTATED, BP_TASK_REGRESSION, BP_TASK_CLASSES, BP_TASK_LABELS } BpTask;

/* An extra name for a value, from the `names` key. */
typedef struct {
  const char *name;
  BpAddress address;
} BpAlias;

struct BpLesson {
  BpPool *pool;         /* owns the strings and trees below */
  const char *path;     /* as messages show it */
  const char *name;     /* the file's name without its ending */
  const BpYaml *source; /* with the overrides applied */
  const char *title[BP_LANGUAGE_COUNT], *notes[BP_LANGUAGE_COUNT];
  BpNet *net;                        /* with the starting weights */
  gboolean threshold[BP_MAX_LAYERS]; /* the layer's bias was typed as a subtracted θ */
  BpSamples samples;
  BpSchedule schedule;
  gint64 steps;
  BpTask task;
  BpNotation notation;
  GArray *aliases; /* of BpAlias */
  int decimals;
  int language;        /* a BpLanguage, or BP_NONE */
  GPtrArray *warnings; /* sentences, with file and line */
};

/* The top-level keys, then NULL. */
extern const char *const bp_lesson_keys[];

/* The names of the shipped lessons, in the order of the course, for g_strfreev(). */
char **bp_lesson_shipped(void);

/* Reads a lesson from text; `path` names it in messages. */
BpLesson *bp_lesson_parse(const char *path, const char *text, const char *const *overrides,
                          GError **error);

/* In the current language. The title falls back on the name, the notes on "". */
const char *bp_lesson_title(const BpLesson *lesson);
const char *bp_lesson_notes(const BpLesson *lesson);

/* Steps in one pass over the samples. */
gint64 bp_lesson_pass_length(const BpLesson *lesson);

/* Says which value of the step overflowed first, as a BP_ERROR_DIVERGED. Returns FALSE. */
gboolean bp_lesson_fail_diverged(const BpLesson *lesson, const BpStep *step, GError **error);
