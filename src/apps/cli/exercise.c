/* bpstep exercise: a variant of a lesson for each student. */
#include "base/output.h"
#include "cli/common.h"
#include "homework/handout.h"
#include "homework/variant.h"

#include <string.h>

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

typedef struct {
  const BpCall *call;
  const char *folder;
  const BpClass *class;
  GPtrArray *variants; /* by student: the lesson as YAML */
} Job;

static BpClass *read_class(const BpCall *call, GError **error) {
  const char *roster = bp_call_text(call, &option_roster);
  int count = 0;
  int seed = 1;
  if (!bp_call_int(call, &option_count, 1, BP_MOST_STUDENTS, &count, error) ||
      !bp_call_int(call, &option_seed, 0, G_MAXINT, &seed, error))
    return NULL;
  if ((count > 0) == (roster != NULL) || !bp_call_has(call, &option_folder)) {
    bp_fail(error, BP_ERROR_USAGE,
            _("give either --count N or --roster FILE, and a folder with -o"));
    return NULL;
  }
  BpClass *class = roster
                       ? bp_class_read_roster(roster, bp_call_text(call, &option_encoding), error)
                       : bp_class_numbered(count);
  if (class)
    class->seed = seed;
  return class;
}

/* An answer file may have been filled in, and a variant handed out. The same bytes do no harm. */
static gboolean put_text(const Job *job, char *path, const char *text, gboolean writing,
                         GError **error) {
  g_autofree char *owned = path;
  g_autofree char *old = NULL;
  if (g_file_get_contents(owned, &old, NULL, NULL) && g_str_equal(old, text))
    return TRUE;
  return writing ? bp_output_save(owned, text, strlen(text), error)
                 : bp_cli_may_replace(job->call, owned, error);
}

static gboolean put_student(const Job *job, guint index, gboolean writing, GError **error) {
  const BpStudent *student = bp_class_student(job->class, index);
  const char *yaml = job->variants->pdata[index];
  g_autoptr(BpLesson) lesson = bp_lesson_parse(student->file, yaml, NULL, error);
  g_autoptr(BpAssignment) assignment = lesson ? bp_assignment_new(lesson, error) : NULL;
  BpHandout handout = {student, lesson, assignment};
  g_autofree char *answers = assignment ? bp_handout_answer_file(&handout) : NULL;
  return answers &&
         put_text(job, bp_student_path(student, job->folder, "keys", "yaml"), yaml, writing,
                  error) &&
         put_text(job, bp_student_path(student, job->folder, "handouts", "txt"), answers, writing,
                  error) &&
         (!writing || bp_handout_save_papers(&handout, job->folder, error));
}

/* `mark` knows only the students of the latest run, so a list of the latecomers alone would lose
 * the others. */
static gboolean keeps_everyone(const Job *job, GError **error) {
  g_autoptr(BpClass) earlier = bp_class_load(job->folder, NULL);
  g_autofree char *path = g_build_filename(job->folder, "exercise.yaml", NULL);
  if (!earlier)
    return bp_cli_may_replace(job->call, path, error);
  const BpStudent *lost = bp_class_left_out(job->class, earlier);
  return !lost || bp_call_has(job->call, &bp_option_force) ||
         bp_fail(error, BP_ERROR_OUTPUT,
                 _("%s has the student %s, who would be left out. List the whole class, or give "
                   "--force."),
                 path, lost->id);
}

/* Nothing is written until every variant has passed, and nothing is in the way. */
static gboolean make_all(const Job *job, BpVariantMaker *maker, GError **error) {
  guint count = job->class->students->len;
  for (guint k = 0; k < count; k++) {
    char *yaml =
        bp_variant_make(maker, job->class->seed, bp_class_student(job->class, k)->id, error);
    g_ptr_array_add(job->variants, yaml);
    if (!yaml || !put_student(job, k, FALSE, error))
      return FALSE;
    bp_cli_progress(_("Making variants"), k + 1, 2 * (gint64)count);
  }
  g_autofree char *handouts = g_build_filename(job->folder, "handouts", NULL);
  g_autofree char *keys = g_build_filename(job->folder, "keys", NULL);
  if (!bp_output_make_folder(handouts, error) || !bp_output_make_folder(keys, error))
    return FALSE;
  for (guint k = 0; k < count; k++) {
    if (!put_student(job, k, TRUE, error))
      return FALSE;
    bp_cli_progress(_("Making variants"), count + k + 1, 2 * (gint64)count);
  }
  return bp_class_save(job->class, job->folder, error);
}

static gboolean report(const Job *job, const BpVariantMaker *maker, GError **error) {
  g_autoptr(BpDocument) document = bp_document_new();
  BpBlock *table = NULL;
  bp_document_say(document,
                  _("Variants made: %u. Values asked in each: %d. Hand out %s/handouts, and keep "
                    "%s/keys."),
                  job->class->students->len, bp_variant_maker_asks(maker), job->folder,
                  job->folder);
  for (BpMistake mistake = 0; mistake < BP_MISTAKE_FIRST_SLIP; mistake++) {
    if (bp_variant_maker_reveals(maker, mistake))
      continue;
    if (!table) {
      table = bp_document_table(document, _("This exercise cannot reveal these mistakes"), 2);
      bp_table_add_text(table, _("Name"));
      bp_table_add_text(table, _("Mistake"));
    }
    bp_table_add_text(table, bp_mistake_id(mistake));
    bp_table_add_text(table, bp_mistake_title(mistake));
  }
  return bp_cli_print(document, error);
}

static gboolean run(BpCall *call, GError **error) {
  g_autoptr(BpClass) class = read_class(call, error);
  g_autoptr(BpLesson) lesson = class ? bp_cli_load_lesson(call, call->operand[0], error) : NULL;
  g_autoptr(BpVariantMaker) maker = lesson ? bp_variant_maker_new(lesson, error) : NULL;
  g_autoptr(GPtrArray) variants = g_ptr_array_new_with_free_func(g_free);
  Job job = {call, bp_call_text(call, &option_folder), class, variants};
  return maker && keeps_everyone(&job, error) && make_all(&job, maker, error) &&
         report(&job, maker, error);
}

const BpCommand bp_command_exercise = {
    .name = "exercise",
    .operands = "LESSON",
    .min_operands = 1,
    .max_operands = 1,
    .summary = N_("Make homework: a worksheet and a key with different numbers for each student"),
    .example = "bpstep exercise first-step --count 3 -o homework",
    .options = (const BpOption *[]){&option_folder, &option_count, &option_roster, &option_seed,
                                    &option_encoding, &bp_option_force, BP_LESSON_OPTIONS, NULL},
    .run = run,
};
