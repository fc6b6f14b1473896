#include "figure/type/label.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

/* In ems: from line to line, and from a line's middle to its baseline. */
#define LEADING 1.3
#define BASELINE 0.36

/* Scripts are set at 70%, and must still be 12 points. */
#define LEAST_MATH_SIZE 17.5

enum { LONGEST_LINE = 400 }; /* characters; more than any line has room for */

static double width_of(const char *text, BpTextStyle style) {
  return bp_measure_text(text, style.size, style.bold).width;
}

static const char *with_ellipsis(BpPool *pool, const char *text, BpTextStyle style, double width) {
  const char *end = text + strlen(text);
  for (;; end = g_utf8_prev_char(end)) {
    const char *cut = bp_pool_printf(pool, "%.*s…", (int)(end - text), text);
    if (end == text || width_of(cut, style) <= width)
      return cut;
  }
}

/* The longest first line that fits. A word that is too wide by itself is split. */
static char *first_line(const char *text, BpTextStyle style, double width) {
  double whole = width_of(text, style);
  if (whole <= width)
    return g_strdup(text);
  for (int columns = (int)(1.15 * bp_text_width(text) * width / whole) + 1; columns > 0;
       columns--) {
    g_auto(GStrv) lines = bp_text_wrap(text, columns);
    if (width_of(lines[0], style) <= width)
      return g_strdup(lines[0]);
  }
  char *line = g_strdup(text);
  while (*g_utf8_next_char(line) && width_of(line, style) > width)
    *g_utf8_prev_char(line + strlen(line)) = '\0';
  return line;
}

const char *bp_label_take_line(BpPool *pool, const char **text, BpTextStyle style, double width) {
  const char *end = *text;
  for (int k = 0; k < LONGEST_LINE && *end && *end != '\n'; k++)
    end = g_utf8_next_char(end);
  g_autofree char *start = g_strndup(*text, end - *text);
  const char *line = bp_pool_take(pool, first_line(start, style, width));
  *text += strlen(line);
  *text += strspn(*text, " ");
  *text += **text == '\n';
  return line;
}

BpLabel bp_label_text(BpPool *pool, const char *text, BpTextStyle style, double width,
                      int most_lines) {
  BpLabel label = {style, .line = bp_pool_array(pool, const char *, most_lines)};
  const char *rest = g_strstrip(g_strdelimit(bp_pool_text(pool, text ? text : ""), "\n", ' '));
  while (*rest && label.count < most_lines) {
    const char *line = bp_label_take_line(pool, &rest, style, width);
    if (*rest && label.count == most_lines - 1)
      line = with_ellipsis(pool, line, style, width);
    label.line[label.count++] = line;
    label.width = fmax(label.width, width_of(line, style));
  }
  label.height = label.count * LEADING * style.size;
  return label;
}

BpLabel bp_label_math(const BpMath *math, BpTextStyle style) {
  style.size = fmax(style.size, LEAST_MATH_SIZE);
  BpExtent extent = bp_measure_math(math, style.size);
  double shift = BASELINE * style.size;
  double half = fmax(extent.ascent - shift, extent.descent + shift);
  return (BpLabel){style, math, 1, .width = extent.width,
                   .height = fmax(LEADING * style.size, 2 * half)};
}

BpLabel bp_label_number(BpPool *pool, const char *digits, BpTextStyle style) {
  const BpMath *math = bp_math_number(pool, bp_pool_text(pool, digits));
  return strchr(digits, 'e') ? bp_label_math(math, style)
                             : bp_label_text(pool, bp_math_text(pool, math), style, INFINITY, 1);
}

void bp_label_draw(BpScene *scene, const BpLabel *label, BpPoint at, const char *id) {
  BpTextStyle style = label->style;
  for (int k = 0; k < label->count; k++) {
    double down = ((k - (label->count - 1) / 2.0) * LEADING + BASELINE) * style.size;
    BpPoint anchor = {at.x - down * sin(style.angle), at.y + down * cos(style.angle)};
    BpItem *item = label->math ? bp_scene_math(scene, anchor, label->math, style, NULL, 0)
                               : bp_scene_text(scene, anchor, label->line[k], style);
    item->id = id;
  }
}
