/* The stepper's state, what changes it, and the parts of the screen that show it. */
#pragma once

#include "formula/replay.h"
#include "stepper/stepper.h"
#include "stepper/tour.h"

/* A value on show. */
typedef struct {
  BpTour *tour;
  BpAddress address;
  GArray *operands; /* of BpAddress */
  int chosen;       /* the operand that "why" would open */
} BpPlace;

typedef enum { BP_MODE_STEPPING, BP_MODE_GO_TO, BP_MODE_HELP } BpMode;

struct BpStepper {
  const BpLesson *lesson;
  BpReplay *replay;
  GArray *trail; /* of BpPlace: the value that stepping has reached, then each "why" */
  BpMode mode;
  gboolean every_value;
  gboolean quiz;
  gboolean open;    /* the quiz's question has been neither answered nor revealed */
  gboolean tried;   /* it has been counted in the score */
  int asked, right; /* the score, of first tries */
  GString *typed;   /* an answer, or a place to go to */
  GString *message;
  BpStyle tone; /* of the message */
};

static inline BpPlace *bp_stepper_place(const BpStepper *stepper, guint depth) {
  return &g_array_index(stepper->trail, BpPlace, depth);
}

static inline BpPlace *bp_stepper_shown(const BpStepper *stepper) {
  return bp_stepper_place(stepper, stepper->trail->len - 1);
}

/* Whether the value on show is one that the student is to type. */
static inline gboolean bp_stepper_is_asking(const BpStepper *stepper) {
  return stepper->quiz && stepper->open && stepper->trail->len == 1;
}

/* Whether a value of the step on show has been worked by now, and so may be seen. */
gboolean bp_stepper_knows(const BpStepper *stepper, BpAddress address);

/* How an address stands to the value on show: active, chosen, operand or plain. */
BpStyle bp_stepper_style(const BpStepper *stepper, BpAddress address);

/* Moves. `direction` is 1 or −1. What cannot be done leaves a message. */
void bp_stepper_move(BpStepper *stepper, BpStride stride, int direction);
void bp_stepper_move_step(BpStepper *stepper, int offset);
void bp_stepper_move_to_end(BpStepper *stepper, int direction);
void bp_stepper_choose(BpStepper *stepper, int direction);
void bp_stepper_why(BpStepper *stepper);
void bp_stepper_back(BpStepper *stepper);
void bp_stepper_toggle_every_value(BpStepper *stepper);
gboolean bp_stepper_go_to(BpStepper *stepper, const char *text, GError **error);
void bp_stepper_say(BpStepper *stepper, BpStyle tone, const char *text);

/* Each appends at most `height` lines, which are in the pool. */
void bp_stepper_add_network(BpPool *pool, GPtrArray *lines, const BpStepper *stepper, int width,
                            int height);
void bp_stepper_add_working(BpPool *pool, GPtrArray *lines, const BpStepper *stepper, int width,
                            int height);
