/* Whose answers a file holds. */
#pragma once

#include "homework/class.h"

typedef struct {
  int student; /* an index into the class, or BP_NONE */
  int rival;   /* another whom the file also names, or BP_NONE */
} BpOwnership;

typedef struct BpMatcher BpMatcher;

BpMatcher *bp_matcher_new(const BpClass *class);
void bp_matcher_free(BpMatcher *matcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpMatcher, bp_matcher_free)

/* `path` is UTF-8, and starts inside the folder of answers. `text` is the file's, or "". */
BpOwnership bp_matcher_find(const BpMatcher *matcher, const char *path, const char *text);
