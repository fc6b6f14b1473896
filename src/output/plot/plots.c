#include "base/language.h"
#include "plot/kinds.h"

BpChart bp_plot_chart(const BpPlotJob *job, const char *title, const char *remark) {
  g_autofree char *subtitle =
      g_strjoin("  ·  ", bp_lesson_title(job->lesson), remark && *remark ? remark : NULL, NULL);
  return bp_chart_new(job->look, title, subtitle);
}

const char *bp_training_name(BpPool *pool, const BpTraining *training, const char *alone) {
  const char *name = *training->label ? training->label : alone;
  if (training->end == BP_RUN_FINISHED)
    return name;
  return bp_pool_printf(
      pool, training->end == BP_RUN_DIVERGED ? _("%s (diverged)") : _("%s (stopped)"), name);
}

const char *bp_drawn_remark(BpPool *pool, const BpLesson *lesson) {
  const BpSamples *held_out = bp_lesson_part(lesson, BP_PART_HELD_OUT);
  const char *hollow = held_out->count > 0 ? _("Hollow markers are held-out samples") : NULL;
  if (MAX(lesson->samples.count, held_out->count) <= BP_MOST_DRAWN)
    return hollow;
  return bp_pool_take(pool, g_strjoin("  ·  ", _("Not every sample is drawn"), hollow, NULL));
}

BpScene *bp_plot(const BpPlotJob *job, BpPlotKind kind, GError **error) {
  static BpScene *(*const plotters[BP_PLOT_COUNT])(const BpPlotJob *job, GError **error) = {
      [BP_PLOT_LOSS] = bp_plot_loss,
      [BP_PLOT_ACTIVATIONS] = bp_plot_activations,
      [BP_PLOT_GRADIENTS] = bp_plot_gradients,
      [BP_PLOT_REGIONS] = bp_plot_regions,
      [BP_PLOT_FIT] = bp_plot_fit,
      [BP_PLOT_WEIGHTS] = bp_plot_weights,
  };
  g_return_val_if_fail(plotters[kind], NULL);
  return plotters[kind](job, error);
}

static void clear_plot(gpointer plot) {
  bp_scene_free(((BpPlot *)plot)->scene);
}

GArray *bp_study_plots(const BpStudy *study, BpPlotLook look, GError **error) {
  g_autoptr(GArray) plots = g_array_new(FALSE, FALSE, sizeof(BpPlot));
  const BpLesson *lesson = study->lesson;
  g_array_set_clear_func(plots, clear_plot);
  for (BpPlotKind kind = 0; kind < BP_PLOT_COUNT; kind++) {
    if (kind == BP_PLOT_ANIMATION || !(lesson->plots.wanted >> kind & 1))
      continue;
    BpPlot plot = {kind, bp_plot_names[kind],
                   bp_plot(&(BpPlotJob){lesson, study, look}, kind, error)};
    if (!plot.scene)
      return NULL;
    g_array_append_val(plots, plot);
  }
  return g_steal_pointer(&plots);
}
