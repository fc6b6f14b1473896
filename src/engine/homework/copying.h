/* Sheets that have the same answers, although their variants do not. */
#pragma once

#include "check/check.h"

/* From a place and the number written there, to those who wrote it. */
typedef GHashTable BpCopying;

BpCopying *bp_copying_new(void);

/* Remembers the sheets in the students' order. Returns an earlier student who has the same number,
 * where the true values differ, for at least half of the `asked` values; or BP_NONE. */
int bp_copying_add(BpCopying *copying, int student, const BpMarking *marking, int asked);
