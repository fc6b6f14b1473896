#include "check/reading/place.h"

#include "base/language.h"

#include <math.h>

enum { ANSWERS_COMPARED = 256, LONGEST_MENTION = 200 };

static const char punctuation[] = " \t#*>:=,.;-/)]";
static const char sample_words[] = "training sample|training example|sample|pattern|样本";
static const char batch_words[] =
    "the whole batch|whole batch|batch|mean|average|total|overall|整批汇总|整批|批次|平均|合计";
static const char phase_words[] =
    "forward|back|loss|error|updat|gradient|weight|activ|output|"
    "hidden|init|comput|calc|前|反向|损失|误差|更新|梯度|权|计算|初始";

/* What a line says; 0 where it says nothing. */
typedef struct {
  gint64 step, pass, sample;
  gboolean batch;
  gboolean iteration; /* the step is called so, and cannot be a part of the work */
} Place;

enum { NEXT = -2 };

static gint64 take_chinese_count(BpSlice *slice) {
  static const char numerals[] = "一二三四五六七八九十";
  gint64 count = 0;
  for (; !bp_slice_is_empty(*slice) && count < 100; slice->start = g_utf8_next_char(slice->start)) {
    const char *numeral = g_utf8_strchr(numerals, -1, g_utf8_get_char(slice->start));
    if (!numeral)
      break;
    gint64 digit = g_utf8_pointer_to_offset(numerals, numeral) + 1;
    count = digit == 10 ? MAX(count, 1) * 10 : count + digit;
  }
  return count;
}

/* Returns −1 if no whole number follows. A count too large for any run stays too large. */
static gint64 take_count(BpSlice *slice) {
  BpSlice rest = bp_slice_skip(*slice, " \t#:=");
  BpSlice number = bp_find_number(rest);
  const char *end = bp_slice_skip(rest, "0123456789").start;
  gint64 count = 0;
  for (const char *at = rest.start; at < end; at++)
    count = MIN(count * 10 + (*at - '0'), BP_MAX_STEPS + 1);
  if (end == rest.start && (count = take_chinese_count(&rest)) > 0)
    end = rest.start;
  else if (end == rest.start || (end < number.end && *end != '/'))
    return -1;
  slice->start =
      bp_slice_skip((BpSlice){end, slice->end}, end < number.end ? "/0123456789" : "").start;
  return count;
}

static gboolean take_numbered(BpSlice *slice, const char *words, gint64 *number) {
  BpSlice rest = *slice;
  gint64 count = bp_slice_take(&rest, words) ? take_count(&rest) : -1;
  if (count < 0)
    return FALSE;
  *number = count > 0 ? count : -1;
  *slice = rest;
  return TRUE;
}

/* "2nd", "second", "第二" or "next"; 0 if there is none. */
static gint64 take_rank(BpSlice *slice) {
  static const char *const ranks[] = {"first ", "second ",  "third ",  "fourth ", "fifth ",
                                      "sixth ", "seventh ", "eighth ", "ninth ",  "tenth "};
  bp_slice_take(slice, "the ");
  if (bp_slice_take(slice, "next |下一"))
    return NEXT;
  for (gsize k = 0; k < G_N_ELEMENTS(ranks); k++)
    if (bp_slice_take(slice, ranks[k]))
      return (gint64)k + 1;
  gint64 count = 0;
  if (take_numbered(slice, "第", &count))
    return count;
  count = bp_slice_is_empty(*slice) || !g_ascii_isdigit(*slice->start) ? 0 : take_count(slice);
  return bp_slice_take(slice, "st |nd |rd |th ") ? MAX(count, 0) : 0;
}

static gboolean take_ordinal(BpSlice *slice, Place *place) {
  const struct {
    const char *words;
    gint64 *number;
  } units[] = {{"iteration|次迭代|次训练", &place->step},
               {"step|pass|round|update|forward pass|步|次更新|次前向传播", &place->step},
               {"epoch|轮", &place->pass},
               {"training sample|training example|sample|example|pattern|个样本|个训练样本|组样本",
                &place->sample}};
  BpSlice rest = *slice;
  gint64 count = take_rank(&rest);
  if (count == 0)
    return FALSE;
  rest = bp_slice_skip(rest, " ");
  for (gsize k = 0; k < G_N_ELEMENTS(units); k++) {
    /* The next step is mostly a part of the work. */
    if ((count != NEXT || k != 1) && bp_slice_take(&rest, units[k].words)) {
      *units[k].number = count;
      place->iteration |= k == 0;
      *slice = rest;
      return TRUE;
    }
  }
  return FALSE;
}

/* "batch" alone, but not the setting in "batch size 2". */
static gboolean take_batch(BpSlice *slice, Place *place) {
  gsize length = bp_slice_starts(*slice, batch_words);
  BpSlice rest = bp_slice_skip((BpSlice){slice->start + length, slice->end}, punctuation);
  if (length == 0 ||
      !(bp_slice_is_empty(rest) || bp_slice_is(rest, "mean|average|sum|total|update")))
    return FALSE;
  place->batch = TRUE;
  slice->start = slice->end;
  return TRUE;
}

/* "(1 of 2 in the batch)" */
static gboolean take_remark(BpSlice *slice) {
  BpSlice remark = bp_slice_starts(*slice, "(") ? bp_slice_until(*slice, ')') : *slice;
  if (remark.end == slice->end || !bp_slice_mentions(remark, "batch|批"))
    return FALSE;
  slice->start = remark.end + 1;
  return TRUE;
}

static gint64 first_sample_of(const BpLesson *lesson, gint64 step) {
  return (step - 1) % bp_lesson_pass_length(lesson) * lesson->schedule.batch;
}

static void start_step(BpReading *reading, gint64 step) {
  if (step != reading->step)
    reading->step_start = reading->answers->len;
  reading->step = step;
  reading->possible_step = 0;
  reading->step_lost = FALSE;
  reading->context.weights_new = reading->context.gone_back = reading->context.updated = FALSE;
  reading->context.rerun = BP_RERUN_NONE;
}

/* This step if it has the sample, or else the next that does. */
static gint64 step_with(const BpReading *reading, gint64 sample) {
  const BpLesson *lesson = reading->lesson;
  gint64 length = bp_lesson_pass_length(lesson);
  if (lesson->schedule.shuffle || reading->step < 1 || sample >= lesson->samples.count)
    return reading->step;
  gint64 ahead = sample / lesson->schedule.batch - (reading->step - 1) % length;
  return reading->step + (ahead + length) % length;
}

static void start_sample(BpReading *reading, gint64 sample) {
  reading->sample = sample > 0 ? (int)sample - 1 : G_MAXINT - 1;
  if (!reading->step_named)
    start_step(reading, step_with(reading, reading->sample));
}

static gint64 step_of(const BpLesson *lesson, Place place) {
  return place.pass > 0 ? (place.pass - 1) * bp_lesson_pass_length(lesson) + MAX(place.step, 1)
                        : place.step + place.pass;
}

/* "Step 2: backward pass" numbers a part of the work, unless the values then start over. */
static void move_to(BpReading *reading, Place place, BpSlice rest) {
  gboolean worded =
      !bp_slice_is_empty(rest) && !place.sample && !place.batch && !place.pass && !place.iteration;
  gint64 step = step_of(reading->lesson, place);
  if (step != 0 && worded &&
      (step > reading->lesson->steps || bp_slice_mentions(rest, phase_words))) {
    reading->possible_step = step;
    reading->likely = FALSE;
  } else if (step != 0) {
    start_step(reading, MAX(step, 0));
    reading->step_named = place.step != 0;
    reading->sample = BP_NONE;
  }
  reading->context.sample_named = place.sample != 0;
  if (place.sample != 0)
    start_sample(reading, place.sample);
  if (place.batch)
    reading->sample = BP_NONE;
}

/* "Example 3" is a book's, unless the lesson has such a sample among others. */
static gboolean take_example(const BpLesson *lesson, BpSlice *slice, Place *place) {
  BpSlice rest = *slice;
  gint64 number = 0;
  if (!take_numbered(&rest, "example|instance|data point", &number) || lesson->samples.count < 2 ||
      number > lesson->samples.count)
    return FALSE;
  place->sample = number;
  *slice = rest;
  return TRUE;
}

static gboolean take_part(const BpLesson *lesson, BpSlice *rest, Place *place) {
  if (take_numbered(rest, "iteration|iter|迭代", &place->step))
    return place->iteration = TRUE;
  return take_numbered(rest, "step|pass|round|update|步骤|步", &place->step) ||
         take_numbered(rest, "epoch|轮次", &place->pass) ||
         take_numbered(rest, sample_words, &place->sample) || take_example(lesson, rest, place) ||
         take_ordinal(rest, place) || take_batch(rest, place);
}

/* "2. ", "[" or "Now for", before a place. */
static BpSlice skip_opening(BpSlice line) {
  BpSlice rest = bp_slice_skip(bp_slice_skip(line, punctuation), "([");
  BpSlice numbered = rest;
  if (take_count(&numbered) > 0 && bp_slice_starts(numbered, ". |)|,"))
    rest = bp_slice_skip(numbered, punctuation);
  return bp_slice_skip_all(rest, "", "now |for |in |at |on |对于|在");
}

/* Returns the end of the place, or NULL. Two steps or samples in a row head a table's columns. In
 * "iteration 2, step 1", the step is a part of the iteration. */
static const char *find_place(const BpLesson *lesson, BpSlice line, Place *place) {
  BpSlice rest = skip_opening(line);
  const char *end = NULL;
  for (Place before = *place; take_part(lesson, &rest, place) || (end && take_remark(&rest));
       before = *place) {
    if (((before.step && before.step != place->step) ||
         (before.sample && before.sample != place->sample)) &&
        bp_slice_holds((BpSlice){end, rest.start}, '\t'))
      return NULL;
    place->step = before.iteration ? before.step : place->step;
    end = rest.start;
    rest = bp_slice_skip(rest, punctuation);
  }
  return end;
}

static void resolve_next(const BpReading *reading, Place *place) {
  const BpLesson *lesson = reading->lesson;
  gint64 step = MAX(reading->step, 1);
  gint64 sample = MAX(reading->sample, first_sample_of(lesson, step));
  if (place->step == NEXT)
    place->step = step + 1;
  if (place->pass == NEXT)
    place->pass = (step - 1) / bp_lesson_pass_length(lesson) + 2;
  if (place->sample == NEXT)
    place->sample = (sample + 1) % lesson->samples.count + 1;
}

/* The first place anywhere in a short text; or an empty slice. */
static BpSlice find_mention(const BpReading *reading, BpSlice text, Place *place) {
  for (const char *at = text.start; at < MIN(text.end, text.start + LONGEST_MENTION);
       at = g_utf8_next_char(at)) {
    BpSlice rest = {at, text.end};
    Place part = {0};
    if ((g_ascii_isalnum(*at) ? at == text.start || !g_ascii_isalnum(at[-1]) : *at & 0x80) &&
        take_part(reading->lesson, &rest, &part) && !part.batch) {
      const char *end = find_place(reading->lesson, (BpSlice){at, text.end}, place);
      resolve_next(reading, place);
      return (BpSlice){at, end ? end : at};
    }
  }
  return (BpSlice){text.end, text.end};
}

/* "Weights after iteration 2:" and, in a batch, "Forward pass for sample 2" say where we are. Any
 * other mention counts only if the values then start over. */
void bp_reading_mention_place(BpReading *reading, BpSlice text, gboolean heading) {
  const BpLesson *lesson = reading->lesson;
  Place place = {0};
  BpSlice mention = find_mention(reading, text, &place);
  if (bp_slice_is_empty(mention))
    return;
  BpSlice rest = bp_slice_until(bp_slice_skip((BpSlice){mention.end, text.end}, punctuation), '(');
  BpSlice before = bp_last_word((BpSlice){text.start, mention.start});
  gint64 step = place.sample > 0 && !step_of(lesson, place) ? step_with(reading, place.sample - 1)
                                                            : step_of(lesson, place);
  gboolean titles =
      place.sample > 0 && lesson->schedule.batch > 1
          ? !bp_slice_has_digit(rest) && !bp_slice_mentions(rest, "and|第|和")
          : place.iteration && bp_slice_is_empty(rest) && bp_slice_is(before, "after|in|of|at|(|-");
  if (heading && titles) {
    move_to(reading, place, (BpSlice){0});
  } else if (step > reading->step) {
    reading->possible_step = step;
    reading->likely = place.sample > 0 || place.iteration;
  }
}

/* A program's "step=2" holds for its whole line, wherever it stands. */
static void take_field(BpReading *reading, BpSlice line) {
  Place place = {0};
  BpSlice field = find_mention(reading, line, &place);
  if (bp_slice_mentions(field, "=|:") && place.sample == 0)
    move_to(reading, place, (BpSlice){0});
}

BpSlice bp_reading_take_place(BpReading *reading, BpSlice line) {
  Place place = {0};
  const char *end = find_place(reading->lesson, line, &place);
  reading->context.sample_named = FALSE;
  if (!end && bp_slice_mentions(line, "step=|step:|step =|iter=|iter:|iteration=|iteration:"))
    take_field(reading, line);
  if (!end)
    return line;
  resolve_next(reading, &place);
  move_to(reading, place, bp_slice_skip((BpSlice){end, line.end}, punctuation));
  return bp_slice_skip((BpSlice){end, line.end}, " \t:,.;)]");
}

gboolean bp_reading_is_place(const BpReading *reading, BpSlice text) {
  return find_place(reading->lesson, text, &(Place){0}) == text.end;
}

const BpAnswer *bp_reading_earlier(const BpReading *reading, BpAddress address) {
  guint end = MIN(reading->answers->len, reading->step_start + ANSWERS_COMPARED);
  for (guint k = reading->step_start; k < end; k++) {
    const BpAnswer *answer = bp_reading_answer(reading, k);
    if (answer->kind == BP_ANSWER_VALUE && answer->sample == reading->sample &&
        bp_address_equal(answer->address, address))
      return answer;
  }
  return NULL;
}

static gboolean is_forward(BpAddress address) {
  return address.quantity <= BP_A || address.quantity == BP_LOSS;
}

/* A value that is only recalled has the same number as before. */
static gboolean starts_over(const BpAnswer *earlier, const BpAnswer *answer) {
  if (!earlier || !is_forward(answer->address))
    return FALSE;
  double unit = pow(10, -MAX(MIN(earlier->decimals, answer->decimals), 1));
  return answer->kind != BP_ANSWER_VALUE || fabs(answer->value - earlier->value) > 1.01 * unit;
}

static void follow_possible_step(BpReading *reading, const BpAnswer *answer) {
  const BpAnswer *earlier = bp_reading_earlier(reading, answer->address);
  gboolean fresh = !earlier && !answer->may_be_old &&
                   !bp_address_is_given(reading->lesson->net, answer->address);
  if (reading->possible_step > reading->step &&
      (starts_over(earlier, answer) ||
       (fresh && reading->likely && reading->context.gone_back && is_forward(answer->address)))) {
    start_step(reading, reading->possible_step);
    reading->sample = BP_NONE;
  } else if (fresh) {
    reading->possible_step = 0;
  }
}

static void refuse(BpAnswer *answer, const char *problem) {
  answer->kind = answer->kind == BP_ANSWER_BLANK ? answer->kind : BP_ANSWER_UNREAD;
  answer->problem = problem;
}

/* Going forward again after the update is the next step only if that has the same samples. */
static void follow_rerun(BpReading *reading, BpAddress address) {
  BpRerun rerun = reading->context.rerun;
  reading->context.rerun = address.quantity == BP_W ? BP_RERUN_POSSIBLE : BP_RERUN_NONE;
  if (!is_forward(address) || (rerun == BP_RERUN_POSSIBLE && !bp_reading_earlier(reading, address)))
    return;
  gboolean clear =
      bp_lesson_pass_length(reading->lesson) == 1 || reading->possible_step == reading->step + 1;
  start_step(reading, reading->step + 1);
  reading->step_lost = !clear;
  reading->sample = BP_NONE;
}

void bp_reading_place(BpReading *reading, const BpMeaning *meaning, BpAnswer *answer) {
  const BpLesson *lesson = reading->lesson;
  gboolean worked = meaning && !bp_address_is_given(lesson->net, meaning->address);
  if (worked && reading->context.updated && reading->possible_step <= reading->step &&
      answer->kind == BP_ANSWER_VALUE && is_forward(answer->address) &&
      starts_over(bp_reading_earlier(reading, answer->address), answer))
    reading->context.rerun = BP_RERUN_ANNOUNCED;
  if (worked && reading->context.rerun)
    follow_rerun(reading, meaning->address);
  if (meaning && reading->possible_step != 0)
    follow_possible_step(reading, answer);
  reading->step_named = FALSE;
  answer->step = MAX(reading->step, 1);
  answer->sample = reading->sample;
  if (reading->step < 1)
    refuse(answer, _("Steps are counted from 1."));
  else if (reading->step_lost)
    refuse(answer, _("The next step has other samples. If it is meant, put a line such as 'step 2' "
                     "before this."));
  else if (meaning && meaning->place > 0 && !lesson->schedule.shuffle)
    answer->sample = (int)first_sample_of(lesson, reading->step) + meaning->place - 1;
  else if (meaning && meaning->place > 0 && reading->sample == BP_NONE)
    refuse(answer, _("The samples are shuffled, so put a line such as 'sample 1' before this."));
}
