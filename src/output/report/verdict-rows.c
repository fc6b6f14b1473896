/* A judged sheet as CSV or JSON, in the trace's own names and signs. */
#include "base/number.h"
#include "base/text.h"
#include "report/trace.h"
#include "report/verdicts.h"

#include <math.h>

const char bp_verdicts_csv_heading[] =
    "file,line,step,sample,quantity,from,node,written,value,expected,verdict,mistake\n";

static const char *or_empty(const char *text) {
  return text ? text : "";
}

static void append_csv_row(GString *out, const BpJudgement *mark, gboolean hint) {
  gboolean read = mark->verdict != BP_VERDICT_UNREAD;
  g_string_append_printf(out, ",%d,", mark->answer->line);
  if (read)
    bp_append_csv_address(out, mark->step, mark->address);
  bp_text_append_csv(g_string_append(out, read ? "," : ",,,,,"), or_empty(mark->answer->written));
  g_string_append_printf(
      out, ",%s,%s,%s,", read && isfinite(mark->value) ? bp_number_exact(mark->value).text : "",
      read && !hint ? bp_number_exact(mark->expected).text : "", bp_verdict_id(mark->verdict));
  for (int k = 0; k < mark->causes; k++)
    g_string_append(g_string_append(out, k ? " " : ""), bp_mistake_id(mark->cause[k]));
  g_string_append_c(out, '\n');
}

void bp_verdicts_append_csv(GString *out, const BpMarking *marking, gboolean hint) {
  for (int k = 0; k < marking->count; k++) {
    bp_text_append_csv(out, marking->sheet->path);
    append_csv_row(out, &marking->mark[k], hint);
  }
}

static void append_member(GString *out, const char *name, const char *text) {
  g_string_append_printf(out, ", \"%s\": ", name);
  if (text)
    bp_text_append_json(out, text);
  else
    g_string_append(out, "null");
}

static void append_causes(GString *out, const BpJudgement *mark, gboolean hint) {
  g_string_append_printf(out, ", \"doubtful\": %s", mark->doubtful ? "true" : "false");
  if (mark->together)
    g_string_append(out, ", \"together\": true");
  if (mark->repeats)
    g_string_append_printf(out, ", \"repeats_line\": %d", mark->repeats->answer->line);
  if (hint) {
    append_member(out, "hint", mark->causes ? bp_mistake_hint(mark->cause[0]) : NULL);
    return;
  }
  g_autoptr(BpPool) pool = bp_pool_new();
  const BpLine *line = &mark->explanation->working;
  append_member(out, "explanation", mark->explanation->cause);
  if (line->name)
    append_member(out, "working",
                  bp_math_text(pool, bp_math_equation(pool, line->name, line->formula,
                                                      line->numbers, line->result)));
}

static void append_json_answer(GString *out, const BpJudgement *mark, gboolean hint) {
  g_string_append_printf(out, "{\"line\": %d", mark->answer->line);
  append_member(out, "name", mark->answer->name);
  append_member(out, "written", mark->answer->written);
  if (mark->verdict == BP_VERDICT_UNREAD) {
    append_member(out, "problem", mark->problem);
  } else {
    bp_append_json_address(g_string_append(out, ", "), mark->step, mark->address);
    g_string_append_printf(out, ", \"value\": %s, \"expected\": %s",
                           isfinite(mark->value) ? bp_number_exact(mark->value).text : "null",
                           hint ? "null" : bp_number_exact(mark->expected).text);
  }
  append_member(out, "verdict", bp_verdict_id(mark->verdict));
  g_string_append(out, ", \"mistakes\": [");
  for (int k = 0; k < mark->causes; k++)
    bp_text_append_json(g_string_append(out, k ? ", " : ""), bp_mistake_id(mark->cause[k]));
  g_string_append_c(out, ']');
  if (mark->verdict == BP_VERDICT_WRONG)
    append_causes(out, mark, hint);
  g_string_append_c(out, '}');
}

void bp_verdicts_append_json(GString *out, const BpMarking *marking, gboolean hint) {
  bp_text_append_json(g_string_append(out, "{\"file\": "), marking->sheet->path);
  g_string_append_printf(out, ", \"passed\": %s, \"blanks\": %d",
                         bp_marking_passes(marking) ? "true" : "false", marking->blanks);
  if (marking->first_wrong)
    g_string_append_printf(out, ", \"first_wrong_line\": %d", marking->first_wrong->answer->line);
  append_member(out, "convention", marking->convention);
  g_string_append(out, ",\n   \"verdicts\": {");
  for (BpVerdict verdict = 0; verdict < BP_VERDICT_COUNT; verdict++)
    g_string_append_printf(out, "%s\"%s\": %d", verdict ? ", " : "", bp_verdict_id(verdict),
                           marking->tally[verdict]);
  g_string_append(out, "},\n   \"answers\": [");
  for (int k = 0; k < marking->count; k++)
    append_json_answer(g_string_append(out, k ? ",\n    " : "\n    "), &marking->mark[k], hint);
  g_string_append(out, "]}");
}
