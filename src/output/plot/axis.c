#include "plot/axis.h"

#include "base/number.h"

#include <math.h>

/* Beyond these, the arithmetic of a range would overflow. */
#define LARGEST 1e290
#define SMALLEST 1e-290
#define WIDEST_STRIDE 100 /* powers of ten from tick to tick */

/* In steps: so much is binary noise, and does not call for another tick. */
#define SLACK 1e-9

BpAxis bp_axis(const char *title) {
  return (BpAxis){title, INFINITY, -INFINITY};
}

void bp_axis_include(BpAxis *axis, double value) {
  if (!isfinite(value))
    return;
  axis->low = fmin(axis->low, fmax(value, -LARGEST));
  axis->high = fmax(axis->high, fmin(value, LARGEST));
}

/* By way of text, so that 3 × 0.1 is the double that prints as 0.3. */
static double decimal(double digits, int exponent) {
  char text[48];
  g_snprintf(text, sizeof text, "%.0fe%d", digits, exponent);
  return g_ascii_strtod(text, NULL) + 0.0;
}

static void add_tick(BpAxis *axis, double value, BpLabel label) {
  axis->tick[axis->ticks++] = (BpTick){value, label};
  axis->widest = fmax(axis->widest, label.width);
}

static void open_up(BpAxis *axis) {
  if (axis->low > axis->high)
    axis->low = axis->high = 0;
  double size = fmax(fabs(axis->low), fabs(axis->high));
  if (axis->high - axis->low > fmax(1e-6 * size, SMALLEST))
    return;
  double room = axis->whole || size < 1e10 * SMALLEST ? fmax(1, size / 10) : size / 10;
  axis->low -= room;
  axis->high += room;
}

void bp_axis_pad(BpAxis *axis, double share) {
  open_up(axis);
  double room = share * (axis->high - axis->low);
  axis->low -= room;
  axis->high += room;
  axis->tight = TRUE;
}

/* The least of 1, 2, 5, 10, 20… that is at least `rough`, as its digit and its exponent. */
static int round_step(double rough, int *exponent) {
  *exponent = (int)floor(log10(rough));
  double digit = rough / pow(10, *exponent) - SLACK;
  return digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10;
}

static void add_linear_ticks(BpPool *pool, BpAxis *axis, int most, BpTextStyle style) {
  int exponent = 0;
  int digit = round_step(fmax((axis->high - axis->low) / most, axis->whole), &exponent);
  double step = decimal(digit, exponent);
  double first = axis->tight ? ceil(axis->low / step - SLACK) : floor(axis->low / step + SLACK);
  double last = axis->tight ? floor(axis->high / step + SLACK) : ceil(axis->high / step - SLACK);
  axis->tick = bp_pool_array(pool, BpTick, last - first + 2);
  for (int k = 0; k <= (int)(last - first); k++) {
    double value = decimal((first + k) * digit, exponent);
    add_tick(axis, value,
             bp_label_number(pool, bp_number_given(value, BP_MAX_DECIMALS).text, style));
    bp_axis_include(axis, value);
  }
}

static BpLabel power_label(BpPool *pool, int exponent, BpTextStyle style) {
  BpMath *above = bp_math_number(pool, bp_pool_printf(pool, "%d", exponent));
  return bp_label_math(bp_math_scripts(pool, bp_math_number(pool, "10"), NULL, above), style);
}

static void add_log_ticks(BpPool *pool, BpAxis *axis, int most, BpTextStyle style) {
  double lowest = log10(axis->low) + SLACK;
  double highest = log10(axis->high) - SLACK;
  int power = 0;
  int stride = round_step(CLAMP((highest - lowest) / most, 1, WIDEST_STRIDE), &power);
  stride *= (int)decimal(1, power);
  int low = stride * (int)floor(lowest / stride);
  int high = MAX(low + stride, stride * (int)ceil(highest / stride));
  axis->tick = bp_pool_array(pool, BpTick, 1 + (high - low) / stride);
  for (int exponent = high; exponent >= low; exponent -= stride) {
    double value = decimal(1, exponent);
    add_tick(axis, value,
             low >= -5 && high <= 4 ? bp_label_number(pool, bp_number_given(value, 0).text, style)
                                    : power_label(pool, exponent, style));
  }
  axis->low = decimal(1, low);
  axis->high = decimal(1, high);
}

void bp_axis_choose_ticks(BpPool *pool, BpAxis *axis, int most, BpTextStyle style) {
  open_up(axis);
  axis->log = axis->log && axis->low >= SMALLEST;
  (axis->log ? add_log_ticks : add_linear_ticks)(pool, axis, MAX(most, 2), style);
}

double bp_axis_place(const BpAxis *axis, double value) {
  value = CLAMP(value, axis->low, axis->high);
  double share = axis->log ? (log(value) - log(axis->low)) / (log(axis->high) - log(axis->low))
                           : (value - axis->low) / (axis->high - axis->low);
  return axis->start + share * (axis->end - axis->start);
}
