#include "formula/expr.h"

#include <math.h>

static BpExpr *node_of(BpPool *pool, BpOp op) {
  BpExpr *expr = bp_pool_array(pool, BpExpr, 1);
  expr->op = op;
  return expr;
}

const BpExpr *bp_expr_number(BpPool *pool, double number) {
  BpExpr *expr = node_of(pool, BP_OP_NUMBER);
  expr->number = number;
  return expr;
}

const BpExpr *bp_expr_value(BpPool *pool, BpAddress address) {
  BpExpr *expr = node_of(pool, BP_OP_VALUE);
  expr->address = address;
  return expr;
}

const BpExpr *bp_expr_new(BpPool *pool, BpOp op, int count, const BpExpr *const *operands) {
  BpExpr *expr = node_of(pool, op);
  expr->operand = bp_pool_array(pool, const BpExpr *, count);
  for (int k = 0; k < count; k++) {
    const BpExpr *operand = operands[k];
    if (operand && !(op == BP_OP_PRODUCT && operand->op == BP_OP_NUMBER && operand->number == 1))
      expr->operand[expr->count++] = operand;
  }
  if ((op != BP_OP_SUM && op != BP_OP_PRODUCT) || expr->count > 1)
    return expr;
  return expr->count == 1 ? expr->operand[0] : bp_expr_number(pool, op == BP_OP_PRODUCT);
}

BpExpr *bp_expr_copy(BpPool *pool, const BpExpr *expr) {
  BpExpr *copy = bp_pool_copy(pool, expr, sizeof *expr);
  copy->operand = bp_pool_copy(pool, expr->operand, sizeof(gpointer) * expr->count);
  return copy;
}

const BpExpr *bp_expr_rebind(BpPool *pool, const BpExpr *expr, BpReplace replace,
                             gconstpointer data) {
  if (expr->op == BP_OP_VALUE) {
    const BpExpr *replacement = replace(pool, expr->address, data);
    return replacement ? replacement : expr;
  }
  BpExpr *copy = NULL;
  for (int k = 0; k < expr->count; k++) {
    const BpExpr *operand = bp_expr_rebind(pool, expr->operand[k], replace, data);
    if (operand == expr->operand[k])
      continue;
    copy = copy ? copy : bp_expr_copy(pool, expr);
    copy->operand[k] = operand;
  }
  if (copy && copy->op == BP_OP_PRODUCT)
    return bp_expr_new(pool, BP_OP_PRODUCT, copy->count, copy->operand);
  return copy ? copy : expr;
}

void bp_expr_leaves(const BpExpr *expr, GArray *addresses) {
  if (expr->op == BP_OP_VALUE)
    g_array_append_vals(addresses, &expr->address, 1);
  for (int k = 0; k < expr->count; k++)
    bp_expr_leaves(expr->operand[k], addresses);
}

static double apply(BpOp op, double x) {
  switch (op) {
  case BP_OP_NEGATE:
    return -x;
  case BP_OP_SQUARE:
    return x * x;
  case BP_OP_EXP:
    return exp(x);
  case BP_OP_LN:
    return log(x);
  case BP_OP_TANH:
    return tanh(x);
  case BP_OP_ABS:
    return fabs(x);
  case BP_OP_SIGN:
    return (x > 0) - (x < 0);
  default:
    return x;
  }
}

static double combine(BpOp op, double x, double y) {
  switch (op) {
  case BP_OP_PRODUCT:
    return x * y;
  case BP_OP_QUOTIENT:
    return x / y;
  case BP_OP_MAX:
    return fmax(x, y);
  default:
    return x + y;
  }
}

double bp_expr_evaluate(const BpExpr *expr, BpLookup lookup, gconstpointer data) {
  if (expr->op == BP_OP_NUMBER)
    return expr->number;
  if (expr->op == BP_OP_VALUE)
    return lookup(data, expr->address);
  double result = bp_expr_evaluate(expr->operand[0], lookup, data);
  if (expr->op == BP_OP_IF_POSITIVE)
    return bp_expr_evaluate(expr->operand[result > 0 ? 1 : 2], lookup, data);
  for (int k = 1; k < expr->count; k++)
    result = combine(expr->op, result, bp_expr_evaluate(expr->operand[k], lookup, data));
  return apply(expr->op, result);
}

static double look_in_step(gconstpointer step, BpAddress address) {
  return bp_step_value(step, address);
}

double bp_expr_evaluate_in(const BpExpr *expr, const BpStep *step) {
  return bp_expr_evaluate(expr, look_in_step, step);
}
