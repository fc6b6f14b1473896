/* How large a plan's cards and labels are, in each form that is tried. */
#pragma once

#include "figure/plan.h"

enum { BP_MOST_NODES = 10, BP_LEAST_GUTTER = 5 }; /* in a column */

/* Texts are measured once, at a size of 1. */
typedef struct {
  const BpBrief *brief;
  gboolean numbers; /* are shown */
  double name[BP_MAX_LAYERS];
  BpExtent symbol[BP_MAX_LAYERS], loss, weight, marked;
  int busiest; /* the most links into one column */
} BpMeasures;

void bp_measures_init(BpMeasures *measures, const BpBrief *brief);
void bp_measures_take_links(BpMeasures *measures, const BpLayout *layout);

/* Whether weights go by numbers, such as w₅, that only a label can tell. */
gboolean bp_numbers_its_weights(const BpBrief *brief);

typedef struct {
  double size;        /* of the text */
  double widest_name; /* in multiples of that */
  BpCardShape shape;
} BpCardForm;

/* Sizes the plan's labels and columns. Cards have all the rows that their shape allows. */
void bp_size_plan(BpPlan *plan, const BpMeasures *measures, BpCardForm form);
void bp_size_column(BpPlan *plan, const BpMeasures *measures, int column, BpCardForm form);

/* Takes rows from cards until each column fits the height. FALSE if fewer than `least` are left. */
gboolean bp_fit_rows(BpPlan *plan, int least, double height);

/* Gives the columns the fullest headings that fit above them all. */
void bp_head_columns(BpPlan *plan, const BpNet *net);
