/* For a function whose loops gain from wide vectors. */
#pragma once

#include <stdlib.h> /* for __GLIBC__ */

/* Compiled twice. The loader picks the copy with wide vectors if the processor has them.
 * A sanitized build keeps to the other copy, so that the tests run both. */
#if defined(__x86_64__) && defined(__GLIBC__) && __has_attribute(target_clones) &&                 \
    !defined(__SANITIZE_ADDRESS__)
#define VECTORISED static __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED static
#endif
