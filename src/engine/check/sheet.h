/* An answer sheet, read but not yet judged. */
#pragma once

#include "check/reading/result.h"
#include "lesson/lesson.h"
#include <bpstep/check.h>

/* The limits that docs/answer-sheets.md states. */
#define BP_MAX_SHEET_LINE (256 << 10)
#define BP_MAX_ANSWERS 2000000

/* Knows every name of a lesson's values. One serves any number of sheets. Borrows the lesson. */
typedef struct BpSheetReader BpSheetReader;

BpSheetReader *bp_sheet_reader_new(const BpLesson *lesson);
void bp_sheet_reader_free(BpSheetReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpSheetReader, bp_sheet_reader_free)

/* The value that the line "name = number" is read as. The number can matter: y may be a target. */
gboolean bp_sheet_reader_find(BpSheetReader *reader, const char *name, int number,
                              BpAddress *address);

/* Fails only if the text is past a limit. */
BpSheet *bp_sheet_parse(BpSheetReader *reader, const char *path, const char *text, GError **error);

/* An empty sheet, for answers that come from elsewhere. */
BpSheet *bp_sheet_new(const char *path);
void bp_sheet_free(BpSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpSheet, bp_sheet_free)
