/* From a name and a number to an answer. */
#pragma once

#include "check/reading/reading.h"

/* Adds a value, a blank or an unread answer. */
void bp_reading_add_number(BpReading *reading, const BpName *as_typed, BpSlice number);

/* Both add an unread answer. With the first, a fault of the name outranks `problem`. */
void bp_reading_add_unread(BpReading *reading, const BpName *name, BpSlice written,
                           const char *problem);
BpAnswer *bp_reading_refuse(BpReading *reading, const BpName *name, BpSlice written,
                            const char *problem);

/* Adds an answer that stays unread unless the sheet gives this value a number somewhere. */
void bp_reading_add_formula(BpReading *reading, const BpName *name, BpSlice formula);
void bp_reading_finish(BpReading *reading);
