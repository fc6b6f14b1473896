/* What a checker keeps from sheet to sheet, and finding each answer's place in the run. */
#include "check/walk.h"

/* The limits that docs/checking.md states: some seconds of training, and 400 MB of steps. */
#define MOST_WEIGHT_UPDATES 2e9
#define MOST_KEPT_VALUES 50000000

BpChecker *bp_checker_new(const BpLesson *lesson, BpCheckOptions options) {
  BpChecker *checker = g_new(BpChecker, 1);
  *checker = (BpChecker){
      lesson,
      options,
      bp_pool_new(),
      bp_replay_new(lesson, BP_NONE),
      g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)bp_step_free),
      .first_failed = G_MAXINT64};
  return checker;
}

void bp_checker_free(BpChecker *checker) {
  if (!checker)
    return;
  g_hash_table_unref(checker->steps);
  bp_replay_free(checker->replay);
  g_clear_pointer(&checker->reader, bp_sheet_reader_free);
  bp_pool_free(checker->pool);
  g_free(checker);
}

/* Why a step that is not kept cannot be had, or NULL if it may be. */
static const char *objection_to(const BpChecker *checker, gint64 number) {
  const BpLesson *lesson = checker->lesson;
  double per_step = (bp_lesson_parameters(lesson) + 50.0) * bp_lesson_batch(lesson);
  if (number < 1 || (number > 1 && (double)number * per_step > MOST_WEIGHT_UPDATES))
    return _("this step is too far into the run to check");
  if (checker->kept_values > MOST_KEPT_VALUES)
    return _("too many different steps to check at once");
  return number >= checker->first_failed ? checker->failure : NULL;
}

const BpStep *bp_checker_step(BpChecker *checker, gint64 number) {
  BpStep *step = g_hash_table_lookup(checker->steps, &number);
  if (step || objection_to(checker, number))
    return step;
  g_autoptr(GError) error = NULL;
  step = bp_replay_step(checker->replay, number, &error);
  if (!step) {
    checker->first_failed = number;
    checker->failure = bp_pool_text(checker->pool, error->message);
    return NULL;
  }
  checker->kept_values += step->size;
  g_hash_table_insert(checker->steps, &step->number, step);
  return step;
}

/* Sets the mark's address, or says why the step has no such value. */
static const char *find_slot(BpPool *pool, BpJudgement *mark) {
  const BpStep *step = mark->step;
  int sample = mark->answer->sample;
  BpAddress address = mark->address = mark->answer->address;
  gboolean shared = address.quantity == BP_LOSS || address.quantity == BP_GRAD;
  gboolean of_sample = address.slot != BP_NONE || (shared && step->batched);
  if (sample != BP_NONE && (of_sample || !step->batched)) {
    int slot = 0;
    while (slot < step->slots && step->sample[slot] != sample)
      slot++;
    if (slot == step->slots)
      return bp_pool_printf(pool, _("step %lld does not use sample %d; say which step is meant"),
                            (long long)step->number, sample + 1);
    mark->address.slot = of_sample ? slot : BP_NONE;
  }
  return bp_step_has(step, mark->address) ? NULL : _("this step has no such value");
}

/* A weight with no mark of being new is the old one if it says just that. `last` is what the sheet
 * gave for it in the step before, or NULL. */
static gboolean restates_weight(const BpJudgement *mark, BpWritten written,
                                const BpJudgement *last) {
  BpAddress old = bp_at_edge(BP_OLD_W, mark->address.from, mark->address.node);
  double before = bp_step_value(mark->step, old);
  double after = bp_step_value(mark->step, mark->address);
  if (bp_written_is(written, before))
    return before != after;
  if (bp_written_shows(written, after))
    return FALSE;
  return bp_written_shows(written, before) ||
         (last && last->step->number == mark->step->number - 1 && last->value == written.value);
}

static int by_step(gconstpointer a, gconstpointer b) {
  gint64 first = ((const BpEntry *)a)->mark->answer->step;
  gint64 second = ((const BpEntry *)b)->mark->answer->step;
  return (first > second) - (first < second);
}

static int by_working(gconstpointer a, gconstpointer b) {
  int order = by_step(a, b);
  const BpJudgement *first = ((const BpEntry *)a)->mark;
  const BpJudgement *second = ((const BpEntry *)b)->mark;
  return order ? order
               : bp_graph_compare(first->step, first->address, second->address, BP_BY_VALUE);
}

static gboolean place(BpChecker *checker, BpPool *pool, BpEntry *entry, GHashTable *new_weights) {
  BpJudgement *mark = entry->mark;
  mark->step = bp_checker_step(checker, mark->answer->step);
  mark->problem = mark->step ? find_slot(pool, mark) : objection_to(checker, mark->answer->step);
  if (mark->problem || !mark->step)
    return FALSE;
  mark->value = entry->written.value;
  if (mark->address.quantity == BP_W) {
    gpointer edge = GSIZE_TO_POINTER(bp_step_index(mark->step, mark->address));
    if (mark->answer->may_be_old && !mark->answer->not_finite &&
        restates_weight(mark, entry->written, g_hash_table_lookup(new_weights, edge)))
      mark->address.quantity = BP_OLD_W;
    else
      g_hash_table_insert(new_weights, edge, mark);
  }
  mark->expected = bp_step_value(mark->step, mark->address);
  return TRUE;
}

/* GLib's sort is stable, so answers to one value stay in the order typed. */
GArray *bp_checker_place(BpChecker *checker, BpMarking *marking) {
  const GArray *answers = marking->sheet->answers;
  GArray *entries = g_array_sized_new(FALSE, FALSE, sizeof(BpEntry), answers->len);
  marking->mark = bp_pool_array(marking->pool, BpJudgement, answers->len);
  for (guint k = 0; k < answers->len; k++) {
    const BpAnswer *answer = &g_array_index(answers, BpAnswer, k);
    marking->blanks += answer->kind == BP_ANSWER_BLANK;
    if (answer->kind == BP_ANSWER_BLANK)
      continue;
    BpJudgement *mark = &marking->mark[marking->count++];
    *mark = (BpJudgement){answer, BP_VERDICT_UNREAD, answer->problem};
    BpEntry entry = {mark, .written = {answer->value, answer->decimals, answer->exact}};
    if (answer->not_finite)
      entry.written = (BpWritten){.exact = TRUE}; /* which says nothing of the precision */
    if (answer->kind == BP_ANSWER_VALUE || (answer->not_finite && checker->options.strict))
      g_array_append_val(entries, entry);
  }
  g_array_sort(entries, by_step);
  g_autoptr(GHashTable) new_weights = g_hash_table_new(NULL, NULL);
  guint placed = 0;
  for (guint k = 0; k < entries->len; k++)
    if (place(checker, marking->pool, &g_array_index(entries, BpEntry, k), new_weights))
      g_array_index(entries, BpEntry, placed++) = g_array_index(entries, BpEntry, k);
  g_array_sort(g_array_set_size(entries, placed), by_working);
  return entries;
}
