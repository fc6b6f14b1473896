/* The options that mean the same in every command, and talking to the terminal. */
#pragma once

#include "cli/command.h"

extern const BpOption bp_option_output, bp_option_set, bp_option_notation, bp_option_decimals,
    bp_option_steps, bp_option_round, bp_option_force;

#define BP_LESSON_OPTIONS &bp_option_set, &bp_option_notation, &bp_option_decimals

/* Loads a lesson under BP_LESSON_OPTIONS, switches to its language, and prints its warnings. */
BpLesson *bp_cli_load_lesson(const BpCall *call, const char *name, GError **error);
BpLesson *bp_cli_load_to_predict(const BpCall *call, const char *name, GError **error);

BpLanguage bp_cli_locale_language(void);

/* Reads --round: BP_NONE if it was not given. */
gboolean bp_cli_round(const BpCall *call, int *round, GError **error);

/* A line on standard error. */
void bp_cli_message(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints the error, and returns the exit status that it calls for. */
int bp_cli_report(const GError *error);

/* Prints notices, and a bar for slow work if standard error is a terminal. */
extern const BpListener bp_cli_listener;
