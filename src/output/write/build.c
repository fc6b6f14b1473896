/* Every table and figure of a lesson. */
#include "page/page.h"
#include "plot/plots.h"
#include "write/trace.h"

#include <bpstep/build.h>
#include <string.h>

typedef struct {
  const BpLesson *lesson;
  BpBuildOptions options;
  const GArray *steps;
  const BpStudy *study; /* NULL if the lesson wants no plots */
  BpFolder *folder;
  GPtrArray *files;
} Build;

static BpOutput *open_file(const Build *build, const char *name, GError **error) {
  g_ptr_array_add(build->files, g_strdup(name));
  return build->folder->open(build->folder, name, error);
}

/* A lesson that is too large for one format still gets the rest. */
static gboolean write_table(const Build *build, const char *name, BpFormat format, GError **error) {
  BpTraceOptions options = {build->options.steps, build->options.round, BP_FILE_PAGE};
  g_autoptr(GError) failure = NULL;
  BpOutput *output = open_file(build, name, &failure);
  if (output &&
      bp_write_studied_trace(build->lesson, build->study, format, options, output, &failure))
    return TRUE;
  if (!g_error_matches(failure, BP_ERROR, BP_ERROR_USAGE)) {
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
  }
  g_autofree char *path = bp_folder_path(build->folder, name);
  bp_tell(build->options.listener, _("%s is left out: %s"), path, failure->message);
  build->folder->drop(build->folder, name);
  g_ptr_array_remove_index(build->files, build->files->len - 1);
  return TRUE;
}

/* The first chosen step; and the last too, if that is asked for. */
static BpDrawOptions drawing(const Build *build, BpPool *pool, gboolean with_last) {
  long long first = bp_steps_after(build->steps, 0);
  long long last = g_array_index(build->steps, BpStepRange, build->steps->len - 1).last;
  BpDrawOptions options = BP_DRAW_DEFAULTS;
  options.steps = bp_pool_printf(pool, "%lld,%lld", first, with_last ? last : first);
  options.round = build->options.round;
  options.listener = build->options.listener;
  return options;
}

static gboolean write_diagram(const Build *build, const char *name, BpFormat format,
                              GError **error) {
  g_autoptr(BpPool) pool = bp_pool_new();
  BpOutput *output = open_file(build, name, error);
  return output &&
         bp_write_diagram(build->lesson, format, drawing(build, pool, FALSE), output, error);
}

/* Of more steps than anyone would page through, the first and the last. */
static gboolean write_slides(const Build *build, const char *name, BpFormat format,
                             GError **error) {
  enum { MOST_STEPS = 100 };
  g_autoptr(BpPool) pool = bp_pool_new();
  BpDrawOptions options = drawing(build, pool, TRUE);
  if (bp_steps_count(build->steps) <= MOST_STEPS)
    options.steps = build->options.steps;
  BpOutput *output = open_file(build, name, error);
  return output && bp_write_slides(build->lesson, format, options, output, error);
}

static gboolean write_animation(const Build *build, const char *name, BpFormat format,
                                GError **error) {
  BpPlotPlan plan = {format, .kinds = build->lesson->plots.wanted & 1U << BP_PLOT_ANIMATION};
  if (!plan.kinds)
    return TRUE;
  BpOutput *output = open_file(build, name, error);
  return output && bp_write_plots(build->study, plan, output, error);
}

static gboolean write_training(const Build *build, const char *name, BpFormat format,
                               GError **error) {
  if (!build->study)
    return TRUE;
  BpOutput *output = open_file(build, name, error);
  return output && bp_write_training(build->study, NULL, format, BP_FILE_PAGE, output, error);
}

static const struct {
  const char *name;
  BpFormat format;
  gboolean (*write)(const Build *build, const char *name, BpFormat format, GError **error);
} files[] = {
    {"trace.txt", BP_FORMAT_TEXT, write_table},
    {"trace.md", BP_FORMAT_MARKDOWN, write_table},
    {"trace.tex", BP_FORMAT_LATEX, write_table},
    {"trace.csv", BP_FORMAT_CSV, write_table},
    {"trace.json", BP_FORMAT_JSON, write_table},
    {BP_PAGE_FILE, BP_FORMAT_HTML, write_table},
    {"trace.pdf", BP_FORMAT_PDF, write_table},
    {"trace.xlsx", BP_FORMAT_XLSX, write_table},
    {"diagram.dot", BP_FORMAT_DOT, write_diagram},
    {"diagram.svg", BP_FORMAT_SVG, write_diagram},
    {"diagram.pdf", BP_FORMAT_PDF, write_diagram},
    {"diagram.png", BP_FORMAT_PNG, write_diagram},
    {"slides.pdf", BP_FORMAT_PDF, write_slides},
    {"plot-animation.gif", BP_FORMAT_GIF, write_animation},
    {"training.md", BP_FORMAT_MARKDOWN, write_training},
};

static gboolean write_stills(const Build *build, GError **error) {
  static const BpFormat formats[] = {BP_FORMAT_SVG, BP_FORMAT_PDF, BP_FORMAT_PNG};
  g_autoptr(GArray) plots = bp_study_plots(build->study, BP_USUAL_PLOT_LOOK, error);
  for (guint k = 0; plots && k < plots->len; k++) {
    const BpPlot *plot = &g_array_index(plots, BpPlot, k);
    for (gsize n = 0; n < G_N_ELEMENTS(formats); n++) {
      g_autofree char *name =
          g_strdup_printf("plot-%s.%s", plot->name, bp_format_kind(formats[n])->name);
      BpOutput *output = open_file(build, name, error);
      if (!output || !bp_canvas_write(output, formats[n], &(BpCanvasOptions){plot->scene->title},
                                      plot->scene, error))
        return FALSE;
    }
  }
  return plots != NULL;
}

static int compare_names(gconstpointer a, gconstpointer b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The study comes first, so that the later steps can start from its milestones. */
char **bp_write_lesson_folder(const BpLesson *lesson, BpBuildOptions options, BpFolder *folder,
                              GError **error) {
  g_autoptr(GArray) steps = bp_steps_parse(lesson, options.steps, error);
  g_autoptr(BpStudy) study = NULL;
  if (steps && lesson->plots.wanted)
    study = bp_study_run(lesson, (BpStudyOptions){.listener = options.listener}, error);
  if (!steps || (lesson->plots.wanted && !study))
    return NULL;
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  Build build = {lesson, options, steps, study, folder, names};
  for (gsize k = 0; k < G_N_ELEMENTS(files); k++)
    if (!files[k].write(&build, files[k].name, files[k].format, error))
      return NULL;
  if (study && !write_stills(&build, error))
    return NULL;
  g_ptr_array_sort(names, compare_names);
  g_ptr_array_add(names, NULL);
  return (char **)g_ptr_array_steal(names, NULL);
}
