/* Where bytes go. The library writes no file: the caller supplies a stream, or a folder of them. */
#pragma once

#include <bpstep/base.h>

G_BEGIN_DECLS

typedef struct {
  const char *name;                                           /* for messages */
  int (*write)(gpointer data, const void *bytes, gsize size); /* returns 0, or an errno */
  gpointer data;
  int failure; /* the first such errno, after which nothing more is written */
} BpOutput;

/* An output that appends to `bytes`. */
BP_PUBLIC BpOutput bp_output_to_string(GString *bytes);

BP_PUBLIC void bp_output_write(BpOutput *output, const void *bytes, gsize size);
BP_PUBLIC void bp_output_text(BpOutput *output, const char *text);

/* Fails if a write has. */
BP_PUBLIC gboolean bp_output_check(const BpOutput *output, GError **error);

/* For a job that makes many files, with names such as "keys/s001.pdf". The job opens or keeps each
 * file that belongs to it now; whatever else it wrote there before is stale. */
typedef struct BpFolder BpFolder;
struct BpFolder {
  const char *name; /* for messages */

  /* The file's text as it was before the job, for g_free(); or NULL if there is none. */
  char *(*read)(BpFolder *folder, const char *name);

  /* Starts a file, and ends the one before. The folder owns the output. */
  BpOutput *(*open)(BpFolder *folder, const char *name, GError **error);

  /* Leaves a file as it is. Returns whether there is one. */
  gboolean (*keep)(BpFolder *folder, const char *name);

  /* Says that a file is the job's own, and that the new one carries over all that it holds. A
   * folder that lets any file be replaced needs no such function. */
  void (*renew)(BpFolder *folder, const char *name);

  /* Says that a file, new or old, does not belong after all. */
  void (*drop)(BpFolder *folder, const char *name);
};

typedef enum {
  BP_FORMAT_TEXT,
  BP_FORMAT_MARKDOWN,
  BP_FORMAT_LATEX,
  BP_FORMAT_CSV,
  BP_FORMAT_JSON,
  BP_FORMAT_XLSX,
  BP_FORMAT_HTML,
  BP_FORMAT_PDF,
  BP_FORMAT_DOT,
  BP_FORMAT_SVG,
  BP_FORMAT_PNG,
  BP_FORMAT_TIKZ,
  BP_FORMAT_PPTX,
  BP_FORMAT_BEAMER,
  BP_FORMAT_GIF,
  BP_FORMAT_COUNT
} BpFormat;

typedef struct {
  const char *name, *other_name; /* "markdown" and "md"; either may end a file's name */
  gboolean binary;
} BpFormatKind;

BP_PUBLIC const BpFormatKind *bp_format_kind(BpFormat format);

/* How BP_FORMAT_TEXT is set. */
typedef struct {
  int width;       /* in a terminal's columns */
  gboolean colour; /* ANSI colours are welcome */
} BpPage;

#define BP_FILE_PAGE ((BpPage){100, FALSE})

G_END_DECLS
