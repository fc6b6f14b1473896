/* Stepping through a lesson: keys go in, and screens come out. It knows no terminal. */
#pragma once

#include "lesson/lesson.h"
#include "stepper/screen.h"

/* A key is a character, or one of these, which lie beyond Unicode. */
enum {
  BP_KEY_NEXT = 0x110000,
  BP_KEY_PREVIOUS,
  BP_KEY_PAGE_DOWN,
  BP_KEY_PAGE_UP,
  BP_KEY_HOME,
  BP_KEY_END,
  BP_KEY_BACK_TAB,
  BP_KEY_BACKSPACE,
  BP_KEY_ENTER = '\n',
  BP_KEY_ESCAPE = 0x1B,
};

typedef struct {
  int round; /* or BP_NONE */
  gboolean quiz;
  const char *at; /* where to start, as "3", "e(h1)" or "3:e(h1)"; or NULL */
} BpStepperOptions;

typedef struct BpStepper BpStepper;

/* Borrows the lesson. Fails if the place to start at cannot be read or reached. */
BpStepper *bp_stepper_new(const BpLesson *lesson, BpStepperOptions options, GError **error);
void bp_stepper_free(BpStepper *stepper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpStepper, bp_stepper_free)

/* Returns FALSE when the key asks to quit. */
gboolean bp_stepper_press(BpStepper *stepper, gunichar key);

/* Exactly `height` lines, none wider than `width`. They are in the pool. */
const char **bp_stepper_screen(BpPool *pool, const BpStepper *stepper, int width, int height);
