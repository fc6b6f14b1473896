/* Free text: chains of "name = working = number", any number of them to a line. */
#pragma once

#include "check/reading/reading.h"

/* Reads every answer in a stretch of free text. */
void bp_reading_text(BpReading *reading, BpSlice text);

/* Reads "working = working = number" as the value of a name that stands elsewhere. */
void bp_reading_chain(BpReading *reading, const BpName *name, BpSlice text);
