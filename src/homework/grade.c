#include "homework/grade.h"

#include "trace/step.h"

#include <math.h>

/* From best to worst, since a value that is answered twice gets the worse. */
typedef enum { UNANSWERED, RIGHT, CARRIED, UNEARNED, COARSE, WRONG, OUTCOME_COUNT } Outcome;

/* Zero, or a weight left as it was: what anyone can write without working. */
static gboolean is_idle(const BpJudgement *mark) {
  BpAddress old = bp_at_edge(BP_OLD_W, mark->address.from, mark->address.node);
  return mark->value == 0 || (mark->address.quantity == BP_W &&
                              fabs(mark->value - bp_step_value(mark->step, old)) < 1e-12);
}

/* Something is right, or the sheet goes astray in a way that only working leads to. */
static gboolean shows_working(const BpMarking *marking) {
  for (int k = 0; k < marking->count; k++)
    if (marking->mark[k].verdict <= BP_VERDICT_ROUNDING && !is_idle(&marking->mark[k]))
      return TRUE;
  const BpJudgement *first = marking->first_wrong;
  return first && first->causes > 0 && !first->doubtful && !is_idle(first) &&
         marking->tally[BP_VERDICT_FOLLOWS] >= marking->count / 4;
}

/* 1 << quantity for each whose values may earn marks by following. One bias left as it was is a
 * carried error, but every weight left so is no work. */
static guint quantities_worked(const BpMarking *marking) {
  guint worked = 0;
  for (int k = 0; k < marking->count; k++)
    if (marking->mark[k].verdict <= BP_VERDICT_FOLLOWS && !is_idle(&marking->mark[k]))
      worked |= 1U << marking->mark[k].address.quantity;
  return shows_working(marking) ? worked : 0;
}

static Outcome outcome_of(const BpJudgement *mark, guint worked) {
  switch (mark->verdict) {
  case BP_VERDICT_RIGHT:
  case BP_VERDICT_ROUNDING:
    return RIGHT;
  case BP_VERDICT_FOLLOWS:
    return worked & 1U << mark->address.quantity ? CARRIED : UNEARNED;
  case BP_VERDICT_COARSE:
    return COARSE;
  default:
    return WRONG;
  }
}

/* Returns the number of wrong values that were not asked. */
static int tally_step(const BpStep *step, const GArray *asked, const BpMarking *marking,
                      int *tally) {
  g_autofree Outcome *outcomes = g_new0(Outcome, step->size);
  guint worked = quantities_worked(marking);
  for (const BpJudgement *mark = marking->mark; mark < marking->mark + marking->count; mark++) {
    if (mark->verdict >= BP_VERDICT_GIVEN || mark->step->number != step->number)
      continue;
    Outcome *outcome = &outcomes[bp_step_index(step, mark->address)];
    *outcome = MAX(*outcome, outcome_of(mark, worked));
  }
  for (guint k = 0; k < asked->len; k++) {
    Outcome *outcome = &outcomes[bp_step_index(step, g_array_index(asked, BpAddress, k))];
    tally[*outcome]++;
    *outcome = UNANSWERED;
  }
  int unasked = 0;
  for (gsize k = 0; k < step->size; k++)
    unasked += outcomes[k] == WRONG;
  return unasked;
}

BpGrade bp_grade(const BpAssignment *assignment, const BpMarking *marking) {
  int tally[OUTCOME_COUNT] = {0};
  int unasked = 0;
  for (int k = 0; k < assignment->steps; k++)
    unasked += tally_step(assignment->step[k], assignment->asked[k], marking, tally);
  /* An error on a line of the student's own costs once too, from the values that follow from it. */
  unasked = MIN(unasked, tally[CARRIED]);
  tally[CARRIED] -= unasked;
  tally[WRONG] += unasked;
  BpGrade grade = {assignment->count, tally[RIGHT],  tally[CARRIED],   tally[UNEARNED],
                   tally[WRONG],      tally[COARSE], tally[UNANSWERED]};
  gboolean worked = shows_working(marking); /* a guess fits a known mistake only by chance */
  for (const BpJudgement *mark = marking->mark; mark < marking->mark + marking->count; mark++) {
    if (mark->verdict != BP_VERDICT_WRONG || mark->repeats)
      continue;
    if (mark->causes > 0 && worked)
      grade.mistakes |= 1U << mark->cause[0];
    else
      grade.unexplained = TRUE;
  }
  return grade;
}
