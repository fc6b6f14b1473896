/* The diagram as a Graphviz file. */
#pragma once

#include "figure/diagram.h"

/* Every node, edge and label has its position, so that stock dot draws what bpstep would. */
void bp_dot_append(GString *out, const BpView *view, const BpDiagramStyle *style, BpMoment moment,
                   gboolean titled, gboolean transparent);
