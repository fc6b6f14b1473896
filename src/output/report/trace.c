/* The worked solution, streamed through a document writer. */
#include "report/trace.h"

#include "formula/latex.h"
#include "net/net.h"
#include "trace/step.h"

/* Unshortened, a value takes a few kilobytes until its table is written. */
enum { MOST_UNSHORTENED = 500000 };

typedef struct {
  const BpTraceJob *job;
  BpWriter write;
  BpOutput *output;
  GString *text;
  gint64 last_step;
} Stream;

void bp_trace_add_gap(BpDocument *document, gint64 count) {
  if (count > 0)
    bp_document_say(document,
                    P_("%lld step is taken here but not shown; --steps chooses which are.",
                       "%lld steps are taken here but not shown; --steps chooses which are.",
                       count),
                    (long long)count);
}

/* Each node of a softmax spells out a sum over all of them. */
gboolean bp_trace_check_size(const BpTraceJob *job, GError **error) {
  const BpLesson *lesson = job->lesson;
  if (job->style.gradient_check && !bp_gradient_check_size(lesson, job->style.all, error))
    return FALSE;
  gsize terms = bp_lesson_step_size(lesson);
  for (int l = 1; l < lesson->net->layers; l++) {
    const BpLayer *layer = &lesson->net->layer[l];
    if (layer->activation == BP_SOFTMAX)
      terms += (gsize)layer->width * layer->width;
  }
  return !job->style.all || terms <= MOST_UNSHORTENED ||
         bp_fail(error, BP_ERROR_USAGE,
                 _("With --all, a step of this lesson has over %d values and terms, too many to "
                   "spell out. Leave out --all, or write CSV."),
                 MOST_UNSHORTENED);
}

static gboolean write_step(const BpStep *step, gpointer data, GError **error) {
  Stream *stream = data;
  for (int part = 0; part < bp_graph_parts(step); part++) {
    g_autoptr(BpDocument) document = bp_document_new();
    bp_trace_add_gap(document, step->number - stream->last_step - 1);
    stream->last_step = step->number;
    bp_solution_add_part(document, stream->job->lesson, step, part, stream->job->style);
    stream->write(stream->text, document, &stream->job->page);
    bp_output_drain(stream->output, stream->text);
    if (!bp_output_check(stream->output, error))
      return FALSE;
  }
  return TRUE;
}

BpDocument *bp_trace_setup(const BpTraceJob *job) {
  BpDocument *document = bp_document_new();
  BpLesson as_printed = *job->lesson;
  as_printed.decimals = job->round == BP_NONE ? as_printed.decimals : job->round;
  bp_solution_add_setup(document, &as_printed, job->style);
  if (job->round != BP_NONE)
    bp_document_say(
        document,
        P_("Every result is rounded to %d decimal, and the rounded value is carried on.",
           "Every result is rounded to %d decimals, and the rounded value is carried on.",
           job->round),
        job->round);
  return document;
}

static GString *setup_text(const BpTraceJob *job, BpWriter write) {
  GString *text = g_string_new(NULL);
  g_autoptr(BpDocument) document = bp_trace_setup(job);
  write(text, document, &job->page);
  return text;
}

/* Takes over `opening`, which goes out with the first step. */
static gboolean write_steps(const BpTraceJob *job, BpWriter write, GString *opening,
                            BpOutput *output, GError **error) {
  g_autoptr(GString) text = opening;
  Stream stream = {job, write, output, text, 0};
  return bp_replay_each(job->lesson, job->steps, job->round, write_step, &stream, error);
}

gboolean bp_trace_write_text(const BpTraceJob *job, BpOutput *output, GError **error) {
  return bp_trace_check_size(job, error) &&
         write_steps(job, bp_write_text, setup_text(job, bp_write_text), output, error);
}

gboolean bp_trace_write_markdown(const BpTraceJob *job, BpOutput *output, GError **error) {
  return bp_trace_check_size(job, error) &&
         write_steps(job, bp_write_markdown, setup_text(job, bp_write_markdown), output, error);
}

/* The steps are not written yet, but add only names and symbols to the setup's text. */
static const char *fonts_for(const BpLesson *lesson, const char *setup) {
  g_autoptr(GString) source = g_string_new(setup);
  for (int node = 0; node < lesson->net->nodes; node++)
    bp_latex_append_text(source, lesson->net->name[node]);
  for (int symbol = 0; symbol < BP_SYMBOL_COUNT; symbol++)
    bp_latex_append_text(source, lesson->notation.symbol[symbol]);
  return bp_latex_fonts(source->str);
}

gboolean bp_trace_write_latex(const BpTraceJob *job, BpOutput *output, GError **error) {
  if (!bp_trace_check_size(job, error))
    return FALSE;
  g_autoptr(GString) setup = setup_text(job, bp_write_latex);
  g_autoptr(GString) closing = g_string_new(NULL);
  GString *opening = g_string_new(NULL);
  const char *fonts = fonts_for(job->lesson, setup->str);
  if (job->fragment) {
    g_string_printf(opening, "%% Needs \\usepackage{amsmath,amssymb,booktabs,longtable}%s\n",
                    fonts ? fonts : "");
  } else {
    bp_write_latex_opening(opening, fonts);
    bp_write_latex_closing(closing);
  }
  if (!write_steps(job, bp_write_latex, g_string_append(opening, setup->str), output, error))
    return FALSE;
  bp_output_drain(output, closing);
  return TRUE;
}
