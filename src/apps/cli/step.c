/* bpstep step: back and forth in the terminal. */
#include "cli/destination.h"
#include "terminal/terminal.h"

static const BpOption option_at = {
    "at", 0, "PLACE", N_("Start at a step, a value or both, such as 500, 'e(h1)' or '500:e(h1)'")};
static const BpOption option_quiz = {"quiz", 0, NULL,
                                     N_("Quiz: hide each result, for you to type")};

static gboolean run(BpCall *call, GError **error) {
  BpStepperOptions options = {.quiz = bp_call_has(call, &option_quiz),
                              .at = bp_call_text(call, &option_at),
                              .round = bp_cli_round(call)};
  g_autoptr(BpLesson) lesson = bp_cli_lesson(call, error);
  g_autoptr(BpStepper) stepper = lesson ? bp_stepper_new(lesson, options, error) : NULL;
  if (!stepper)
    return FALSE;
  return bp_terminal_run(stepper, bp_cli_page(NULL).colour) ||
         bp_fail(error, BP_ERROR_USAGE,
                 _("'step' needs a full-screen terminal. 'bpstep trace %s' prints every value, and "
                   "with '-o lesson.html' writes a page to step through in a browser."),
                 call->operand[0]);
}

const BpCommand bp_command_step = {
    .name = "step",
    .operands = "LESSON",
    .summary = N_("Step back and forth in the terminal, ask why, or take a quiz"),
    .example = "bpstep step first-step\n"
               "bpstep step mazur --quiz --round 4\n"
               "bpstep step xor --at '5000:e(h1)'",
    .options = BP_OPTIONS(&option_quiz, &option_at, &bp_option_round, BP_LESSON_OPTIONS),
    .run = run,
};
