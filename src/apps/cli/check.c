/* bpstep check: compare answer sheets with the trace. */
#include "base/input.h"
#include "base/number.h"
#include "base/output.h"
#include "cli/figure-options.h"
#include "figure/diagram.h"
#include "report/verdicts.h"

static const BpOption option_format = {
    "format", 'f', "FORMAT", N_("text, markdown, csv or json; by default as the file's name ends")};
static const BpOption option_strict = {
    "strict", 0, NULL, N_("Check a program's output: allow no rounding but that of its printing")};
static const BpOption option_hint = {"hint", 0, NULL,
                                     N_("Point at each mistake, but give no number away")};
static const BpOption option_decimals = {
    "decimals", 0, "N",
    N_("Require N decimals (2 by default): an inexact answer with fewer is coarse. This does not "
       "set the digits shown")};
static const BpOption option_encoding = {
    "encoding", 0, "NAME", N_("The answers' encoding, such as GBK, if it is not UTF-8 or UTF-16")};

static const BpOption option_draw = {"draw", 0, "FILE",
                                     N_("Mark the verdicts on the diagram: svg, pdf, png or tex")};

typedef struct Job Job;

typedef struct {
  BpFormatName name;
  void (*append)(Job *job, const BpMarking *marking);
  BpWriter write; /* of a format for people */
  const char *opening, *closing;
} Format;

struct Job {
  BpCall *call;
  const Format *format;
  BpPage page;
  gboolean hint;
  BpSheetReader *reader;
  BpChecker *checker;
  GString *text;
  const char *drawing; /* its path, or NULL */
  BpCanvasFormat drawing_format;
  BpFigureOptions figure;
  int checked, passed;
};

static void append_document(Job *job, const BpMarking *marking) {
  g_autoptr(BpDocument) document = bp_document_new();
  if (job->call->count > 2 || job->format->write != bp_write_text)
    bp_document_heading(document, 1, marking->sheet->path);
  bp_verdicts_add(document, marking, job->hint);
  job->format->write(job->text, document, &job->page);
}

static void append_csv(Job *job, const BpMarking *marking) {
  bp_verdicts_append_csv(job->text, marking, job->hint);
  if (marking->count == 0)
    bp_cli_message(_("%s: no value was found"), marking->sheet->path);
}

static void append_json(Job *job, const BpMarking *marking) {
  g_string_append(job->text, job->checked ? ",\n  " : "\n  ");
  bp_verdicts_append_json(job->text, marking, job->hint);
}

static const Format formats[] = {
    {{"text", "txt"}, append_document, bp_write_text, "", ""},
    {{"markdown", "md"}, append_document, bp_write_markdown, "", ""},
    {{"csv", "csv"}, append_csv, NULL, bp_verdicts_csv_heading, ""},
    {{"json", "json"}, append_json, NULL, "{\"sheets\": [", "\n]}\n"},
};

/* The diagram holds one step and one sample: those of the first mistake, else of the last answer.
 */
static const BpJudgement *focus_of(const BpMarking *marking) {
  const BpJudgement *focus = marking->first_wrong;
  for (int k = marking->count - 1; k >= 0 && !focus; k--)
    if (marking->mark[k].verdict != BP_VERDICT_UNREAD)
      focus = &marking->mark[k];
  return focus;
}

static BpMark diagram_mark(BpPool *pool, const BpLesson *lesson, const BpJudgement *judged) {
  double value = bp_shown_sign(lesson, judged->address) * judged->value;
  int decimals = judged->answer->exact ? lesson->decimals : judged->answer->decimals;
  BpMarkTone tone = judged->verdict == BP_VERDICT_WRONG     ? BP_MARK_WRONG
                    : judged->verdict == BP_VERDICT_FOLLOWS ? BP_MARK_CARRIED
                                                            : BP_MARK_RIGHT;
  BpDigits digits = bp_number_fixed(value, CLAMP(decimals, 0, BP_MAX_DECIMALS));
  const char *text = judged->answer->not_finite ? judged->answer->written : digits.text;
  return (BpMark){judged->address, tone, bp_pool_text(pool, text)};
}

/* The edges carry the quantity of the first mistake, else the last that the sheet works out. */
static BpDiagramStyle marked_style(BpPool *pool, const BpMarking *marking,
                                   const BpJudgement *focus) {
  BpMark *marks = bp_pool_array(pool, BpMark, marking->count);
  BpDiagramStyle style = {.slot = MAX(focus->address.slot, 0), .marks = marks};
  for (int k = 0; k < marking->count; k++) {
    const BpJudgement *judged = &marking->mark[k];
    if (judged->verdict > BP_VERDICT_WRONG || judged->step != focus->step ||
        (judged->address.slot != BP_NONE && judged->address.slot != style.slot))
      continue;
    marks[style.mark_count++] = diagram_mark(pool, marking->lesson, judged);
    if (judged->address.from != BP_NONE && judged->address.quantity <= BP_W)
      style.edges = MAX(style.edges, judged->address.quantity);
  }
  if (focus == marking->first_wrong && focus->address.from != BP_NONE)
    style.edges = focus->address.quantity;
  return style;
}

static gboolean draw(const Job *job, const BpMarking *marking, GError **error) {
  const BpJudgement *focus = focus_of(marking);
  if (!focus)
    return bp_fail_at(error, marking->sheet->path, 0, 0,
                      _("no value was read, so there is nothing to draw"));
  g_autoptr(BpPool) pool = bp_pool_new();
  BpView view = bp_view(marking->lesson, focus->step);
  BpDiagramStyle style = marked_style(pool, marking, focus);
  style.theme = job->figure.theme;
  /* The weights that a later step starts from are the answers to the step before. */
  style.show = job->hint && focus->step->number > 1 ? BP_SHOW_NONE : BP_SHOW_ALL;
  g_autoptr(BpScene) scene = bp_diagram_titled(&view, &style);
  BpCanvasOptions canvas = job->figure.canvas;
  canvas.title = bp_lesson_title(marking->lesson);
  return bp_canvas_save(job->drawing, job->drawing_format, &canvas, scene, error);
}

static gboolean check_file(Job *job, const char *path, GError **error) {
  g_autoptr(BpSheet) sheet =
      bp_sheet_load(job->reader, path, bp_call_text(job->call, &option_encoding), error);
  if (!sheet)
    return FALSE;
  g_autoptr(BpMarking) marking = bp_check(job->checker, sheet);
  job->format->append(job, marking);
  job->checked++;
  job->passed += bp_marking_passes(marking);
  return !job->drawing || draw(job, marking, error);
}

static void append_ending(Job *job) {
  g_string_append(job->text, job->format->closing);
  if (!job->format->write || job->call->count == 2)
    return;
  g_autoptr(BpDocument) document = bp_document_new();
  bp_document_say(document, _("Sheets that pass: %d of %d."), job->passed, job->call->count - 1);
  job->format->write(job->text, document, &job->page);
}

/* One file that cannot be read does not stop the others. */
static gboolean check_files(Job *job, BpOutput *output, GError **error) {
  BpCall *call = job->call;
  g_string_append(job->text, job->format->opening);
  for (int k = 1; k < call->count && bp_output_check(output, NULL); k++) {
    g_autoptr(GError) fault = NULL;
    if (check_file(job, call->operand[k], call->count == 2 ? error : &fault))
      bp_output_drain(output, job->text);
    else if (!fault)
      return FALSE;
    else
      call->status = bp_cli_report(fault);
  }
  if (job->checked == 0)
    return TRUE;
  append_ending(job);
  bp_output_drain(output, job->text);
  call->status = MAX(call->status, job->passed < job->checked);
  return bp_output_finish(output, error);
}

static gboolean read_options(Job *job, BpCheckOptions *options, GError **error) {
  BpCall *call = job->call;
  int format = BP_CLI_FORMAT(call, &option_format, formats, error);
  if (format < 0 || !bp_cli_figure_options(call, &job->figure, error))
    return FALSE;
  job->format = &formats[format];
  job->page = bp_cli_page(bp_call_text(call, &bp_option_output));
  job->hint = bp_call_has(call, &option_hint);
  job->drawing = bp_call_text(call, &option_draw);
  options->strict = bp_call_has(call, &option_strict);
  if (job->drawing && call->count > 2)
    return bp_fail(error, BP_ERROR_USAGE, _("--draw marks one sheet, so give one file of answers"));
  return (!job->drawing || bp_cli_figure_format(job->drawing, &job->drawing_format, error)) &&
         bp_call_int(call, &option_decimals, 0, BP_MAX_DECIMALS, &options->decimals, error);
}

static gboolean run(BpCall *call, GError **error) {
  Job job = {call};
  BpCheckOptions options = BP_CHECK_DEFAULTS;
  if (!read_options(&job, &options, error))
    return FALSE;
  g_autoptr(BpLesson) lesson = bp_cli_load_lesson(call, call->operand[0], error);
  for (int k = 1; k < call->count; k++)
    bp_input_protect(call->operand[k]);
  g_autoptr(BpOutput) output =
      lesson ? bp_output_open(bp_call_text(call, &bp_option_output), error) : NULL;
  if (!output)
    return FALSE;
  g_autoptr(BpSheetReader) reader = bp_sheet_reader_new(lesson);
  g_autoptr(BpChecker) checker = bp_checker_new(lesson, options);
  g_autoptr(GString) text = g_string_new(NULL);
  job.reader = reader;
  job.checker = checker;
  job.text = text;
  return check_files(&job, output, error);
}

const BpCommand bp_command_check = {
    .name = "check",
    .operands = "LESSON ANSWERS...",
    .min_operands = 2,
    .max_operands = G_MAXINT,
    .summary = N_("Check a hand calculation or a program's output, and name the first mistake"),
    .example = "echo 'net_h1 = 0.3775; out_h1 = 0.5933' | bpstep check mazur -\n"
               "bpstep trace xor --steps 1-4 -o run.csv && bpstep check xor run.csv --strict",
    .options = (const BpOption *[]){&bp_option_output, &option_format, &option_strict, &option_hint,
                                    &option_decimals, &option_encoding, &option_draw,
                                    &bp_option_theme, &bp_option_pixels, &bp_option_transparent,
                                    &bp_option_set, &bp_option_notation, NULL},
    .run = run,
};
