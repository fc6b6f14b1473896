/* A lesson's chosen steps as slides, made and handed over one at a time. */
#pragma once

#include "figure/frame.h"

typedef enum {
  BP_GRAIN_VALUE = BP_BY_VALUE,
  BP_GRAIN_LAYER = BP_BY_LAYER,
  BP_GRAIN_PHASE = BP_BY_PHASE,
  BP_GRAIN_EXAMPLE, /* by layer, with one value of each kind worked first */
  BP_GRAIN_SIZE,    /* the finest of these that keeps the deck short enough to teach from */
} BpGrain;

enum { BP_MAX_SLIDES = 10000 };

typedef struct {
  const BpLesson *lesson;
  const GArray *steps; /* of BpStepRange */
  int round;           /* or BP_NONE */
  BpGrain grain;
  int slot;      /* the one sample of each batch to show, or BP_NONE */
  BpStage stage; /* its style and size */

  /* Gets slide `number`, from 1, of `count`. The scene is freed after it returns. */
  gboolean (*take)(const BpScene *scene, gint64 number, gint64 count, gpointer data,
                   GError **error);
  gpointer data;
} BpDeck;

/* Fails before the first slide if there would be more than BP_MAX_SLIDES. */
gboolean bp_deck_make(const BpDeck *deck, GError **error);

/* The two ends of a deck. Each returns a new scene. */
BpScene *bp_title_slide(const BpStage *stage, const BpLesson *lesson);

/* The weights before the first view's step and after the last one's. */
BpScene *bp_closing_slide(const BpStage *stage, const BpView *first, const BpView *last);
