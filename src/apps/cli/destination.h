/* Where a command's output goes, in which format, and what it may replace. */
#pragma once

#include "cli/common.h"
#include "files/file.h"
#include "files/folder.h"

/* Ends a list of formats. */
#define BP_END BP_FORMAT_COUNT

/* The one of `formats` that `option` names; else the one that -o ends in; else the first. */
BpFormat bp_cli_format(BpCall *call, const BpOption *option, const BpFormat *formats);

/* The one that a file's name ends in, or BP_END. */
BpFormat bp_cli_format_of_file(const char *path, const BpFormat *formats);

/* The width and colour for text that goes to `path`, which is NULL for standard output. */
BpPage bp_cli_page(const char *path);

/* Without --force, the first replaces no lesson and no sheet that a person typed. The second is for
 * a file that people go on to edit, and replaces nothing. */
BpFile *bp_cli_open(const BpCall *call, const BpLesson *lesson, const char *path, BpFormat format,
                    GError **error);
BpFile *bp_cli_open_new(const BpCall *call, const char *path, GError **error);

/* `job` names the folder's record. */
BpFolder *bp_cli_open_folder(const BpCall *call, const char *path, const char *job, GError **error);

/* To standard output. */
gboolean bp_cli_print(const char *text, GError **error);
