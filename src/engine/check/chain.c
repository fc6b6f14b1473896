/* Working out a value along a chain: from the answers where there are any, else from formulas. */
#include "check/walk.h"

#include "base/number.h"

#include <math.h>

/* A larger step's formulas are written anew for each use, since they outweigh its values. */
#define MOST_VALUES_WITH_KEPT_RULES 100000

/* Nobody shortens a given that has no more decimals than this. */
#define SHORT_GIVEN 4

BpStage *bp_stage_new(const BpStep *step, BpStage *previous) {
  BpStage *stage = g_new(BpStage, 1);
  *stage = (BpStage){bp_pool_new(), step, previous, g_new0(BpValue *, step->size)};
  return stage;
}

void bp_stage_free(BpStage *stage) {
  bp_pool_free(stage->pool);
  g_free(stage->value);
  g_free(stage);
}

BpValue *bp_stage_value(BpStage *stage, BpAddress address) {
  BpValue **value = &stage->value[bp_step_index(stage->step, address)];
  if (!*value) {
    *value = bp_pool_array(stage->pool, BpValue, 1);
    (*value)->stage = stage;
    (*value)->address = address;
  }
  return *value;
}

/* A total loss goes with the outputs. */
static int layer_of(const BpStep *step, BpAddress address) {
  int layer = bp_graph_group_of(step, address).layer;
  return layer == BP_NONE ? bp_graph_layers(step) - 1 : layer;
}

gboolean bp_fault_covers(const BpFault *fault, const BpValue *value) {
  const BpStep *step = value->stage->step;
  if (!fault->rewrite || !(fault->rewrite->quantities >> value->address.quantity & 1))
    return FALSE;
  switch (fault->scope) {
  case BP_SCOPE_SHEET:
    return TRUE;
  case BP_SCOPE_LAYER:
    return layer_of(step, fault->site) == layer_of(step, value->address);
  case BP_SCOPE_STEP:
    return step->number == fault->step;
  case BP_SCOPE_NODE:
    return fault->site.node == value->address.node;
  case BP_SCOPE_NODE_ONCE:
    return step->number == fault->step && fault->site.node == value->address.node;
  default:
    return step->number == fault->step && bp_address_equal(fault->site, value->address);
  }
}

const BpExpr *bp_walk_mistaken(BpWalk *walk, BpPool *pool, const BpValue *value,
                               const BpExpr *rule) {
  const BpTrial *trial = &walk->trial;
  return bp_rewrite_both(pool, bp_fault_covers(&trial->fault, value) ? trial->fault.rewrite : NULL,
                         bp_fault_covers(&trial->second, value) ? trial->second.rewrite : NULL,
                         walk->lesson, value->stage->step, value->address, rule);
}

static gboolean has_written_gradient(const BpValue *delta) {
  BpAddress address = bp_at_edge(BP_GRAD, delta->address.from, delta->address.node);
  const BpValue *gradient = delta->stage->value[bp_step_index(delta->stage->step, address)];
  return gradient && gradient->entry;
}

/* A skipped gradient is one more value that may have been rounded coarsely. Where outputs are
 * nearly 0 or 1, bpstep's formulas avoid ln a, but a student's do not. */
static gboolean has_other_form(const BpWalk *walk, const BpValue *value, BpChain chain) {
  BpQuantity quantity = value->address.quantity;
  if (chain != BP_CHAIN_TRIAL)
    return FALSE;
  if (quantity == BP_DW)
    return walk->trial.direct || walk->trial.coarsely;
  return walk->trial.direct && (quantity == BP_LOSS || quantity == BP_E);
}

const BpExpr *bp_walk_rule(BpWalk *walk, BpPool *pool, BpValue *value, BpChain chain) {
  const BpStep *step = value->stage->step;
  if (has_other_form(walk, value, chain))
    return bp_graph_formula(pool, step, value->address,
                            walk->trial.direct ? BP_FORM_TEXTBOOK : BP_FORM_VIA_GRADIENT);
  if (value->rule)
    return value->rule;
  gboolean via_gradient = value->address.quantity == BP_DW && has_written_gradient(value);
  BpForm form = via_gradient ? BP_FORM_VIA_GRADIENT : BP_FORM_PLAIN;
  if (step->size > MOST_VALUES_WITH_KEPT_RULES)
    return bp_graph_formula(pool, step, value->address, form);
  return value->rule = bp_graph_formula(value->stage->pool, step, value->address, form);
}

static gboolean is_old(BpAddress address) {
  return bp_graph_carried_from(address, &address);
}

static gboolean is_replayed(const BpWalk *walk, const BpStage *stage, BpAddress address,
                            BpChain chain) {
  return chain == BP_CHAIN_TRIAL && walk->trial.replayed && is_old(address) &&
         walk->trial.fault.step == stage->step->number;
}

static BpRounding rounding_of(const BpWalk *walk, BpQuantity quantity, BpChain chain) {
  BpRounding rounding = walk->reading.habit.of[quantity];
  if (chain == BP_CHAIN_TRIAL && walk->trial.coarsely)
    rounding.decimals = MIN(rounding.decimals, walk->reading.habit.coarsest);
  return rounding;
}

/* A given as it stands in a step. After many steps, two programs' weights have drifted apart. Only
 * a person would copy trained weights from a printed table. */
static BpSpan given_in(BpWalk *walk, const BpStep *step, BpAddress address, double drift) {
  const BpRounding *rounding = &walk->reading.habit.of[address.quantity];
  double value = step->values[bp_step_index(step, address)];
  gboolean is_setting = address.node == BP_NONE;
  if (bp_number_round(value, is_setting ? 9 : SHORT_GIVEN) == value)
    return bp_span_at(value);
  walk->met_long_given = TRUE;
  double steps = is_old(address) ? (double)step->number - 1 : 0;
  if (walk->reading.printed && !(walk->options.strict && steps > 0))
    value = bp_number_as_given(value, walk->lesson->decimals);
  drift = steps > 0 ? drift + 4 * sqrt(steps) * rounding->noise * fmax(fabs(value), 1) : 0;
  return bp_span_rounded(bp_span_around(value, drift), rounding);
}

static BpSpan given(BpWalk *walk, BpStage *stage, BpAddress address, BpChain chain) {
  if (is_replayed(walk, stage, address, chain)) {
    BpSpan span = given_in(walk, walk->trial.replayed, address, 0);
    span.origin = BP_SPAN_SUPPOSED;
    return span;
  }
  walk->met_true_weight |= is_old(address) && !stage->previous && stage->step->number > 1;
  if (!stage->previous || !bp_graph_carried_from(address, &address))
    return given_in(walk, stage->step, address, stage->drift);
  return bp_walk_carried(walk, stage->previous, address, chain);
}

typedef struct {
  BpWalk *walk;
  BpStage *stage;
  BpChain chain;
} Context;

static BpSpan look_up(gpointer data, BpAddress address) {
  const Context *context = data;
  return bp_walk_carried(context->walk, context->stage, address, context->chain);
}

/* An answer's own digits show that its terms had at least as many. */
static BpRounding rounding_inside(const BpWalk *walk, const BpValue *value, BpChain chain) {
  BpRounding rounding = rounding_of(walk, value->address.quantity, chain);
  if (!value->entry)
    return rounding;
  BpWritten written = value->entry->written;
  int padding = chain == BP_CHAIN_TRIAL && walk->trial.coarsely ? bp_written_zeros(written) : 0;
  rounding.decimals = MAX(rounding.decimals, written.decimals - padding);
  return rounding;
}

BpSpan bp_walk_reach(BpWalk *walk, BpValue *value, BpChain chain) {
  const BpStep *step = value->stage->step;
  if (bp_graph_is_given(step, value->address))
    return given(walk, value->stage, value->address, chain);
  gboolean suspect = chain == BP_CHAIN_TRIAL && (bp_fault_covers(&walk->trial.fault, value) ||
                                                 bp_fault_covers(&walk->trial.second, value));
  g_autoptr(BpPool) pool = bp_pool_new();
  const BpExpr *rule = bp_walk_rule(walk, pool, value, chain);
  const BpExpr *mistaken = suspect ? bp_walk_mistaken(walk, pool, value, rule) : NULL;
  BpRounding rounding = rounding_inside(walk, value, chain);
  BpSpan span = bp_span_evaluate(mistaken ? mistaken : rule, &rounding, look_up,
                                 &(Context){walk, value->stage, chain});
  span.origin |= mistaken ? BP_SPAN_SUPPOSED : 0;
  return span;
}

/* Under a supposition, the digits that an answer hides may differ from those inferred so far. */
static BpSpan answer_on_trial(const BpWalk *walk, const BpValue *value) {
  const BpTrial *trial = &walk->trial;
  BpWritten written = value->entry->written;
  if (value->stamp[BP_CHAIN_OWN] != BP_SETTLED)
    return bp_written_span(written, 0);
  if (trial->uncarried && value->wrong)
    return value->meant;
  BpSpan span = value->span[BP_CHAIN_OWN];
  if (trial->shortened) {
    BpWritten used = {bp_number_round(written.value, trial->shortened), trial->shortened, FALSE};
    if (written.decimals >= trial->shortened_from && bp_written_figures(used) >= 2)
      span.low = span.high = span.point = used.value;
    return span;
  }
  if (!(trial->fault.rewrite || trial->coarsely) ||
      bp_written_is(written, value->entry->mark->expected))
    return span;
  return bp_span_hull(span, bp_written_span(written, 0));
}

static BpSpan work_skipped(BpWalk *walk, BpValue *value, BpChain chain) {
  if (value->stamp[chain] == walk->stamp[chain])
    return value->span[chain];
  gboolean trying = chain == BP_CHAIN_TRIAL;
  BpRounding rounding = rounding_of(walk, value->address.quantity, chain);
  value->span[chain] = trying && walk->trial.stray == value
                           ? walk->trial.stray_span
                           : bp_span_rounded(bp_walk_reach(walk, value, chain), &rounding);
  value->stamp[chain] = walk->stamp[chain];
  if (trying)
    g_ptr_array_add(walk->tried, value);
  return value->span[chain];
}

BpSpan bp_walk_carried(BpWalk *walk, BpStage *stage, BpAddress address, BpChain chain) {
  walk->budget--;
  walk->met_old_weight |= is_old(address);
  BpValue *value = stage->value[bp_step_index(stage->step, address)];
  BpChain base = chain == BP_CHAIN_TRIAL ? BP_CHAIN_OWN : chain;
  if (value && value->entry && chain == BP_CHAIN_TRIAL)
    return answer_on_trial(walk, value);
  if (value && value->stamp[base] == BP_SETTLED)
    return value->span[base];
  if (bp_graph_is_given(stage->step, address) && !is_replayed(walk, stage, address, chain))
    return given(walk, stage, address, chain);
  return work_skipped(walk, value ? value : bp_stage_value(stage, address), chain);
}

BpSpan bp_walk_try(BpWalk *walk, BpValue *value, const BpTrial *trial) {
  walk->trial = *trial;
  walk->stamp[BP_CHAIN_TRIAL]++;
  g_ptr_array_set_size(walk->tried, 0);
  return bp_walk_reach(walk, value, BP_CHAIN_TRIAL);
}

void bp_walk_adopt(BpWalk *walk) {
  for (guint k = 0; k < walk->tried->len; k++) {
    BpValue *value = walk->tried->pdata[k];
    if (!(value->span[BP_CHAIN_TRIAL].origin & BP_SPAN_SUPPOSED))
      continue;
    value->span[BP_CHAIN_OWN] = value->span[BP_CHAIN_TRIAL];
    value->span[BP_CHAIN_OWN].origin = BP_SPAN_ASTRAY | BP_SPAN_INFERRED;
    value->stamp[BP_CHAIN_OWN] = BP_SETTLED;
    walk->stamp[BP_CHAIN_OWN]++;
  }
}

double bp_walk_slack(const BpWalk *walk, const BpEntry *entry) {
  BpWritten written = entry->written;
  gboolean fine = written.decimals >= BP_FEWEST_DECIMALS || bp_written_figures(written) >= 3;
  return fine && !walk->options.strict;
}

gboolean bp_walk_fits(const BpWalk *walk, const BpEntry *entry, BpSpan reach) {
  return isfinite(reach.high - reach.low) &&
         bp_span_meets(bp_written_span(entry->written, bp_walk_slack(walk, entry)), reach);
}
