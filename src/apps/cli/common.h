/* The options that mean the same in every command, and talking to the terminal. */
#pragma once

#include "cli/command.h"
#include "report/writer.h"

extern const BpOption bp_option_help, bp_option_lang, bp_option_output, bp_option_set,
    bp_option_notation, bp_option_decimals, bp_option_steps, bp_option_round, bp_option_force;

#define BP_LESSON_OPTIONS &bp_option_set, &bp_option_notation, &bp_option_decimals

/* Loads a lesson under BP_LESSON_OPTIONS, switches to its language, and prints its warnings. */
BpLesson *bp_cli_load_lesson(const BpCall *call, const char *name, GError **error);
BpLesson *bp_cli_load_lesson_for(BpUse use, const BpCall *call, const char *name, GError **error);

/* Reads --round: BP_NONE if it was not given. */
gboolean bp_cli_round(const BpCall *call, int *round, GError **error);

typedef struct {
  const char *name, *ending;
} BpFormatName;

/* The index of the format that `option` names, by name or ending; else of the one that -o ends in;
 * else 0. `formats` has `count` rows of `size` bytes, each starting with a BpFormatName. Returns −1
 * on an error. */
int bp_cli_format(const BpCall *call, const BpOption *option, const void *formats, gsize count,
                  gsize size, GError **error);
#define BP_CLI_FORMAT(call, option, table, error)                                                  \
  bp_cli_format(call, option, table, G_N_ELEMENTS(table), sizeof((table)[0]), error)

/* The width and colour for text that goes to `path`, which is NULL for standard output. */
BpPage bp_cli_page(const char *path);

/* A line on standard error. */
void bp_cli_message(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints the error, and returns the exit status that it calls for. */
int bp_cli_report(const GError *error);

/* A bar on standard error, if that is a terminal and the work is slow. It goes at done == total. */
void bp_cli_progress(const char *label, gint64 done, gint64 total);

/* Writes a document to standard output, as text. */
gboolean bp_cli_print(const BpDocument *document, GError **error);

/* For a file that people go on to edit: fails if `path` holds anything, unless --force is given. */
gboolean bp_cli_may_replace(const BpCall *call, const char *path, GError **error);
