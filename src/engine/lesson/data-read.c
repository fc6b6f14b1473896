/* Streaming a data file through the reader of its format. */
#include "lesson/data-read.h"

#include "lesson/arff.h"
#include "lesson/data-header.h"

static gboolean feed(const char *text, gpointer data, GError **error) {
  BpDataFile *file = data;
  if (!file->csv && !file->values && !bp_arff_recognise(text)) {
    file->spaced_width = bp_csv_spaced_width(text);
    file->separator = (char)(file->spaced_width ? ' ' : bp_csv_separator(text));
    file->csv = bp_csv_new(file->path, file->separator, bp_header_take_row, file);
  }
  return file->csv ? bp_csv_feed(file->csv, text, error) : bp_arff_feed(file, text, error);
}

gboolean bp_data_file_read(BpDataFile *file, GError **error) {
  const char *option = file->is_inputs ? "--encoding" : "data.encoding";
  gboolean read =
      bp_input_pieces(file->files, file->path, file->encoding, option, feed, file, error) &&
      (!file->csv || bp_csv_finish(file->csv, error)) && bp_header_finish(file, error);
  g_clear_pointer(&file->csv, bp_csv_free);
  if (read && file->rows == 0)
    return bp_fail_at(error, file->path, 0, 0,
                      _("no row of numbers was found. Part the columns with commas, semicolons, "
                        "tabs or spaces."));
  return read && bp_summaries_check(&file->summaries, file->path, error) &&
         bp_data_file_check_marks(file, error);
}
