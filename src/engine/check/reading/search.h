/* One look-up of a key, which names.c, spellings.c and compounds.c share. */
#pragma once

#include "check/reading/names.h"

typedef struct {
  BpNames *names;
  BpMatch match;
  BpMeanings *found;
} BpSearch;

static inline gboolean bp_meanings_are_settled(const BpMeanings *found) {
  return found->count > 0 && !found->item[0].doubtful;
}

/* names.c: the aliases and the notation's symbols. */
void bp_names_find_listed(BpNames *names, const char *key, BpMatch match, BpMeanings *found);

/* spellings.c: those, or else a common spelling. */
void bp_names_add_stems(BpNames *names);
void bp_search_simple(const BpSearch *search, const char *key);
void bp_search_add_at(const BpSearch *search, int stem, int node, gboolean doubtful);

/* Puts the nodes of this name in `nodes`, and returns how many there are. */
int bp_search_nodes(const BpSearch *search, const char *key, int *nodes);

/* compounds.c: any name. */
void bp_names_find_key(BpNames *names, const char *key, BpMatch match, BpMeanings *found);
