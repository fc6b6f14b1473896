/* What each key does. */
#include "stepper/state.h"

#include <string.h>

enum { LONGEST_TYPED = 200 };

/* Returns whether the key has edited the typed text. */
static gboolean edit(GString *typed, gunichar key) {
  if (key == BP_KEY_BACKSPACE && typed->len > 0)
    g_string_truncate(typed, g_utf8_prev_char(typed->str + typed->len) - typed->str);
  else if (key >= BP_KEY_NEXT || !g_unichar_isprint(key))
    return FALSE;
  else if (typed->len < LONGEST_TYPED)
    g_string_append_unichar(typed, key);
  return TRUE;
}

/* No command has a key that a number may hold. */
static gboolean press_in_answer(BpStepper *stepper, gunichar key) {
  gboolean started = stepper->typed->len > 0;
  if (key == BP_KEY_ENTER && started)
    bp_stepper_answer(stepper, stepper->typed->str);
  else if (key == BP_KEY_ENTER)
    bp_stepper_say(stepper, BP_STYLE_PLAIN, _("Type the result, or press r to reveal it."));
  else if (key == BP_KEY_ESCAPE)
    g_string_truncate(stepper->typed, 0);
  else if (key >= 0x80 ||
           (key && strchr(started ? "0123456789.,+-/eEx*^ " : "0123456789.,+-", (int)key)))
    return edit(stepper->typed, key);
  else
    return FALSE;
  return TRUE;
}

static void press_in_go_to(BpStepper *stepper, gunichar key) {
  g_autoptr(GError) error = NULL;
  if (edit(stepper->typed, key) || (key != BP_KEY_ENTER && key != BP_KEY_ESCAPE))
    return;
  g_autofree char *text = g_strdup(stepper->typed->str);
  g_string_truncate(stepper->typed, 0);
  stepper->mode = BP_MODE_STEPPING;
  if (key == BP_KEY_ENTER && *text && !bp_stepper_go_to(stepper, text, &error))
    bp_stepper_say(stepper, BP_STYLE_BAD, error->message);
}

static gboolean press_to_move(BpStepper *stepper, gunichar key) {
  static const struct {
    gunichar forwards, backwards;
    void (*move)(BpStepper *stepper, int direction); /* or NULL, to go by the stride */
    BpStride stride;
  } moves[] = {
      {BP_KEY_NEXT, BP_KEY_PREVIOUS, .stride = BP_BY_VALUE},
      {' ', BP_KEY_PREVIOUS, .stride = BP_BY_VALUE},
      {BP_KEY_ENTER, BP_KEY_PREVIOUS, .stride = BP_BY_VALUE},
      {'l', 'L', .stride = BP_BY_LAYER},
      {'p', 'P', .stride = BP_BY_PHASE},
      {'s', 'S', bp_stepper_move_step},
      {BP_KEY_PAGE_DOWN, BP_KEY_PAGE_UP, bp_stepper_move_step},
      {BP_KEY_END, BP_KEY_HOME, bp_stepper_move_to_end},
      {'\t', BP_KEY_BACK_TAB, bp_stepper_choose},
  };
  for (gsize k = 0; k < G_N_ELEMENTS(moves); k++) {
    int direction = (key == moves[k].forwards) - (key == moves[k].backwards);
    if (direction == 0)
      continue;
    if (moves[k].move)
      moves[k].move(stepper, direction);
    else
      bp_stepper_move(stepper, moves[k].stride, direction);
    return TRUE;
  }
  return FALSE;
}

static void press_command(BpStepper *stepper, gunichar key) {
  if (key == 'w')
    bp_stepper_why(stepper);
  else if (key == 'b' || key == BP_KEY_BACKSPACE || key == BP_KEY_ESCAPE)
    bp_stepper_back(stepper);
  else if (key == 'z')
    bp_stepper_toggle_quiz(stepper);
  else if (key == 'r')
    bp_stepper_reveal(stepper);
  else if (key == 'v')
    bp_stepper_toggle_every_value(stepper);
  else if (key == '?' || key == 'h')
    stepper->mode = BP_MODE_HELP;
  else if (key == 'g') {
    g_string_truncate(stepper->typed, 0);
    stepper->mode = BP_MODE_GO_TO;
  }
}

gboolean bp_stepper_press(BpStepper *stepper, gunichar key) {
  /* A diagnosis stays up while the student types the next try. */
  if (stepper->mode == BP_MODE_STEPPING && bp_stepper_is_asking(stepper) &&
      press_in_answer(stepper, key))
    return TRUE;
  g_string_truncate(stepper->message, 0);
  if (stepper->mode == BP_MODE_HELP)
    stepper->mode = BP_MODE_STEPPING;
  else if (stepper->mode == BP_MODE_GO_TO)
    press_in_go_to(stepper, key);
  else if (key == 'q' || key == 'Q')
    return FALSE;
  else if (!press_to_move(stepper, key))
    press_command(stepper, key);
  return TRUE;
}
