/* Reading a command line, on getopt_long(). GOption would convert it from the locale's encoding,
 * which loses Chinese names under the C locale, and its messages could not follow --lang. */
#include "cli/command.h"

#include <getopt.h>
#include <string.h>

enum { FIRST_LONG_CODE = 256 };

const BpOption bp_option_help = {"help", 'h', NULL, N_("Show this help")};
const BpOption bp_option_lang = {"lang", 0, "en|zh",
                                 N_("The language, in place of the lesson's or the locale's")};

GPtrArray *bp_command_options(const BpCommand *command) {
  GPtrArray *options = g_ptr_array_new();
  for (const BpOption *const *option = command->options; option && *option; option++)
    g_ptr_array_add(options, (gpointer)*option);
  g_ptr_array_add(options, (gpointer)&bp_option_lang);
  g_ptr_array_add(options, (gpointer)&bp_option_help);
  return options;
}

void bp_call_add(BpCall *call, const BpOption *option, char *value) {
  GPtrArray *values = g_hash_table_lookup(call->given, option);
  if (!values) {
    values = g_ptr_array_new();
    g_ptr_array_add(values, NULL);
    g_hash_table_insert(call->given, (gpointer)option, values);
  }
  g_ptr_array_insert(values, (int)values->len - 1, value);
}

static gboolean fail_unknown(const BpCall *call, const GPtrArray *options, const char *typed,
                             GError **error) {
  g_autofree const char **names = g_new0(const char *, options->len + 1);
  for (guint k = 0; k < options->len; k++)
    names[k] = ((const BpOption *)options->pdata[k])->name;
  g_autofree char *name = g_strndup(typed, strcspn(typed, "="));
  const char *nearest = bp_text_nearest(name + strspn(name, "-"), names);
  if (nearest)
    return bp_fail(error, BP_ERROR_USAGE, _("unknown option '%s'. Did you mean '--%s'?"), typed,
                   nearest);
  return bp_fail(error, BP_ERROR_USAGE, _("unknown option '%s'. See 'bpstep %s --help'."), typed,
                 call->command->name);
}

static const BpOption *option_with_code(const GPtrArray *options, int code) {
  for (guint k = 0; k < options->len; k++) {
    const BpOption *option = options->pdata[k];
    if (code == FIRST_LONG_CODE + (int)k || code == option->letter)
      return option;
  }
  return NULL;
}

static gboolean check_operands(const BpCall *call, GError **error) {
  const BpCommand *command = call->command;
  if (bp_call_has(call, &bp_option_help) ||
      (call->count >= command->min_operands && call->count <= command->max_operands))
    return TRUE;
  g_autofree char *example = g_strndup(command->example, strcspn(command->example, "\n"));
  if (call->count > command->max_operands)
    return bp_fail(error, BP_ERROR_USAGE, _("'%s' is one argument too many. For example: %s"),
                   call->operand[command->max_operands], example);
  return bp_fail(error, BP_ERROR_USAGE, _("'%s' needs %s. For example: %s"), command->name,
                 command->operands, example);
}

static char *file_of(const BpCall *call, const BpOption *option) {
  const char *path = g_strcmp0(option->value, "FILE") == 0 ? bp_call_text(call, option) : NULL;
  return path && !g_str_equal(path, "-") ? g_canonicalize_filename(path, NULL) : NULL;
}

/* With "--save x -o x", the report would replace the network just saved. */
static gboolean check_files_differ(const BpCall *call, const GPtrArray *options, GError **error) {
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint k = 0; k < options->len; k++) {
    char *file = file_of(call, options->pdata[k]);
    if (file && !g_hash_table_add(seen, file))
      return bp_fail(error, BP_ERROR_USAGE, _("two options name %s. Give each its own file."),
                     bp_call_text(call, options->pdata[k]));
  }
  return TRUE;
}

gboolean bp_call_parse(BpCall *call, int argc, char **argv, GError **error) {
  g_autoptr(GPtrArray) options = bp_command_options(call->command);
  g_autofree struct option *long_options = g_new0(struct option, options->len + 1);
  g_autoptr(GString) letters = g_string_new(":");
  for (guint k = 0; k < options->len; k++) {
    const BpOption *option = options->pdata[k];
    long_options[k] =
        (struct option){option->name, option->value != NULL, NULL, FIRST_LONG_CODE + (int)k};
    if (option->letter)
      g_string_append(g_string_append_c(letters, option->letter), option->value ? ":" : "");
  }

  call->given = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  for (int code; (code = getopt_long(argc, argv, letters->str, long_options, NULL)) != -1;) {
    const BpOption *option = option_with_code(options, code);
    char letter[] = {'-', (char)optopt, '\0'};
    if (code == ':')
      return bp_fail(error, BP_ERROR_USAGE, _("%s needs a value"), argv[optind - 1]);
    if (!option)
      return fail_unknown(
          call, options, optopt > 0 && optopt < FIRST_LONG_CODE ? letter : argv[optind - 1], error);
    if (optarg && !*optarg) /* as from a script's unset variable */
      return bp_fail(error, BP_ERROR_USAGE, _("--%s was given an empty value"), option->name);
    bp_call_add(call, option, optarg ? optarg : argv[optind - 1]);
  }
  call->operand = argv + optind;
  call->count = argc - optind;
  return check_operands(call, error) && check_files_differ(call, options, error);
}

void bp_call_clear(BpCall *call) {
  g_clear_pointer(&call->given, g_hash_table_unref);
}

gboolean bp_call_has(const BpCall *call, const BpOption *option) {
  return g_hash_table_contains(call->given, option);
}

const char *bp_call_text(const BpCall *call, const BpOption *option) {
  const GPtrArray *values = g_hash_table_lookup(call->given, option);
  return values ? values->pdata[values->len - 2] : NULL;
}

const char *const *bp_call_texts(const BpCall *call, const BpOption *option) {
  const GPtrArray *values = g_hash_table_lookup(call->given, option);
  return values ? (const char *const *)values->pdata : NULL;
}

gboolean bp_call_int(const BpCall *call, const BpOption *option, int low, int high, int *result,
                     GError **error) {
  const char *text = bp_call_text(call, option);
  gint64 number = *result;
  if (text && !g_ascii_string_to_signed(text, 10, low, high, &number, NULL))
    return bp_fail(error, BP_ERROR_USAGE, _("--%s takes a whole number from %d to %d, not '%s'"),
                   option->name, low, high, text);
  *result = (int)number;
  return TRUE;
}

gboolean bp_call_choice(const BpCall *call, const BpOption *option, const char *const *choices,
                        int *result, GError **error) {
  const char *text = bp_call_text(call, option);
  int choice = text ? bp_text_choose(text, choices) : *result;
  if (text && choice < 0) {
    g_autofree char *advice = bp_text_suggest(text, choices);
    return bp_fail(error, BP_ERROR_USAGE, _("--%s does not take '%s'. %s"), option->name, text,
                   advice);
  }
  *result = choice;
  return TRUE;
}
