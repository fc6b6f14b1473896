/* The names that the lesson itself gives: addresses, aliases and its notation's symbols. */
#pragma once

#include "check/reading/key.h"
#include "lesson/lesson.h"

typedef struct {
  BpAddress address;
  int sign;
  gboolean may_be_old, by_address;
  gboolean bare;     /* a node's name alone, taken for its activation */
  gboolean doubtful; /* only a candidate, even if there is no other */
  gboolean flat;     /* a layer's number is typed like an index: θ2 for θ⁽²⁾ */
  int place;         /* in the batch, from 1, as in E⁽²⁾; or 0 */
} BpMeaning;

#define BP_MOST_MEANINGS 4

typedef struct {
  int count;
  BpMeaning item[BP_MOST_MEANINGS];
} BpMeanings;

static inline gboolean bp_meanings_are_sure(const BpMeanings *meanings) {
  return meanings->count == 1 && !meanings->item[0].doubtful;
}

static inline gboolean bp_meanings_are_settled(const BpMeanings *found) {
  return found->count > 0 && !found->item[0].doubtful;
}

/* One output's activation, or its target. */
static inline gboolean bp_meanings_are_y(const BpMeanings *meanings) {
  const BpMeaning *item = meanings->item;
  return meanings->count == 2 && !item[0].doubtful && item[0].address.quantity == BP_A &&
         item[1].address.quantity == BP_TARGET && item[0].address.node == item[1].address.node;
}

BpMeaning bp_meaning_shown(const BpLesson *lesson, BpAddress address);

/* Keeps each address once. A sure meaning displaces the doubtful ones. */
void bp_meanings_add(BpMeanings *meanings, BpMeaning meaning);

/* An output's plain "error" is its difference to some, and its loss to others. */
void bp_meanings_doubt_error(BpMeanings *meanings, const BpLesson *lesson, BpSlice name);

typedef struct BpNames BpNames;
struct BpNames {
  BpPool *pool;
  const BpLesson *lesson;
  const BpNet *net;
  GHashTable *exact;     /* from a node's name to its number plus one */
  GHashTable *nodes;     /* a key table of the same, with the notation's labels too */
  GHashTable *aliases;   /* a key table of BpMeaning */
  GHashTable *symbols;   /* likewise; built when first needed */
  GHashTable *stems;     /* a key table of the stems in spellings.c, which fills it */
  GPtrArray *others;     /* of BpNames, for the lesson in each preset notation; built when needed */
  BpNames *layers[2];    /* by the input layer's number; built when needed */
  gboolean whole;        /* these are the names of layers */
  gboolean count_layers; /* the notation's symbols number the layers */
  gboolean
      are_arrays; /* they index the course's arrays, where a weight goes by the layer it leaves */
};

/* Borrows the lesson. */
BpNames *bp_names_new(const BpLesson *lesson);
void bp_names_free(BpNames *names);

/* The node with exactly this name, or BP_NONE. */
int bp_names_node(const BpNames *names, BpSlice name);

/* Only an address such as e(h1), with its nodes' names exactly as the lesson has them. */
gboolean bp_names_find_address(const BpNames *names, BpSlice name, BpMeaning *meaning);

/* Adds the aliases with this key, or else the notation's symbols. */
void bp_names_find_listed(BpNames *names, const char *key, BpMatch match, BpMeanings *found);

/* The same lesson's names in each preset notation. */
const GPtrArray *bp_names_others(BpNames *names);

/* The names of vectors and matrices, if the input is layer 0 or 1. A layer's first node and first
 * edge stand for it, so every common spelling serves: δ_hidden, ΔW2, ∂C/∂b³. */
BpNames *bp_names_of_layers(BpNames *names, int first_layer);
