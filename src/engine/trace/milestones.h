/* Copies of a long run as it was on the way, so that a late step need not be trained for twice. */
#pragma once

#include <bpstep/trace.h>

typedef struct BpMilestones BpMilestones;

/* For the runs from `start` that are `steps` long. Their memory is bounded, whatever the length. */
BpMilestones *bp_milestones_new(const BpNet *start, const BpSamples *samples, gint64 steps);
void bp_milestones_free(BpMilestones *milestones);

/* May keep a copy. A run from any other start is ignored, here and below. */
void bp_milestones_note(BpMilestones *milestones, const BpRun *run);

/* Puts in place of the run the latest copy that has done more steps, but at most `steps`. */
void bp_milestones_leap(const BpMilestones *milestones, BpRun **run, gint64 steps);
