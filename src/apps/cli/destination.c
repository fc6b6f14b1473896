#include "cli/destination.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { NARROWEST_PAGE = 40, WIDEST_PAGE = 1000, TELLING_BYTES = 256 << 10 };

static const char *ending_of(const char *path) {
  const char *dot = path ? strrchr(path, '.') : NULL;
  return dot && dot[1] && !strchr(dot, G_DIR_SEPARATOR) ? dot + 1 : NULL;
}

static BpFormat find_format(const char *name, const BpFormat *formats) {
  for (; name && *formats != BP_END; formats++) {
    const BpFormatKind *kind = bp_format_kind(*formats);
    if (!g_ascii_strcasecmp(name, kind->name) || !g_ascii_strcasecmp(name, kind->other_name))
      return *formats;
  }
  return BP_END;
}

BpFormat bp_cli_format_of_file(const char *path, const BpFormat *formats) {
  return find_format(ending_of(path), formats);
}

BpFormat bp_cli_format(BpCall *call, const BpOption *option, const BpFormat *formats) {
  const char *path = bp_call_text(call, &bp_option_output);
  const char *named = bp_call_text(call, option);
  const char *wanted = named ? named : ending_of(path);
  BpFormat format = wanted ? find_format(wanted, formats) : formats[0];
  if (format != BP_END)
    return format;
  const char *names[BP_FORMAT_COUNT];
  int count = 0;
  for (; formats[count] != BP_END; count++)
    names[count] = bp_format_kind(formats[count])->name;
  g_autofree char *list = bp_text_list(names, count);
  if (named)
    bp_call_refuse(call, _("'%s' has no format '%s'. Its formats are: %s."), call->command->name,
                   named, list);
  else
    bp_call_refuse(call,
                   _("the ending of %s names no format of '%s'. Change it, or give --format: %s."),
                   path, call->command->name, list);
  return formats[0];
}

BpPage bp_cli_page(const char *path) {
  BpPage page = BP_FILE_PAGE;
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

static gboolean is_in_the_way(const BpCall *call, const BpFile *file) {
  return file->replaces && !bp_call_has(call, &bp_option_force);
}

static gboolean holds_someones_work(const BpLesson *lesson, const char *path) {
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
  return !file || bp_is_someones_work(lesson, g_mapped_file_get_contents(file),
                                      MIN(g_mapped_file_get_length(file), TELLING_BYTES));
}

BpFile *bp_cli_open(const BpCall *call, const BpLesson *lesson, const char *path, BpFormat format,
                    GError **error) {
  g_autoptr(BpFile) file = bp_file_open(path, error);
  if (!file)
    return NULL;
  if (is_in_the_way(call, file) && holds_someones_work(lesson, path))
    bp_fail(error, BP_ERROR_OUTPUT,
            _("%s looks like a lesson or an answer sheet, so it is not overwritten. Choose another "
              "name, or give --force."),
            path);
  else if (bp_format_kind(format)->binary && isatty(fileno(file->stream)))
    bp_fail(error, BP_ERROR_OUTPUT,
            _("this format cannot be shown in the terminal. Name a file, as in -o lesson.%s."),
            bp_format_kind(format)->name);
  else
    return g_steal_pointer(&file);
  return NULL;
}

BpFile *bp_cli_open_new(const BpCall *call, const char *path, GError **error) {
  g_autoptr(BpFile) file = bp_file_open(path, error);
  if (!file || !is_in_the_way(call, file))
    return g_steal_pointer(&file);
  bp_fail(error, BP_ERROR_OUTPUT,
          _("%s exists, and may hold someone's work. Choose another name, or give --force."), path);
  return NULL;
}

BpFolder *bp_cli_open_folder(const BpCall *call, const char *path, const char *job,
                             GError **error) {
  return bp_disk_folder_open(path, job, bp_call_has(call, &bp_option_force), bp_cli_listener,
                             error);
}

gboolean bp_cli_print(const char *text, GError **error) {
  g_autoptr(BpFile) file = bp_file_open(NULL, error);
  bp_output_text(&file->output, text);
  return bp_file_finish(file, error);
}
