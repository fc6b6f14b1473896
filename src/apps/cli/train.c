/* bpstep train: a whole run, and what came of it. */
#include "base/output.h"
#include "cli/plot.h"
#include "train/predict.h"
#include "train/report.h"

#include <signal.h>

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

enum { TABLED_MOMENTS = 10 };

typedef struct {
  BpFormatName name;
  BpWriter write; /* of a document; or else the two below */
  void (*append_study)(GString *out, const BpStudy *study);
  void (*append_predictions)(GString *out, const BpPredictions *predictions);
} Format;

static const Format formats[] = {
    {{"text", "txt"}, bp_write_text},
    {{"markdown", "md"}, bp_write_markdown},
    {{"csv", "csv"}, NULL, bp_study_append_csv, bp_predictions_append_csv},
    {{"json", "json"}, NULL, bp_study_append_json, bp_predictions_append_json},
};

typedef struct {
  const BpCall *call;
  const Format *format;
  const char *path, *save_path;
  BpLesson *lesson;
  GArray *inputs; /* to predict for; NULL if there are none */
  BpOutput *output, *saved;
  BpPlotFile plots; /* its path is NULL if none are wanted */
} Job;

static void clear_job(Job *job) {
  bp_output_free(job->output);
  bp_output_free(job->saved);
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

static gboolean show_progress(const char *label, gint64 done, gint64 total) {
  return bp_cli_training_progress(label, done, total) && !interrupted;
}

static BpStudy *train(const Job *job, GError **error) {
  BpStudyOptions options = {.moments = job->format->write && !job->plots.path ? TABLED_MOMENTS : 0,
                            .alone = job->saved || job->inputs,
                            .progress = show_progress};
  if (options.alone && job->lesson->variant_count > 0)
    bp_cli_message(_("--save and --predict train the lesson as it is written, not its variants."));
  BpStudy *study = bp_study_run(job->lesson, options, error);
  (void)signal(SIGINT, usual_handler);
  if (interrupted && !job->format->write)
    bp_cli_message(_("Interrupted: these are the results so far."));
  return study;
}

/* A table is held whole until its columns are measured. */
static gboolean fits_table(const Job *job, GError **error) {
  enum { MOST_CELLS = 2000000, OTHER_COLUMNS = 9 };
  const BpNet *net = job->lesson->net;
  int most = MOST_CELLS / (OTHER_COLUMNS + net->layer[net->layers - 1].width);
  return job->format->append_predictions || (int)job->inputs->len / net->layer[0].width <= most ||
         bp_fail(error, BP_ERROR_USAGE,
                 _("a table of this network's predictions has at most %d rows. Write CSV or JSON."),
                 most);
}

static gboolean read_inputs(Job *job, GError **error) {
  const char *const *sources = bp_call_texts(job->call, &option_predict);
  job->inputs = sources ? g_array_new(FALSE, FALSE, sizeof(double)) : NULL;
  for (; sources && *sources; sources++)
    if (!bp_predict_read(job->lesson, *sources, bp_call_text(job->call, &option_encoding),
                         job->inputs, error) ||
        !fits_table(job, error))
      return FALSE;
  return TRUE;
}

static char *place_of(const char *path) {
  return path && !g_str_equal(path, "-") ? g_canonicalize_filename(path, NULL) : NULL;
}

/* Before the run, so that a long one is not wasted on a file that cannot be written. */
static gboolean open_outputs(Job *job, GError **error) {
  g_autofree char *report_place = place_of(job->path);
  g_autofree char *save_place = place_of(job->save_path);
  if (job->save_path && g_strcmp0(report_place, save_place) == 0)
    return bp_fail(error, BP_ERROR_USAGE,
                   _("the report and the saved lesson each need a file of their own"));
  if (job->save_path) {
    job->saved = bp_output_open(job->save_path, error);
    if (!job->saved || !bp_cli_may_replace(job->call, job->save_path, error))
      return FALSE;
  }
  job->output = bp_output_open(job->path, error);
  return job->output != NULL;
}

static gboolean save(const Job *job, const BpTraining *training, GError **error) {
  g_autofree char *text = bp_training_write_lesson(training, job->save_path, error);
  if (text)
    bp_output_text(job->saved, text);
  return text && bp_output_finish(job->saved, error);
}

/* Programs get the predictions alone, and so does someone who only applies a saved network. */
static gboolean report(const Job *job, const BpStudy *study, GError **error) {
  g_autoptr(GString) out = g_string_new(NULL);
  g_autoptr(BpDocument) document = bp_document_new();
  BpPredictions predictions = {job->lesson, study->training->net};
  if (job->inputs) {
    predictions.count = (int)job->inputs->len / job->lesson->net->layer[0].width;
    predictions.input = &g_array_index(job->inputs, double, 0);
  }
  if (job->format->write) {
    BpPage page = bp_cli_page(job->path);
    if (!job->inputs || bp_lesson_to_train(job->lesson) > 0)
      bp_study_add_report(document, study);
    if (job->inputs)
      bp_predictions_add(document, _("Predictions"), &predictions);
    job->format->write(out, document, &page);
    g_string_truncate(out, out->len - g_str_has_suffix(out->str, "\n\n"));
  } else if (job->inputs) {
    job->format->append_predictions(out, &predictions);
  } else {
    job->format->append_study(out, study);
  }
  bp_output_drain(job->output, out);
  return bp_output_finish(job->output, error);
}

static gboolean run(BpCall *call, GError **error) {
  int format = BP_CLI_FORMAT(call, &option_format, formats, error);
  if (format < 0)
    return FALSE;
  g_auto(Job) job = {call, &formats[format], bp_call_text(call, &bp_option_output),
                     bp_call_text(call, &option_save)};
  gboolean needs_samples = job.save_path || bp_call_has(call, &option_plot);
  BpUse use = bp_call_has(call, &option_predict) && !needs_samples ? BP_USE_PREDICT : BP_USE_ANY;
  job.lesson = bp_cli_load_lesson_for(use, call, call->operand[0], error);
  if (!job.lesson || !read_inputs(&job, error))
    return FALSE;
  catch_interrupt();
  if (!open_outputs(&job, error))
    return FALSE;
  const char *plot_path = bp_call_text(call, &option_plot);
  if (plot_path && !bp_cli_plan_plots(call, job.lesson, plot_path, NULL, &job.plots, error))
    return FALSE;
  g_autoptr(BpStudy) study = train(&job, error);
  /* Where one variant diverges, the others still have results to show. */
  return study && (study->count > 1 || bp_study_check(study, error)) &&
         (!job.saved || save(&job, study->training, error)) && report(&job, study, error) &&
         (!plot_path || bp_cli_save_plots(&job.plots, study, error)) &&
         bp_study_check(study, error);
}

const BpCommand bp_command_train = {
    .name = "train",
    .operands = "LESSON",
    .min_operands = 1,
    .max_operands = 1,
    .summary = N_("Run a lesson to its end, and report the loss and the accuracy"),
    .example = "bpstep train momentum --plot loss.png\n"
               "bpstep train iris --save trained.yaml\n"
               "bpstep train xor --predict 0,1",
    .options = (const BpOption *[]){&bp_option_output, &option_format, &option_save,
                                    &option_predict, &option_encoding, &option_plot,
                                    &bp_option_theme, &bp_option_force, BP_LESSON_OPTIONS, NULL},
    .run = run,
};
