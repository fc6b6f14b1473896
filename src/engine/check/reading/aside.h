/* Numbers that are no answers, though they look like some: givens and results that a sentence
 * repeats, and side working that a later line uses. */
#pragma once

#include "check/reading/reading.h"

/* Whether these are some sample's inputs or targets. */
gboolean bp_is_sample(const BpLesson *lesson, const double *values, int count);
gboolean bp_is_target(const BpLesson *lesson, double value);

/* Whether words that name no value only repeat a given, or an earlier answer. */
gboolean bp_reading_restates(const BpReading *reading, BpSlice words, BpSlice number);

/* Takes note of the unread answer just added, if it may be side working; and of the next line,
 * which may use it. */
void bp_reading_note_aside(BpReading *reading, BpSlice name);
void bp_reading_use_asides(BpReading *reading, BpSlice line);
