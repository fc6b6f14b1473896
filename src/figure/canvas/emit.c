#include "figure/canvas/backend.h"

#include <math.h>
#include <string.h>

static void append_decimal(GString *out, gint64 scaled, int decimals) {
  char digits[32], *end = digits + sizeof digits, *at = end;
  guint64 rest = ABS(scaled);
  for (; decimals > 0 && rest % 10 == 0; decimals--)
    rest /= 10;
  for (int place = 0; rest > 0 || place <= decimals; place++, rest /= 10) {
    if (place == decimals && place > 0)
      *--at = '.';
    *--at = (char)('0' + rest % 10);
  }
  if (scaled < 0)
    *--at = '-';
  g_string_append_len(out, at, end - at);
}

static void append_xml(GString *out, const char *text) {
  g_autofree char *line = bp_one_line(text);
  g_autofree char *escaped = g_markup_escape_text(line, -1);
  g_string_append(out, escaped);
}

static void append_hexadecimal(GString *out, guint value, int digits) {
  for (int shift = 4 * (digits - 1); shift >= 0; shift -= 4)
    g_string_append_c(out, "0123456789ABCDEF"[value >> shift & 0xF]);
}

void bp_emit(GString *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  for (const char *mark; (mark = strchr(format, '%')); format = mark + 2) {
    g_string_append_len(out, format, mark - format);
    if (mark[1] == 'f')
      append_decimal(out, llround(va_arg(arguments, double) * 100), 2);
    else if (mark[1] == 'd')
      append_decimal(out, va_arg(arguments, int), 0);
    else if (mark[1] == 's')
      g_string_append(out, va_arg(arguments, const char *));
    else if (mark[1] == 'x')
      append_xml(out, va_arg(arguments, const char *));
    else if (mark[1] == 'c')
      append_hexadecimal(out, va_arg(arguments, BpColour) >> 8, 6);
    else if (mark[1] == 'h')
      append_hexadecimal(out, va_arg(arguments, int), 4);
    else if (mark[1] == 'g')
      append_decimal(out, llround(va_arg(arguments, double) * 1000), 3);
    else
      g_string_append_c(out, mark[1]);
  }
  g_string_append(out, format);
  va_end(arguments);
}
