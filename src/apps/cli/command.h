/* A command, its options, and one call of it. Help and completions come from these tables. */
#pragma once

#include "files/words.h"

#include <bpstep/bpstep.h>

typedef struct {
  const char *name;
  char letter;       /* or 0 */
  const char *value; /* what help calls the value, such as "FILE"; NULL for a switch */
  const char *help;  /* marked with N_() */
} BpOption;

extern const BpOption bp_option_help, bp_option_lang;

typedef struct BpCall BpCall;

typedef struct {
  const char *name;
  const char *operands; /* "LESSON ANSWERS..." */
  int min_operands, max_operands;
  const char *summary;            /* marked with N_() */
  const char *example;            /* whole command lines */
  const BpOption *const *options; /* NULL-terminated; --lang and --help are added */
  gboolean (*run)(BpCall *call, GError **error);
} BpCommand;

struct BpCall {
  const BpCommand *command;
  int count;
  char **operand;
  GHashTable *given; /* from BpOption to a NULL-terminated GPtrArray of its values */
  int status;        /* the exit status if run() succeeds: 1 when a check has found something */
};

/* `argv` starts at the command's name. */
gboolean bp_call_parse(BpCall *call, int argc, char **argv, GError **error);
void bp_call_clear(BpCall *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BpCall, bp_call_clear)

/* The command's own options and the common ones, as a new array of BpOption. */
GPtrArray *bp_command_options(const BpCommand *command);

/* As if the option had been given once more. Borrows the value. */
void bp_call_add(BpCall *call, const BpOption *option, char *value);

gboolean bp_call_has(const BpCall *call, const BpOption *option);

/* The option's last value, or all its values; NULL if it was not given. */
const char *bp_call_text(const BpCall *call, const BpOption *option);
const char *const *bp_call_texts(const BpCall *call, const BpOption *option);

/* If the option was not given, these succeed and leave the result alone. */
gboolean bp_call_int(const BpCall *call, const BpOption *option, int low, int high, int *result,
                     GError **error);
gboolean bp_call_choice(const BpCall *call, const BpOption *option, const char *const *choices,
                        int *result, GError **error);
