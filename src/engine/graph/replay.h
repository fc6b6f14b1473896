/* Going through a lesson's chosen steps. */
#pragma once

#include "lesson/lesson.h"
#include <bpstep/graph.h>

/* A choice of steps: an array of these, ascending and apart. */
typedef struct {
  gint64 first, last;
} BpStepRange;

/* Reads "1-3,10000", "last" or "all". NULL gives a short run whole, and a long one's two ends. */
GArray *bp_steps_parse(const BpLesson *lesson, const char *text, GError **error);

/* The next chosen step, or 0 if there is none. After 0 comes the first. */
gint64 bp_steps_after(const GArray *steps, gint64 number);

gint64 bp_steps_count(const GArray *steps);

/* Calls `visit` on each chosen step in turn, holding one step at a time. Stops if it fails. */
typedef gboolean (*BpStepVisitor)(const BpStep *step, gpointer data, GError **error);
gboolean bp_replay_each(const BpLesson *lesson, const GArray *steps, int round, BpStepVisitor visit,
                        gpointer data, GError **error);
