/* The files of one student's variant. */
#pragma once

#include "homework/assignment.h"
#include "homework/class.h"

/* Opens an answer file, so that it can be matched to its student under any name. */
#define BP_ID_LINE "# ID: "

typedef struct {
  const BpStudent *student;
  const BpLesson *lesson;
  const BpAssignment *assignment;
} BpHandout;

/* The file to fill in. The caller frees it. */
char *bp_handout_answer_file(const BpHandout *handout);

/* The worksheet in handouts/, and the worked key in keys/. */
gboolean bp_handout_save_papers(const BpHandout *handout, const char *folder, GError **error);
