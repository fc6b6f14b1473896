/* Reading a choice of steps. */
#include "graph/replay.h"

enum { LONGEST_SHORT_RUN = 10 };

static gboolean read_number(const BpLesson *lesson, char *text, gint64 *number) {
  *number = lesson->steps;
  return g_ascii_strcasecmp(g_strstrip(text), "last") == 0 ||
         g_ascii_string_to_signed(text, 10, 1, BP_MAX_STEPS, number, NULL);
}

static gboolean read_range(const BpLesson *lesson, const char *text, BpStepRange *range) {
  g_auto(GStrv) ends = g_strsplit(g_ascii_strcasecmp(text, "all") == 0 ? "1-last" : text, "-", 2);
  return ends[0] && read_number(lesson, ends[0], &range->first) &&
         read_number(lesson, ends[1] ? ends[1] : ends[0], &range->last) &&
         range->first <= range->last;
}

static int compare_starts(gconstpointer a, gconstpointer b) {
  gint64 difference = ((const BpStepRange *)a)->first - ((const BpStepRange *)b)->first;
  return (difference > 0) - (difference < 0);
}

static void merge_overlaps(GArray *steps) {
  g_array_sort(steps, compare_starts);
  BpStepRange *range = &g_array_index(steps, BpStepRange, 0);
  guint kept = 0;
  for (guint k = 1; k < steps->len; k++) {
    if (range[k].first <= range[kept].last + 1)
      range[kept].last = MAX(range[kept].last, range[k].last);
    else
      range[++kept] = range[k];
  }
  g_array_set_size(steps, kept + 1);
}

GArray *bp_steps_parse(const BpLesson *lesson, const char *text, GError **error) {
  if (!text)
    text = lesson->steps <= LONGEST_SHORT_RUN ? "all" : "1,last";
  g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(BpStepRange));
  g_auto(GStrv) parts = g_strsplit(*text ? text : " ", ",", -1);
  for (char **part = parts; *part; part++) {
    BpStepRange range;
    if (!read_range(lesson, *part, &range)) {
      bp_fail(error, BP_ERROR_USAGE,
              _("'%s' is not a choice of steps. Write it like 2, 1-3,100, last or all; steps "
                "count from 1 to %d."),
              text, BP_MAX_STEPS);
      return NULL;
    }
    g_array_append_val(steps, range);
  }
  merge_overlaps(steps);
  return g_steal_pointer(&steps);
}

gint64 bp_steps_after(const GArray *steps, gint64 number) {
  for (guint k = 0; k < steps->len; k++) {
    BpStepRange range = g_array_index(steps, BpStepRange, k);
    if (number < range.last)
      return MAX(number + 1, range.first);
  }
  return 0;
}

gint64 bp_steps_count(const GArray *steps) {
  gint64 count = 0;
  for (guint k = 0; k < steps->len; k++) {
    BpStepRange range = g_array_index(steps, BpStepRange, k);
    count += range.last - range.first + 1;
  }
  return count;
}
