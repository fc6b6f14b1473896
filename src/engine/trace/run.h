/* What the rest of bpstep needs of a run, beyond the public header. */
#pragma once

#include <bpstep/trace.h>

/* The network that it began with. */
const BpNet *bp_run_start(const BpRun *run);

/* A run that begins again; and one that goes on from the same place. */
BpRun *bp_run_restart(const BpRun *run);
BpRun *bp_run_copy(const BpRun *run);
