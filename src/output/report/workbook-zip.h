/* libxlsxwriter writes each part of a workbook to a temporary file, and does not look for errors
 * there. On a full disk it zips the parts cut short, and reports success. */
#pragma once

#include <glib.h>

/* Whether every part of the zip closes the XML element that it opens. */
gboolean bp_workbook_zip_is_whole(const char *path);
