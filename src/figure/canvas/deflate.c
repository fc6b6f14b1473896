#include "figure/canvas/deflate.h"

#include <isa-l/igzip_lib.h>

struct BpDeflater {
  struct isal_zstream stream;
  GString *out;
  guint8 workspace[ISAL_DEF_LVL2_SMALL];
};

BpDeflater *bp_deflater_new(GString *out) {
  BpDeflater *deflater = g_new0(BpDeflater, 1);
  isal_deflate_init(&deflater->stream);
  deflater->stream.level = 2; /* the next is seven times slower, for files 2% smaller */
  deflater->stream.level_buf = deflater->workspace;
  deflater->stream.level_buf_size = sizeof deflater->workspace;
  deflater->stream.gzip_flag = IGZIP_ZLIB;
  deflater->out = out;
  return deflater;
}

void bp_deflater_feed(BpDeflater *deflater, const void *data, gsize size) {
  struct isal_zstream *stream = &deflater->stream;
  guint8 block[32768];
  stream->next_in = (guint8 *)data;
  stream->avail_in = size;
  do {
    stream->next_out = block;
    stream->avail_out = sizeof block;
    isal_deflate(stream);
    g_string_append_len(deflater->out, (const char *)block, stream->next_out - block);
  } while (stream->avail_out == 0);
}

void bp_deflater_finish(BpDeflater *deflater) {
  deflater->stream.end_of_stream = TRUE;
  bp_deflater_feed(deflater, "", 0);
  g_free(deflater);
}
