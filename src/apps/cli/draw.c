/* bpstep draw: one diagram. */
#include "base/text.h"
#include "check/sheet.h"
#include "cli/drawing.h"
#include "figure/dot.h"

#include <string.h>

const BpOption bp_option_show = {
    "show", 0, "WHAT", N_("all; or for an exam only the givens, the symbols or the names")};
const BpOption bp_option_bare = {"bare", 0, NULL,
                                 N_("The diagram alone, cropped, with no title or formula")};
const BpOption bp_option_sample = {"sample", 0, "N", N_("Show only the Nth sample of a batch")};

static const BpOption option_format = {
    "format", 'f', "FORMAT", N_("dot, svg, pdf, png or tex; by default as the file's name ends")};
static const BpOption option_at = {"at", 0, "ADDRESS",
                                   N_("The moment when one value is worked, such as 'e(h1)'")};
static const BpOption option_edges = {
    "edges", 0, "WHAT", N_("On the edges: weights, deltas, new-weights or gradients")};
static const BpOption option_step = {"steps", 0, "N", N_("The step to show, such as 2 or last")};

enum { FORMAT_DOT = -1 };

static const struct {
  BpFormatName name;
  int canvas; /* a BpCanvasFormat */
} formats[] = {
    {{"dot", "gv"}, FORMAT_DOT},       {{"svg", "svg"}, BP_CANVAS_SVG},
    {{"pdf", "pdf"}, BP_CANVAS_PDF},   {{"png", "png"}, BP_CANVAS_PNG},
    {{"tex", "tikz"}, BP_CANVAS_TIKZ},
};

typedef struct {
  BpStage stage;
  BpCanvasOptions canvas;
  BpMoment moment;
  gboolean on_slide; /* and not at its own size */
} Drawing;

gboolean bp_cli_stage(const BpCall *call, BpStage *stage, BpCanvasOptions *canvas, GError **error) {
  static const char *const choices[] = {"all", "givens", "symbols", "names", NULL};
  BpFigureOptions options;
  int show = BP_SHOW_ALL;
  if (!bp_cli_figure_options(call, &options, error) ||
      !bp_call_choice(call, &bp_option_show, choices, &show, error))
    return FALSE;
  *stage = (BpStage){
      {options.theme, show}, options.width, options.height, bp_call_has(call, &bp_option_bare)};
  *canvas = options.canvas;
  return TRUE;
}

gboolean bp_cli_slot(const BpCall *call, const BpLesson *lesson, int *slot, GError **error) {
  int batch = MIN(lesson->schedule.batch, lesson->samples.count), sample = *slot + 1;
  if (bp_call_has(call, &bp_option_sample) && batch == 1 &&
      !g_str_equal(bp_call_text(call, &bp_option_sample), "1"))
    return bp_fail(error, BP_ERROR_USAGE,
                   _("each step of this lesson has one sample, so choose it with --steps"));
  if (!bp_call_int(call, &bp_option_sample, 1, batch, &sample, error))
    return FALSE;
  *slot = sample - 1;
  return TRUE;
}

static BpScene *scene_of(Drawing *drawing, const BpView *view) {
  BpStage *stage = &drawing->stage;
  if (!drawing->on_slide)
    return (stage->bare ? bp_diagram_scene : bp_diagram_titled)(view, &stage->style);
  stage->room = bp_room_at(view, &stage->style, drawing->moment);
  BpScene *scene = bp_stage_frame(stage, view, drawing->moment);
  bp_stage_clear(stage);
  return scene;
}

static gboolean save_dot(const Drawing *drawing, const BpView *view, const char *path,
                         GError **error) {
  g_autoptr(GString) dot = g_string_new(NULL);
  bp_dot_append(dot, view, &drawing->stage.style, drawing->moment, !drawing->stage.bare,
                drawing->canvas.transparent);
  return bp_output_save(path, dot->str, dot->len, error);
}

static gboolean fail_address(const BpNet *net, const char *text, GError **error) {
  const BpLayer *layer = &net->layer[1];
  g_autofree char *list = bp_text_list((const char *const *)net->name, net->nodes);
  return bp_fail(error, BP_ERROR_USAGE,
                 _("this network has no value '%s'. Write it like e(%s), w(%s,%s) or loss. The "
                   "nodes are: %s."),
                 text, net->name[layer->first], net->name[0], net->name[layer->first], list);
}

/* Any name that an answer sheet could use: the notation's, or one of the lesson's `names`. */
static gboolean read_name(const BpLesson *lesson, const char *name, BpAddress *address) {
  g_autoptr(BpSheetReader) reader = bp_sheet_reader_new(lesson);
  g_autofree char *line = g_strconcat(name, " = 0", NULL);
  g_autoptr(BpSheet) sheet = bp_sheet_parse(reader, "", line, NULL);
  if (!sheet || sheet->answers->len != 1)
    return FALSE;
  const BpAnswer *answer = &g_array_index(sheet->answers, BpAnswer, 0);
  *address = answer->address;
  return answer->kind == BP_ANSWER_VALUE;
}

/* With --sample, a loss or gradient is that sample's own and not the batch's. */
static gboolean read_moment(const BpCall *call, const BpView *view, Drawing *drawing,
                            GError **error) {
  const char *text = bp_call_text(call, &option_at);
  int slot = drawing->stage.style.slot;
  if (slot >= view->step->slots)
    return bp_fail(error, BP_ERROR_USAGE, _("the batch of step %lld has no sample %d"),
                   (long long)view->step->number, slot + 1);
  drawing->moment = (BpMoment){BP_SPAN_STEP, bp_at_node(BP_LOSS, slot, BP_NONE)};
  if (!text)
    return TRUE;
  BpAddress at;
  if (!bp_address_parse(view->lesson->net, text, &at) && !read_name(view->lesson, text, &at))
    return fail_address(view->lesson->net, text, error);
  BpAddress own = {at.quantity, slot, at.from, at.node};
  gboolean of_sample = at.slot != BP_NONE || bp_call_has(call, &bp_option_sample);
  drawing->moment = (BpMoment){BP_SPAN_VALUE, of_sample && bp_step_has(view->step, own) ? own : at};
  return TRUE;
}

static gboolean read_drawing(const BpCall *call, Drawing *drawing, GError **error) {
  static const char *const choices[] = {"weights", "deltas", "new-weights", "gradients", NULL};
  static const BpQuantity quantities[] = {BP_OLD_W, BP_DW, BP_W, BP_GRAD};
  int edges = 0;
  if (!bp_cli_stage(call, &drawing->stage, &drawing->canvas, error) ||
      !bp_call_choice(call, &option_edges, choices, &edges, error))
    return FALSE;
  if (edges > 0 && bp_call_has(call, &option_at))
    return bp_fail(error, BP_ERROR_USAGE,
                   _("--at shows the weights of its moment, so it cannot go with --edges"));
  drawing->stage.style.edges = quantities[edges];
  drawing->on_slide = bp_call_has(call, &option_at) || bp_call_has(call, &bp_option_aspect);
  return TRUE;
}

static BpStep *first_step(const BpLesson *lesson, const GArray *steps, int round, GError **error) {
  g_autoptr(BpReplay) replay = bp_replay_new(lesson, round);
  return bp_replay_step(replay, g_array_index(steps, BpStepRange, 0).first, error);
}

static BpStep *read_step(const BpCall *call, const BpLesson *lesson, GError **error) {
  const char *text = bp_call_text(call, &option_step);
  int round;
  g_autoptr(GArray) steps =
      bp_cli_round(call, &round, error) ? bp_steps_parse(lesson, text ? text : "1", error) : NULL;
  if (!steps)
    return NULL;
  const BpStepRange *range = &g_array_index(steps, BpStepRange, 0);
  if (steps->len == 1 && range->first == range->last)
    return first_step(lesson, steps, round, error);
  bp_fail(error, BP_ERROR_USAGE, _("a diagram shows one step. For several, use 'bpstep slides'."));
  return NULL;
}

static gboolean run(BpCall *call, GError **error) {
  Drawing drawing = {0};
  const char *path = bp_call_text(call, &bp_option_output);
  int format = BP_CLI_FORMAT(call, &option_format, formats, error);
  if (format < 0 || !read_drawing(call, &drawing, error))
    return FALSE;
  int canvas = formats[format].canvas;
  if (!path && (canvas == BP_CANVAS_PDF || canvas == BP_CANVAS_PNG))
    return bp_fail(error, BP_ERROR_USAGE, _("%s is not text, so name a file for it with -o"),
                   formats[format].name.name);
  g_autoptr(BpLesson) lesson = bp_cli_load_lesson(call, call->operand[0], error);
  g_autoptr(BpStep) step = lesson ? read_step(call, lesson, error) : NULL;
  if (!step || !bp_cli_slot(call, lesson, &drawing.stage.style.slot, error))
    return FALSE;
  BpView view = bp_view(lesson, step);
  if (!read_moment(call, &view, &drawing, error))
    return FALSE;
  if (canvas == FORMAT_DOT)
    return save_dot(&drawing, &view, path, error);
  g_autoptr(BpScene) scene = scene_of(&drawing, &view);
  drawing.canvas.title = scene->title;
  return bp_canvas_save(path, canvas, &drawing.canvas, scene, error);
}

gboolean bp_cli_build_diagrams(const BpTraceJob *job, const char *folder, GError **error) {
  g_autoptr(BpStep) step = first_step(job->lesson, job->steps, job->round, error);
  if (!step)
    return FALSE;
  BpView view = bp_view(job->lesson, step);
  Drawing drawing = {{{&bp_themes[BP_THEME_LIGHT]}},
                     {bp_lesson_title(job->lesson)},
                     {BP_SPAN_STEP, bp_at_node(BP_LOSS, 0, BP_NONE)}};
  g_autoptr(BpScene) scene = scene_of(&drawing, &view);
  for (gsize k = 0; formats[k].canvas != BP_CANVAS_TIKZ; k++) {
    g_autofree char *name = g_strconcat("diagram.", formats[k].name.name, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (formats[k].canvas == FORMAT_DOT
            ? !save_dot(&drawing, &view, path, error)
            : !bp_canvas_save(path, formats[k].canvas, &drawing.canvas, scene, error))
      return FALSE;
  }
  return TRUE;
}

const BpCommand bp_command_draw = {
    .name = "draw",
    .operands = "LESSON",
    .min_operands = 1,
    .max_operands = 1,
    .summary = N_("Draw the network with one step's values, or one moment of the step"),
    .example = "bpstep draw first-step -o step.svg\n"
               "bpstep draw first-step --at 'e(h1)' -o error.png\n"
               "bpstep draw mazur --show symbols --bare -o exam.pdf",
    .options =
        (const BpOption *[]){&bp_option_output, &option_format, &option_at, &option_edges,
                             &bp_option_show, &bp_option_bare, &option_step, &bp_option_sample,
                             &bp_option_round, BP_FIGURE_OPTIONS, BP_LESSON_OPTIONS, NULL},
    .run = run,
};
