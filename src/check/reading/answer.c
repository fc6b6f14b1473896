/* From a name and a number to an answer. */
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "check/reading/reading.h"
#include "trace/address.h"

enum { LONGEST_ECHO = 120, LONGEST_SYMBOL = 40, MOST_REMEDIES = 3 };

static const char *echo(const BpReading *reading, BpSlice slice) {
  slice = bp_slice_trim(slice);
  if (slice.end - slice.start <= LONGEST_ECHO)
    return bp_plain_typed(reading->sheet->pool, reading->plain, slice);
  slice.end = g_utf8_find_prev_char(slice.start, slice.start + LONGEST_ECHO);
  return bp_pool_printf(reading->sheet->pool, "%s…", echo(reading, slice));
}

static BpAnswer *add_answer(BpReading *reading, const BpName *name, BpSlice written,
                            BpAnswerKind kind) {
  gboolean sure = bp_meanings_are_sure(&name->meanings);
  BpMeaning meaning = sure ? name->meanings.item[0] : (BpMeaning){bp_at_step(BP_LOSS), 1};
  BpAnswer answer = {.kind = kind,
                     .line = bp_plain_line(reading->plain, bp_slice_is_empty(name->text)
                                                               ? written.start
                                                               : name->text.start),
                     .name = echo(reading, name->text),
                     .written = echo(reading, written),
                     .address = meaning.address,
                     .may_be_old = meaning.may_be_old,
                     .by_address = meaning.by_address,
                     .sign = meaning.sign};
  bp_reading_place(reading, sure ? &meaning : NULL, &answer);
  if (sure)
    bp_reading_follow(reading, &answer);
  GArray *answers = g_array_append_val(reading->sheet->answers, answer);
  return &g_array_index(answers, BpAnswer, answers->len - 1);
}

static const char *address_of(const BpReading *reading, const BpMeaning *meaning) {
  return bp_pool_take(reading->sheet->pool,
                      bp_address_text(reading->names->lesson->net, meaning->address));
}

/* The notations that would read a symbol as something worked out; or else how the lesson could. */
static const char *remedy_for(const BpReading *reading, BpSlice symbol) {
  BpPool *pool = reading->sheet->pool;
  const char *options[MOST_REMEDIES];
  int count = 0;
  BpNames *other = NULL;
  for (guint k = 0; count < MOST_REMEDIES && (other = bp_names_other(reading->names, k)); k++) {
    BpMeanings found = bp_names_find(other, symbol);
    if (bp_meanings_are_sure(&found) && found.item[0].address.quantity != BP_DW &&
        !bp_address_is_given(other->lesson->net, found.item[0].address))
      options[count++] =
          bp_pool_printf(pool, _("--notation %s reads it as %s%s"), other->lesson->notation.preset,
                         found.item[0].sign < 0 ? "−" : "", address_of(reading, found.item));
  }
  return count > 0 ? bp_pool_take(pool, bp_text_list(options, count))
                   : _("--notation or the lesson's 'names' key can give it a meaning");
}

static const char *name_problem(const BpReading *reading, const BpName *name) {
  BpPool *pool = reading->sheet->pool;
  const char *candidates[BP_MOST_MEANINGS];
  if (name->meanings.count == 0 && bp_slice_is_empty(name->text))
    return _("This number has no name. Write it as name = number.");
  BpSlice word = name->text;
  word.start += bp_slice_starts(word, "- |* |• ");
  gboolean symbol = word.end - word.start <= LONGEST_SYMBOL && !bp_slice_holds(word, ' ') &&
                    bp_is_symbol(word) && bp_slice_is_empty(bp_find_decimal(word, 1));
  const char *remedy = symbol ? remedy_for(reading, word) : NULL;
  if (name->meanings.count == 0)
    return remedy ? bp_pool_printf(pool, _("No value has this name here; %s."), remedy)
                  : _("No value has this name. 'bpstep trace LESSON --blank' lists the names.");
  for (int k = 0; k < name->meanings.count; k++)
    candidates[k] = address_of(reading, &name->meanings.item[k]);
  const char *problem =
      bp_pool_printf(pool, _("This name is ambiguous. Write the one that you mean: %s"),
                     bp_pool_take(pool, bp_text_list(candidates, name->meanings.count)));
  return remedy ? bp_pool_printf(pool, _("%s. Or: %s."), problem, remedy) : problem;
}

void bp_reading_add_unread(BpReading *reading, const BpName *name, BpSlice written,
                           const char *problem) {
  add_answer(reading, name, written, BP_ANSWER_UNREAD)->problem =
      bp_meanings_are_sure(&name->meanings) ? problem : name_problem(reading, name);
}

static BpNumberStatus read_number(BpSlice slice, BpTypedNumber *number) {
  char text[BP_LONGEST_NAME];
  if (slice.end - slice.start >= BP_LONGEST_NAME)
    return BP_NUMBER_NOT_A_NUMBER;
  *(char *)mempcpy(text, slice.start, slice.end - slice.start) = '\0';
  BpNumberStatus status = bp_number_read(text, number);
  /* 0.0231/2 is working with a rounded number, not an exact answer. */
  return number->fraction && strpbrk(text, ".,") ? BP_NUMBER_NOT_A_NUMBER : status;
}

static const char *number_problem(BpNumberStatus status) {
  if (status == BP_NUMBER_AMBIGUOUS)
    return _("This comma may be a decimal comma, or may part thousands. Write a point.");
  return status == BP_NUMBER_TOO_LARGE ? _("This number is too large.")
                                       : _("This is not one number.");
}

/* Working that has no result gives way to the next line, if that finishes it. */
static void drop_unfinished(BpReading *reading, BpAddress address) {
  GArray *answers = reading->sheet->answers;
  const BpAnswer *last = answers->len ? &g_array_index(answers, BpAnswer, answers->len - 1) : NULL;
  if (last && reading->unfinished == answers->len && !reading->step_named &&
      last->step == reading->step && bp_address_equal(last->address, address))
    g_array_set_size(answers, answers->len - 1);
  reading->unfinished = 0;
}

void bp_reading_add(BpReading *reading, const BpName *as_typed, BpSlice number) {
  BpName settled = bp_reading_settle(reading, as_typed);
  const BpName *name = &settled;
  gboolean sure = bp_meanings_are_sure(&name->meanings);
  if (bp_is_placeholder(number)) {
    if (sure)
      add_answer(reading, name, (BpSlice){number.start, number.start}, BP_ANSWER_BLANK);
    return;
  }
  if (sure && bp_is_number(number) && bp_not_finite_length(bp_slice_trim(number))) {
    BpAnswer *answer = add_answer(reading, name, number, BP_ANSWER_UNREAD);
    answer->not_finite = TRUE;
    answer->problem = _("This is not a finite number.");
    return;
  }
  BpTypedNumber typed = {0};
  BpNumberStatus status = read_number(bp_slice_trim(number), &typed);
  if (!sure || (status != BP_NUMBER_OK && status != BP_NUMBER_AMBIGUOUS)) {
    bp_reading_add_unread(reading, name, number, number_problem(status));
    return;
  }
  drop_unfinished(reading, name->meanings.item[0].address);
  BpAnswer *answer = add_answer(reading, name, number, BP_ANSWER_VALUE);
  answer->value = answer->sign * typed.value + 0.0;
  answer->decimals = typed.decimals;
  answer->exact = typed.fraction;
  guint index = reading->sheet->answers->len - 1;
  if (status == BP_NUMBER_AMBIGUOUS)
    g_array_append_val(reading->doubts, index);
  else
    reading->decimal_commas |= bp_slice_holds(number, ',');
}

void bp_reading_add_formula(BpReading *reading, const BpName *name, BpSlice formula) {
  g_array_append_val(reading->formulas, reading->sheet->answers->len);
  bp_reading_add_unread(reading, name, formula, _("This does not end in one number."));
}

static char *value_key(const BpAnswer *answer) {
  return g_strdup_printf("%" G_GINT64_FORMAT " %d %d %d", answer->step, answer->address.quantity,
                         answer->address.from, answer->address.node);
}

/* A formula is no answer of its own if its value has one elsewhere in the step. */
static void drop_formulas(BpReading *reading) {
  GArray *answers = reading->sheet->answers;
  BpAnswer *answer = (BpAnswer *)(void *)answers->data;
  g_autoptr(GHashTable) answered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gboolean *is_formula = g_new0(gboolean, answers->len);
  for (guint k = 0; k < reading->formulas->len; k++)
    is_formula[g_array_index(reading->formulas, guint, k)] = TRUE;
  for (guint k = 0; k < answers->len; k++)
    if (!is_formula[k])
      g_hash_table_add(answered, value_key(&answer[k]));
  guint kept = 0;
  for (guint k = 0; k < answers->len; k++)
    if (!is_formula[k] || g_hash_table_add(answered, value_key(&answer[k])))
      answer[kept++] = answer[k];
  g_array_set_size(answers, kept);
}

void bp_reading_finish(BpReading *reading) {
  for (guint k = 0; k < reading->doubts->len && !reading->decimal_commas; k++) {
    BpAnswer *answer =
        &g_array_index(reading->sheet->answers, BpAnswer, g_array_index(reading->doubts, guint, k));
    answer->kind = BP_ANSWER_UNREAD;
    answer->problem = number_problem(BP_NUMBER_AMBIGUOUS);
  }
  if (reading->formulas->len > 0)
    drop_formulas(reading);
}
