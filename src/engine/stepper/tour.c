#include "stepper/tour.h"

#include "net/net.h"
#include "trace/step.h"

BpTour *bp_tour_new(const BpLesson *lesson, BpStep *step, gboolean every_value) {
  BpTour *tour = g_rc_box_new(BpTour);
  *tour = (BpTour){step, bp_view(lesson, step), bp_step_order(step), g_new0(int, step->size)};
  if (every_value)
    tour->view.lines = G_MAXUINT;
  int kept = 0;
  for (int k = 0; k < bp_tour_length(tour); k++) {
    BpAddress address = bp_tour_address(tour, k);
    tour->stop_of[bp_step_index(step, address)] = kept;
    if (bp_view_has_line(&tour->view, address) &&
        bp_address_equal(address, bp_address_worked_as(step->net, address)))
      g_array_index(tour->stops, BpAddress, kept++) = address;
  }
  g_array_set_size(tour->stops, kept);
  return tour;
}

BpTour *bp_tour_ref(BpTour *tour) {
  return g_rc_box_acquire(tour);
}

static void clear_tour(gpointer data) {
  BpTour *tour = data;
  bp_step_free(tour->step);
  g_array_unref(tour->stops);
  g_free(tour->stop_of);
}

void bp_tour_unref(BpTour *tour) {
  g_rc_box_release_full(tour, clear_tour);
}

int bp_tour_stop(const BpTour *tour, BpAddress address) {
  const BpStep *step = tour->step;
  if (bp_address_is_given(step->net, address))
    return -1;
  int stop = tour->stop_of[bp_step_index(step, bp_address_worked_as(step->net, address))];
  return MIN(stop, bp_tour_length(tour) - 1);
}

/* The loss counts as one layer, though its total belongs to none. */
static gboolean go_together(const BpTour *tour, int stop, int other, BpStride stride) {
  if (stride == BP_BY_VALUE || other < 0 || other >= bp_tour_length(tour))
    return FALSE;
  BpGroup a = bp_group_of(tour->step, bp_tour_address(tour, stop));
  BpGroup b = bp_group_of(tour->step, bp_tour_address(tour, other));
  return a.phase == b.phase &&
         (stride == BP_BY_PHASE || a.phase == BP_PHASE_LOSS || a.layer == b.layer);
}

int bp_tour_start_of(const BpTour *tour, int stop, BpStride stride) {
  while (go_together(tour, stop, stop - 1, stride))
    stop--;
  return stop;
}

int bp_tour_end_of(const BpTour *tour, int stop, BpStride stride) {
  while (go_together(tour, stop, stop + 1, stride))
    stop++;
  return stop + 1;
}

GArray *bp_tour_operands(const BpTour *tour, BpAddress address) {
  g_autoptr(BpPool) pool = bp_pool_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  GArray *leaves = g_array_new(FALSE, FALSE, sizeof(BpAddress));
  const BpExpr *rule = bp_view_rule(pool, &tour->view, address);
  if (rule)
    bp_expr_leaves(bp_with_shown_signs(pool, tour->view.lesson, address, rule), leaves);
  guint kept = 0;
  for (guint k = 0; k < leaves->len; k++) {
    BpAddress leaf = g_array_index(leaves, BpAddress, k);
    if (g_hash_table_add(seen, GSIZE_TO_POINTER(bp_step_index(tour->step, leaf))))
      g_array_index(leaves, BpAddress, kept++) = leaf;
  }
  return g_array_set_size(leaves, kept);
}
