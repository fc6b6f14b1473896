#pragma once

#include "lesson/data-file.h"

/* A BpCsvVisitor of a BpDataFile. It holds the first row of data back until the next, or the end.
 */
gboolean bp_header_take_row(const BpCsvRow *row, gpointer data, GError **error);
gboolean bp_header_finish(BpDataFile *file, GError **error);
