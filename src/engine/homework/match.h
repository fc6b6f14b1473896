/* Whose answers a file holds. */
#pragma once

#include "homework/class.h"

typedef struct {
  int student; /* an index into the class, or BP_NONE */
  int rival;   /* another whom the file also names, or BP_NONE */
} BpOwnership;

/* From each thing that a student may be called, to the student. */
typedef GHashTable BpMatcher;

BpMatcher *bp_matcher_new(const BpClass *class);

/* `path` is UTF-8, and starts inside the folder of answers. `text` is the file's, or "". */
BpOwnership bp_matcher_find(BpMatcher *matcher, const char *path, const char *text);
