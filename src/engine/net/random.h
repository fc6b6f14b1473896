/* The sequence of java.util.Random, so that a student's Java program can start from the same
 * weights. */
#pragma once

#include <glib.h>

typedef struct {
  guint64 state;
} BpRandom;

BpRandom bp_random_new(gint64 seed);
double bp_random_between(BpRandom *random, double low, double high);
int bp_random_below(BpRandom *random, int bound);

/* As java.util.Collections.shuffle. */
void bp_random_shuffle(BpRandom *random, int *items, int count);
