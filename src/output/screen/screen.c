#include "screen/screen.h"

#include "base/text.h"

const char *bp_styled(BpPool *pool, BpStyle style, const char *text) {
  return bp_pool_printf(pool, "%c%s%c", style, text, BP_STYLE_PLAIN);
}

int bp_styled_width(const char *line) {
  int width = bp_text_width(line);
  for (; *line; line++)
    width -= bp_is_style(*line);
  return width;
}

const char *bp_styled_clip(BpPool *pool, const char *line, int width) {
  char *copy = g_strdelimit(bp_pool_text(pool, line), "\n", ' ');
  if (bp_styled_width(copy) <= width)
    return copy;
  char *end = copy;
  for (int used = 0;; end = g_utf8_next_char(end)) {
    char character[8] = {0};
    used += bp_styled_width(g_utf8_strncpy(character, end, 1));
    if (used >= width)
      break;
  }
  *end = '\0';
  return width > 0 ? bp_pool_printf(pool, "%s…", copy) : "";
}

const char *bp_styled_spread(BpPool *pool, const char *left, const char *right, int width) {
  int room = MAX(0, width - bp_styled_width(right));
  left = bp_styled_clip(pool, left, MAX(0, room - (*right != '\0')));
  return bp_pool_printf(pool, "%s%*s%s", left, room - bp_styled_width(left), "", right);
}

void bp_styled_wrap(BpPool *pool, GPtrArray *lines, BpStyle style, const char *text, int width) {
  g_auto(GStrv) wrapped = bp_text_wrap(text, width);
  for (char **line = wrapped; *line; line++)
    g_ptr_array_add(lines, (gpointer)bp_styled(pool, style, *line));
}
