#pragma once

#include "lesson/data-file.h"

/* Gives every row of data in a table or an ARFF file to file->visit. */
gboolean bp_data_file_read(BpDataFile *file, GError **error);
