#include "figure/canvas/backend.h"

#include <math.h>

static void append_decimal(GString *out, double value, double unit) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  value = round(value * unit) / unit + 0.0; /* never −0 */
  g_string_append(out, g_ascii_formatd(digits, sizeof digits, "%.15g", value));
}

static void append_xml(GString *out, const char *text) {
  g_autofree char *line = bp_one_line(text);
  g_autofree char *escaped = g_markup_escape_text(line, -1);
  g_string_append(out, escaped);
}

static void append_field(GString *out, char kind, va_list *arguments) {
  if (kind == 'f' || kind == 'g')
    append_decimal(out, va_arg(*arguments, double), kind == 'f' ? 100 : 1000);
  else if (kind == 'd')
    g_string_append_printf(out, "%d", va_arg(*arguments, int));
  else if (kind == 'c')
    g_string_append_printf(out, "%06X", va_arg(*arguments, BpColour) >> 8);
  else if (kind == 's')
    g_string_append(out, va_arg(*arguments, const char *));
  else if (kind == 'x')
    append_xml(out, va_arg(*arguments, const char *));
  else
    g_string_append_c(out, kind);
}

void bp_emit(GString *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  for (; *format; format++)
    if (*format == '%')
      append_field(out, *++format, &arguments);
    else
      g_string_append_c(out, *format);
  va_end(arguments);
}
