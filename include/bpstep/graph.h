/* A recorded step, as a graph of values. */
#pragma once

#include <bpstep/trace.h>

G_BEGIN_DECLS

/* How far one move, or one slide, goes. */
typedef enum { BP_BY_VALUE, BP_BY_LAYER, BP_BY_PHASE } BpStride;

G_END_DECLS
