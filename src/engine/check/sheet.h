/* An answer sheet, read but not yet judged. */
#pragma once

#include "lesson/lesson.h"

/* The limits that docs/answer-sheets.md states. */
#define BP_MAX_SHEET_BYTES ((gsize)64 << 20)
#define BP_MAX_SHEET_LINE (256 << 10)
#define BP_MAX_ANSWERS 2000000

/* A larger network's values go by their addresses and their nodes' names only. */
#define BP_MOST_WEIGHTS_WITH_SYMBOLS 20000

typedef enum {
  BP_ANSWER_VALUE,
  BP_ANSWER_BLANK,  /* a name with its number left out, which is no error */
  BP_ANSWER_UNREAD, /* looks like an answer, but its name or number could not be read */
} BpAnswerKind;

typedef struct {
  BpAnswerKind kind;
  int line;
  const char *name;    /* as typed */
  const char *written; /* the number as typed */
  const char *problem; /* why it is unread, in the current language, with any candidates */
  gint64 step;
  int sample; /* the lesson's sample, from 0, that the sheet names; or BP_NONE */

  /* A sample's value has slot 0, and a total loss or a gradient BP_NONE. In a batch the judge finds
   * the slot from `sample`. */
  BpAddress address;
  gboolean may_be_old; /* a weight with no mark of being new, so it may restate the starting one */
  gboolean by_address; /* named like e(h1), and not in a book's symbols */
  int sign;            /* −1 if the name stands for the trace's value negated */
  double value;        /* in the trace's own sign */
  int decimals;        /* the place of the last digit typed */
  gboolean exact;      /* typed as a fraction */
  gboolean not_finite; /* unread because it is nan or inf */
} BpAnswer;

typedef struct {
  BpPool *pool;
  const char *path;
  GArray *answers; /* of BpAnswer, in the order typed */
} BpSheet;

/* Knows every name of a lesson's values. One serves any number of sheets. Borrows the lesson. */
typedef struct BpSheetReader BpSheetReader;

BpSheetReader *bp_sheet_reader_new(const BpLesson *lesson);
void bp_sheet_reader_free(BpSheetReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpSheetReader, bp_sheet_reader_free)

/* Whether a line that gives this name a number is read as this value, whatever the slot. */
gboolean bp_sheet_reader_knows(BpSheetReader *reader, const char *name, BpAddress address);

/* `encoding` may be NULL. Fails only if the file is not text or is past a limit. */
BpSheet *bp_sheet_load(BpSheetReader *reader, const char *path, const char *encoding,
                       GError **error);
BpSheet *bp_sheet_parse(BpSheetReader *reader, const char *path, const char *text, GError **error);

/* An empty sheet, for answers that come from elsewhere. */
BpSheet *bp_sheet_new(const char *path);
void bp_sheet_free(BpSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpSheet, bp_sheet_free)
