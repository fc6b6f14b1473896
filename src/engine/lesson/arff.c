/* Weka's ARFF: attributes, then rows. It is not CSV: it has two kinds of quotes, and backslashes.
 */
#include "lesson/arff.h"

#include "base/text.h"

#include <string.h>

static gboolean is_keyword(const char *line, const char *keyword) {
  gsize length = strlen(keyword);
  return g_ascii_strncasecmp(line, keyword, length) == 0 && !g_ascii_isalnum(line[length]);
}

gboolean bp_arff_recognise(const char *text) {
  for (text += strspn(text, " \t\n"); *text == '%'; text += strspn(text, " \t\n"))
    text += strcspn(text, "\n");
  return is_keyword(text, "@relation") || is_keyword(text, "@attribute");
}

/* Takes a word that ends at one of `ends`, and leaves the cursor there. NULL if a quote is open. */
static char *take_word(const char **cursor, const char *ends) {
  const char *at = *cursor + strspn(*cursor, " \t");
  if (*at != '\'' && *at != '"') {
    *cursor = at + strcspn(at, ends);
    return g_strchomp(g_strndup(at, *cursor - at));
  }
  GString *word = g_string_new(NULL);
  char quote = *at++;
  for (; *at && *at != quote; at++) {
    at += *at == '\\' && at[1];
    g_string_append_c(word, *at);
  }
  *cursor = at + (*at == quote);
  return g_string_free(word, *at != quote);
}

/* Words parted by commas, tabs or `gap`, up to `closing`, a comment or the line's end. NULL if
 * malformed. */
static GPtrArray *take_words(const char *at, char gap, char closing) {
  const char ends[] = {',', '\t', '%', gap, closing, '\0'};
  g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
  for (char *word; words->len <= BP_MAX_CSV_COLUMNS && (word = take_word(&at, ends));) {
    g_ptr_array_add(words, word);
    gboolean spaced = *at == ' ' || *at == '\t';
    at += strspn(at, " \t");
    if (*at == closing || (!closing && *at == '%'))
      return g_steal_pointer(&words);
    if (*at != ',' && !spaced)
      break;
    at += *at == ',';
  }
  return NULL;
}

/* Weka parts words at spaces too, but people also type {big cat, dog}. */
static GPtrArray *take_values(const char *at) {
  return take_words(at, at[strcspn(at, ",}")] == ',' ? ',' : ' ', '}');
}

static gboolean read_attribute(BpDataFile *file, const char *at, GError **error) {
  g_autofree char *name = take_word(&at, " \t{");
  at += strspn(at, " \t");
  g_autoptr(GPtrArray) values = *at == '{' ? take_values(at + 1) : NULL;
  if (!name || !*at || (*at == '{' && !values))
    return bp_fail_at(error, file->path, file->line, 0,
                      _("expected '@attribute NAME numeric' or '@attribute NAME {a, b}'"));
  if (file->columns == BP_MAX_CSV_COLUMNS)
    return bp_fail_at(error, file->path, file->line, 0, _("a row has at most %d columns"),
                      BP_MAX_CSV_COLUMNS);
  int column = file->columns++;
  file->name[column] = bp_pool_take(file->pool, bp_text_line(name));
  file->values[column] = values ? bp_pool_array(file->pool, const char *, values->len + 1) : NULL;
  for (guint k = 0; values && k < values->len; k++)
    file->values[column][k] = bp_pool_take(file->pool, bp_text_line(values->pdata[k]));
  return TRUE;
}

/* The "{2}" that may follow a row's values, or NULL. */
static const char *weight_of(const BpDataFile *file, const GPtrArray *cells) {
  const char *extra = (int)cells->len == file->columns + 1 ? cells->pdata[file->columns] : "";
  return *extra == '{' ? extra : NULL;
}

static GPtrArray *take_cells(const BpDataFile *file, const char *line) {
  g_autoptr(GPtrArray) cells = take_words(line, ' ', '\0');
  gboolean fits = cells && ((int)cells->len <= file->columns || weight_of(file, cells));
  return fits || (cells && !strpbrk(line, ",\t")) ? g_steal_pointer(&cells)
                                                  : take_words(line, ',', '\0');
}

static gboolean read_row(BpDataFile *file, const char *line, GError **error) {
  if (*line == '{')
    return bp_fail_at(error, file->path, file->line, 0,
                      _("sparse ARFF rows are not read. Convert the file with Weka's "
                        "SparseToNonSparse filter."));
  g_autoptr(GPtrArray) cells = take_cells(file, line);
  if (!cells)
    return bp_fail_at(error, file->path, file->line, 0,
                      _("expected values parted by commas, with every quotation mark closed"));
  const char *weight = weight_of(file, cells);
  if (weight && g_ascii_strtod(weight + 1, NULL) != 1)
    return bp_fail_at(error, file->path, file->line, 0,
                      _("%s is an instance weight, but here every sample counts once. Remove it, "
                        "and repeat the row if it should count more."),
                      weight);
  BpCsvRow row = {file->line, (int)cells->len - (weight != NULL), (char **)cells->pdata};
  return bp_data_file_take_row(file, &row, error);
}

static gboolean read_line(BpDataFile *file, const char *line, GError **error) {
  if (!*line || *line == '%')
    return TRUE;
  if (file->in_data)
    return read_row(file, line, error);
  if (is_keyword(line, "@attribute"))
    return read_attribute(file, line + strlen("@attribute"), error);
  file->in_data = is_keyword(line, "@data") && file->columns > 0;
  return file->in_data || is_keyword(line, "@relation") ||
         bp_fail_at(error, file->path, file->line, 0,
                    _("expected lines of '@attribute', and then '@data'"));
}

gboolean bp_arff_feed(BpDataFile *file, const char *text, GError **error) {
  if (!file->values) {
    file->name = bp_pool_array(file->pool, const char *, BP_MAX_CSV_COLUMNS + 1);
    file->values = bp_pool_array(file->pool, const char **, BP_MAX_CSV_COLUMNS);
  }
  while (*text) {
    const char *end = text + strcspn(text, "\n");
    g_autofree char *line = g_strndup(text, end - text);
    file->line++;
    if (!read_line(file, g_strstrip(line), error))
      return FALSE;
    text = end + (*end == '\n');
  }
  return TRUE;
}
