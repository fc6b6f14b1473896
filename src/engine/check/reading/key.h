/* What is left of a name without the ways in which it can be set: w²_1,2 and w_{1,2}^{2} both have
 * the key "w1,2^2". Letters keep their case, and a comma stands only between two digits. */
#pragma once

#include "base/pool.h"
#include "check/reading/slice.h"

/* In bytes. Nothing longer is a name. */
#define BP_LONGEST_NAME 400

typedef struct {
  char text[2 * BP_LONGEST_NAME + 8];
} BpKey;

/* What becomes of a raised number, such as a layer's. */
typedef enum { BP_RAISED_LAST, BP_RAISED_IN_PLACE, BP_RAISED_DROPPED } BpRaised;

/* The key of a name that is too long is empty. */
BpKey bp_key_make(BpSlice name, BpRaised raised);

/* Copies a stretch of a key, without a comma at either end. Returns the copy's text. */
const char *bp_key_cut(BpKey *part, const char *start, const char *end);

/* The number from 1 that the key is, or 0. */
int bp_key_number(const char *key);

/* A table from keys to values, which finds a key also without its commas and in any case. A
 * look-up gives the first such entry. The others follow it, in the order added. */
typedef struct BpKeyEntry BpKeyEntry;
struct BpKeyEntry {
  const char *key;
  gconstpointer value;
  BpKeyEntry *next;
};

typedef enum { BP_MATCH_EXACT, BP_MATCH_WITHOUT_COMMAS, BP_MATCH_ANY_CASE } BpMatch;

GHashTable *bp_key_table_new(void);
void bp_key_table_add(BpPool *pool, GHashTable *table, const char *key, gconstpointer value);

gboolean bp_key_matches(const char *key, const char *other, BpMatch match);
