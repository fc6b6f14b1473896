/* From values to places along an axis, and the round values that it marks. */
#pragma once

#include "figure/type/label.h"

typedef struct {
  double value;
  BpLabel label;
} BpTick;

typedef struct {
  const char *title;
  double low, high;  /* grown by bp_axis_include(), and then to the ticks */
  gboolean log;      /* becomes linear if a value is not above zero */
  gboolean whole;    /* ticks at whole numbers only */
  gboolean tight;    /* ends where the values do, not at a tick */
  double start, end; /* the places of low and high */
  int ticks;
  BpTick *tick;
  double widest; /* of their labels */
} BpAxis;

/* An axis that holds no value yet. */
BpAxis bp_axis(const char *title);

/* Passes over a value that is not finite. */
void bp_axis_include(BpAxis *axis, double value);

/* Adds `share` of the range at each end, and ends there. */
void bp_axis_pad(BpAxis *axis, double share);

/* Settles the range, and makes ticks with about `most` gaps at most. */
void bp_axis_choose_ticks(BpPool *pool, BpAxis *axis, int most, BpTextStyle style);

double bp_axis_place(const BpAxis *axis, double value);
