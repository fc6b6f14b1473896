/* Breaking a formula into lines, at the weakest joints that make it fit. */
#include "figure/type/typeset.h"

/* From the best place for a break to the worst. Each bracket round a joint makes it worse. */
enum { AT_RELATION, AT_SUM, AT_PRODUCT, PER_BRACKET, NEVER = G_MAXINT };

typedef struct {
  BpMath *math;
  int joint;         /* the cost of a break before it */
  double start, end; /* along the unbroken line */
} Piece;

typedef struct {
  BpPool *pool;
  double size, width;
  GArray *pieces;
  GPtrArray *lines;
  guint line_start;
} Breaker;

static Piece *piece_at(const Breaker *breaker, guint index) {
  return &g_array_index(breaker->pieces, Piece, index);
}

static int joint_before(const BpMath *math, const BpMath *previous, int depth) {
  gboolean sum = g_str_equal(math->text, "+") || g_str_equal(math->text, "−");
  if (math->kind == BP_MATH_RELATION)
    return depth + AT_RELATION;
  if (math->kind == BP_MATH_OPERATOR)
    return depth + (sum ? AT_SUM : AT_PRODUCT);
  return previous->kind == BP_MATH_MARK && *previous->text == ',' ? depth + AT_SUM : NEVER;
}

static void add_whole(Breaker *breaker, BpMath *math, int depth, double width) {
  Piece piece = {math, NEVER};
  if (breaker->pieces->len > 0) {
    const Piece *previous = piece_at(breaker, breaker->pieces->len - 1);
    piece.joint = joint_before(math, previous->math, depth);
    piece.start = previous->end + bp_math_gap(previous->math, math) * breaker->size;
  }
  piece.end = piece.start + width;
  g_array_append_val(breaker->pieces, piece);
}

/* The same mathematics as a row that can be broken, or NULL. */
static BpMath *opened(BpPool *pool, const BpMath *math) {
  if (math->kind == BP_MATH_FENCE)
    return bp_math_row(pool, bp_math_atom(pool, BP_MATH_MARK, math->text), math->part[0],
                       bp_math_atom(pool, BP_MATH_MARK, bp_math_closing(math)));
  if (math->kind == BP_MATH_SCRIPTS && math->part[0]->kind == BP_MATH_FENCE) {
    BpMath *row = opened(pool, math->part[0]);
    row->part[2] = bp_math_scripts(pool, row->part[2], math->part[1], math->part[2]);
    return row;
  }
  if (math->kind != BP_MATH_FRACTION)
    return NULL;
  BpMath *side[2];
  for (int k = 0; k < 2; k++)
    side[k] = math->part[k]->kind == BP_MATH_ROW ? bp_math_fence(pool, "(", math->part[k])
                                                 : math->part[k];
  return bp_math_row(pool, side[0], bp_math_atom(pool, BP_MATH_OPERATOR, "/"), side[1]);
}

/* Brackets and fractions are opened if they would not fit after a sign and a short factor. */
static void add_pieces(Breaker *breaker, const BpMath *math, int depth) {
  g_autoptr(GPtrArray) parts = g_ptr_array_new();
  bp_math_flatten(math, parts);
  double glued = 0; /* the width since the last joint */
  for (guint k = 0; k < parts->len; k++) {
    BpMath *part = parts->pdata[k];
    double width = bp_measure_math(part, breaker->size).width;
    gboolean is_joint = k > 0 && joint_before(part, parts->pdata[k - 1], 0) != NEVER;
    glued = (is_joint ? 0 : glued) + width + breaker->size / 2;
    gboolean too_wide = glued + depth * breaker->size / 2 > breaker->width;
    BpMath *row = too_wide && !part->address ? opened(breaker->pool, part) : NULL;
    if (row)
      add_pieces(breaker, row, depth + PER_BRACKET);
    else
      add_whole(breaker, part, depth, width);
  }
}

static gboolean fits(const Breaker *breaker, guint first, guint end) {
  return piece_at(breaker, end - 1)->end - piece_at(breaker, first)->start <= breaker->width;
}

static void end_line(Breaker *breaker, guint end) {
  int count = (int)(end - breaker->line_start);
  BpMath **parts = bp_pool_array(breaker->pool, BpMath *, count);
  for (int k = 0; k < count; k++)
    parts[k] = piece_at(breaker, breaker->line_start + k)->math;
  if (count > 0)
    g_ptr_array_add(breaker->lines, bp_math_row_of(breaker->pool, count, parts));
  breaker->line_start = end;
}

/* A stretch goes on the current line, or else on a line of its own, or else is split at its best
 * joints. One that is split starts a line, unless that would leave only a name behind. */
static void flow(Breaker *breaker, guint first, guint end) {
  if (fits(breaker, breaker->line_start, end))
    return;
  int best = NEVER;
  for (guint k = first + 1; k < end; k++)
    best = MIN(best, piece_at(breaker, k)->joint);
  double used = piece_at(breaker, first)->start - piece_at(breaker, breaker->line_start)->start;
  gboolean whole = best == NEVER || fits(breaker, first, end);
  if (whole || used > breaker->width / 4)
    end_line(breaker, first);
  for (guint k = first + 1; !whole && k <= end; k++)
    if (k == end || piece_at(breaker, k)->joint == best) {
      flow(breaker, first, k);
      first = k;
    }
}

GPtrArray *bp_break_math(BpPool *pool, const BpMath *math, double size, double width) {
  g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
  Breaker breaker = {pool, size, width, pieces, g_ptr_array_new()};
  if (bp_measure_math(math, size).width > width)
    add_pieces(&breaker, math, 0);
  if (pieces->len == 0) {
    g_ptr_array_add(breaker.lines, (BpMath *)math);
    return breaker.lines;
  }
  flow(&breaker, 0, pieces->len);
  end_line(&breaker, pieces->len);
  return breaker.lines;
}
