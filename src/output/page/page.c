#include "page/page.h"

#include "page/markup.h"
#include "page/section.h"
#include "report/network.h"

/* A phone opens a page of this size in a few seconds. Past it, only the last step is added. */
enum { FULL_MEGABYTES = 4 };

static const char *const files[] = {"document.css", "stage.css",   "theme.js", "lesson.js",
                                    "diagram.js",   "practice.js", "card.js",  "stage.js",
                                    "controls.js",  NULL};

static void append_opening(GString *out, const BpLesson *lesson) {
  bp_html_append_head(out, bp_lesson_title(lesson), files);
  bp_html_append_between(out, "<header>\n<h1>", bp_lesson_title(lesson), "</h1>\n");
  g_string_append_printf(out, "%s</header>\n%s<main id=\"sheet\">\n", bp_page_file("tools.html"),
                         bp_page_file("stage.html"));
}

/* `previous` is the step before it on the page, or 0. */
static gboolean append_step(const BpPageWriter *writer, const BpStep *step, gint64 previous,
                            gboolean cut_short, GError **error) {
  g_autoptr(BpDocument) opening = previous ? bp_document_new() : bp_trace_setup(writer->job);
  if (!previous) /* the title stands in the header */
    g_ptr_array_remove_index(opening->blocks, 0);
  if (cut_short)
    bp_document_say(opening,
                    _("This page has reached %d MB, so it goes on to the last chosen step."),
                    FULL_MEGABYTES);
  bp_trace_add_gap(opening, step->number - previous - 1);
  return bp_page_append_step(writer, opening, step, error);
}

static gboolean is_full(const BpPageWriter *writer) {
  return writer->out->len + writer->data->steps->len > (gsize)FULL_MEGABYTES * 1000000;
}

static gboolean append_steps(const BpPageWriter *writer, GError **error) {
  const BpTraceJob *job = writer->job;
  g_autoptr(BpReplay) replay = bp_replay_new(job->lesson, job->round);
  gint64 last = g_array_index(job->steps, BpStepRange, job->steps->len - 1).last;
  for (gint64 previous = 0, next; (next = bp_steps_after(job->steps, previous));) {
    g_autoptr(BpStep) step = bp_replay_step(replay, is_full(writer) ? last : next, error);
    if (!step || !append_step(writer, step, previous, step->number != next, error))
      return FALSE;
    previous = step->number;
  }
  return TRUE;
}

gboolean bp_trace_write_html(const BpTraceJob *job, BpOutput *output, GError **error) {
  BpTraceJob shortened = *job;
  shortened.style.outer_layers = !job->style.all && bp_network_is_deep(job->lesson);
  g_autoptr(GString) out = g_string_new(NULL);
  g_autoptr(BpPalette) palette = bp_palette_new();
  g_autoptr(GString) steps = g_string_new(NULL);
  g_autoptr(GString) sentences = g_string_new(NULL);
  g_autoptr(GHashTable) numbered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  BpPageData data = {steps, sentences, numbered};
  BpPageWriter writer = {&shortened, out, palette, &data};
  append_opening(out, job->lesson);
  if (!bp_trace_check_size(job, error) || !append_steps(&writer, error) ||
      !bp_page_append_plots(&writer, error))
    return FALSE;
  g_string_append(out, "</main>\n");
  bp_palette_append_style(out, palette);
  bp_page_data_append(out, &data);
  bp_output_drain(output, g_string_append(out, "</body>\n</html>\n"));
  return TRUE;
}
