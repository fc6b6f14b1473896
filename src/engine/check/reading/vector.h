/* Whose numbers a list holds: those of the names before it, or of a whole layer. Nothing is read
 * unless its order is certain. */
#pragma once

#include "check/reading/reading.h"

/* Adds values, a blank or an unread answer, as the name and what is written call for. */
void bp_reading_add(BpReading *reading, const BpName *name, BpSlice written);
