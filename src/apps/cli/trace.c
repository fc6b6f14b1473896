/* bpstep trace: the worked solution. */
#include "report/trace.h"
#include "cli/common.h"
#include "page/page.h"
#include "report/blank.h"

static const BpOption option_format = {
    "format", 'f', "FORMAT",
    N_("text, markdown, latex, pdf, html, xlsx, csv or json; by default as the file's name ends")};
static const BpOption option_all = {"all", 0, NULL, N_("Shorten no sum and no table")};
static const BpOption option_every_value = {
    "every-value", 0, NULL,
    N_("Give each difference, slope, backward sum and gradient a line of its own")};
static const BpOption option_matrix = {"matrix", 0, NULL,
                                       N_("Work with matrices, as in z = Wa + b")};
static const BpOption option_gradient_check = {
    "gradient-check", 0, NULL, N_("Set each gradient beside its finite difference")};
static const BpOption option_fragment = {"fragment", 0, NULL,
                                         N_("Write LaTeX to \\input, with no preamble")};
static const BpOption option_blank = {"blank", 0, NULL,
                                      N_("Write a sheet to fill in and check, as text or CSV")};

static const struct {
  BpFormatName name;
  BpTraceWriter write;
} formats[] = {
    {{"text", "txt"}, bp_trace_write_text},   {{"markdown", "md"}, bp_trace_write_markdown},
    {{"latex", "tex"}, bp_trace_write_latex}, {{"csv", "csv"}, bp_trace_write_csv},
    {{"json", "json"}, bp_trace_write_json},  {{"xlsx", "xlsx"}, bp_trace_write_workbook},
    {{"html", "html"}, bp_trace_write_html},  {{"pdf", "pdf"}, bp_trace_write_pdf},
};

static gboolean read_job(const BpCall *call, BpTraceJob *job, GError **error) {
  job->style = (BpSolutionStyle){.all = bp_call_has(call, &option_all),
                                 .every_value = bp_call_has(call, &option_every_value),
                                 .matrices = bp_call_has(call, &option_matrix),
                                 .gradient_check = bp_call_has(call, &option_gradient_check)};
  job->fragment = bp_call_has(call, &option_fragment);
  job->page = bp_cli_page(bp_call_text(call, &bp_option_output));
  if (job->style.gradient_check && bp_call_has(call, &bp_option_round))
    return bp_fail(error, BP_ERROR_USAGE,
                   _("--gradient-check needs exact values, so it cannot go with --round"));
  return bp_cli_round(call, &job->round, error);
}

static BpTraceWriter choose_writer(const BpCall *call, GError **error) {
  int format = BP_CLI_FORMAT(call, &option_format, formats, error);
  BpTraceWriter write = format < 0 ? NULL : formats[format].write;
  if (!write || !bp_call_has(call, &option_blank))
    return write;
  if (write != bp_trace_write_text && write != bp_trace_write_csv)
    bp_fail(error, BP_ERROR_USAGE, _("--blank writes text or CSV"));
  else if (bp_cli_may_replace(call, bp_call_text(call, &bp_option_output), error))
    return write == bp_trace_write_csv ? bp_trace_write_blank_csv : bp_trace_write_blank_text;
  return NULL;
}

static gboolean run(BpCall *call, GError **error) {
  BpTraceJob job = {0};
  BpTraceWriter write = choose_writer(call, error);
  if (!write || !read_job(call, &job, error))
    return FALSE;
  g_autoptr(BpLesson) lesson = bp_cli_load_lesson(call, call->operand[0], error);
  g_autoptr(GArray) steps =
      lesson ? bp_steps_parse(lesson, bp_call_text(call, &bp_option_steps), error) : NULL;
  job.lesson = lesson;
  job.steps = steps;
  return steps && bp_trace_save(&job, write, bp_call_text(call, &bp_option_output), error);
}

const BpCommand bp_command_trace = {
    .name = "trace",
    .operands = "LESSON",
    .min_operands = 1,
    .max_operands = 1,
    .summary = N_("Write the worked solution: every formula, its numbers and its result"),
    .example = "bpstep trace first-step\n"
               "bpstep trace mazur --round 4 -o mazur.tex\n"
               "bpstep trace xor --steps 1-2,5000 --format csv",
    .options = (const BpOption *[]){&bp_option_output, &option_format, &bp_option_steps,
                                    &bp_option_round, &option_all, &option_every_value,
                                    &option_matrix, &option_gradient_check, &option_fragment,
                                    &option_blank, &bp_option_force, BP_LESSON_OPTIONS, NULL},
    .run = run,
};
