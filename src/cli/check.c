/* bpstep check: compare answer sheets with the trace. */
#include "base/input.h"
#include "base/number.h"
#include "base/output.h"
#include "cli/common.h"
#include "report/verdicts.h"

static const BpOption option_format = {
    "format", 'f', "FORMAT", N_("text, markdown, csv or json; by default as the file's name ends")};
static const BpOption option_strict = {
    "strict", 0, NULL, N_("Check a program's output: allow no rounding but that of its printing")};
static const BpOption option_hint = {"hint", 0, NULL,
                                     N_("Point at each mistake, but give no number away")};
static const BpOption option_decimals = {
    "decimals", 0, "N",
    N_("Ask for at least this many decimals in an inexact answer; 2 by default")};
static const BpOption option_encoding = {
    "encoding", 0, "NAME", N_("The answers' encoding, such as GBK, if it is not UTF-8 or UTF-16")};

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

static gboolean check_file(Job *job, const char *path, GError **error) {
  g_autoptr(BpSheet) sheet =
      bp_sheet_load(job->reader, path, bp_call_text(job->call, &option_encoding), error);
  if (!sheet)
    return FALSE;
  g_autoptr(BpMarking) marking = bp_check(job->checker, sheet);
  job->format->append(job, marking);
  job->checked++;
  job->passed += bp_marking_passes(marking);
  return TRUE;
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

static gboolean run(BpCall *call, GError **error) {
  BpCheckOptions options = BP_CHECK_DEFAULTS;
  options.strict = bp_call_has(call, &option_strict);
  int format = BP_CLI_FORMAT(call, &option_format, formats, error);
  if (format < 0 ||
      !bp_call_int(call, &option_decimals, 0, BP_MAX_DECIMALS, &options.decimals, error))
    return FALSE;
  g_autoptr(BpLesson) lesson = bp_cli_load_lesson(call, call->operand[0], error);
  for (int k = 1; k < call->count; k++)
    bp_input_protect(call->operand[k]);
  const char *path = bp_call_text(call, &bp_option_output);
  g_autoptr(BpOutput) output = lesson ? bp_output_open(path, error) : NULL;
  if (!output)
    return FALSE;
  g_autoptr(BpSheetReader) reader = bp_sheet_reader_new(lesson);
  g_autoptr(BpChecker) checker = bp_checker_new(lesson, options);
  g_autoptr(GString) text = g_string_new(NULL);
  Job job = {
      call, &formats[format], bp_cli_page(path), bp_call_has(call, &option_hint), reader, checker,
      text};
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
                                    &option_decimals, &option_encoding, &bp_option_set,
                                    &bp_option_notation, NULL},
    .run = run,
};
