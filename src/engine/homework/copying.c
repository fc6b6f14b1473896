#include "homework/copying.h"

/* Fewer could agree by chance; and a number that more have written says nothing. */
enum { FEWEST_SHARED = 4, MOST_WRITERS = 64 };

typedef struct {
  int student;
  double expected;
} Writer;

BpCopying *bp_copying_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
}

static GArray *writers_of(BpCopying *copying, const BpJudgement *mark) {
  g_autofree char *key =
      g_strdup_printf("%lld %lld %a", (long long)mark->step->number,
                      (long long)bp_step_index(mark->step, mark->address), mark->value);
  GArray *writers = g_hash_table_lookup(copying, key);
  if (!writers) {
    writers = g_array_new(FALSE, FALSE, sizeof(Writer));
    g_hash_table_insert(copying, g_steal_pointer(&key), writers);
  }
  return writers;
}

int bp_copying_add(BpCopying *copying, int student, const BpMarking *marking, int asked) {
  g_autofree int *shared = g_new0(int, student + 1);
  int enough = MAX(FEWEST_SHARED, (asked + 1) / 2);
  int alike = BP_NONE;
  for (const BpJudgement *mark = marking->mark; mark < marking->mark + marking->count; mark++) {
    if (mark->verdict >= BP_VERDICT_GIVEN || mark->value == 0)
      continue;
    GArray *writers = writers_of(copying, mark);
    if (writers->len == MOST_WRITERS ||
        (writers->len > 0 && g_array_index(writers, Writer, writers->len - 1).student == student))
      continue;
    for (guint k = 0; k < writers->len; k++) {
      Writer other = g_array_index(writers, Writer, k);
      shared[other.student] += other.expected != mark->expected;
      alike = alike == BP_NONE && shared[other.student] >= enough ? other.student : alike;
    }
    g_array_append_vals(writers, &(Writer){student, mark->expected}, 1);
  }
  return alike;
}
