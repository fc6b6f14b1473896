/* The list of the commands. */
#pragma once

#include "cli/command.h"

/* In the order of the help, then NULL. */
extern const BpCommand *const bp_commands[];

/* In that order, for g_strfreev(). */
char **bp_command_names(void);
