#include "check/reading/aside.h"

#include "net/net.h"

enum { SAMPLES_COMPARED = 256, ANSWERS_COMPARED = 64, MOST_ASIDES = 16 };

static const char other_words[] =
    "time|elapsed|duration|accuracy|acc|tolerance|version|score|耗时|用时|准确率|得分";

static gboolean is_row_of(const double *rows, int count, int width, const double *values) {
  for (int row = 0; row < MIN(count, SAMPLES_COMPARED); row++) {
    int same = 0;
    while (same < width && rows[row * width + same] == values[same])
      same++;
    if (same == width)
      return TRUE;
  }
  return FALSE;
}

gboolean bp_is_sample(const BpLesson *lesson, const double *values, int count) {
  const BpSamples *samples = &lesson->samples;
  return (count == lesson->net->layer[0].width &&
          is_row_of(samples->input, samples->count, count, values)) ||
         (count == bp_net_output(lesson->net)->width &&
          is_row_of(samples->target, samples->count, count, values));
}

gboolean bp_is_target(const BpLesson *lesson, double value) {
  int count = lesson->samples.count * bp_net_output(lesson->net)->width;
  return is_row_of(lesson->samples.target, count, 1, &value);
}

static gboolean restates_given(const BpLesson *lesson, BpSlice words, double value) {
  const BpSettings *settings = &lesson->net->settings;
  if (bp_slice_mentions(words, "target|label|desired|expected|true|目标|期望|标号|标签|真实"))
    return bp_is_target(lesson, value);
  if (bp_slice_is(bp_last_word(words), "x0|x_0|x₀|h0|h_0|h₀")) /* what a bias multiplies */
    return ABS(value) == 1;
  if (bp_slice_mentions(words, "momentum term|动量项")) /* a part of Δw */
    return TRUE;
  return bp_slice_mentions(words, "rate|momentum|alpha|α|β|γ|μ|λ|ε|率|系数|动量|步长") &&
         (value == settings->rate || value == settings->momentum || value == settings->l2);
}

/* Three decimals are not the same by chance. */
gboolean bp_reading_restates(const BpReading *reading, BpSlice words, BpSlice number) {
  BpTypedNumber typed = {0};
  if (bp_read_number(number, &typed) != BP_NUMBER_OK)
    return FALSE;
  if (restates_given(reading->lesson, words, typed.value) ||
      bp_slice_is(bp_last_word(words), other_words))
    return TRUE;
  guint count = reading->answers->len;
  for (guint k = count; k-- > 0 && count - k <= ANSWERS_COMPARED && typed.decimals > 2;) {
    const BpAnswer *answer = bp_reading_answer(reading, k);
    if (answer->kind == BP_ANSWER_VALUE &&
        bp_number_round(answer->sign * answer->value, typed.decimals) == typed.value)
      return !bp_slice_is_empty(words) && !bp_is_symbol(words);
  }
  return FALSE;
}

/* Only an expression or a "term" is side working. Any other name may be meant as a value's. */
void bp_reading_note_aside(BpReading *reading, BpSlice name) {
  guint index = reading->answers->len - 1;
  if (!bp_slice_mentions(bp_slice_skip(name, "-*+ \t"),
                         "+|- |-0|-1|*|/|×|·|^-|^(-|^0|^1.|)(|)^2|)²|exp(|term|ator|项|分子|分母"))
    return;
  if (reading->asides->len == MOST_ASIDES)
    g_array_remove_index(reading->asides, 0);
  g_array_append_val(reading->asides, index);
}

static gboolean uses(BpSlice line, const char *digits) {
  gsize length = strlen(digits);
  const char *at = length > 2 ? g_strstr_len(line.start, line.end - line.start, digits) : NULL;
  return at && (at == line.start || !g_ascii_isdigit(at[-1])) &&
         (at + length == line.end || !g_ascii_isdigit(at[length]));
}

void bp_reading_use_asides(BpReading *reading, BpSlice line) {
  for (guint k = reading->asides->len; k-- > 0;) {
    BpAnswer *aside = bp_reading_answer(reading, g_array_index(reading->asides, guint, k));
    if (uses(line, aside->written + strcspn(aside->written, "0123456789."))) {
      aside->line = BP_NO_ANSWER;
      g_array_remove_index(reading->asides, k);
    }
  }
}
