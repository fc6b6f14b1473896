/* Which step and sample an answer belongs to. */
#pragma once

#include "check/reading/reading.h"

/* Takes "step 2, sample 1" or "batch" from the start of a line, and returns the rest. */
BpSlice bp_reading_take_place(BpReading *reading, BpSlice line);

/* Takes note of a place further on in a heading, or in the words before a name. */
void bp_reading_mention_place(BpReading *reading, BpSlice text, gboolean heading);

/* The value that this step and sample already have at the address, or NULL. */
const BpAnswer *bp_reading_earlier(const BpReading *reading, BpAddress address);

/* Whether the text says where values belong, and nothing else. */
gboolean bp_reading_is_place(const BpReading *reading, BpSlice text);

/* Sets the step and the sample of an answer that is about to be added. */
void bp_reading_place(BpReading *reading, const BpMeaning *meaning, BpAnswer *answer);
