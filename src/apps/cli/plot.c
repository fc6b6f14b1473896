/* bpstep plot: pictures of a whole run. */
#include "cli/plot.h"

#include "base/text.h"

enum { FRAME_MILLISECONDS = 200, LAST_FRAME_HELD = 8 };

#define BIT(kind) (1U << (kind))

static const BpOption option_file = {
    "output", 'o', "FILE", N_("The file to write: .svg, .pdf, .png, .tex, .pptx or .gif")};
static const BpOption option_format = {
    "format", 'f', "FORMAT",
    N_("svg, pdf, png, tex, pptx or gif; by default as the file's name ends")};
static const BpOption option_node = {"node", 0, "NAME",
                                     N_("Mark where this node sits on its activation's curve")};
static const BpOption option_step = {"steps", 0, "N",
                                     N_("The step in which --node is marked; by default 1")};
static const BpOption option_weight = {
    "weight", 0, "ADDRESS", N_("Follow this weight, such as 'w(x1,h1)'; may be repeated")};

static gboolean read_format(const BpCall *call, BpPlotFile *file, GError **error) {
  const char *named = bp_call_text(call, &option_format);
  g_autofree char *typed = g_strconcat(named ? "." : "", named ? named : file->path, NULL);
  g_autofree char *name = g_ascii_strdown(typed, -1);
  file->format = g_str_has_suffix(name, ".gif") ? BP_CANVAS_GIF : BP_CANVAS_PPTX;
  return file->format == BP_CANVAS_GIF || g_str_has_suffix(name, ".pptx") ||
         bp_cli_figure_format(name, &file->format, NULL) ||
         bp_fail(error, BP_ERROR_USAGE,
                 _("the name of a plot must end in .svg, .pdf, .png, .tex, .pptx or .gif, and %s "
                   "does not"),
                 typed);
}

static gboolean holds_pages(const BpPlotFile *file) {
  return file->format == BP_CANVAS_PDF || file->format == BP_CANVAS_PPTX;
}

static guint usual_kinds(const BpLesson *lesson, const BpPlotFile *file) {
  guint stills = lesson->plots.wanted & ~BIT(BP_PLOT_ANIMATION);
  if (file->format == BP_CANVAS_GIF)
    return BIT(BP_PLOT_ANIMATION);
  return holds_pages(file) && stills ? stills : BIT(lesson->plots.first);
}

static gboolean read_kind(const char *text, BpPlotFile *file, GError **error) {
  int kind = bp_text_choose(text, bp_plot_names);
  if (kind < 0) {
    g_autofree char *advice = bp_text_suggest(text, bp_plot_names);
    return bp_fail(error, BP_ERROR_USAGE, _("unknown plot '%s'. %s"), text, advice);
  }
  gboolean moving = file->format == BP_CANVAS_GIF;
  file->kinds = BIT(moving && kind == BP_PLOT_REGIONS ? BP_PLOT_ANIMATION : kind);
  return kind != BP_PLOT_ANIMATION || moving || holds_pages(file) ||
         bp_fail(error, BP_ERROR_USAGE, _("an animation needs a .gif, .pdf or .pptx file"));
}

gboolean bp_cli_plan_plots(const BpCall *call, const BpLesson *lesson, const char *path,
                           const char *kind, BpPlotFile *file, GError **error) {
  *file = (BpPlotFile){path};
  if (!bp_cli_figure_options(call, &file->figure, error) || !read_format(call, file, error))
    return FALSE;
  file->kinds = usual_kinds(lesson, file);
  if (kind && !read_kind(kind, file, error))
    return FALSE;
  const char *objection = bp_plot_objection(lesson, g_bit_nth_lsf(file->kinds, -1));
  return !objection || bp_fail_at(error, lesson->path, 0, 0, "%s", objection);
}

static gboolean add_plot(const BpPlotFile *file, const BpPlotJob *job, BpPlotKind kind,
                         BpCanvas *canvas, GError **error) {
  if (kind == BP_PLOT_ANIMATION)
    return bp_plot_animation(job, canvas, holds_pages(file) ? 0 : LAST_FRAME_HELD, error);
  g_autoptr(BpScene) scene = bp_plot(job, kind, error);
  return scene && bp_canvas_add(canvas, scene, error);
}

gboolean bp_cli_save_plots(const BpPlotFile *file, const BpStudy *study, GError **error) {
  const BpFigureOptions *figure = &file->figure;
  BpPlotJob job = {
      study->lesson, study, {figure->theme, figure->width, figure->height}, file->step};
  BpCanvasOptions options = figure->canvas;
  options.title = bp_lesson_title(study->lesson);
  options.milliseconds = FRAME_MILLISECONDS;
  g_autoptr(BpCanvas) canvas = bp_canvas_open(file->path, file->format, &options, error);
  for (BpPlotKind kind = 0; canvas && kind < BP_PLOT_COUNT; kind++)
    if (file->kinds & BIT(kind) && !add_plot(file, &job, kind, canvas, error))
      return FALSE;
  return canvas && bp_canvas_finish(canvas, error);
}

gboolean bp_cli_training_progress(const char *label, gint64 done, gint64 total) {
  bp_cli_progress(*label ? label : _("Training the network"), done, total);
  return TRUE;
}

BpStudy *bp_cli_study(const BpLesson *lesson, GError **error) {
  return bp_study_run(lesson, (BpStudyOptions){.progress = bp_cli_training_progress}, error);
}

static gboolean save_still(const BpPlot *plot, const char *folder, GError **error) {
  static const struct {
    const char *ending;
    BpCanvasFormat format;
  } formats[] = {{"svg", BP_CANVAS_SVG}, {"pdf", BP_CANVAS_PDF}, {"png", BP_CANVAS_PNG}};
  BpCanvasOptions options = {.title = plot->scene->title};
  for (gsize k = 0; k < G_N_ELEMENTS(formats); k++) {
    g_autofree char *path = g_strdup_printf("%s/plot-%s.%s", folder, plot->name, formats[k].ending);
    if (!bp_canvas_save(path, formats[k].format, &options, plot->scene, error))
      return FALSE;
  }
  return TRUE;
}

gboolean bp_cli_build_plots(const BpTraceJob *job, const char *folder, GError **error) {
  BpPlotLook look = BP_USUAL_PLOT_LOOK;
  g_autoptr(GArray) plots = bp_lesson_plots(job->lesson, job->study, look, error);
  for (guint k = 0; plots && k < plots->len; k++)
    if (!save_still(&g_array_index(plots, BpPlot, k), folder, error))
      return FALSE;
  g_autofree char *path = g_build_filename(folder, "plot-animation.gif", NULL);
  BpPlotFile film = {path,
                     {look.theme, look.width, look.height},
                     BP_CANVAS_GIF,
                     job->lesson->plots.wanted & BIT(BP_PLOT_ANIMATION)};
  return plots && (!film.kinds || bp_cli_save_plots(&film, job->study, error));
}

/* --node and --weight say what the lesson's `plots` key can, and are checked as that is. */
static char *plots_override(const BpCall *call) {
  const char *const *weights = bp_call_texts(call, &option_weight);
  const char *node = bp_call_text(call, &option_node);
  if (!node && !weights)
    return NULL;
  GString *text = g_string_new("plots=[");
  if (node) {
    bp_text_append_json(g_string_append(text, "{activations: "), node);
    g_string_append(text, weights ? "}, " : "}");
  }
  for (int k = 0; weights && weights[k]; k++) {
    bp_text_append_json(g_string_append(text, k ? ", " : "{weights: ["), weights[k]);
    g_string_append(text, weights[k + 1] ? "" : "]}");
  }
  return g_string_free(g_string_append_c(text, ']'), FALSE);
}

static gboolean stop_at_once(const char *label, gint64 done, gint64 total) {
  return FALSE;
}

static gboolean run(BpCall *call, GError **error) {
  const char *path = bp_call_text(call, &option_file);
  int step = 1;
  if (!path)
    return bp_fail(error, BP_ERROR_USAGE, _("'%s' needs %s. For example: %s"), "plot", "-o FILE",
                   "bpstep plot xor -o loss.png");
  if (bp_call_has(call, &option_step) && !bp_call_has(call, &option_node))
    return bp_fail(error, BP_ERROR_USAGE,
                   _("--steps goes with --node. For a run of another length, give --set steps=N."));
  if (!bp_call_int(call, &option_step, 1, BP_MAX_STEPS, &step, error))
    return FALSE;
  g_autofree char *override = plots_override(call);
  if (override)
    bp_call_add(call, &bp_option_set, override);
  g_autoptr(BpLesson) lesson = bp_cli_load_lesson(call, call->operand[0], error);
  BpPlotFile file;
  if (!lesson || !bp_cli_plan_plots(call, lesson, path, call->count > 1 ? call->operand[1] : NULL,
                                    &file, error))
    return FALSE;
  file.step = step;
  g_autoptr(BpStudy) study = /* the activations need the variants, but not their runs */
      file.kinds == BIT(BP_PLOT_ACTIVATIONS)
          ? bp_study_run(lesson, (BpStudyOptions){.progress = stop_at_once}, error)
          : bp_cli_study(lesson, error);
  return study && bp_cli_save_plots(&file, study, error) && bp_study_check(study, error);
}

const BpCommand bp_command_plot = {
    .name = "plot",
    .operands = "LESSON [KIND]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = N_("Plot a run: loss, activations, gradients, regions, animation, fit or weights"),
    .example = "bpstep plot xor loss -o loss.png\n"
               "bpstep plot xor animation -o xor.gif\n"
               "bpstep plot first-step --node h1 -o slope.svg",
    .options = (const BpOption *[]){&option_file, &option_format, &option_node, &option_step,
                                    &option_weight, BP_FIGURE_OPTIONS, BP_LESSON_OPTIONS, NULL},
    .run = run,
};
