#include "homework/results.h"

#include "base/number.h"
#include "base/text.h"
#include "figure/canvas.h"
#include "plot/bars.h"
#include "report/paper.h"
#include "report/verdicts.h"

#include <string.h>

enum { MOST_UNREAD_LISTED = 5 };

BpResults *bp_results_new(const BpClass *class) {
  BpResults *results = g_new(BpResults, 1);
  BpPool *pool = bp_pool_new();
  *results = (BpResults){pool, class, bp_pool_array(pool, BpResult, class->students->len),
                         g_ptr_array_new(), bp_copying_new()};
  return results;
}

void bp_results_free(BpResults *results) {
  if (!results)
    return;
  g_ptr_array_unref(results->notices);
  bp_copying_free(results->copying);
  bp_pool_free(results->pool);
  g_free(results);
}

void bp_results_notice(BpResults *results, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_ptr_array_add(results->notices,
                  bp_pool_take(results->pool, g_strdelimit(bp_text_printable(text), "\n", ' ')));
}

static void note_doubts(BpResults *results, const BpResult *result, const BpMarking *marking) {
  int listed = 0;
  for (const BpJudgement *mark = marking->mark; mark < marking->mark + marking->count; mark++)
    if (mark->verdict == BP_VERDICT_UNREAD && listed++ < MOST_UNREAD_LISTED)
      bp_results_notice(results, _("%s:%d: '%s = %s' was not read. %s"), result->file,
                        mark->answer->line, mark->answer->name, mark->answer->written,
                        mark->problem);
  if (listed > MOST_UNREAD_LISTED)
    bp_results_notice(results, _("%s: unread lines in all: %d. The feedback lists them."),
                      result->file, listed);
  if (marking->count == 0)
    bp_results_notice(results, _("%s: no answer is filled in."), result->file);
  if (result->grade.coarse > 0)
    bp_results_notice(results, _("%s: answers with too few decimals, which earn no mark: %d."),
                      result->file, result->grade.coarse);
}

static gboolean save_feedback(const BpStudent *student, const BpGrade *grade,
                              const BpMarking *marking, const char *path, GError **error) {
  g_autoptr(BpDocument) document = bp_document_new();
  g_autofree char *who = bp_student_title(student);
  bp_document_heading(document, 1, bp_lesson_title(marking->lesson));
  bp_document_heading(
      document, 2,
      bp_pool_printf(document->pool, _("Marks: %d of %d"), bp_grade_score(grade), grade->asked));
  if (grade->carried > 0)
    bp_document_say(document, _("Marks for sound working on an earlier wrong number: %d."),
                    grade->carried);
  if (grade->unanswered > 0)
    bp_document_say(document, _("Values that were asked but not answered: %d."), grade->unanswered);
  if (grade->unearned > 0)
    bp_document_say(
        document,
        _("Values that follow only from zeros, guesses or copied numbers, and earn no mark: %d."),
        grade->unearned);
  bp_verdicts_add(document, marking, FALSE);
  return bp_paper_save(path, document,
                       (BpPaperStyle){bp_pool_printf(document->pool, _("Feedback for %s"), who)},
                       error);
}

gboolean bp_results_add(BpResults *results, guint student, const BpAssignment *assignment,
                        const BpMarking *marking, const char *feedback, GError **error) {
  BpResult *result = &results->result[student];
  if (marking->count > 0 && marking->count == marking->tally[BP_VERDICT_UNREAD]) {
    result->standing = BP_STANDING_UNREADABLE;
    bp_results_notice(results,
                      _("%s: not marked, because none of its lines could be read. Save the answers "
                        "as plain text, laid out as in the handout."),
                      result->file);
    return TRUE;
  }
  result->grade = bp_grade(assignment, marking);
  result->unread = marking->tally[BP_VERDICT_UNREAD];
  for (int k = 0; result->grade.mistakes && k < marking->first_wrong->causes; k++)
    result->first_mistake =
        bp_pool_printf(results->pool, "%s%s%s", k ? result->first_mistake : "", k ? " " : "",
                       bp_mistake_id(marking->first_wrong->cause[k]));
  note_doubts(results, result, marking);
  int alike = bp_copying_add(results->copying, (int)student, marking, assignment->count);
  if (alike != BP_NONE)
    bp_results_notice(
        results, _("%s: most answers are the same as in %s, although the two variants differ."),
        result->file, results->result[alike].file);
  return save_feedback(bp_class_student(results->class, student), &result->grade, marking, feedback,
                       error);
}

/* Excel would turn 0123 into 123, round a long number, and take 3-4 for a date. */
static void append_id(GString *out, const char *id) {
  gsize length = strlen(id);
  gboolean kept = strspn(id, "0123456789") == length && *id != '0' && length <= 11;
  if (!kept && g_ascii_isdigit(*id) && strspn(id, "0123456789eE.-/:") == length)
    g_string_append_printf(out, "\"=\"\"%s\"\"\"", id);
  else
    bp_text_append_csv(out, id);
}

char *bp_results_grades(const BpResults *results) {
  static const char *const standings[] = {"missing", "unreadable", "repeated", "marked"};
  GString *out = g_string_new("\uFEFFid,name,status,score,out_of,percent,right,carried,wrong,"
                              "unanswered,unread,first_mistake,file\n");
  for (guint k = 0; k < results->class->students->len; k++) {
    const BpResult *result = &results->result[k];
    const BpGrade *grade = &result->grade;
    append_id(out, bp_class_student(results->class, k)->id);
    bp_text_append_csv(g_string_append_c(out, ','), bp_class_student(results->class, k)->name);
    g_string_append_printf(out, ",%s,", standings[result->standing]);
    if (result->standing == BP_STANDING_MARKED)
      g_string_append_printf(
          out, "%d,%d,%.0f,%d,%d,%d,%d,%d,", bp_grade_score(grade), grade->asked,
          bp_number_round(100.0 * bp_grade_score(grade) / MAX(grade->asked, 1), 0), grade->right,
          grade->carried, grade->wrong + grade->unearned + grade->coarse, grade->unanswered,
          result->unread);
    else
      g_string_append(out, ",,,,,,,,");
    g_string_append_printf(out, "%s,", result->first_mistake ? result->first_mistake : "");
    bp_text_append_csv(out, result->file ? result->file : "");
    g_string_append_c(out, '\n');
  }
  return g_string_free(out, FALSE);
}

/* The commonest first. Returns how many there are. */
static int rank_mistakes(const BpResults *results, BpBar *bars) {
  int count = 0;
  for (int mistake = 0; mistake <= BP_MISTAKE_COUNT; mistake++) {
    gboolean known = mistake < BP_MISTAKE_COUNT;
    BpBar bar = {known ? bp_mistake_title(mistake) : _("No known cause")};
    for (guint k = 0; k < results->class->students->len; k++)
      bar.value += known ? results->result[k].grade.mistakes >> mistake & 1
                         : (guint)results->result[k].grade.unexplained;
    int place = count;
    for (; place > 0 && bars[place - 1].value < bar.value; place--)
      bars[place] = bars[place - 1];
    bars[place] = bar;
    count += bar.value > 0;
  }
  return count;
}

static const char *overview(BpPool *pool, const BpResults *results) {
  int marked = 0;
  double sum = 0;
  for (guint k = 0; k < results->class->students->len; k++) {
    marked += results->result[k].standing == BP_STANDING_MARKED;
    sum +=
        100.0 * bp_grade_score(&results->result[k].grade) / MAX(results->result[k].grade.asked, 1);
  }
  return bp_pool_printf(pool, _("Students marked: %d of %u. Mean score: %.0f%%."), marked,
                        results->class->students->len, sum / MAX(marked, 1));
}

void bp_results_summarise(const BpResults *results, BpDocument *document) {
  BpBar bars[BP_MISTAKE_COUNT + 1];
  int count = rank_mistakes(results, bars);
  bp_document_say(document, "%s", overview(document->pool, results));
  if (count > 0) {
    bp_document_heading(document, 2, _("Commonest mistakes"));
    BpBlock *table = bp_document_table(document, NULL, 2);
    bp_table_add_text(table, _("Mistake"));
    bp_table_add_text(table, _("Students"));
    for (int k = 0; k < count; k++) {
      bp_table_add_text(table, bars[k].label);
      bp_table_add_text(table, bp_pool_printf(document->pool, "%.0f", bars[k].value));
    }
  }
  if (results->notices->len > 0)
    bp_document_heading(document, 2, _("To look at"));
  for (guint k = 0; k < results->notices->len; k++)
    bp_document_say(document, "%s", (const char *)results->notices->pdata[k]);
}

gboolean bp_results_save_plot(const BpResults *results, const char *path, GError **error) {
  g_autoptr(BpPool) pool = bp_pool_new();
  BpBar bars[BP_MISTAKE_COUNT + 1];
  BpBars chart = {_("Commonest mistakes"), overview(pool, results), _("Students"),
                  rank_mistakes(results, bars), bars};
  g_autoptr(BpScene) scene = bp_plot_bars(BP_USUAL_PLOT_LOOK, &chart);
  return bp_canvas_save(path, BP_CANVAS_PNG, &(BpCanvasOptions){chart.title}, scene, error);
}
