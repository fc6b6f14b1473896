/* bpstep build: every table and figure of each lesson, in a folder of its own. */
#include "base/input.h"
#include "base/text.h"
#include "cli/drawing.h"
#include "cli/plot.h"
#include "page/page.h"
#include "train/report.h"

#include <glib/gstdio.h>
#include <string.h>

static const BpOption option_folder = {"output", 'o', "DIR",
                                       N_("The folder to build in; by default 'out'")};

static const struct {
  const char *file;
  BpTraceWriter write;
} tables[] = {
    {"trace.txt", bp_trace_write_text},  {"trace.md", bp_trace_write_markdown},
    {"trace.tex", bp_trace_write_latex}, {"trace.csv", bp_trace_write_csv},
    {"trace.json", bp_trace_write_json}, {BP_PAGE_FILE, bp_trace_write_html},
    {"trace.pdf", bp_trace_write_pdf},   {"trace.xlsx", bp_trace_write_workbook},
};

/* A lesson that is too large for one format still gets the rest. */
static gboolean write_tables(const BpTraceJob *job, const char *folder, GError **error) {
  for (gsize k = 0; k < G_N_ELEMENTS(tables); k++) {
    g_autofree char *path = g_build_filename(folder, tables[k].file, NULL);
    g_autoptr(GError) failure = NULL;
    if (bp_trace_save(job, tables[k].write, path, &failure))
      continue;
    if (!g_error_matches(failure, BP_ERROR, BP_ERROR_USAGE)) {
      g_propagate_error(error, g_steal_pointer(&failure));
      return FALSE;
    }
    bp_cli_message(_("%s is left out: %s"), path, failure->message);
    (void)g_unlink(path); /* an earlier build's would have other numbers */
  }
  return TRUE;
}

static gboolean write_training(const BpTraceJob *job, const char *folder, GError **error) {
  if (!job->study)
    return TRUE;
  g_autofree char *path = g_build_filename(folder, "training.md", NULL);
  g_autoptr(BpDocument) document = bp_document_new();
  g_autoptr(GString) text = g_string_new(NULL);
  bp_study_add_report(document, job->study);
  bp_write_markdown(text, document, &job->page);
  return bp_output_save(path, text->str, text->len, error);
}

/* What a lesson's folder gets. */
static gboolean (*const parts[])(const BpTraceJob *job, const char *folder, GError **error) = {
    write_tables, bp_cli_build_diagrams, bp_cli_build_slides, bp_cli_build_plots, write_training,
};

/* Names are compared as a file system that ignores letter case would. */
static char *claim_name(GHashTable *taken, const char *name) {
  const char *base = name[strspn(name, ".")] ? name : "lesson";
  for (int copy = 1;; copy++) {
    char *candidate = copy == 1 ? g_strdup(base) : g_strdup_printf("%s-%d", base, copy);
    if (g_hash_table_add(taken, g_utf8_casefold(candidate, -1)))
      return candidate;
    g_free(candidate);
  }
}

typedef struct {
  const BpCall *call;
  const char *folder;
  int round;
  GHashTable *taken; /* the names of the lessons' folders */
  BpIndex *index;
} Build;

static gboolean build_lesson(Build *build, const char *operand, GError **error) {
  g_autoptr(BpLesson) lesson = bp_cli_load_lesson(build->call, operand, error);
  g_autoptr(GArray) steps =
      lesson ? bp_steps_parse(lesson, bp_call_text(build->call, &bp_option_steps), error) : NULL;
  if (!steps)
    return FALSE;
  g_autofree char *name = claim_name(build->taken, lesson->name);
  g_autofree char *folder = g_build_filename(build->folder, name, NULL);
  BpTraceJob job = {lesson, steps, build->round, .page = bp_cli_page(folder)};
  g_autoptr(BpStudy) study = lesson->plots.wanted ? bp_cli_study(lesson, error) : NULL;
  job.study = study;
  if ((lesson->plots.wanted && !study) || !bp_output_make_folder(folder, error))
    return FALSE;
  for (gsize k = 0; k < G_N_ELEMENTS(parts); k++)
    if (!parts[k](&job, folder, error))
      return FALSE;
  if (!bp_index_add(build->index, lesson, name, error))
    return FALSE;
  g_autofree char *line = g_strdup_printf("%s/  %s\n", folder, bp_lesson_title(lesson));
  g_autofree char *printable = bp_text_printable(line);
  return bp_output_save(NULL, printable, strlen(printable), error);
}

static gboolean run(BpCall *call, GError **error) {
  g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Build build = {call, bp_call_text(call, &option_folder), .taken = taken};
  build.folder = build.folder ? build.folder : "out";
  if (!bp_cli_round(call, &build.round, error))
    return FALSE;
  g_autoptr(BpIndex) index = bp_index_new(build.folder);
  build.index = index;
  g_hash_table_add(taken, g_strdup(BP_INDEX_FILE));
  for (int k = 0; k < call->count; k++)
    bp_input_protect(call->operand[k]);
  for (int k = 0; k < call->count; k++) {
    g_autoptr(GError) failure = NULL;
    int status = build_lesson(&build, call->operand[k], &failure) ? 0 : bp_cli_report(failure);
    call->status = MAX(call->status, status);
  }
  return bp_index_save(index, error);
}

const BpCommand bp_command_build = {
    .name = "build",
    .operands = "LESSON...",
    .min_operands = 1,
    .max_operands = G_MAXINT,
    .summary = N_("Write every table and figure of each lesson, in a folder of its own"),
    .example = "bpstep build first-step xor -o out",
    .options = (const BpOption *[]){&option_folder, &bp_option_steps, &bp_option_round,
                                    BP_LESSON_OPTIONS, NULL},
    .run = run,
};
