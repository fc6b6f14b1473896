/* The index of a build: a card for each lesson, with its network and its files. */
#include "page/page.h"

#include "figure/diagram.h"
#include "formula/terms.h"
#include "page/markup.h"
#include "page/palette.h"

#include <string.h>

struct BpIndex {
  char *folder;
  GString *cards;
  BpPalette *palette;
};

BpIndex *bp_index_new(const char *folder) {
  BpIndex *index = g_new(BpIndex, 1);
  *index = (BpIndex){g_strdup(folder), g_string_new(NULL), bp_palette_new()};
  return index;
}

void bp_index_free(BpIndex *index) {
  g_free(index->folder);
  g_string_free(index->cards, TRUE);
  bp_palette_free(index->palette);
  g_free(index);
}

static void open_link(GString *out, const char *folder, const char *file) {
  g_string_append_uri_escaped(g_string_append(out, "<a href=\""), folder, NULL, FALSE);
  g_string_append_uri_escaped(g_string_append_c(out, '/'), file, NULL, FALSE);
  g_string_append(out, "\">");
}

static void append_thumbnail(BpIndex *index, const BpView *view) {
  BpDiagramStyle style = {&bp_themes[BP_THEME_LIGHT], BP_SHOW_NONE};
  g_autoptr(BpScene) light = bp_diagram_scene(view, &style);
  style.theme = &bp_themes[BP_THEME_DARK];
  g_autoptr(BpScene) dark = bp_diagram_scene(view, &style);
  g_string_append(index->cards, "<div class=\"figure\" aria-hidden=\"true\">");
  bp_palette_append_svg(index->cards, index->palette, light, dark);
  g_string_append(index->cards, "</div>\n");
}

static int compare_names(gconstpointer a, gconstpointer b) {
  return g_strcmp0(*(char *const *)a, *(char *const *)b);
}

static void append_files(GString *out, GDir *folder, const char *name) {
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
  for (const char *file; (file = g_dir_read_name(folder));)
    if (*file != '.')
      g_ptr_array_add(files, g_strdup(file));
  g_ptr_array_sort(files, compare_names);
  g_string_append(out, "<ul>\n");
  for (guint k = 0; k < files->len; k++) {
    open_link(g_string_append(out, "<li>"), name, files->pdata[k]);
    bp_html_append_between(out, "", files->pdata[k], "</a></li>\n");
  }
  g_string_append(out, "</ul>\n");
}

gboolean bp_index_add(BpIndex *index, const BpLesson *lesson, const char *name, GError **error) {
  g_autoptr(BpPool) pool = bp_pool_new();
  g_autoptr(BpReplay) replay = bp_replay_new(lesson, BP_NONE);
  g_autoptr(BpStep) step = bp_replay_step(replay, 1, error);
  g_autofree char *path = g_build_filename(index->folder, name, NULL);
  g_autoptr(GDir) folder = step ? g_dir_open(path, 0, error) : NULL;
  if (!folder)
    return FALSE;
  BpView view = bp_view(lesson, step);
  GString *out = index->cards;
  open_link(g_string_append(out, "<li>"), name, BP_PAGE_FILE);
  append_thumbnail(index, &view);
  bp_html_append_between(out, "<h2>", bp_lesson_title(lesson), "</h2></a>\n");
  bp_html_append_between(out, "<p class=\"quiet\">", bp_shape_text(pool, lesson->net), "</p>\n");
  bp_html_append_between(out, "<p>", g_strchomp(bp_pool_text(pool, bp_lesson_notes(lesson))),
                         "</p>\n");
  append_files(out, folder, name);
  g_string_append(out, "</li>\n");
  return TRUE;
}

/* A build may go into a web site, whose own index must stay. */
static gboolean may_replace(const char *path, GError **error) {
  g_autofree char *old = NULL;
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
      (g_file_get_contents(path, &old, NULL, NULL) && strstr(old, BP_HTML_GENERATOR)))
    return TRUE;
  return bp_fail(error, BP_ERROR_OUTPUT,
                 _("%s is not bpstep's own, so it is kept and the lessons have no index. Move it, "
                   "or build in another folder."),
                 path);
}

gboolean bp_index_save(const BpIndex *index, GError **error) {
  if (index->cards->len == 0)
    return TRUE;
  g_autofree char *path = g_build_filename(index->folder, BP_INDEX_FILE, NULL);
  g_autoptr(GString) out = g_string_new(NULL);
  bp_html_append_head(out, _("Lessons"),
                      (const char *[]){"document.css", "index.css", "theme.js", NULL});
  bp_html_append_between(out, "<main>\n<h1>", _("Lessons"), "</h1>\n");
  g_string_append_printf(out, "<ol>\n%s</ol>\n</main>\n", index->cards->str);
  bp_palette_append_style(out, index->palette);
  g_string_append(out, "</body>\n</html>\n");
  return may_replace(path, error) && bp_output_save(path, out->str, out->len, error);
}
