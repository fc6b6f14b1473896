#include "stepper/walk.h"

#include "net/net.h"
#include "trace/step.h"

/* A shared bias is worked once, at the layer's first node. */
static BpAddress worked_as(const BpNet *net, BpAddress address) {
  if (address.from == BP_BIAS && net->settings.bias_update == BP_BIAS_SHARED)
    address.node = bp_net_layer_at(net, address.node)->first;
  return address;
}

BpWalk *bp_walk_new(const BpLesson *lesson, BpStep *step, gboolean every_value) {
  BpWalk *walk = g_rc_box_new(BpWalk);
  *walk = (BpWalk){step, bp_view(lesson, step), bp_step_order(step), g_new0(int, step->size)};
  if (every_value)
    walk->view.lines = G_MAXUINT;
  int kept = 0;
  for (int k = 0; k < bp_walk_length(walk); k++) {
    BpAddress address = bp_walk_address(walk, k);
    walk->stop_of[bp_step_index(step, address)] = kept;
    if (bp_view_has_line(&walk->view, address) &&
        bp_address_equal(address, worked_as(step->net, address)))
      g_array_index(walk->stops, BpAddress, kept++) = address;
  }
  g_array_set_size(walk->stops, kept);
  return walk;
}

BpWalk *bp_walk_ref(BpWalk *walk) {
  return g_rc_box_acquire(walk);
}

static void clear_walk(gpointer data) {
  BpWalk *walk = data;
  bp_step_free(walk->step);
  g_array_unref(walk->stops);
  g_free(walk->stop_of);
}

void bp_walk_unref(BpWalk *walk) {
  g_rc_box_release_full(walk, clear_walk);
}

int bp_walk_stop(const BpWalk *walk, BpAddress address) {
  const BpStep *step = walk->step;
  if (bp_address_is_given(step->net, address))
    return -1;
  int stop = walk->stop_of[bp_step_index(step, worked_as(step->net, address))];
  return MIN(stop, bp_walk_length(walk) - 1);
}

/* The loss counts as one layer, though its total belongs to none. */
static gboolean go_together(const BpWalk *walk, int stop, int other, BpStride stride) {
  if (stride == BP_BY_VALUE || other < 0 || other >= bp_walk_length(walk))
    return FALSE;
  BpGroup a = bp_group_of(walk->step, bp_walk_address(walk, stop));
  BpGroup b = bp_group_of(walk->step, bp_walk_address(walk, other));
  return a.phase == b.phase &&
         (stride == BP_BY_PHASE || a.phase == BP_PHASE_LOSS || a.layer == b.layer);
}

int bp_walk_start_of(const BpWalk *walk, int stop, BpStride stride) {
  while (go_together(walk, stop, stop - 1, stride))
    stop--;
  return stop;
}

int bp_walk_end_of(const BpWalk *walk, int stop, BpStride stride) {
  while (go_together(walk, stop, stop + 1, stride))
    stop++;
  return stop + 1;
}

GArray *bp_walk_operands(const BpWalk *walk, BpAddress address) {
  g_autoptr(BpPool) pool = bp_pool_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  GArray *leaves = g_array_new(FALSE, FALSE, sizeof(BpAddress));
  const BpExpr *rule = bp_view_rule(pool, &walk->view, address);
  if (rule)
    bp_expr_leaves(bp_with_shown_signs(pool, walk->view.lesson, address, rule), leaves);
  guint kept = 0;
  for (guint k = 0; k < leaves->len; k++) {
    BpAddress leaf = g_array_index(leaves, BpAddress, k);
    if (g_hash_table_add(seen, GSIZE_TO_POINTER(bp_step_index(walk->step, leaf))))
      g_array_index(leaves, BpAddress, kept++) = leaf;
  }
  return g_array_set_size(leaves, kept);
}
