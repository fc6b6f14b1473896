/* bpstep mark: grades and feedback from a folder of answers. */
#include "base/input.h"
#include "base/number.h"
#include "base/output.h"
#include "base/text.h"
#include "cli/common.h"
#include "homework/match.h"
#include "homework/results.h"

#include <glib/gstdio.h>
#include <string.h>

enum { DEEPEST = 4, MOST_BYTES = 1 << 20 };

static const BpOption option_folder = {
    "output", 'o', "DIR", N_("The folder for the grades, the feedback and the summary")};
static const BpOption option_decimals = {
    "decimals", 0, "N",
    N_("An inexact answer with fewer decimals earns no mark; by default one fewer than was asked")};
static const BpOption option_encoding = {
    "encoding", 0, "NAME",
    N_("The encoding, such as GBK, of the answers that are not UTF-8 or UTF-16")};

typedef struct {
  const BpCall *call;
  const char *exercise, *answers, *out;
  int decimals;
  BpMatcher *matcher;
  BpResults *results;
} Job;

/* One class may hand in files of both kinds. */
static char *read_answers(const Job *job, const char *file, GError **error) {
  g_autofree char *path = g_build_filename(job->answers, file, NULL);
  const char *encoding = bp_call_text(job->call, &option_encoding);
  char *text = bp_input_text(path, MOST_BYTES, NULL, "--encoding", encoding ? NULL : error);
  return text || !encoding ? text : bp_input_text(path, MOST_BYTES, encoding, "--encoding", error);
}

static void take_file(const Job *job, const char *file) {
  BpResults *results = job->results;
  g_autoptr(GError) failure = NULL;
  g_autofree char *text = read_answers(job, file, &failure);
  g_autofree char *shown = bp_text_printable(file);
  BpOwnership owner = bp_matcher_find(job->matcher, shown, text ? text : "");
  BpResult *result = owner.student >= 0 && owner.rival < 0 ? &results->result[owner.student] : NULL;
  if (failure) {
    bp_results_notice(results, "%s", failure->message);
    if (result)
      result->standing = MAX(result->standing, BP_STANDING_UNREADABLE);
  } else if (owner.rival >= 0) {
    bp_results_notice(results, _("%s: not marked, because it names both %s and %s."), shown,
                      bp_class_student(results->class, owner.student)->id,
                      bp_class_student(results->class, owner.rival)->id);
  } else if (!result) {
    bp_results_notice(
        results, _("%s: not marked, because it names no student. Put the id in its name."), shown);
  } else if (result->file) {
    result->standing = BP_STANDING_REPEATED;
    bp_results_notice(results,
                      _("%s: not marked, because %s is by the same student. Keep one of them."),
                      shown, result->file);
  } else {
    result->path = bp_pool_text(results->pool, file);
    result->file = bp_pool_text(results->pool, shown);
    result->standing = BP_STANDING_MARKED;
  }
}

static gboolean is_same_folder(const char *one, const char *other) {
  GStatBuf a;
  GStatBuf b;
  return g_stat(one, &a) == 0 && g_stat(other, &b) == 0 && a.st_dev == b.st_dev &&
         a.st_ino == b.st_ino;
}

static int compare_names(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Hidden files, and what macOS adds to an archive, are nobody's answers. */
static void take_folder(const Job *job, const char *inside, int depth) {
  g_autofree char *folder = g_build_filename(job->answers, inside, NULL);
  g_autoptr(GDir) listing = depth <= DEEPEST ? g_dir_open(folder, 0, NULL) : NULL;
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
  if (!listing)
    bp_results_notice(job->results,
                      _("%s: not marked, because it is not a file or a folder that can be opened, "
                        "or lies too deep."),
                      folder);
  for (const char *name; listing && (name = g_dir_read_name(listing));)
    if (*name != '.' && !g_str_equal(name, "__MACOSX"))
      g_ptr_array_add(files, g_build_filename(inside, name, NULL));
  g_ptr_array_sort(files, compare_names);
  for (guint k = 0; k < files->len; k++) {
    g_autofree char *path = g_build_filename(job->answers, files->pdata[k], NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
      take_file(job, files->pdata[k]);
    else if (!is_same_folder(path, job->out))
      take_folder(job, files->pdata[k], depth + 1);
  }
}

/* A fault in the answers is noted; one in the key or in writing stops the marking. */
static gboolean mark_student(const Job *job, guint index, const char *feedback, GError **error) {
  BpResult *result = &job->results->result[index];
  g_autofree char *key =
      bp_student_path(bp_class_student(job->results->class, index), job->exercise, "keys", "yaml");
  g_autoptr(BpLesson) lesson = bp_lesson_load(key, NULL, error);
  g_autoptr(BpAssignment) assignment = lesson ? bp_assignment_new(lesson, error) : NULL;
  if (!assignment)
    return FALSE;
  g_autoptr(GError) failure = NULL;
  g_autoptr(BpSheetReader) reader = bp_sheet_reader_new(lesson);
  g_autofree char *text = read_answers(job, result->path, &failure);
  g_autoptr(BpSheet) sheet = text ? bp_sheet_parse(reader, result->file, text, &failure) : NULL;
  if (!sheet) {
    result->standing = BP_STANDING_UNREADABLE;
    bp_results_notice(job->results, "%s", failure->message);
    return TRUE;
  }
  int decimals = job->decimals >= 0 ? job->decimals : MAX(lesson->decimals - 1, 0);
  g_autoptr(BpChecker) checker = bp_checker_new(lesson, (BpCheckOptions){.decimals = decimals});
  g_autoptr(BpMarking) marking = bp_check(checker, sheet);
  return bp_results_add(job->results, index, assignment, marking, feedback, error);
}

/* Feedback from an earlier run must not outlive the marks that it was for. */
static gboolean mark_class(const Job *job, GError **error) {
  const BpClass *class = job->results->class;
  g_autofree char *folder = g_build_filename(job->out, "feedback", NULL);
  if (!bp_output_make_folder(folder, error))
    return FALSE;
  for (guint k = 0; k < class->students->len; k++) {
    const BpResult *result = &job->results->result[k];
    g_autofree char *who = bp_student_title(bp_class_student(class, k));
    g_autofree char *feedback =
        bp_student_path(bp_class_student(class, k), job->out, "feedback", "pdf");
    if (result->standing == BP_STANDING_MARKED && !mark_student(job, k, feedback, error))
      return FALSE;
    if (result->standing == BP_STANDING_MISSING)
      bp_results_notice(job->results, _("%s: no file was found."), who);
    if (result->standing != BP_STANDING_MARKED && !bp_input_is_protected(feedback))
      (void)g_remove(feedback);
    bp_cli_progress(_("Marking"), k + 1, class->students->len);
  }
  return TRUE;
}

/* The checksum that was saved beside the grades tells whether anyone has edited them since. */
static gboolean may_replace_grades(const Job *job, const char *grades, const char *seal,
                                   GError **error) {
  g_autofree char *old = NULL;
  g_autofree char *saved = NULL;
  gsize size = 0;
  g_autofree char *sum = g_file_get_contents(grades, &old, &size, NULL)
                             ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, old, (gssize)size)
                             : NULL;
  return (sum && g_file_get_contents(seal, &saved, NULL, NULL) && g_str_equal(sum, saved)) ||
         bp_cli_may_replace(job->call, grades, error);
}

static gboolean save_summary(const Job *job, GError **error) {
  g_autofree char *summary = g_build_filename(job->out, "summary.md", NULL);
  g_autofree char *plot = g_build_filename(job->out, "mistakes.png", NULL);
  g_autoptr(BpDocument) document = bp_document_new();
  g_autoptr(GString) text = g_string_new(NULL);
  bp_results_summarise(job->results, document);
  bp_write_markdown(text, document, &(BpPage){0});
  g_string_append_printf(text, "![%s](mistakes.png)\n", _("Commonest mistakes"));
  return bp_output_save(summary, text->str, text->len, error) &&
         bp_results_save_plot(job->results, plot, error) && bp_cli_print(document, error);
}

static gboolean mark_and_save(const Job *job, GError **error) {
  g_autofree char *path = g_build_filename(job->out, "grades.csv", NULL);
  g_autofree char *seal = g_build_filename(job->out, ".grades.sha256", NULL);
  if (!may_replace_grades(job, path, seal, error))
    return FALSE;
  take_folder(job, "", 0);
  if (!mark_class(job, error))
    return FALSE;
  g_autofree char *grades = bp_results_grades(job->results);
  g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, grades, -1);
  return bp_output_save(path, grades, strlen(grades), error) &&
         bp_output_save(seal, sum, strlen(sum), error) && save_summary(job, error);
}

static gboolean check_folders(const Job *job, GError **error) {
  if (!job->out || is_same_folder(job->out, job->answers))
    return bp_fail(error, BP_ERROR_USAGE,
                   _("give a folder for the results with -o, other than that of the answers"));
  return g_file_test(job->answers, G_FILE_TEST_IS_DIR) ||
         bp_fail_at(error, job->answers, 0, 0,
                    _("this is not a folder. If it is an archive, unpack it first."));
}

static gboolean run(BpCall *call, GError **error) {
  Job job = {call, call->operand[0], call->operand[1], bp_call_text(call, &option_folder), BP_NONE};
  if (!check_folders(&job, error) ||
      !bp_call_int(call, &option_decimals, 0, BP_MAX_DECIMALS, &job.decimals, error))
    return FALSE;
  g_autoptr(BpClass) class = bp_class_load(job.exercise, error);
  if (!class)
    return FALSE;
  bp_language_suggest(class->language);
  g_autoptr(BpMatcher) matcher = job.matcher = bp_matcher_new(class);
  g_autoptr(BpResults) results = job.results = bp_results_new(class);
  gboolean done = matcher && mark_and_save(&job, error);
  call->status = results->notices->len > 0;
  return done;
}

const BpCommand bp_command_mark = {
    .name = "mark",
    .operands = "DIR ANSWERS",
    .min_operands = 2,
    .max_operands = 2,
    .summary = N_("Mark a folder of answers to an exercise: grades, feedback and common mistakes"),
    .example = "bpstep exercise first-step --count 3 -o homework\n"
               "bpstep mark homework homework/handouts -o marked",
    .options = (const BpOption *[]){&option_folder, &option_decimals, &option_encoding,
                                    &bp_option_force, NULL},
    .run = run,
};
