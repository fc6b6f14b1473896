#include "formula/line.h"

#include "base/number.h"
#include "formula/rule.h"
#include "formula/speck.h"
#include "net/net.h"

enum { USUAL_MAX_TERMS = 8 };

BpView bp_view(const BpLesson *lesson, const BpStep *step) {
  BpView view = {lesson, step, lesson->decimals, USUAL_MAX_TERMS, lesson->notation.lines};
  if (step->rounded != BP_NONE)
    view.decimals = step->rounded;
  return view;
}

static gboolean is_cross_entropy(const BpNet *net) {
  return net->settings.loss == BP_CROSS_ENTROPY || net->settings.loss == BP_BINARY_CROSS_ENTROPY;
}

/* Some values have a line whatever the view asks, and some never. In particular, a rounded value
 * must be printed, or the lines that use it would not add up. */
gboolean bp_view_has_line(const BpView *view, BpAddress address) {
  const BpNet *net = view->lesson->net;
  gboolean asked = (view->lines & 1U << address.quantity) != 0;
  gboolean rounded = view->step->rounded != BP_NONE;
  if (bp_address_is_given(net, address))
    return FALSE;
  if (address.node == BP_NONE)
    return TRUE;
  const BpLayer *layer = bp_net_layer_at(net, address.node);
  gboolean frozen = address.from == BP_BIAS && net->settings.bias_update == BP_BIAS_FROZEN;
  switch (address.quantity) {
  case BP_LOSS: /* a lone output's share is the total */
    return layer->width > 1 || net->settings.l2 != 0;
  case BP_SLOPE:
    return (asked || rounded) && layer->activation != BP_LINEAR &&
           !(layer == bp_net_output(net) && is_cross_entropy(net));
  case BP_BACK:
    return asked || rounded || layer->activation == BP_SOFTMAX;
  case BP_GRAD:
    return !frozen && ((asked && !rounded) || bp_rule_needs_gradient(view->step));
  case BP_DW:
    return !frozen && (asked || rounded || net->settings.momentum != 0);
  case BP_W:
    return !frozen;
  default:
    return asked || rounded;
  }
}

GArray *bp_view_group_lines(const BpView *view, BpGroup group) {
  const BpNet *net = view->lesson->net;
  GArray *addresses = bp_group_addresses(view->step, group);
  guint kept = 0;
  for (guint k = 0; k < addresses->len; k++) {
    BpAddress address = g_array_index(addresses, BpAddress, k);
    gboolean repeats = bp_address_worked_as(net, address).node != address.node;
    if (!repeats && bp_view_has_line(view, address))
      g_array_index(addresses, BpAddress, kept++) = address;
  }
  return g_array_set_size(addresses, kept);
}

GArray *bp_view_lines(const BpView *view) {
  GArray *addresses = g_array_new(FALSE, FALSE, sizeof(BpAddress));
  g_autoptr(GArray) groups = bp_step_groups(view->step);
  for (guint k = 0; k < groups->len; k++) {
    g_autoptr(GArray) lines = bp_view_group_lines(view, g_array_index(groups, BpGroup, k));
    g_array_append_vals(addresses, lines->data, lines->len);
  }
  return addresses;
}

static BpForm form_of(const BpView *view, BpAddress address) {
  const BpLesson *lesson = view->lesson;
  BpForm form = lesson->notation.output_first ? BP_FORM_OUTPUT_FIRST : BP_FORM_PLAIN;
  if (address.quantity == BP_Z &&
      (lesson->notation.bias_last ||
       bp_shows_threshold(lesson, bp_net_layer_of(lesson->net, address.node))))
    form |= BP_FORM_BIAS_LAST;
  if (address.quantity == BP_DW &&
      bp_view_has_line(view, bp_at_edge(BP_GRAD, address.from, address.node)))
    form |= BP_FORM_VIA_GRADIENT;
  return form | view->form;
}

static const BpExpr *write_out(BpPool *pool, BpAddress leaf, gconstpointer view) {
  return bp_view_has_line(view, leaf) ? NULL : bp_view_rule(pool, view, leaf);
}

const BpExpr *bp_view_rule(BpPool *pool, const BpView *view, BpAddress address) {
  const BpExpr *rule = bp_rule(pool, view->step, address, form_of(view, address));
  return rule ? bp_expr_rebind(pool, rule, write_out, view) : NULL;
}

/* After the first step a weight was worked out, and reads as it did then. */
BpMath *bp_view_number(BpPool *pool, const BpView *view, BpAddress address) {
  double value = bp_shown_sign(view->lesson, address) * bp_value_on_paper(view->step, address);
  gboolean typed = bp_address_is_given(view->lesson->net, address) &&
                   (address.from == BP_NONE || view->step->number == 1);
  BpDigits digits = (typed ? bp_number_given : bp_number_fixed)(value, view->decimals);
  return bp_math_tag(pool, bp_math_number(pool, digits.text), address);
}

static BpMath *symbol_leaf(BpPool *pool, BpAddress address, const BpBinding *binding,
                           gconstpointer lesson) {
  return bp_symbol(pool, lesson, address);
}

static BpMath *number_leaf(BpPool *pool, BpAddress address, const BpBinding *binding,
                           gconstpointer view) {
  return bp_view_number(pool, view, address);
}

static const BpExpr *shown_rule(BpPool *pool, const BpView *view, BpAddress address) {
  const BpExpr *rule = bp_view_rule(pool, view, address);
  return rule ? bp_with_shown_signs(pool, view->lesson, address, rule) : NULL;
}

static gboolean is_one_number(const BpExpr *rule) {
  return rule->count == 0 ||
         (rule->op == BP_OP_SERIES && rule->count == 1 && is_one_number(rule->operand[0]));
}

BpLine bp_view_line(BpPool *pool, const BpView *view, BpAddress address) {
  BpLine line = {address, bp_symbol(pool, view->lesson, address),
                 .result = bp_view_number(pool, view, address)};
  const BpExpr *rule = shown_rule(pool, view, address);
  BpSpelling symbols = {BP_SPELL_SYMBOLS, view->max_terms, symbol_leaf, .data = view->lesson};
  BpSpelling numbers = {BP_SPELL_NUMBERS, view->max_terms, number_leaf, .data = view};
  if (rule)
    line.formula = bp_spell(pool, rule, &symbols);
  if (rule && !is_one_number(rule))
    line.numbers = bp_spell(pool, rule, &numbers);
  return line;
}

typedef struct {
  const BpLesson *lesson;
  BpAddress address;
  gboolean tagged;
} Subject;

static BpMath *general_leaf(BpPool *pool, BpAddress address, const BpBinding *binding,
                            gconstpointer data) {
  const Subject *subject = data;
  BpMath *symbol = bp_general_symbol(pool, subject->lesson, address, subject->address, binding);
  return subject->tagged ? bp_math_tag(pool, symbol, address) : symbol;
}

static BpMath *general_equation(BpPool *pool, const BpView *view, BpAddress address,
                                gboolean tagged) {
  Subject subject = {view->lesson, address, tagged};
  BpSpelling spelling = {BP_SPELL_GENERAL, 0, general_leaf, &subject, address.node};
  const BpExpr *rule = shown_rule(pool, view, address);
  return bp_math_equation(pool, general_leaf(pool, address, NULL, &subject),
                          rule ? bp_spell(pool, rule, &spelling) : NULL);
}

BpMath *bp_view_general(BpPool *pool, const BpView *view, BpAddress address) {
  return general_equation(pool, view, address, FALSE);
}

BpMath *bp_view_general_tagged(BpPool *pool, const BpView *view, BpAddress address) {
  return general_equation(pool, view, address, TRUE);
}
