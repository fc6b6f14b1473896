/* Where scenes go: a file, in one of the figure formats. */
#pragma once

#include "base/output.h"
#include "figure/scene.h"

typedef enum {
  BP_CANVAS_SVG, /* these three hold one scene */
  BP_CANVAS_PNG,
  BP_CANVAS_TIKZ,
  BP_CANVAS_PDF, /* these hold any number */
  BP_CANVAS_PPTX,
  BP_CANVAS_BEAMER,
  BP_CANVAS_GIF,
} BpCanvasFormat;

typedef struct {
  const char *title;    /* of the whole file */
  int pixel_width;      /* PNG and GIF; 0 for the format's default */
  gboolean transparent; /* leave out the background; not in a GIF */
  int milliseconds;     /* of a GIF's frame; 0 for the default */
} BpCanvasOptions;

enum { BP_MAX_PIXELS_A_SIDE = 16384, BP_MAX_PIXELS = 100000000 };

typedef struct BpCanvas BpCanvas;

/* Writes whole or not at all, like bp_output_open(). Keeps no scene that it is given. The scenes of
 * a PowerPoint, Beamer or GIF file must be of one size. Adding fails if no font has the language,
 * or mathematics. */
BpCanvas *bp_canvas_open(const char *path, BpCanvasFormat format, const BpCanvasOptions *options,
                         GError **error);
gboolean bp_canvas_add(BpCanvas *canvas, const BpScene *scene, GError **error);
gboolean bp_canvas_finish(BpCanvas *canvas, GError **error);
void bp_canvas_free(BpCanvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpCanvas, bp_canvas_free)

/* The same on an output that the caller finishes. */
BpCanvas *bp_canvas_new(BpOutput *output, BpCanvasFormat format, const BpCanvasOptions *options);

/* Opens, adds one scene and finishes. */
gboolean bp_canvas_save(const char *path, BpCanvasFormat format, const BpCanvasOptions *options,
                        const BpScene *scene, GError **error);

/* A new sentence if any file so far has a box in place of a character; or else NULL. */
char *bp_canvas_warning(void);

/* An <svg> element, for a page to embed. An item's id becomes its data-id. */
void bp_svg_append(GString *out, const BpScene *scene, gboolean transparent);
