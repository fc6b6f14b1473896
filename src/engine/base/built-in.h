/* The files that are built into the program. */
#pragma once

#include <glib.h>

/* A path with this prefix names one, such as BP_BUILT_IN "lessons/xor.yaml". */
#define BP_BUILT_IN "bpstep:/"

/* A table of these ends with one that has no name. */
typedef struct {
  const char *name; /* "notations/mazur.yaml" */
  gsize size;
  const char *bytes; /* and a NUL after them */
} BpBuiltIn;

/* The lessons, the notations and the translations. */
extern const BpBuiltIn bp_engine_files[];

static inline const BpBuiltIn *bp_built_in_find(const BpBuiltIn *table, const char *name) {
  while (table->name && !g_str_equal(table->name, name))
    table++;
  return table;
}

/* NULL if the engine has no such file. */
static inline const char *bp_built_in(const char *name) {
  return bp_built_in_find(bp_engine_files, name)->bytes;
}
