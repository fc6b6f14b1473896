/* --help, from the tables of commands and options. */
#pragma once

#include "cli/command.h"

/* Prints one command's help, or with NULL the program's. */
gboolean bp_help_print(const BpCommand *command, GError **error);
