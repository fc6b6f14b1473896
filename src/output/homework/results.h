/* A class's marks, and what is written from them. */
#pragma once

#include "homework/class.h"
#include "homework/copying.h"
#include "homework/grade.h"
#include "report/document.h"

typedef enum {
  BP_STANDING_MISSING,
  BP_STANDING_UNREADABLE,
  BP_STANDING_REPEATED,
  BP_STANDING_MARKED
} BpStanding;

typedef struct {
  BpStanding standing;
  const char *file; /* of the answers, or NULL */
  const char *path; /* the same, in the bytes that open it, which may not be UTF-8 */
  BpGrade grade;
  int unread;
  const char *first_mistake; /* ids, as in the checker's CSV; or NULL */
} BpResult;

typedef struct {
  BpPool *pool;
  const BpClass *class;
  BpResult *result;   /* by student */
  GPtrArray *notices; /* sentences for the instructor */
  BpCopying *copying;
} BpResults;

/* Borrows the class. */
BpResults *bp_results_new(const BpClass *class);
void bp_results_free(BpResults *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpResults, bp_results_free)

void bp_results_notice(BpResults *results, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Grades a student's sheet, notes what the instructor should look at, and saves the feedback.
 * A sheet of which nothing was read becomes unreadable. */
gboolean bp_results_add(BpResults *results, guint student, const BpAssignment *assignment,
                        const BpMarking *marking, const char *feedback, GError **error);

/* The grades as CSV, for the caller to free. */
char *bp_results_grades(const BpResults *results);

void bp_results_summarise(const BpResults *results, BpDocument *document);
gboolean bp_results_save_plot(const BpResults *results, const char *path, GError **error);
