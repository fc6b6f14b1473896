#include "figure/canvas/backend.h"

#include <math.h>

/* Most of a figure's file is short numbers, so they are gathered here before they are appended. */
enum { BATCH = 256, LONGEST_NUMBER = 24 };

static inline char *put_decimal(char *to, gint64 scaled, guint unit) {
  guint64 whole = (guint64)ABS(scaled) / unit;
  guint fraction = (guint64)ABS(scaled) % unit;
  if (scaled < 0)
    *to++ = '-';
  for (guint64 rest = whole; rest >= 10; rest /= 10)
    to++;
  char *digit = to++;
  for (; whole >= 10; whole /= 10)
    *digit-- = (char)('0' + whole % 10);
  *digit = (char)('0' + whole);
  if (fraction)
    *to++ = '.';
  for (; fraction; fraction = fraction * 10 % unit)
    *to++ = (char)('0' + fraction * 10 / unit);
  return to;
}

/* As llround(), which is a call that costs as much as the digits do. */
static inline gint64 nearest(double value) {
  return (gint64)(value + copysign(0.5, value));
}

static char *put_hexadecimal(char *to, guint value, int digits) {
  while (digits-- > 0)
    *to++ = "0123456789ABCDEF"[value >> 4 * digits & 0xF];
  return to;
}

static char *put_field(char *to, char kind, va_list *arguments) {
  switch (kind) {
  case 'f':
    return put_decimal(to, nearest(va_arg(*arguments, double) * 100), 100);
  case 'g':
    return put_decimal(to, nearest(va_arg(*arguments, double) * 1000), 1000);
  case 'd':
    return put_decimal(to, va_arg(*arguments, int), 1);
  case 'h':
    return put_hexadecimal(to, va_arg(*arguments, int), 4);
  case 'c':
    return put_hexadecimal(to, va_arg(*arguments, BpColour) >> 8, 6);
  default:
    *to = kind;
    return to + 1;
  }
}

static void append_text(GString *out, const char *text, gboolean as_xml) {
  g_autofree char *line = as_xml ? bp_one_line(text) : NULL;
  g_autofree char *escaped = as_xml ? g_markup_escape_text(line, -1) : NULL;
  g_string_append(out, as_xml ? escaped : text);
}

void bp_emit(GString *out, const char *format, ...) {
  char batch[BATCH], *to = batch;
  va_list arguments;
  va_start(arguments, format);
  for (; *format; format++) {
    gboolean is_text = *format == '%' && (format[1] == 's' || format[1] == 'x');
    if (is_text || to > batch + BATCH - LONGEST_NUMBER) {
      g_string_append_len(out, batch, to - batch);
      to = batch;
    }
    if (is_text)
      append_text(out, va_arg(arguments, const char *), *++format == 'x');
    else if (*format == '%')
      to = put_field(to, *++format, &arguments);
    else
      *to++ = *format;
  }
  g_string_append_len(out, batch, to - batch);
  va_end(arguments);
}
