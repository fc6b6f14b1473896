/* Stepping back and forth through a lesson, asking why, and a quiz. An interface sends keys or
 * moves, and draws the state. */
#pragma once

#include <bpstep/graph.h>
#include <bpstep/lesson.h>

G_BEGIN_DECLS

typedef struct {
  int round; /* work as with a calculator, to this many decimals; or BP_NONE */
  gboolean quiz;
  const char *at; /* where to start, as "3", "e(h1)" or "3:e(h1)"; or NULL */
} BpStepperOptions;

typedef struct BpStepper BpStepper;

/* Borrows the lesson. Fails if the place to start at cannot be read or reached. */
BP_PUBLIC BpStepper *bp_stepper_new(const BpLesson *lesson, BpStepperOptions options,
                                    GError **error);
BP_PUBLIC void bp_stepper_free(BpStepper *stepper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpStepper, bp_stepper_free)

/* Moves. `direction` is 1 or −1. What cannot be done leaves a message. */
BP_PUBLIC void bp_stepper_move(BpStepper *stepper, BpStride stride, int direction);
BP_PUBLIC void bp_stepper_move_step(BpStepper *stepper, int offset);
BP_PUBLIC void bp_stepper_move_to_end(BpStepper *stepper, int direction);
BP_PUBLIC gboolean bp_stepper_go_to(BpStepper *stepper, const char *text, GError **error);
BP_PUBLIC void bp_stepper_toggle_every_value(BpStepper *stepper);

/* Choosing an operand, seeing where it came from, and coming back. */
BP_PUBLIC void bp_stepper_choose(BpStepper *stepper, int direction);
BP_PUBLIC void bp_stepper_why(BpStepper *stepper);
BP_PUBLIC void bp_stepper_back(BpStepper *stepper);

/* The quiz. The last two do nothing unless a value is being asked. */
BP_PUBLIC void bp_stepper_toggle_quiz(BpStepper *stepper);
BP_PUBLIC void bp_stepper_answer(BpStepper *stepper, const char *text);
BP_PUBLIC void bp_stepper_reveal(BpStepper *stepper);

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

/* Makes the key's move, or types it. Returns FALSE when the key asks to quit. */
BP_PUBLIC gboolean bp_stepper_press(BpStepper *stepper, gunichar key);

/* These are control characters, which users' text never holds. */
typedef enum {
  BP_STYLE_PLAIN = 0x10,
  BP_STYLE_BAR,
  BP_STYLE_HEADING,
  BP_STYLE_QUIET,
  BP_STYLE_ACTIVE,  /* the value being worked */
  BP_STYLE_OPERAND, /* what it is worked from */
  BP_STYLE_CHOSEN,  /* the operand that "why" would open */
  BP_STYLE_GOOD,
  BP_STYLE_BAD,
  BP_STYLE_END
} BpStyle;

static inline gboolean bp_is_style(char byte) {
  return byte >= BP_STYLE_PLAIN && byte < BP_STYLE_END;
}

/* It holds until the next move. */
typedef struct {
  const BpStep *step;
  BpAddress address;   /* the value on show */
  int depth;           /* how many times "why" has been asked to reach it */
  gboolean asking;     /* it is hidden, for the student to type */
  int asked, right;    /* the score, of first tries */
  const char *message; /* or "" */
  BpStyle tone;        /* of the message */
} BpStepperState;

BP_PUBLIC BpStepperState bp_stepper_state(const BpStepper *stepper);

/* Whether a value of the step on show has been worked by now, and so may be seen. */
BP_PUBLIC gboolean bp_stepper_knows(const BpStepper *stepper, BpAddress address);

/* How a value stands to the one on show: active, chosen, operand or plain. */
BP_PUBLIC BpStyle bp_stepper_style(const BpStepper *stepper, BpAddress address);

/* The state as a terminal shows it: exactly `height` lines, none wider than `width`, for
 * g_strfreev(). In a line, a style's own byte switches to that style. */
BP_PUBLIC char **bp_stepper_screen(const BpStepper *stepper, int width, int height);

G_END_DECLS
