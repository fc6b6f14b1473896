#include "figure/canvas/deflate.h"

#include <isa-l/igzip_lib.h>

/* These last, because getting the memory afresh takes as long as compressing a page. */
static struct isal_zstream stream;
static _Alignas(64) guint8 workspace[ISAL_DEF_LVL1_SMALL];

void bp_deflate_start(void) {
  isal_deflate_init(&stream);
  stream.level = 1; /* higher levels take longer, for files at most 3% smaller */
  stream.level_buf = workspace;
  stream.level_buf_size = sizeof workspace;
  stream.gzip_flag = IGZIP_ZLIB;
}

void bp_deflate(GString *out, const void *data, gsize size, gboolean last) {
  static guint8 block[32768];
  stream.next_in = (guint8 *)data;
  stream.avail_in = size;
  stream.end_of_stream = last;
  do {
    stream.next_out = block;
    stream.avail_out = sizeof block;
    isal_deflate(&stream);
    g_string_append_len(out, (const char *)block, stream.next_out - block);
  } while (stream.avail_out == 0);
}
