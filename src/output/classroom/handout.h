/* The files of one student's variant. */
#pragma once

#include "homework/assignment.h"
#include "homework/class.h"

typedef struct {
  const BpStudent *student;
  const BpLesson *lesson;
  const BpAssignment *assignment;
  gboolean key; /* the paper is the worked solution, and not the worksheet */
} BpHandout;

gboolean bp_handout_write_answer_file(const BpHandout *handout, BpOutput *output, GError **error);
gboolean bp_handout_write_paper(const BpHandout *handout, BpOutput *output, GError **error);
