/* How the core is made fast without touching its arithmetic. A layer's matrix is worked a block at
 * a time, by code that is compiled for that block's width and so keeps a row in vector registers.
 * No sum changes its order, so the results have the same bits as those of the plain loops. */
#pragma once

#include "net/vectorised.h"

#include <bpstep/net.h>

enum { BLOCK_SIZE = 16 };

/* The weights from the sources top ≤ i < bottom, to the `width` nodes that start at `left`. */
typedef struct {
  int top, bottom, left, width;
} Block;

/* Written out inside its caller, where a block's width is a constant. */
#define INLINE static inline __attribute__((always_inline))

/* The block's part of the row of source i, in w, dw or a gradient. The bias row is the last. */
INLINE double *row_of(double *matrix, const BpLayer *layer, Block block, int i) {
  return matrix + layer->first_weight + block.left + (gssize)i * layer->width;
}

/* Neighbouring numbers of a row, which the processor works on at once. */
typedef double Two __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double))));
typedef double Four __attribute__((vector_size(4 * sizeof(double)), aligned(sizeof(double))));

#define UNROLLED _Pragma("GCC unroll 4")

/* Does the statement for i from 0 to before `count`, a constant of at most 4. */
#define FOR_EACH_I(count, statement) UNROLLED for (int i = 0; i < (count); i++)(statement)

/* Does the statement for every j of the block: by fours, then two, then one.
 * In the statement, J(row) stands for row[j]. */
#define FOR_EACH_J(block, statement)                                                               \
  do {                                                                                             \
    FOR_LANES(Four, 4, 0, (block).width & ~3, statement)                                           \
    FOR_LANES(Two, 2, (block).width & ~3, (block).width & ~1, statement)                           \
    FOR_LANES(double, 1, (block).width & ~1, (block).width, statement)                             \
  } while (0)
#define J(row) (*(Lanes *)((row) + j))
#define FOR_LANES(Type, lanes, start, end, statement)                                              \
  UNROLLED for (int j = (start); j < (end); j += (lanes)) {                                        \
    typedef Type Lanes;                                                                            \
    statement;                                                                                     \
  }

/* The order of the sources. Of a large matrix the cache holds only the end that was used last, so
 * the pass that follows a downward one goes upwards. */
typedef enum { DOWNWARDS, UPWARDS } Direction;

/* Makes the call for each block of the layer, which the call knows as `block`. */
#define FOR_EACH_BLOCK(layer, direction, call)                                                     \
  for (int done = 0; done < (layer)->sources; done += BLOCK_SIZE) {                                \
    Block block = first_block(layer, direction, done);                                             \
    for (; block.left + BLOCK_SIZE <= (layer)->width; block.left += BLOCK_SIZE)                    \
      (call);                                                                                      \
    NARROW_BLOCK((layer)->width % BLOCK_SIZE, call)                                                \
  }

/* The same in twice the code, for the calls that matter most. A small layer is one block, and is
 * spared the loops, which would take as long as its arithmetic. */
#define FOR_EACH_BLOCK_FAST(layer, direction, call)                                                \
  if ((layer)->sources <= BLOCK_SIZE && (layer)->width < BLOCK_SIZE) {                             \
    Block block = {0, (layer)->sources};                                                           \
    NARROW_BLOCK((layer)->width, call)                                                             \
  } else                                                                                           \
    FOR_EACH_BLOCK(layer, direction, call)

/* The leftmost block of the next rows, when `done` sources have been dealt with. */
INLINE Block first_block(const BpLayer *layer, Direction direction, int done) {
  int rows = MIN(BLOCK_SIZE, layer->sources - done);
  int top = direction == DOWNWARDS ? done : layer->sources - done - rows;
  return (Block){top, top + rows, 0, BLOCK_SIZE};
}

/* A copy of the call for each width from 1 to 15. */
#define NARROW_BLOCK(columns, call)                                                                \
  switch (columns) {                                                                               \
    FIVE_WIDTHS(1, call)                                                                           \
    FIVE_WIDTHS(6, call)                                                                           \
    FIVE_WIDTHS(11, call)                                                                          \
  default:                                                                                         \
    break;                                                                                         \
  }
#define FIVE_WIDTHS(first, call)                                                                   \
  ONE_WIDTH(first, call)                                                                           \
  ONE_WIDTH((first) + 1, call)                                                                     \
  ONE_WIDTH((first) + 2, call)                                                                     \
  ONE_WIDTH((first) + 3, call)                                                                     \
  ONE_WIDTH((first) + 4, call)
#define ONE_WIDTH(columns, call)                                                                   \
  case columns:                                                                                    \
    block.width = columns;                                                                         \
    call;                                                                                          \
    break;
