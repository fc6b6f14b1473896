/* Changing many files of a folder at once. New files wait in a hidden folder, under numbers. A plan
 * that lists every move is saved before the first is made, so that whoever comes next can finish
 * what a killed run began. A process stages for one folder at a time. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* Makes the folder if need be, and waits until no other run is at work in it. */
gboolean bp_staging_begin(const char *folder, GError **error);

/* A new file, and its number. */
FILE *bp_staging_add(int *number);

/* `number` is BP_NONE for a file to remove. */
void bp_staging_plan(int number, const char *name);
gboolean bp_staging_commit(GError **error);

/* Throws away what has not been committed. The second is safe in a signal handler. */
void bp_staging_end(void);
void bp_staging_abandon(void);

/* For a folder that is only read: finishes a plan that was left in it, if there is one. */
gboolean bp_staging_settle(const char *folder, GError **error);
