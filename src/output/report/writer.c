#include "report/writer.h"

#include "base/output.h"

BpWriter bp_writer_for(BpFormat format) {
  return format == BP_FORMAT_TEXT       ? bp_write_text
         : format == BP_FORMAT_MARKDOWN ? bp_write_markdown
                                        : NULL;
}

gboolean bp_document_write(const BpDocument *document, BpFormat format, BpPage page,
                           BpOutput *output, GError **error) {
  g_autoptr(GString) text = g_string_new(NULL);
  bp_writer_for(format)(text, document, &page);
  bp_output_write(output, text->str, text->len - g_str_has_suffix(text->str, "\n\n"));
  return bp_output_check(output, error);
}
