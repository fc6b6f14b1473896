/* A deck, as one file or as a folder of images. */
#include "figure/deck.h"
#include "graph/replay.h"
#include "write/look.h"

typedef struct {
  BpListener listener;
  BpFormat format;
  BpCanvasOptions options;
  BpCanvas *canvas; /* or else the folder */
  BpFolder *folder;
} Sink;

/* The numbers have as many digits as the last, so that the names sort in order. */
static gboolean add_image(const Sink *sink, const BpScene *scene, gint64 number, gint64 count,
                          GError **error) {
  int digits = MAX(3, g_snprintf(NULL, 0, "%lld", (long long)count));
  g_autofree char *name = g_strdup_printf("frame-%0*lld.%s", digits, (long long)number,
                                          bp_format_kind(sink->format)->name);
  BpOutput *output = sink->folder->open(sink->folder, name, error);
  return output && bp_canvas_write(output, sink->format, &sink->options, scene, error);
}

static gboolean take(const BpScene *scene, gint64 number, gint64 count, gpointer data,
                     GError **error) {
  const Sink *sink = data;
  bp_tell_progress(sink->listener, _("Slides"), number, count);
  return sink->canvas ? bp_canvas_add(sink->canvas, scene, error)
                      : add_image(sink, scene, number, count, error);
}

/* Into the output, or else the folder. */
static gboolean write_deck(const BpLesson *lesson, BpFormat format, const BpDrawOptions *options,
                           BpOutput *output, BpFolder *folder, GError **error) {
  BpCanvasOptions look = bp_look_canvas(options->look, bp_lesson_title(lesson));
  look.milliseconds = options->milliseconds;
  g_autoptr(BpCanvas) canvas = output ? bp_canvas_new(output, format, &look) : NULL;
  Sink sink = {options->listener, format, look, canvas, folder};
  g_autoptr(GArray) steps = bp_steps_parse(lesson, options->steps, error);
  BpGrain grain = options->by == BP_NONE ? BP_GRAIN_SIZE : (BpGrain)options->by;
  BpDeck deck = {lesson, steps, options->round, grain, options->slot, bp_look_stage(options),
                 take,   &sink};
  return steps && bp_deck_make(&deck, error) && (!canvas || bp_canvas_finish(canvas, error));
}

gboolean bp_write_slides(const BpLesson *lesson, BpFormat format, BpDrawOptions options,
                         BpOutput *output, GError **error) {
  return write_deck(lesson, format, &options, output, NULL, error);
}

gboolean bp_write_slide_images(const BpLesson *lesson, BpFormat format, BpDrawOptions options,
                               BpFolder *folder, GError **error) {
  return write_deck(lesson, format, &options, NULL, folder, error);
}
