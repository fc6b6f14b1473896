/* The files that a run has read, which no output may replace. */
#pragma once

#include <bpstep/input.h>

/* The disk's files. Each that is opened or looked for is remembered. */
BpFiles bp_input_files(void);

/* For a file that will be read later. */
void bp_input_protect(const char *path);

/* Fails if the file is remembered, under any of its names. */
gboolean bp_check_not_input(const char *path, GError **error);
