/* The constants and steps are those that the Java API specifies for java.util.Random. */
#include "net/random.h"

#define MULTIPLIER G_GUINT64_CONSTANT(0x5DEECE66D)
#define LOW_48_BITS ((G_GUINT64_CONSTANT(1) << 48) - 1)

BpRandom bp_random_new(gint64 seed) {
  return (BpRandom){((guint64)seed ^ MULTIPLIER) & LOW_48_BITS};
}

static gint64 next_bits(BpRandom *random, int bits) {
  random->state = (random->state * MULTIPLIER + 11) & LOW_48_BITS;
  return (gint64)(random->state >> (48 - bits));
}

double bp_random_between(BpRandom *random, double low, double high) {
  gint64 upper = next_bits(random, 26);
  gint64 lower = next_bits(random, 27);
  return low + (high - low) * ((double)((upper << 27) + lower) * 0x1p-53);
}

int bp_random_below(BpRandom *random, int bound) {
  if ((bound & (bound - 1)) == 0)
    return (int)((bound * next_bits(random, 31)) >> 31);
  for (;;) {
    gint64 bits = next_bits(random, 31);
    gint64 value = bits % bound;
    if (bits - value + bound - 1 <= G_MAXINT32) /* else the small values would be favoured */
      return (int)value;
  }
}

void bp_random_shuffle(BpRandom *random, int *items, int count) {
  for (int last = count - 1; last > 0; last--) {
    int other = bp_random_below(random, last + 1);
    int item = items[last];
    items[last] = items[other];
    items[other] = item;
  }
}
