/* Finding why an answer is wrong. Each known mistake is supposed in turn, at the answer itself and
 * at the skipped values before it. Of those that give the answer, the ones that best fit the
 * answers around it are kept. */
#include "check/walk.h"

#include <math.h>

enum {
  ANSWERS_BEFORE = 16, /* the neighbours that a supposition is tested on */
  ANSWERS_AFTER = 48,
  MOST_SITES = 24, /* skipped values at which one mistake is supposed alone */
  MOST_WORKINGS = 20,
  REPLAY_BUDGET = 40000000, /* values, which is about a second */
  ODDS = 8, /* a fit is doubtful if one number in so many, as far from the right one, would fit */
};

typedef struct {
  BpMistake mistake;
  BpTrial trial;
  gboolean tight; /* it needs no slack */
  double width;   /* of the numbers that it would explain */
  int score;
  gboolean dead_on; /* the numbers just as they were written give every digit */
} Candidate;

struct BpDiagnoser {
  BpWalk *walk;
  BpEntry *entry;
  GArray *candidates;
  GPtrArray *cone; /* the skipped BpValue that the answer comes from, and then its own */
  gboolean from_old_weights;

  GArray *standing; /* of Candidate: what explained the last mistake that was made throughout */
  const BpJudgement *first_with[BP_MISTAKE_COUNT];
  BpMistakenRun **replay; /* by rewrite */
  gint64 replay_budget;
};

BpDiagnoser *bp_diagnoser_new(BpWalk *walk) {
  BpDiagnoser *diagnoser = g_new(BpDiagnoser, 1);
  *diagnoser = (BpDiagnoser){walk,
                             .candidates = g_array_new(FALSE, FALSE, sizeof(Candidate)),
                             .cone = g_ptr_array_new(),
                             .standing = g_array_new(FALSE, FALSE, sizeof(Candidate)),
                             .replay = g_new0(BpMistakenRun *, bp_rewrite_count),
                             .replay_budget = REPLAY_BUDGET};
  return diagnoser;
}

void bp_diagnoser_free(BpDiagnoser *diagnoser) {
  if (!diagnoser)
    return;
  for (int k = 0; k < bp_rewrite_count; k++)
    bp_mistaken_run_free(diagnoser->replay[k]);
  g_free(diagnoser->replay);
  g_array_unref(diagnoser->standing);
  g_ptr_array_unref(diagnoser->cone);
  g_array_unref(diagnoser->candidates);
  g_free(diagnoser);
}

static Candidate *candidate_at(const GArray *candidates, guint index) {
  return &g_array_index(candidates, Candidate, index);
}

static gboolean fits(const BpWalk *walk, const BpEntry *entry, BpSpan reach) {
  return isfinite(reach.high - reach.low) &&
         bp_span_meets(bp_written_span(entry->written, bp_walk_slack(walk, entry)), reach);
}

static gboolean consider(BpDiagnoser *diagnoser, BpTrial trial) {
  BpWalk *walk = diagnoser->walk;
  BpEntry *entry = diagnoser->entry;
  if (walk->budget <= 0)
    return FALSE;
  BpSpan reach = bp_walk_try(walk, entry->value, &trial);
  if (!(reach.origin & BP_SPAN_SUPPOSED) || !fits(walk, entry, reach))
    return FALSE;
  gboolean tight = bp_span_meets(bp_written_span(entry->written, 0), reach);
  double width = reach.high - reach.low + (tight ? 1 : 3) * bp_written_unit(entry->written);
  Candidate candidate = {trial.rewrite->mistake,
                         trial,
                         tight,
                         width,
                         0,
                         bp_written_shows(entry->written, reach.point)};
  g_array_append_val(diagnoser->candidates, candidate);
  return TRUE;
}

/* The values of the cone at which the mistake can be made, the nearest first. */
static int find_sites(BpDiagnoser *diagnoser, const BpRewrite *rewrite, BpValue **sites) {
  BpWalk *walk = diagnoser->walk;
  int count = 0;
  for (guint k = diagnoser->cone->len; k-- > 0 && count < MOST_SITES && walk->budget-- > 0;) {
    BpValue *value = diagnoser->cone->pdata[k];
    if (!(rewrite->quantities >> value->address.quantity & 1))
      continue;
    g_autoptr(BpPool) pool = bp_pool_new();
    const BpExpr *rule = bp_walk_rule(walk, pool, value, BP_CHAIN_OWN);
    if (bp_rewrite(pool, rewrite, walk->lesson, value->stage->step, value->address, rule))
      sites[count++] = value;
  }
  return count;
}

static void consider_rewrite(BpDiagnoser *diagnoser, const BpRewrite *rewrite) {
  BpValue *sites[MOST_SITES];
  int count = find_sites(diagnoser, rewrite, sites);
  for (BpScope scope = 0; scope < BP_SCOPE_COUNT; scope++) {
    for (int k = 0; k < count; k++) {
      BpTrial trial = {rewrite, scope, sites[k]->stage->step->number, sites[k]->address};
      gboolean repeated = FALSE;
      for (int earlier = 0; earlier < k && !repeated; earlier++)
        repeated = bp_trial_covers(&trial, sites[earlier]);
      if (!repeated && !consider(diagnoser, trial) && count == 1)
        return;
    }
  }
}

/* The answer comes from a separate run, with the mistake in every step. */
static gboolean consider_replay(BpDiagnoser *diagnoser, const BpRewrite *rewrite) {
  const BpJudgement *mark = diagnoser->entry->mark;
  if (mark->step->number == 1 || !diagnoser->from_old_weights)
    return FALSE;
  BpMistakenRun **run = &diagnoser->replay[rewrite - bp_rewrites];
  if (!*run)
    *run = bp_mistaken_run_new(diagnoser->walk->lesson, rewrite);
  const BpStep *step = bp_mistaken_run_reach(*run, mark->step->number, &diagnoser->replay_budget);
  return step && consider(diagnoser, (BpTrial){rewrite, BP_SCOPE_SHEET, step->number, mark->address,
                                               .replayed = step});
}

static void consider_standing(BpDiagnoser *diagnoser) {
  for (guint k = 0; k < diagnoser->standing->len; k++) {
    BpTrial trial = candidate_at(diagnoser->standing, k)->trial;
    if (trial.replayed || !consider(diagnoser, trial))
      consider_replay(diagnoser, trial.rewrite);
  }
}

static void consider_slips(BpDiagnoser *diagnoser, BpTrial trial) {
  BpEntry *entry = diagnoser->entry;
  BpSpan meant = bp_span_rounded(bp_walk_try(diagnoser->walk, entry->value, &trial),
                                 &diagnoser->walk->reading.habit.of[entry->mark->address.quantity]);
  double width = meant.high - meant.low + bp_written_unit(entry->written);
  for (BpMistake slip = BP_MISTAKE_FIRST_SLIP; slip < BP_MISTAKE_COUNT; slip++) {
    if (!bp_slip_fits(slip, entry->written, meant))
      continue;
    entry->slips |= trial.rewrite ? 0 : 1U << slip;
    g_array_append_val(diagnoser->candidates, ((Candidate){slip, trial, TRUE, width, 0}));
  }
}

/* How many of the neighbours fit under a supposition; with NULL, how many there are. */
static int neighbours_fitting(BpDiagnoser *diagnoser, const BpTrial *trial) {
  BpWalk *walk = diagnoser->walk;
  int place = (int)(diagnoser->entry - walk->entry);
  int fitting = 0;
  if (trial && walk->budget > 0)
    bp_walk_try(walk, diagnoser->entry->value, trial);
  for (int k = MAX(0, place - ANSWERS_BEFORE); k <= place + ANSWERS_AFTER && k < walk->count; k++) {
    const BpEntry *other = &walk->entry[k];
    if (k != place && other->value && walk->budget > 0)
      fitting += !trial || fits(walk, other, bp_walk_reach(walk, other->value, BP_CHAIN_TRIAL));
  }
  return fitting;
}

/* The value that a skipped operand would need to give `wanted`, by the secant method. */
static double solve_stray(BpDiagnoser *diagnoser, BpValue *stray, double start, double wanted) {
  double x[2] = {start, start + 1e-3 * (fabs(start) + 1e-3)};
  double y[2] = {0};
  for (int round = 0; round < 10; round++) {
    BpTrial trial = {.stray = stray, .stray_span = bp_span_at(x[round % 2])};
    y[round % 2] = bp_walk_try(diagnoser->walk, diagnoser->entry->value, &trial).point - wanted;
    if (fabs(y[round % 2]) <=
        1e-12 * fabs(wanted) + 1e-3 * bp_written_unit(diagnoser->entry->written))
      return x[round % 2];
    if (round > 0)
      x[(round + 1) % 2] = x[1] - y[1] * (x[1] - x[0]) / (y[1] - y[0]);
  }
  return NAN;
}

/* Several answers may be out because one skipped value is, for a reason that the catalogue lacks.
 * Returns how many neighbours fit the best such value, if that is more than `to_beat`. */
static int find_stray(BpDiagnoser *diagnoser, BpTrial *best, int to_beat) {
  BpWalk *walk = diagnoser->walk;
  BpSpan own = diagnoser->entry->value->meant;
  BpSpan window = bp_written_span(diagnoser->entry->written, 0);
  double margin = (own.high - own.low) / 2;
  int skipped = (int)diagnoser->cone->len - 1;
  for (int k = skipped - 1; k >= MAX(0, skipped - 2 * MOST_SITES) && walk->budget > 0; k--) {
    BpValue *stray = diagnoser->cone->pdata[k];
    double start = bp_walk_carried(walk, stray->stage, stray->address, BP_CHAIN_OWN).point;
    double a = solve_stray(diagnoser, stray, start, window.low - margin);
    double b = isfinite(a) ? solve_stray(diagnoser, stray, a, window.high + margin) : NAN;
    if (!(fabs(b - a) < fabs(a - start)))
      continue;
    BpTrial trial = {.stray = stray,
                     .stray_span = {fmin(a, b), fmax(a, b), (a + b) / 2, BP_SPAN_SUPPOSED}};
    int fitting = neighbours_fitting(diagnoser, &trial);
    if (fitting > to_beat) {
      to_beat = fitting;
      *best = trial;
    }
  }
  return to_beat;
}

static gboolean is_named_last(BpMistake mistake) {
  return mistake >= BP_MISTAKE_WEIGHTS_NOT_CARRIED && mistake < BP_MISTAKE_FIRST_SLIP;
}

static int by_precedence(gconstpointer a, gconstpointer b) {
  return is_named_last(((const Candidate *)a)->mistake) -
         is_named_last(((const Candidate *)b)->mistake);
}

/* Leaves the first candidate of each mistake that has the best score. */
static void keep_best(GArray *candidates) {
  int best = 0;
  for (guint k = 0; k < candidates->len; k++)
    best = MAX(best, candidate_at(candidates, k)->score);
  guint seen = 0;
  guint kept = 0;
  for (guint k = 0; k < candidates->len; k++) {
    Candidate candidate = *candidate_at(candidates, k);
    if (candidate.score == best && !(seen >> candidate.mistake & 1)) {
      seen |= 1U << candidate.mistake;
      *candidate_at(candidates, kept++) = candidate;
    }
  }
  g_array_sort(g_array_set_size(candidates, kept), by_precedence);
}

static void gather(BpDiagnoser *diagnoser) {
  GArray *candidates = diagnoser->candidates;
  for (int k = 0; k < bp_rewrite_count; k++)
    consider_rewrite(diagnoser, &bp_rewrites[k]);
  consider_slips(diagnoser, (BpTrial){0});
  const Candidate *standing =
      diagnoser->standing->len ? candidate_at(diagnoser->standing, 0) : NULL;
  if (candidates->len == 0 && standing && !standing->trial.replayed)
    consider_slips(diagnoser, standing->trial);
  gboolean fine = bp_written_figures(diagnoser->entry->written) >= 6;
  gboolean far = !diagnoser->entry->value->stage->previous;
  gboolean found = FALSE;
  for (guint k = 0; k < candidates->len; k++)
    found |= !is_named_last(candidate_at(candidates, k)->mistake);
  for (int k = 0, wanted = far || !found; k < bp_rewrite_count && wanted; k++)
    wanted = !(consider_replay(diagnoser, &bp_rewrites[k]) && fine);
}

/* Leaves the best candidates, or none and perhaps a stray value. Returns whether other answers bear
 * the result out. */
static gboolean search(BpDiagnoser *diagnoser, BpTrial *stray) {
  GArray *candidates = diagnoser->candidates;
  gather(diagnoser);
  int unexplained = neighbours_fitting(diagnoser, &(BpTrial){0});
  int best = 0;
  for (guint k = 0; k < candidates->len; k++) {
    Candidate *candidate = candidate_at(candidates, k);
    int fitting =
        candidate->trial.rewrite ? neighbours_fitting(diagnoser, &candidate->trial) : unexplained;
    candidate->score = 2 * fitting + candidate->tight;
    best = MAX(best, fitting);
  }
  keep_best(candidates);
  int to_beat = MAX(best, unexplained);
  if (to_beat < neighbours_fitting(diagnoser, NULL) && best <= unexplained + 1 &&
      find_stray(diagnoser, stray, to_beat) > to_beat)
    g_array_set_size(candidates, 0);
  return best > unexplained;
}

static gboolean could_be_chance(const BpDiagnoser *diagnoser, const Candidate *candidate,
                                BpSpan own) {
  double distance = fabs(diagnoser->entry->written.value - own.point);
  /* Each skipped value is one more place at which some mistake may happen to fit. */
  double places = candidate->trial.replayed ? 1 : sqrt(diagnoser->cone->len);
  return ODDS * places * candidate->width > distance;
}

/* Rounding may widen a fit a great deal, but a fit that needs none has only its last digit. */
static gboolean is_doubtful(const BpDiagnoser *diagnoser) {
  Candidate first = *candidate_at(diagnoser->candidates, 0);
  if (first.dead_on)
    first.width = fmin(first.width, 3 * bp_written_unit(diagnoser->entry->written));
  return could_be_chance(diagnoser, &first, diagnoser->entry->value->meant);
}

static void remember(BpDiagnoser *diagnoser, gboolean doubtful) {
  const Candidate *first = candidate_at(diagnoser->candidates, 0);
  if (first->mistake >= BP_MISTAKE_FIRST_SLIP || first->trial.scope > BP_SCOPE_STEP || doubtful)
    return;
  g_array_set_size(diagnoser->standing, 0);
  for (guint k = 0; k < diagnoser->candidates->len; k++)
    if (candidate_at(diagnoser->candidates, k)->mistake < BP_MISTAKE_FIRST_SLIP)
      g_array_append_vals(diagnoser->standing, candidate_at(diagnoser->candidates, k), 1);
}

static void name_causes(BpDiagnoser *diagnoser, BpJudgement *mark) {
  mark->causes = (int)MIN(diagnoser->candidates->len, BP_MAX_CAUSES);
  for (int k = 0; k < mark->causes; k++)
    mark->cause[k] = candidate_at(diagnoser->candidates, k)->mistake;
  if (mark->causes == 0 || mark->cause[0] >= BP_MISTAKE_FIRST_SLIP)
    return;
  const BpJudgement *first = diagnoser->first_with[mark->cause[0]];
  if (first && first->cause[0] == mark->cause[0]) /* unless it has turned out to be a slip */
    mark->repeats = first;
  else
    diagnoser->first_with[mark->cause[0]] = mark;
}

static void begin(BpDiagnoser *diagnoser, BpEntry *entry) {
  BpWalk *walk = diagnoser->walk;
  diagnoser->entry = entry;
  g_array_set_size(diagnoser->candidates, 0);
  g_ptr_array_set_size(diagnoser->cone, 0);
  walk->met_old_weight = FALSE;
  bp_walk_try(walk, entry->value, &(BpTrial){0});
  diagnoser->from_old_weights = walk->met_old_weight;
  g_ptr_array_extend(diagnoser->cone, walk->tried, NULL, NULL);
  g_ptr_array_add(diagnoser->cone, entry->value);
}

gboolean bp_has_plain_cause(BpDiagnoser *diagnoser, BpEntry *entry, BpSpan own) {
  begin(diagnoser, entry);
  for (int k = 0; k < bp_rewrite_count; k++)
    consider_rewrite(diagnoser, &bp_rewrites[k]);
  for (guint k = 0; k < diagnoser->candidates->len; k++)
    if (!could_be_chance(diagnoser, candidate_at(diagnoser->candidates, k), own))
      return TRUE;
  return FALSE;
}

void bp_diagnose(BpDiagnoser *diagnoser, BpEntry *entry) {
  BpWalk *walk = diagnoser->walk;
  GArray *candidates = diagnoser->candidates;
  BpJudgement *mark = entry->mark;
  BpTrial stray = {0};
  BpFinding finding = {.with_working = walk->wrong <= MOST_WORKINGS};
  if (walk->budget > 0) {
    begin(diagnoser, entry);
    consider_standing(diagnoser);
    if (candidates->len == 0) {
      gboolean borne_out = search(diagnoser, &stray);
      mark->doubtful = candidates->len > 0 && !borne_out && is_doubtful(diagnoser);
      mark->doubtful |= candidates->len > 0 && walk->budget <= 0; /* not all were weighed */
      if (candidates->len > 0)
        remember(diagnoser, mark->doubtful);
    }
    name_causes(diagnoser, mark);
    finding.trial = candidates->len ? &candidate_at(candidates, 0)->trial : &stray;
  }
  finding.unfinished = walk->budget <= 0 || diagnoser->replay_budget <= 0;
  mark->explanation = bp_explain(walk, entry, finding);
  if (finding.trial && (finding.trial->rewrite || finding.trial->stray)) {
    bp_walk_try(walk, entry->value, finding.trial);
    bp_walk_adopt(walk);
  }
}

void bp_diagnose_as_slip(BpWalk *walk, BpEntry *entry) {
  BpJudgement *mark = entry->mark;
  gboolean listed = FALSE;
  for (int k = 0; k < mark->causes; k++)
    listed |= mark->cause[k] >= BP_MISTAKE_FIRST_SLIP;
  if (!entry->slips || mark->causes < 2 || !listed)
    return;
  mark->causes = 0;
  mark->repeats = NULL;
  for (BpMistake slip = BP_MISTAKE_FIRST_SLIP; slip < BP_MISTAKE_COUNT; slip++)
    if (entry->slips >> slip & 1)
      mark->cause[mark->causes++] = slip;
  BpFinding finding = {.with_working = mark->explanation->working.name != NULL};
  mark->explanation = bp_explain(walk, entry, finding);
}
