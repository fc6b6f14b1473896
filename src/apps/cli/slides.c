/* bpstep slides: a frame for every value. */
#include "cli/drawing.h"

static const BpOption option_format = {
    "format", 'f', "FORMAT",
    N_("pdf, pptx, tex or gif, by default as the file's name ends; png or svg fills a folder")};
static const BpOption option_by = {
    "by", 0, "WHAT", N_("A frame for each value, layer or phase; by default to suit the size")};
static const BpOption option_delay = {"delay", 0, "MS",
                                      N_("How many milliseconds a GIF shows each frame")};

static const struct {
  BpFormatName name;
  BpCanvasFormat canvas;
} formats[] = {
    {{"pdf", "pdf"}, BP_CANVAS_PDF},       {{"pptx", "pptx"}, BP_CANVAS_PPTX},
    {{"tex", "beamer"}, BP_CANVAS_BEAMER}, {{"gif", "gif"}, BP_CANVAS_GIF},
    {{"png", "png"}, BP_CANVAS_PNG},       {{"svg", "svg"}, BP_CANVAS_SVG},
};

/* Where the slides go: one file, or a folder of images. */
typedef struct {
  const char *path;
  int format;
  BpCanvasOptions options;
  BpCanvas *canvas;
} Sink;

static gboolean fills_folder(int format) {
  return formats[format].canvas == BP_CANVAS_PNG || formats[format].canvas == BP_CANVAS_SVG;
}

/* The numbers have as many digits as the last, so that the names sort in order. */
static char *image_path(const Sink *sink, gint64 number, gint64 count) {
  int digits = MAX(3, g_snprintf(NULL, 0, "%lld", (long long)count));
  g_autofree char *name = g_strdup_printf("frame-%0*lld.%s", digits, (long long)number,
                                          formats[sink->format].name.ending);
  return g_build_filename(sink->path, name, NULL);
}

static gboolean save_image(const Sink *sink, const BpScene *scene, gint64 number, gint64 count,
                           GError **error) {
  g_autofree char *path = image_path(sink, number, count);
  g_autofree char *next = number == count ? image_path(sink, number + 1, count) : NULL;
  if (next && g_file_test(next, G_FILE_TEST_EXISTS))
    bp_cli_message(_("bpstep: %s and any later images are left from an earlier deck"), next);
  return (number > 1 || bp_output_make_folder(sink->path, error)) &&
         bp_canvas_save(path, formats[sink->format].canvas, &sink->options, scene, error);
}

static gboolean take(const BpScene *scene, gint64 number, gint64 count, gpointer data,
                     GError **error) {
  Sink *sink = data;
  bp_cli_progress(_("Slides"), number, count);
  return sink->canvas ? bp_canvas_add(sink->canvas, scene, error)
                      : save_image(sink, scene, number, count, error);
}

static gboolean save_deck(BpDeck *deck, Sink *sink, GError **error) {
  deck->take = take;
  deck->data = sink;
  sink->options.title = bp_lesson_title(deck->lesson);
  if (fills_folder(sink->format))
    return bp_deck_make(deck, error);
  g_autoptr(BpCanvas) canvas =
      bp_canvas_open(sink->path, formats[sink->format].canvas, &sink->options, error);
  sink->canvas = canvas;
  return canvas && bp_deck_make(deck, error) && bp_canvas_finish(canvas, error);
}

static gboolean read_sink(const BpCall *call, Sink *sink, GError **error) {
  enum { SHORTEST_DELAY = 20, LONGEST_DELAY = 60000 };
  sink->path = bp_call_text(call, &bp_option_output);
  sink->format = BP_CLI_FORMAT(call, &option_format, formats, error);
  if (sink->format < 0)
    return FALSE;
  if (!sink->path)
    return bp_fail(error, BP_ERROR_USAGE, _("name a file for the slides, as in -o slides.pdf"));
  if (!fills_folder(sink->format) && (g_str_has_suffix(sink->path, G_DIR_SEPARATOR_S) ||
                                      g_file_test(sink->path, G_FILE_TEST_IS_DIR)))
    return bp_fail(error, BP_ERROR_USAGE,
                   _("%s is a folder. Fill it with --format png or svg, or name a file."),
                   sink->path);
  if (fills_folder(sink->format) && !bp_call_has(call, &option_format))
    return bp_fail(error, BP_ERROR_USAGE,
                   _("one image cannot hold all the slides. Give a folder: -o frames --format %s"),
                   formats[sink->format].name.name);
  return bp_call_int(call, &option_delay, SHORTEST_DELAY, LONGEST_DELAY,
                     &sink->options.milliseconds, error);
}

static gboolean run(BpCall *call, GError **error) {
  static const char *const grains[] = {"value", "layer", "phase", NULL};
  BpDeck deck = {.slot = BP_NONE};
  Sink sink = {0};
  int grain = BP_BY_SIZE;
  if (!bp_cli_stage(call, &deck.stage, &sink.options, error) || !read_sink(call, &sink, error) ||
      !bp_call_choice(call, &option_by, grains, &grain, error) ||
      !bp_cli_round(call, &deck.round, error))
    return FALSE;
  g_autoptr(BpLesson) lesson = bp_cli_load_lesson(call, call->operand[0], error);
  g_autoptr(GArray) steps =
      lesson ? bp_steps_parse(lesson, bp_call_text(call, &bp_option_steps), error) : NULL;
  deck.lesson = lesson;
  deck.steps = steps;
  deck.grain = grain;
  return steps && bp_cli_slot(call, lesson, &deck.slot, error) && save_deck(&deck, &sink, error);
}

/* Of more steps than anyone would page through, the first and the last. */
static GArray *steps_to_build(const GArray *steps) {
  enum { MOST_STEPS = 100 };
  const BpStepRange *range = &g_array_index(steps, BpStepRange, 0);
  gint64 first = range->first, last = range[steps->len - 1].last;
  GArray *chosen = g_array_new(FALSE, FALSE, sizeof *range);
  if (bp_steps_count(steps) > MOST_STEPS)
    return g_array_append_vals(chosen, ((BpStepRange[]){{first, first}, {last, last}}), 2);
  return g_array_append_vals(chosen, range, steps->len);
}

gboolean bp_cli_build_slides(const BpTraceJob *job, const char *folder, GError **error) {
  g_autoptr(GArray) steps = steps_to_build(job->steps);
  g_autofree char *path = g_build_filename(folder, "slides.pdf", NULL);
  BpDeck deck = {job->lesson, steps,
                 job->round,  BP_BY_SIZE,
                 BP_NONE,     {{&bp_themes[BP_THEME_LIGHT]}, BP_SLIDE_WIDTH, BP_SLIDE_HEIGHT}};
  return save_deck(&deck, &(Sink){path}, error);
}

const BpCommand bp_command_slides = {
    .name = "slides",
    .operands = "LESSON",
    .min_operands = 1,
    .max_operands = 1,
    .summary = N_("Make slides that work through the step, one value to a frame"),
    .example = "bpstep slides first-step -o step.pdf\n"
               "bpstep slides 3-4-2 --by layer --theme dark -o layers.pptx\n"
               "bpstep slides first-step -o frames --format svg",
    .options =
        (const BpOption *[]){&bp_option_output, &option_format, &option_by, &bp_option_show,
                             &bp_option_bare, &bp_option_steps, &bp_option_sample, &bp_option_round,
                             &option_delay, BP_FIGURE_OPTIONS, BP_LESSON_OPTIONS, NULL},
    .run = run,
};
