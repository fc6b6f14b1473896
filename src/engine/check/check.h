/* Judging an answer sheet. */
#pragma once

#include "check/marking.h"

/* An answer about a step that cannot be worked, or a sample that its step lacks, is unread. */
BpMarking *bp_check(BpChecker *checker, const BpSheet *sheet);
