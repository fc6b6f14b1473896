/* What a heading, or the words before a name, say about the answers that follow: whose values they
 * are, that weights are new, or that the work has moved on. */
#pragma once

#include "check/reading/reading.h"

/* Takes note of a line with no answer, of the words before a name, and of an empty line. */
void bp_reading_heading(BpReading *reading, BpSlice text);
void bp_reading_lead(BpReading *reading, BpSlice text);
void bp_reading_pause(BpReading *reading);

/* A column's heading: a name, or words such as "hidden neuron 1 output". */
BpMeanings bp_find_described(BpNames *names, BpSlice text);

/* Like bp_find_name(), but "net" alone is also the net of a node that was named before it. */
BpName bp_reading_name(BpReading *reading, BpSlice text);

/* The name, with the meanings that its number and the sheet's own habits leave it. */
BpName bp_reading_settle(BpReading *reading, const BpName *typed, double value);

/* Whether a bare "output" or y could be a hidden node's here. */
gboolean bp_reading_may_mean_hidden(const BpReading *reading);

/* Without the "(2)" of w(2), if that is the number of this step. */
BpSlice bp_reading_unstepped(const BpReading *reading, BpSlice name);

BpSlice bp_skip_idle_words(BpSlice text);
BpTier bp_tier_of(BpSlice text);
const char *bp_stem_of_edges(BpSlice text, const char *otherwise);

/* Applies the context to an answer with a sure name that is about to be added, and moves it on. */
void bp_reading_follow(BpReading *reading, BpAnswer *answer);
