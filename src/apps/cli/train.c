/* bpstep train: a whole run, and what came of it. */
#include "cli/drawing.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const BpOption option_format = {
    "format", 'f', "FORMAT", N_("text, markdown, csv or json; by default as the file's name ends")};
static const BpOption option_save = {"save", 0, "FILE",
                                     N_("Write the trained network as a lesson")};
static const BpOption option_predict = {
    "predict", 0, "INPUTS",
    N_("Apply the trained network to a data file, or to values such as 0.5,1; may be repeated")};
static const BpOption option_encoding = {
    "encoding", 0, "NAME", N_("The encoding of the --predict files, if it is not UTF-8 or UTF-16")};
static const BpOption option_plot = {"plot", 0, "FILE",
                                     N_("Also plot the run, as 'bpstep plot' does")};

static const BpFormat formats[] = {BP_FORMAT_TEXT, BP_FORMAT_MARKDOWN, BP_FORMAT_CSV,
                                   BP_FORMAT_JSON, BP_END};

typedef struct {
  BpCall *call;
  const char *path, *save_path, *plot_path;
  BpFormat format;
  BpPlotPlan plan;
  BpLesson *lesson;
  GArray *inputs; /* to predict for; NULL if there are none */
  BpFile *report, *saved, *plots;
} Job;

static void clear_job(Job *job) {
  bp_file_free(job->report);
  bp_file_free(job->saved);
  bp_file_free(job->plots);
  g_clear_pointer(&job->inputs, g_array_unref);
  bp_lesson_free(job->lesson);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, clear_job)

static volatile sig_atomic_t interrupted;
static void (*usual_handler)(int);

/* A second Ctrl-C ends the program at once. */
static void interrupt(int signal_number) {
  interrupted = TRUE;
  (void)signal(signal_number, usual_handler);
}

static void catch_interrupt(void) {
  usual_handler = signal(SIGINT, SIG_IGN);
  if (usual_handler != SIG_IGN)
    (void)signal(SIGINT, interrupt);
}

static gboolean show_progress(const char *label, gint64 done, gint64 total, gpointer data) {
  return bp_cli_listener.progress(label, done, total, data) && !interrupted;
}

static BpStudy *train(const Job *job, GError **error) {
  gboolean tabled = job->format == BP_FORMAT_TEXT || job->format == BP_FORMAT_MARKDOWN;
  BpStudyOptions options = {.moments = tabled && !job->plots ? BP_TABLED_MOMENTS : 0,
                            .alone = job->saved || job->inputs,
                            .listener = {show_progress}};
  if (options.alone && bp_lesson_variants(job->lesson) > 0)
    bp_cli_message(_("--save and --predict train the lesson as it is written, not its variants."));
  BpStudy *study = bp_study_run(job->lesson, options, error);
  (void)signal(SIGINT, usual_handler);
  if (interrupted && !tabled)
    bp_cli_message(_("Interrupted: these are the results so far."));
  return study;
}

static gboolean read_inputs(Job *job, GError **error) {
  const char *const *sources = bp_call_texts(job->call, &option_predict);
  job->inputs = sources ? g_array_new(FALSE, FALSE, sizeof(double)) : NULL;
  for (; sources && *sources; sources++)
    if (!bp_predict_read(job->lesson, *sources, bp_call_text(job->call, &option_encoding),
                         job->inputs, error) ||
        !bp_predictions_fit(job->lesson, job->inputs, job->format, error))
      return FALSE;
  return TRUE;
}

/* Before the run, so that a long one is not wasted on a file that cannot be written. */
static gboolean open_outputs(Job *job, GError **error) {
  BpCall *call = job->call;
  if (g_strcmp0(job->save_path, "-") == 0 && (!job->path || g_str_equal(job->path, "-")))
    return bp_fail(error, BP_ERROR_USAGE,
                   _("the report and the saved lesson each need a file of their own"));
  if (job->save_path && !(job->saved = bp_cli_open_new(call, job->save_path, error)))
    return FALSE;
  if (job->plot_path &&
      (!bp_cli_plan_plots(call, job->lesson, job->plot_path, NULL, NULL, &job->plan, error) ||
       !(job->plots = bp_cli_open(call, job->lesson, job->plot_path, job->plan.format, error))))
    return FALSE;
  job->report = bp_cli_open(call, job->lesson, job->path, job->format, error);
  return job->report != NULL;
}

/* Data in or below the saved lesson's folder is named from there, so that they can move together.
 */
static char *data_file_from(const char *saved, const char *data) {
  g_autofree char *folder = g_path_get_dirname(saved);
  g_autofree char *real_folder = g_str_equal(saved, "-") ? NULL : realpath(folder, NULL);
  g_autofree char *real_data = data ? realpath(data, NULL) : NULL;
  if (!real_data)
    return g_strdup(data);
  gsize length = real_folder ? strlen(real_folder) : 0;
  gboolean below =
      real_folder && g_str_has_prefix(real_data, real_folder) && real_data[length] == '/';
  return g_strdup(below ? real_data + length + 1 : real_data);
}

static gboolean save(const Job *job, const BpStudy *study, GError **error) {
  g_autofree char *data_file = data_file_from(job->save_path, bp_lesson_data_path(job->lesson));
  g_autofree char *text = bp_study_save(study, data_file, error);
  if (text)
    bp_output_text(&job->saved->output, text);
  return text && bp_file_finish(job->saved, error);
}

static gboolean write_results(const Job *job, const BpStudy *study, GError **error) {
  return (!job->saved || save(job, study, error)) &&
         bp_write_training(study, job->inputs, job->format, bp_cli_page(job->path),
                           &job->report->output, error) &&
         bp_file_finish(job->report, error) &&
         (!job->plots || (bp_write_plots(study, job->plan, &job->plots->output, error) &&
                          bp_file_finish(job->plots, error)));
}

static gboolean run(BpCall *call, GError **error) {
  g_auto(Job)
      job = {call, bp_call_text(call, &bp_option_output), bp_call_text(call, &option_save),
             bp_call_text(call, &option_plot), bp_cli_format(call, &option_format, formats)};
  gboolean only_predicts = bp_call_has(call, &option_predict) && !job.save_path && !job.plot_path;
  job.lesson = bp_cli_load(call, call->operand[0], only_predicts, error);
  if (!job.lesson || !read_inputs(&job, error))
    return FALSE;
  catch_interrupt();
  g_autoptr(BpStudy) study = open_outputs(&job, error) ? train(&job, error) : NULL;
  /* Where one variant diverges, the others still have results to show. */
  return study && (bp_study_count(study) > 1 || bp_study_check(study, error)) &&
         write_results(&job, study, error) && bp_study_check(study, error);
}

const BpCommand bp_command_train = {
    .name = "train",
    .operands = "LESSON",
    .summary = N_("Run a lesson to its end, and report the loss and the accuracy"),
    .example = "bpstep train momentum --plot loss.png\n"
               "bpstep train iris --save trained.yaml\n"
               "bpstep train xor --predict 0,1",
    .options = BP_OPTIONS(&bp_option_output, &option_format, &option_save, &option_predict,
                          &option_encoding, &option_plot, &bp_option_theme, &bp_option_force,
                          BP_LESSON_OPTIONS),
    .run = run,
};
