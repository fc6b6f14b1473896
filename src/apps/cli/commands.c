#include "cli/commands.h"

extern const BpCommand bp_command_build;
extern const BpCommand bp_command_trace;
extern const BpCommand bp_command_draw;
extern const BpCommand bp_command_slides;
extern const BpCommand bp_command_train;
extern const BpCommand bp_command_check;
extern const BpCommand bp_command_step;
extern const BpCommand bp_command_plot;
extern const BpCommand bp_command_exercise;
extern const BpCommand bp_command_mark;
extern const BpCommand bp_command_new;
extern const BpCommand bp_command_lessons;

/* clang-format off */
const BpCommand *const bp_commands[] = {
    &bp_command_build,
    &bp_command_trace,
    &bp_command_draw,
    &bp_command_slides,
    &bp_command_step,
    &bp_command_train,
    &bp_command_check,
    &bp_command_plot,
    &bp_command_exercise,
    &bp_command_mark,
    &bp_command_new,
    &bp_command_lessons,
    NULL,
};
/* clang-format on */

char **bp_command_names(void) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (const BpCommand *const *command = bp_commands; *command; command++)
    g_strv_builder_add(names, (*command)->name);
  return g_strv_builder_end(names);
}
