#include "base/output.h"

#include "base/language.h"

#include <string.h>

static int append(gpointer string, const void *bytes, gsize size) {
  g_string_append_len(string, bytes, (gssize)size);
  return 0;
}

BpOutput bp_output_to_string(GString *bytes) {
  return (BpOutput){"", append, bytes};
}

void bp_output_write(BpOutput *output, const void *bytes, gsize size) {
  if (size > 0 && !output->failure)
    output->failure = output->write(output->data, bytes, size);
}

void bp_output_text(BpOutput *output, const char *text) {
  bp_output_write(output, text, strlen(text));
}

void bp_output_drain(BpOutput *output, GString *buffer) {
  bp_output_write(output, buffer->str, buffer->len);
  g_string_truncate(buffer, 0);
}

gboolean bp_output_check(const BpOutput *output, GError **error) {
  return !output->failure || bp_fail(error, BP_ERROR_OUTPUT, _("cannot write %s: %s"), output->name,
                                     bp_system_error(output->failure));
}

gboolean bp_output_flush(BpOutput *output, GString *buffer, GError **error) {
  bp_output_drain(output, buffer);
  return bp_output_check(output, error);
}

gboolean bp_folder_put(BpFolder *folder, const char *name, const char *text, GError **error) {
  BpOutput *output = folder->open(folder, name, error);
  if (output)
    bp_output_text(output, text);
  return output && bp_output_check(output, error);
}

char *bp_folder_path(const BpFolder *folder, const char *name) {
  return g_build_filename(folder->name, name, NULL);
}

const BpFormatKind *bp_format_kind(BpFormat format) {
  static const BpFormatKind kinds[BP_FORMAT_COUNT] = {
      [BP_FORMAT_TEXT] = {"text", "txt"},        [BP_FORMAT_MARKDOWN] = {"markdown", "md"},
      [BP_FORMAT_LATEX] = {"latex", "tex"},      [BP_FORMAT_CSV] = {"csv", "csv"},
      [BP_FORMAT_JSON] = {"json", "json"},       [BP_FORMAT_XLSX] = {"xlsx", "xlsx", TRUE},
      [BP_FORMAT_HTML] = {"html", "html"},       [BP_FORMAT_PDF] = {"pdf", "pdf", TRUE},
      [BP_FORMAT_DOT] = {"dot", "gv"},           [BP_FORMAT_SVG] = {"svg", "svg"},
      [BP_FORMAT_PNG] = {"png", "png", TRUE},    [BP_FORMAT_TIKZ] = {"tex", "tikz"},
      [BP_FORMAT_PPTX] = {"pptx", "pptx", TRUE}, [BP_FORMAT_BEAMER] = {"tex", "beamer"},
      [BP_FORMAT_GIF] = {"gif", "gif", TRUE},
  };
  return &kinds[format];
}

gboolean bp_tell_progress(BpListener listener, const char *label, gint64 done, gint64 total) {
  return !listener.progress || listener.progress(label, done, total, listener.data);
}

void bp_tell(BpListener listener, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *sentence = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (listener.notice)
    listener.notice(sentence, listener.data);
}
