/* Streaming a data file through the reader of its format. */
#include "lesson/data-read.h"

#include "lesson/arff.h"
#include "lesson/data-header.h"

static gboolean feed(const char *text, gpointer data, GError **error) {
  BpDataFile *file = data;
  if (!file->csv && !file->attributes && bp_arff_recognise(text)) {
    file->attributes = g_ptr_array_new();
  } else if (!file->csv && !file->attributes) {
    file->spaced_width = bp_csv_spaced_width(text);
    file->separator = (char)(file->spaced_width ? ' ' : bp_csv_separator(text));
    file->csv = bp_csv_new(file->path, file->separator, bp_header_take_row, file);
  }
  return file->csv ? bp_csv_feed(file->csv, text, error) : bp_arff_feed(file, text, error);
}

static gboolean finish(BpDataFile *file, gboolean fed, GError **error) {
  fed = fed && (!file->csv || bp_csv_finish(file->csv, error)) && bp_header_finish(file, error);
  g_clear_pointer(&file->csv, bp_csv_free);
  g_clear_pointer(&file->attributes, g_ptr_array_unref);
  if (fed && file->rows == 0)
    return bp_fail_at(error, file->path, 0, 0,
                      _("no row of numbers was found. Part the columns with commas, semicolons, "
                        "tabs or spaces."));
  if (fed && file->summaries.trailing_line)
    return bp_fail_at(error, file->path, file->summaries.trailing_line, 0,
                      _("this row lies below a total or other summary, so it may be one too. "
                        "Remove it, or if it is a sample, remove the summaries above it."));
  int doubt = fed ? bp_summaries_doubt(&file->summaries) : 0;
  if (doubt)
    return bp_fail_at(error, file->path, doubt, 0,
                      _("this row could be a sample, or a total or other summary. Remove it, or if "
                        "it is a sample, move it in among the others."));
  return fed && bp_data_file_check_marks(file, error);
}

gboolean bp_data_file_read(BpDataFile *file, GError **error) {
  const char *option = file->is_inputs ? "--encoding" : "data.encoding";
  return finish(file,
                bp_input_pieces(file->files, file->path, file->encoding, option, feed, file, error),
                error);
}
