/* A recorded step, as a graph of values. bp_step_has() and bp_step_value() read it too.
 * A function that returns a GArray returns a new one, of BpAddress. */
#pragma once

#include <bpstep/lesson.h>

G_BEGIN_DECLS

/* Any step of a lesson on request: exact, or as a calculator user would work it. */
typedef struct BpReplay BpReplay;

/* With `round` not BP_NONE, every value is rounded to that many decimals and carried forward.
 * Borrows the lesson. */
BP_PUBLIC BpReplay *bp_replay_new(const BpLesson *lesson, int round);
BP_PUBLIC void bp_replay_free(BpReplay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpReplay, bp_replay_free)

/* Returns a new step, also past the lesson's end. Going back a little is quick; going back far
 * starts the run again. Fails if the run has diverged by then, or the step is too large. */
BP_PUBLIC BpStep *bp_replay_step(BpReplay *replay, gint64 number, GError **error);

/* The first four are the phases of a step, in their order. */
typedef enum {
  BP_ROLE_FORWARD,
  BP_ROLE_LOSS,
  BP_ROLE_BACKWARD,
  BP_ROLE_UPDATE,
  BP_ROLE_GIVEN
} BpRole;

BP_PUBLIC BpRole bp_graph_role(const BpStep *step, BpAddress address);

/* Each sample's inputs, and every worked value, in the order of working: after its operands. */
BP_PUBLIC GArray *bp_graph_order(const BpStep *step);

/* What a value's formula uses, left to right and without repeats; and the values whose formulas use
 * it, which takes a pass over the step. */
BP_PUBLIC GArray *bp_graph_operands(const BpStep *step, BpAddress address);
BP_PUBLIC GArray *bp_graph_users(const BpStep *step, BpAddress address);

/* Whether a given carries on a value of the step before, as a weight does; and which. */
BP_PUBLIC gboolean bp_graph_carried_from(BpAddress given, BpAddress *earlier);

/* An address as text, such as "e(h1)", for g_free(); and back. */
BP_PUBLIC char *bp_graph_name(const BpStep *step, BpAddress address);
BP_PUBLIC gboolean bp_graph_find(const BpStep *step, const char *name, BpAddress *address);

/* "name = formula = numbers = result", in the lesson's notation. The caller frees it. */
BP_PUBLIC char *bp_explain_value(const BpLesson *lesson, const BpStep *step, BpAddress address);

/* How far one move, or one slide, goes. */
typedef enum { BP_BY_VALUE, BP_BY_LAYER, BP_BY_PHASE } BpStride;

G_END_DECLS
