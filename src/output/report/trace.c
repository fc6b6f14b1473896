/* The worked solution, streamed through a document writer. */
#include "report/trace.h"

#include "formula/latex.h"
#include "report/network.h"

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

gboolean bp_trace_check_size(const BpTraceJob *job, GError **error) {
  const BpLesson *lesson = job->lesson;
  if (job->style.gradient_check && !bp_gradient_check_size(lesson, job->style.all, error))
    return FALSE;
  return !job->style.all || bp_network_terms(lesson) <= MOST_UNSHORTENED ||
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

/* The steps are not written yet, but add only names and symbols to the setup's text. */
static const char *fonts_for(const BpTraceJob *job, const BpDocument *setup) {
  g_autoptr(GString) source = g_string_new(NULL);
  bp_write_latex(source, setup, &job->page);
  bp_network_append_names(source, job->lesson);
  for (int symbol = 0; symbol < BP_SYMBOL_COUNT; symbol++)
    bp_latex_append_text(source, job->lesson->notation.symbol[symbol]);
  return bp_latex_fonts(source->str);
}

gboolean bp_trace_write_solution(const BpTraceJob *job, BpOutput *output, GError **error) {
  if (!bp_trace_check_size(job, error))
    return FALSE;
  gboolean latex = job->format == BP_FORMAT_LATEX;
  g_autoptr(BpDocument) setup = bp_trace_setup(job);
  g_autoptr(GString) text = g_string_new(NULL); /* the setup goes out with the first step */
  Stream stream = {job, latex ? bp_write_latex : bp_writer_for(job->format), output, text, 0};
  if (latex)
    bp_write_latex_opening(text, fonts_for(job, setup), job->fragment);
  stream.write(text, setup, &job->page);
  if (!bp_replay_each(job->lesson, job->steps, job->round, write_step, &stream, error))
    return FALSE;
  bp_output_text(output, latex && !job->fragment ? "\\end{document}\n" : "");
  return TRUE;
}
