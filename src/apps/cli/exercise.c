/* bpstep exercise: a variant of a lesson for each student. */
#include "cli/destination.h"
#include "files/inputs.h"

static const BpOption option_folder = {"output", 'o', "DIR",
                                       N_("The folder for the handouts and the keys")};
static const BpOption option_count = {"count", 'n', "N",
                                      N_("Make this many variants, for s001, s002…")};
static const BpOption option_roster = {
    "roster", 0, "FILE", N_("Make one for each student of a CSV with the columns id and name")};
static const BpOption option_seed = {"seed", 0, "N",
                                     N_("Another seed gives everyone other numbers; 1 by default")};
static const BpOption option_encoding = {
    "encoding", 0, "NAME", N_("The roster's encoding, such as GBK, if it is not UTF-8 or UTF-16")};

static BpClass *read_class(BpCall *call, GError **error) {
  const char *roster = bp_call_text(call, &option_roster);
  int count = bp_call_int(call, &option_count, 1, BP_MOST_STUDENTS, 0);
  if ((count > 0) == (roster != NULL) || !bp_call_has(call, &option_folder))
    bp_call_refuse(call, _("give either --count N or --roster FILE, and a folder with -o"));
  if (!bp_call_check(call, error))
    return NULL;
  if (!roster)
    return bp_class_numbered(count);
  g_autofree char *text = bp_input_text(bp_input_files(), roster, BP_MAX_ROSTER_BYTES,
                                        bp_call_text(call, &option_encoding), "--encoding", error);
  return text ? bp_class_from_roster(roster, text, bp_cli_listener, error) : NULL;
}

static gboolean run(BpCall *call, GError **error) {
  BpExerciseOptions options = {bp_call_int(call, &option_seed, 0, G_MAXINT, 1),
                               bp_call_has(call, &bp_option_force), bp_cli_page(NULL),
                               bp_cli_listener};
  g_autoptr(BpClass) class = read_class(call, error);
  g_autoptr(BpLesson) lesson = class ? bp_cli_lesson(call, error) : NULL;
  g_autoptr(BpFolder) folder =
      lesson ? bp_cli_open_folder(call, bp_call_text(call, &option_folder), "exercise", error)
             : NULL;
  g_autoptr(GString) summary = g_string_new(NULL);
  BpOutput output = bp_output_to_string(summary);
  return folder && bp_write_exercise(lesson, class, options, folder, &output, error) &&
         bp_disk_folder_commit(folder, error) && bp_cli_print(summary->str, error);
}

const BpCommand bp_command_exercise = {
    .name = "exercise",
    .operands = "LESSON",
    .summary = N_("Make homework: a worksheet and a key with different numbers for each student"),
    .example = "bpstep exercise first-step --count 3 -o homework",
    .options = BP_OPTIONS(&option_folder, &option_count, &option_roster, &option_seed,
                          &option_encoding, &bp_option_force, BP_LESSON_OPTIONS),
    .run = run,
};
