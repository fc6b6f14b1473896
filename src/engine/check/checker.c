/* What a checker keeps from sheet to sheet, and finding each answer's place in the run. */
#include "check/walk.h"

#include "net/net.h"
#include "trace/step.h"

#include <math.h>

/* The limits that docs/checking.md states: some seconds of training, and 400 MB of steps. */
#define MOST_WEIGHT_UPDATES 2e9
#define MOST_KEPT_VALUES 50000000

typedef struct {
  const char *setting;
  BpLesson lesson; /* shares all but its network with the checker's */
  BpChecker *checker;
} Alternative;

static void free_alternative(gpointer data) {
  Alternative *alternative = data;
  bp_checker_free(alternative->checker);
  bp_net_free(alternative->lesson.net);
  g_free(alternative);
}

BpChecker *bp_checker_new(const BpLesson *lesson, BpCheckOptions options) {
  BpChecker *checker = g_new(BpChecker, 1);
  *checker = (BpChecker){
      lesson,
      options,
      bp_pool_new(),
      bp_replay_new(lesson, BP_NONE),
      g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)bp_step_free),
      .first_failed = G_MAXINT64,
      .ranks = g_hash_table_new(NULL, NULL)};
  return checker;
}

void bp_checker_free(BpChecker *checker) {
  if (!checker)
    return;
  g_clear_pointer(&checker->alternatives, g_ptr_array_unref);
  g_hash_table_unref(checker->ranks);
  g_hash_table_unref(checker->steps);
  bp_replay_free(checker->replay);
  g_clear_pointer(&checker->reader, bp_sheet_reader_free);
  bp_pool_free(checker->pool);
  g_free(checker);
}

static const char *limit_passed(const BpChecker *checker, gint64 number) {
  const BpLesson *lesson = checker->lesson;
  double per_step =
      (lesson->net->weights + 50.0) * MIN(lesson->schedule.batch, lesson->samples.count);
  if (number < 1 || (number > 1 && (double)number * per_step > MOST_WEIGHT_UPDATES))
    return _("this step is too far into the run to check");
  if (checker->kept_values > MOST_KEPT_VALUES)
    return _("too many different steps to check at once");
  return number >= checker->first_failed ? checker->failure : NULL;
}

const BpStep *bp_checker_step(BpChecker *checker, gint64 number, const char **problem) {
  BpStep *step = g_hash_table_lookup(checker->steps, &number);
  *problem = step ? NULL : limit_passed(checker, number);
  if (step || *problem)
    return step;
  g_autoptr(GError) error = NULL;
  step = bp_replay_step(checker->replay, number, &error);
  if (!step) {
    checker->first_failed = number;
    *problem = checker->failure = bp_pool_text(checker->pool, error->message);
    return NULL;
  }
  checker->kept_values += step->size;
  g_hash_table_insert(checker->steps, &step->number, step);
  return step;
}

const BpNotation *bp_checker_plain_notation(BpChecker *checker) {
  if (!checker->plain.preset)
    bp_notation_read(checker->pool, NULL, &checker->plain, NULL);
  return &checker->plain;
}

static BpSettings *add_alternative(BpChecker *checker, const char *setting) {
  Alternative *alternative = g_new(Alternative, 1);
  *alternative = (Alternative){setting, *checker->lesson, NULL};
  alternative->lesson.net = bp_net_copy(checker->lesson->net);
  alternative->checker = bp_checker_new(&alternative->lesson, checker->options);
  g_ptr_array_add(checker->alternatives, alternative);
  return &alternative->lesson.net->settings;
}

static void add_alternatives(BpChecker *checker) {
  const BpNet *net = checker->lesson->net;
  BpSettings own = net->settings;
  BpActivation output = bp_net_output(net)->activation;
  if (own.loss != BP_HALF_SQUARED)
    add_alternative(checker, "loss=half-squared")->loss = BP_HALF_SQUARED;
  if (own.loss != BP_SQUARED)
    add_alternative(checker, "loss=squared")->loss = BP_SQUARED;
  if (own.loss != BP_CROSS_ENTROPY && output == BP_SOFTMAX)
    add_alternative(checker, "loss=cross-entropy")->loss = BP_CROSS_ENTROPY;
  if (own.loss != BP_BINARY_CROSS_ENTROPY && (output == BP_SIGMOID || output == BP_SOFTMAX))
    add_alternative(checker, "loss=binary-cross-entropy")->loss = BP_BINARY_CROSS_ENTROPY;
  if (checker->lesson->schedule.batch > 1 && own.reduction == BP_MEAN)
    add_alternative(checker, "reduction=sum")->reduction = BP_SUM;
  if (checker->lesson->schedule.batch > 1 && own.reduction == BP_SUM)
    add_alternative(checker, "reduction=mean")->reduction = BP_MEAN;
  if (own.bias_update != BP_BIAS_EACH)
    add_alternative(checker, "bias-update=each")->bias_update = BP_BIAS_EACH;
  if (own.bias_update != BP_BIAS_FROZEN)
    add_alternative(checker, "bias-update=frozen")->bias_update = BP_BIAS_FROZEN;
  if (own.momentum != 0)
    add_alternative(checker, "momentum=0")->momentum = 0;
  if (own.l2 != 0)
    add_alternative(checker, "l2=0")->l2 = 0;
}

BpChecker *bp_checker_alternative(BpChecker *checker, guint index, const char **setting) {
  if (!checker->alternatives) {
    checker->alternatives = g_ptr_array_new_with_free_func(free_alternative);
    add_alternatives(checker);
  }
  if (index >= checker->alternatives->len)
    return NULL;
  const Alternative *alternative = checker->alternatives->pdata[index];
  *setting = alternative->setting;
  return alternative->checker;
}

/* The givens that stand in no table come first, at rank 0. */
static int rank_of(BpChecker *checker, const BpStep *step, BpAddress address) {
  int *ranks = g_hash_table_lookup(checker->ranks, GINT_TO_POINTER(step->slots));
  if (!ranks) {
    ranks = bp_pool_array(checker->pool, int, step->size);
    g_autoptr(GArray) order = bp_step_order(step);
    for (guint k = 0; k < order->len; k++)
      ranks[bp_step_index(step, g_array_index(order, BpAddress, k))] = (int)k + 1;
    g_hash_table_insert(checker->ranks, GINT_TO_POINTER(step->slots), ranks);
  }
  return ranks[bp_step_index(step, address)];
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
  return order ? order : ((const BpEntry *)a)->rank - ((const BpEntry *)b)->rank;
}

static gboolean place(BpChecker *checker, BpPool *pool, BpEntry *entry, GHashTable *new_weights) {
  BpJudgement *mark = entry->mark;
  mark->step = bp_checker_step(checker, mark->answer->step, &mark->problem);
  if (mark->step)
    mark->problem = find_slot(pool, mark);
  if (mark->problem || !mark->step)
    return FALSE;
  mark->value = entry->written.value;
  if (mark->address.quantity == BP_W) {
    gpointer edge =
        GINT_TO_POINTER(bp_net_edge(mark->step->net, mark->address.from, mark->address.node));
    if (mark->answer->may_be_old && !mark->answer->not_finite &&
        restates_weight(mark, entry->written, g_hash_table_lookup(new_weights, edge)))
      mark->address.quantity = BP_OLD_W;
    else
      g_hash_table_insert(new_weights, edge, mark);
  }
  mark->expected = bp_step_value(mark->step, mark->address);
  entry->rank = rank_of(checker, mark->step, mark->address);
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
