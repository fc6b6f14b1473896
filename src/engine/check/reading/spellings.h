/* The spellings that books and people commonly use, whatever the lesson's notation: a stem and its
 * nodes, as in net_h1 or w46. Everything here works on keys. */
#pragma once

#include "check/reading/names.h"

/* One look-up of a key. */
typedef struct {
  BpNames *names;
  BpMatch match;
  BpMeanings *found;
} BpSearch;

/* A name that the lesson lists, or else a common spelling. */
void bp_search_simple(const BpSearch *search, const char *key);
void bp_search_add_at(const BpSearch *search, int stem, int node, gboolean doubtful);

/* Puts the nodes of this name in `nodes`, and returns how many there are. */
int bp_search_nodes(const BpSearch *search, const char *key, int *nodes);
