#include "homework/assignment.h"

#include "formula/line.h"
#include "graph/replay.h"

static gboolean is_asked(const BpView *view, BpAddress address, gboolean has_line) {
  const BpExercise *exercise = &view->lesson->exercise;
  for (int k = 0; k < exercise->count; k++)
    if (exercise->asked[k].quantity == address.quantity &&
        exercise->asked[k].node == address.node && exercise->asked[k].from == address.from)
      return TRUE;
  return has_line && (exercise->quantities & 1U << address.quantity);
}

static GArray *asked_of(const BpLesson *lesson, const BpStep *step) {
  gboolean chosen = lesson->exercise.quantities || lesson->exercise.count;
  BpView view = bp_view(lesson, step);
  view.lines = chosen ? G_MAXUINT : view.lines;
  g_autoptr(GArray) lines = bp_view_lines(&view);
  if (!chosen)
    return g_steal_pointer(&lines);
  GArray *order = bp_graph_order(step);
  guint kept = 0;
  for (guint k = 0, line = 0; k < order->len; k++) {
    BpAddress address = g_array_index(order, BpAddress, k);
    gboolean has_line =
        line < lines->len && bp_address_equal(address, g_array_index(lines, BpAddress, line));
    line += has_line;
    if (is_asked(&view, address, has_line))
      g_array_index(order, BpAddress, kept++) = address;
  }
  return g_array_set_size(order, kept);
}

BpAssignment *bp_assignment_new(const BpLesson *lesson, GError **error) {
  g_autoptr(BpAssignment) assignment = g_new0(BpAssignment, 1);
  g_autoptr(BpReplay) replay = bp_replay_new(lesson, BP_NONE);
  for (int k = 0; k < lesson->exercise.steps; k++) {
    assignment->step[k] = bp_replay_step(replay, k + 1, error);
    if (!assignment->step[k])
      return NULL;
    assignment->asked[k] = asked_of(lesson, assignment->step[k]);
    assignment->count += (int)assignment->asked[k]->len;
    assignment->steps++;
  }
  return g_steal_pointer(&assignment);
}

void bp_assignment_free(BpAssignment *assignment) {
  for (int k = 0; assignment && k < assignment->steps; k++) {
    bp_step_free(assignment->step[k]);
    g_array_unref(assignment->asked[k]);
  }
  g_free(assignment);
}
