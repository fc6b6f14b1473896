/* Which step and sample an answer belongs to. */
#include "base/error.h"
#include "check/reading/reading.h"
#include "trace/address.h"

enum { ANSWERS_COMPARED = 256 };

static const char punctuation[] = " \t#*>:=,.;-/";
static const char step_words[] = "step|iteration|iter|步骤|迭代|步";
static const char pass_words[] = "epoch|轮次";
static const char sample_words[] = "training sample|training example|sample|pattern|样本";
static const char batch_words[] = "the whole batch|whole batch|batch|整批汇总|整批|批次";
static const char phase_words[] =
    "forward|back|loss|error|updat|gradient|weight|activ|output|"
    "hidden|init|comput|calc|前|反向|损失|误差|更新|梯度|权|计算|初始";

/* What a line says; 0 where it says nothing. */
typedef struct {
  gint64 step, pass, sample;
  gboolean batch;
} Place;

static gint64 take_chinese_count(BpSlice *slice) {
  static const gunichar numerals[] = U"一二三四五六七八九十";
  gint64 count = 0;
  while (!bp_slice_is_empty(*slice) && count < 100) {
    int digit = 0;
    while (numerals[digit] && numerals[digit] != g_utf8_get_char(slice->start))
      digit++;
    if (!numerals[digit])
      break;
    count = digit == 9 ? MAX(count, 1) * 10 : count + digit + 1;
    slice->start = g_utf8_next_char(slice->start);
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
  BpSlice rest = {slice->start + bp_slice_starts(*slice, words), slice->end};
  gint64 count = rest.start > slice->start ? take_count(&rest) : -1;
  if (count < 0)
    return FALSE;
  *number = count > 0 ? count : -1;
  *slice = rest;
  return TRUE;
}

static gboolean take_ordinal(BpSlice *slice, Place *place) {
  const struct {
    const char *words;
    gint64 *number;
  } units[] = {{"步|次迭代|次更新", &place->step},
               {"轮", &place->pass},
               {"个样本|个训练样本", &place->sample}};
  gint64 count = 0;
  BpSlice rest = *slice;
  if (!take_numbered(&rest, "第", &count))
    return FALSE;
  rest = bp_slice_skip(rest, " ");
  for (gsize k = 0; k < G_N_ELEMENTS(units); k++) {
    gsize length = bp_slice_starts(rest, units[k].words);
    if (length > 0) {
      *units[k].number = count;
      slice->start = rest.start + length;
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
  const char *closing =
      bp_slice_starts(*slice, "(") ? memchr(slice->start, ')', slice->end - slice->start) : NULL;
  if (!closing || !bp_slice_mentions((BpSlice){slice->start, closing}, "batch|批"))
    return FALSE;
  slice->start = closing + 1;
  return TRUE;
}

static gint64 first_sample_of(const BpLesson *lesson, gint64 step) {
  return (step - 1) % bp_lesson_pass_length(lesson) * lesson->schedule.batch;
}

static void start_step(BpReading *reading, gint64 step) {
  if (step != reading->step)
    reading->step_start = reading->sheet->answers->len;
  reading->step = step;
  reading->possible_step = 0;
}

/* A sample that this step lacks means the next step that has it, unless the step was just named. */
static void start_sample(BpReading *reading, gint64 sample) {
  const BpLesson *lesson = reading->names->lesson;
  gint64 length = bp_lesson_pass_length(lesson);
  reading->sample = sample > 0 ? (int)sample - 1 : G_MAXINT - 1;
  if (reading->step_named || lesson->schedule.shuffle || reading->step < 1 ||
      reading->sample >= lesson->samples.count)
    return;
  gint64 ahead = reading->sample / lesson->schedule.batch - (reading->step - 1) % length;
  start_step(reading, reading->step + (ahead + length) % length);
}

/* "Step 2: backward pass" numbers a part of the work, unless the values then start over. */
static void move_to(BpReading *reading, Place place, BpSlice rest) {
  const BpLesson *lesson = reading->names->lesson;
  gboolean worded = !bp_slice_is_empty(rest) && !place.sample && !place.batch && !place.pass;
  gint64 step = place.pass > 0
                    ? (place.pass - 1) * bp_lesson_pass_length(lesson) + MAX(place.step, 1)
                    : place.step + place.pass;
  if (step != 0 && worded && (step > lesson->steps || bp_slice_mentions(rest, phase_words))) {
    reading->possible_step = step;
  } else if (step != 0) {
    start_step(reading, MAX(step, 0));
    reading->step_named = place.step != 0;
    reading->sample = BP_NONE;
  }
  if (place.sample != 0)
    start_sample(reading, place.sample);
  if (place.batch)
    reading->sample = BP_NONE;
}

BpSlice bp_reading_take_place(BpReading *reading, BpSlice line) {
  Place place = {0};
  BpSlice rest = bp_slice_skip(line, punctuation);
  const char *start = rest.start;
  const char *end = start;
  while (take_numbered(&rest, step_words, &place.step) ||
         take_numbered(&rest, pass_words, &place.pass) ||
         take_numbered(&rest, sample_words, &place.sample) || take_ordinal(&rest, &place) ||
         take_batch(&rest, &place) || (end > start && take_remark(&rest))) {
    end = rest.start;
    rest = bp_slice_skip(rest, punctuation);
  }
  if (end == start)
    return line;
  move_to(reading, place, rest);
  return bp_slice_skip((BpSlice){end, line.end}, " \t:,.;");
}

static gboolean is_repeated(const BpReading *reading, BpAddress address) {
  const GArray *answers = reading->sheet->answers;
  for (guint k = reading->step_start;
       k < answers->len && k < reading->step_start + ANSWERS_COMPARED; k++)
    if (g_array_index(answers, BpAnswer, k).kind == BP_ANSWER_VALUE &&
        bp_address_equal(g_array_index(answers, BpAnswer, k).address, address))
      return TRUE;
  return FALSE;
}

static void refuse(BpAnswer *answer, const char *problem) {
  answer->kind = answer->kind == BP_ANSWER_BLANK ? answer->kind : BP_ANSWER_UNREAD;
  answer->problem = problem;
}

void bp_reading_place(BpReading *reading, const BpMeaning *meaning, BpAnswer *answer) {
  const BpLesson *lesson = reading->names->lesson;
  if (meaning && reading->possible_step > reading->step && meaning->address.quantity <= BP_A &&
      is_repeated(reading, meaning->address)) {
    start_step(reading, reading->possible_step);
    reading->sample = BP_NONE;
  }
  if (meaning && !bp_address_is_given(lesson->net, meaning->address) && !meaning->may_be_old)
    reading->possible_step = 0;
  reading->step_named = FALSE;
  answer->step = MAX(reading->step, 1);
  answer->sample = reading->sample;
  if (reading->step < 1)
    refuse(answer, _("Steps are counted from 1."));
  else if (meaning && meaning->place > 0 && !lesson->schedule.shuffle)
    answer->sample = (int)first_sample_of(lesson, reading->step) + meaning->place - 1;
  else if (meaning && meaning->place > 0 && reading->sample == BP_NONE)
    refuse(answer, _("The samples are shuffled, so put a line such as 'sample 1' before this."));
}
