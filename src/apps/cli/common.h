/* The options that mean the same in every command, and talking to the terminal. */
#pragma once

#include "cli/command.h"

extern const BpOption bp_option_output, bp_option_set, bp_option_notation, bp_option_decimals,
    bp_option_steps, bp_option_round, bp_option_force;

#define BP_LESSON_OPTIONS &bp_option_set, &bp_option_notation, &bp_option_decimals

/* Loads a lesson under BP_LESSON_OPTIONS, switches to its language, and prints its warnings. It
 * starts with bp_call_check(). The second is for the first operand. */
BpLesson *bp_cli_load(const BpCall *call, const char *name, gboolean to_predict, GError **error);
BpLesson *bp_cli_lesson(const BpCall *call, GError **error);

BpLanguage bp_cli_locale_language(void);

/* Reads --round: BP_NONE if it was not given. */
int bp_cli_round(BpCall *call);

/* A line on standard error. */
void bp_cli_message(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints the error, and returns the exit status that it calls for. */
int bp_cli_report(const GError *error);

/* Prints notices, and a bar for slow work if standard error is a terminal. */
extern const BpListener bp_cli_listener;
