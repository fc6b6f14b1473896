/* A copy of the trace opens with the lesson's own title and notes. They may quote numbers, but are
 * no answers. */
#pragma once

#include "check/reading/slice.h"
#include "lesson/lesson.h"

/* Each has only its letters and digits, which wrapping and markup leave alone. */
typedef struct {
  const char *passage[2 * BP_LANGUAGE_COUNT];
} BpNotes;

BpNotes bp_notes_of(BpPool *pool, const BpLesson *lesson);

/* Whether the line starts a passage, or goes on with one. `rest` is what the lines before it have
 * left of that; it starts as "". */
gboolean bp_notes_hold(const BpNotes *notes, BpSlice line, const char **rest);
