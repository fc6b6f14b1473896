/* A class's sheets, their marks, and what the instructor should look at. */
#pragma once

#include "homework/copying.h"
#include "homework/grade.h"
#include "homework/ledger.h"
#include "homework/match.h"

struct BpGradebook {
  BpFolder *exercise, *folder;
  BpMarkOptions options;
  BpPool *pool;
  BpClass *class;
  BpSubmission *submission, *earlier; /* by student, as is `grade` */
  BpGrade *grade;
  GPtrArray *notices; /* sentences */
  BpMatcher *matcher;
  BpCopying *copying;
  GHashTable *sheets; /* from the text of each new one, to its file */
};

/* Marks the student's new sheet, or failing that their earlier one, and shows the marking to
 * `visit`. A fault in a sheet is noted; one in the key, or of the visitor's, fails. */
typedef gboolean (*BpMarkingVisitor)(BpGradebook *book, guint student, const BpMarking *marking,
                                     GError **error);
gboolean bp_gradebook_mark(BpGradebook *book, guint student, BpMarkingVisitor visit,
                           GError **error);
