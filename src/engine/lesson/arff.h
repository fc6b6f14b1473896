#pragma once

#include "lesson/data-file.h"

gboolean bp_arff_recognise(const char *text);
gboolean bp_arff_feed(BpDataFile *file, const char *text, GError **error);
