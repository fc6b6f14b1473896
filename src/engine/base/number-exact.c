/* The first of %.15g, %.16g and %.17g that reads back as the same bits. An export has millions of
 * numbers, so those of usual size get the same text from integer arithmetic, which is exact. */
#include "base/number.h"

#include <math.h>
#include <string.h>

static BpDigits by_printf(double value) {
  static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
  BpDigits digits;
  for (gsize k = 0; k < G_N_ELEMENTS(formats); k++) {
    g_ascii_formatd(digits.text, sizeof digits.text, formats[k], value);
    if (k == G_N_ELEMENTS(formats) - 1 || g_ascii_strtod(digits.text, NULL) == value)
      break;
  }
  return digits;
}

/* Writes digits · 10^−places as %g does, for a size between 1e−99 and 1e15. */
static BpDigits spell(gboolean negative, guint64 digits, int places) {
  for (; places > 0 && digits % 10 == 0; places--)
    digits /= 10;
  char backwards[24];
  int count = 0;
  do
    backwards[count++] = (char)('0' + digits % 10);
  while (digits /= 10);
  int exponent = count - 1 - places;
  int decimals = exponent < -4 ? count - 1 : places;
  BpDigits spelt = {"-"};
  char *out = spelt.text + negative;
  for (int k = MAX(count - 1, decimals); k >= 0; k--) {
    *out++ = (char)(k < count ? backwards[k] : '0');
    if (k == decimals && k > 0)
      *out++ = '.';
  }
  if (exponent < -4)
    memcpy(out, (char[]){'e', '-', (char)('0' - exponent / 10), (char)('0' - exponent % 10)}, 4);
  return spelt;
}

#ifdef __SIZEOF_INT128__
typedef unsigned __int128 Wide;

/* With size = mantissa · 2^power, size · 10^places is mantissa · 5^places over a power of two. On
 * that scale the next double is 5^places away, so whatever is nearer than half that reads back. */
static gboolean find_digits(double size, guint64 *digits, int *places) {
  int power;
  guint64 mantissa = (guint64)(frexp(size, &power) * 0x1p53);
  *places = 14 - (int)floor(log10(size));
  Wide gap = 1;
  for (int k = 0; k < *places; k++)
    gap *= 5;
  for (guint64 least = 100000000000000;; least *= 10, gap *= 5, ++*places) {
    int shift = 53 - power - *places;
    Wide exact = mantissa * gap;
    *digits = (guint64)(exact >> shift);
    if (*digits < least || *digits >= 10 * least)
      return FALSE; /* log10() was misled, next to a power of ten */
    Wide down = exact - ((Wide)*digits << shift);
    Wide up = ((Wide)1 << shift) - down;
    gboolean rounds_up = up < down || (up == down && *digits % 2);
    *digits += rounds_up;
    /* Below a power of two, the doubles are twice as dense. */
    if (rounds_up ? 2 * up < gap : (mantissa == 1ULL << 52 ? 4 : 2) * down < gap)
      return TRUE;
  }
}
#else
static gboolean find_digits(double size, guint64 *digits, int *places) {
  return FALSE;
}
#endif

BpDigits bp_number_exact(double value) {
  double size = fabs(value);
  guint64 digits;
  int places;
  if (size < 1e15 && size == (double)(gint64)size)
    return spell(value < 0, (guint64)size, 0);
  /* Within these sizes, the products fit in 128 bits. */
  if (size > 1e-15 && size < 1e13 && find_digits(size, &digits, &places))
    return spell(value < 0, digits, places);
  return by_printf(value);
}
