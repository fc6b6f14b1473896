/* From verdicts to marks: one for each asked value. */
#pragma once

#include "check/check.h"
#include "homework/assignment.h"

typedef struct {
  int asked;
  int right, carried; /* each earns its mark */
  int unearned;       /* follows, but from no real working */
  int wrong, coarse, unanswered;
  guint mistakes; /* 1 << mistake for each that is the likeliest cause of a wrong answer */
  gboolean unexplained;
} BpGrade;

BpGrade bp_grade(const BpAssignment *assignment, const BpMarking *marking);

static inline int bp_grade_score(const BpGrade *grade) {
  return grade->right + grade->carried;
}
