#include "cli/common.h"

#include "base/number.h"
#include "base/output.h"
#include "base/text.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

const BpOption bp_option_help = {"help", 'h', NULL, N_("Show this help")};
const BpOption bp_option_lang = {"lang", 0, "en|zh",
                                 N_("The language, in place of the lesson's or the locale's")};
const BpOption bp_option_output = {"output", 'o', "FILE",
                                   N_("Write to this file, not to the terminal")};
const BpOption bp_option_set = {
    "set", 0, "KEY=VALUE", N_("Override a key of the lesson, such as rate=0.1; may be repeated")};
const BpOption bp_option_notation = {
    "notation", 0, "NAME",
    N_("A book's symbols: default, course, mazur, han-kamber, negnevitsky, hagan, nielsen or ng")};
const BpOption bp_option_decimals = {"decimals", 0, "N", N_("Show this many decimals")};
const BpOption bp_option_steps = {"steps", 0, "LIST",
                                  N_("The steps to show, such as 1-3,10000, last or all")};
const BpOption bp_option_round = {
    "round", 0, "N",
    N_("Work as with a calculator: round each value to N decimals, and carry it on")};
const BpOption bp_option_force = {"force", 0, NULL,
                                  N_("Replace files that may hold someone's work")};

enum { FILE_WIDTH = 100, NARROWEST_PAGE = 40, WIDEST_PAGE = 1000 };

BpLesson *bp_cli_load_lesson_for(BpUse use, const BpCall *call, const char *name, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  const BpOption *keys[] = {&bp_option_notation, &bp_option_decimals};
  for (gsize k = 0; k < G_N_ELEMENTS(keys); k++) {
    const char *value = bp_call_text(call, keys[k]);
    g_autofree char *assignment = value ? g_strconcat(keys[k]->name, "=", value, NULL) : NULL;
    if (assignment)
      g_strv_builder_add(builder, assignment);
  }
  if (bp_call_has(call, &bp_option_set))
    g_strv_builder_addv(builder, (const char **)bp_call_texts(call, &bp_option_set));
  g_auto(GStrv) overrides = g_strv_builder_end(builder);

  bp_language_suggest(bp_language_of_locale()); /* in place of an earlier lesson's */
  BpLesson *lesson = bp_lesson_load_for(use, name, (const char *const *)overrides, error);
  for (guint k = 0; lesson && k < lesson->warnings->len; k++)
    bp_cli_message("%s", (const char *)lesson->warnings->pdata[k]);
  return lesson;
}

BpLesson *bp_cli_load_lesson(const BpCall *call, const char *name, GError **error) {
  return bp_cli_load_lesson_for(BP_USE_ANY, call, name, error);
}

gboolean bp_cli_round(const BpCall *call, int *round, GError **error) {
  *round = BP_NONE;
  return bp_call_int(call, &bp_option_round, 0, BP_MAX_DECIMALS, round, error);
}

static const char *ending_of(const char *path) {
  const char *dot = path ? strrchr(path, '.') : NULL;
  return dot && dot[1] && !strchr(dot, G_DIR_SEPARATOR) ? dot + 1 : NULL;
}

int bp_cli_format(const BpCall *call, const BpOption *option, const void *formats, gsize count,
                  gsize size, GError **error) {
  const char *path = bp_call_text(call, &bp_option_output);
  const char *named = bp_call_text(call, option);
  const char *wanted = named ? named : ending_of(path);
  if (!wanted)
    return 0;
  g_autofree const char **names = g_new0(const char *, count + 1);
  for (gsize k = 0; k < count; k++) {
    const BpFormatName *format = (const void *)((const char *)formats + k * size);
    if (!g_ascii_strcasecmp(wanted, format->name) || !g_ascii_strcasecmp(wanted, format->ending))
      return (int)k;
    names[k] = format->name;
  }
  g_autofree char *list = bp_text_list(names, (int)count);
  if (named)
    bp_fail(error, BP_ERROR_USAGE, _("'%s' has no format '%s'. Its formats are: %s."),
            call->command->name, named, list);
  else
    bp_fail(error, BP_ERROR_USAGE,
            _("the ending of %s names no format of '%s'. Change it, or give --format: %s."), path,
            call->command->name, list);
  return -1;
}

BpPage bp_cli_page(const char *path) {
  BpPage page = {FILE_WIDTH, FALSE};
  if (path && !g_str_equal(path, "-"))
    return page;
  struct winsize window;
  gboolean terminal = isatty(STDOUT_FILENO);
  const char *columns = g_getenv("COLUMNS");
  const char *no_colour = g_getenv("NO_COLOR");
  if (terminal && ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
    page.width = window.ws_col;
  else if (columns && g_ascii_isdigit(*columns))
    page.width = (int)MIN(g_ascii_strtoll(columns, NULL, 10), WIDEST_PAGE);
  page.width = MAX(page.width, NARROWEST_PAGE);
  page.colour = terminal && !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
  return page;
}

static gboolean bar_is_showing;

static void erase_bar(void) {
  if (bar_is_showing)
    (void)fputs("\r\033[K", stderr);
  bar_is_showing = FALSE;
}

void bp_cli_message(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *printable = bp_text_printable(text);
  erase_bar();
  (void)fflush(stdout);
  (void)fprintf(stderr, "%s\n", printable);
}

/* Bad input starts with its own file's name, so that an editor can jump to the place. */
int bp_cli_report(const GError *error) {
  gboolean placed = error->code == BP_ERROR_INPUT || error->code == BP_ERROR_DIVERGED;
  bp_cli_message("%s%s", placed ? "" : "bpstep: ", error->message);
  return g_error_matches(error, BP_ERROR, BP_ERROR_DIVERGED) ? 1 : 2;
}

void bp_cli_progress(const char *label, gint64 done, gint64 total) {
  enum { BAR_WIDTH = 24, FIRST_DELAY = 400000, INTERVAL = 100000 }; /* microseconds */
  static gint64 due;
  gint64 now = g_get_monotonic_time();
  if (done >= total || due == 0) {
    due = done >= total ? 0 : now + FIRST_DELAY;
    erase_bar();
  }
  if (done >= total || now < due || !isatty(STDERR_FILENO))
    return;
  due = now + INTERVAL;
  g_autoptr(GString) bar = g_string_new(NULL);
  for (int k = 0; k < BAR_WIDTH; k++)
    g_string_append(bar, k < done * BAR_WIDTH / total ? "█" : "░");
  (void)fprintf(stderr, "\r%s %s %3d%%\033[K", label, bar->str, (int)(done * 100 / total));
  bar_is_showing = TRUE;
}

gboolean bp_cli_print(const BpDocument *document, GError **error) {
  g_autoptr(GString) text = g_string_new(NULL);
  BpPage page = bp_cli_page(NULL);
  bp_write_text(text, document, &page);
  return bp_output_save(NULL, text->str, text->len - (text->len > 0), error);
}

gboolean bp_cli_may_replace(const BpCall *call, const char *path, GError **error) {
  GStatBuf status;
  return !path || bp_call_has(call, &bp_option_force) || g_stat(path, &status) != 0 ||
         !S_ISREG(status.st_mode) || status.st_size == 0 ||
         bp_fail(error, BP_ERROR_OUTPUT,
                 _("%s exists, and may hold someone's work. Choose another name, or give --force."),
                 path);
}
