/* The worked solution as a PDF to print. */
#include "report/paper.h"
#include "report/trace.h"

/* Several hundred pages, which are all held until they can be counted. */
enum { MOST_LINES = 20000 };

typedef struct {
  const BpTraceJob *job;
  BpDocument *document;
  gint64 last_step;
  guint lines;
} Printing;

static gboolean add_step(Printing *printing, const BpStep *step, GError **error) {
  const BpTraceJob *job = printing->job;
  const GPtrArray *blocks = printing->document->blocks;
  bp_trace_add_gap(printing->document, step->number - printing->last_step - 1);
  printing->last_step = step->number;
  for (int part = 0; part < bp_graph_parts(step) && printing->lines <= MOST_LINES; part++) {
    guint first = blocks->len;
    bp_solution_add_part(printing->document, job->lesson, step, part, job->style);
    for (guint k = first; k < blocks->len; k++) {
      const BpBlock *block = blocks->pdata[k];
      printing->lines += block->kind == BP_BLOCK_WORKING ? block->lines->len : 1;
    }
  }
  return printing->lines <= MOST_LINES ||
         bp_fail(error, BP_ERROR_USAGE,
                 _("These steps have over %d lines, too many for a PDF. Choose fewer with --steps, "
                   "or write text."),
                 MOST_LINES);
}

gboolean bp_trace_write_pdf(const BpTraceJob *job, BpOutput *output, GError **error) {
  if (!bp_trace_check_size(job, error))
    return FALSE;
  g_autoptr(BpDocument) document = bp_trace_setup(job);
  guint setup = document->blocks->len;
  g_autoptr(BpReplay) replay = bp_replay_new(job->lesson, job->round);
  g_autoptr(BpStep) drawn = NULL;
  Printing printing = {job, document};
  for (gint64 number = 0; (number = bp_steps_after(job->steps, number));) {
    g_autoptr(BpStep) step = bp_replay_step(replay, number, error);
    if (!step || !add_step(&printing, step, error))
      return FALSE;
    if (!drawn)
      drawn = g_steal_pointer(&step);
  }
  BpView view = bp_view(job->lesson, drawn);
  return bp_paper_write(output, document,
                        (BpPaperStyle){bp_lesson_title(job->lesson), &view, TRUE, setup}, error);
}
