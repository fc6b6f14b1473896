#include "check/reading/answer.h"

#include "base/language.h"
#include "base/text.h"
#include "check/reading/aside.h"
#include "check/reading/context.h"
#include "check/reading/layer.h"
#include "check/reading/place.h"

enum { LONGEST_ECHO = 120, LONGEST_SYMBOL = 40, MOST_REMEDIES = 3 };

static const char *echo(const BpReading *reading, BpSlice slice) {
  slice = bp_slice_trim(slice);
  if (slice.end - slice.start <= LONGEST_ECHO)
    return bp_plain_typed(reading->pool, reading->plain, slice);
  slice.end = g_utf8_find_prev_char(slice.start, slice.start + LONGEST_ECHO);
  return bp_pool_printf(reading->pool, "%s…", echo(reading, slice));
}

/* `answer` comes with its kind, and any number as typed. */
static BpAnswer *add_answer(BpReading *reading, const BpName *name, BpSlice written,
                            BpAnswer answer) {
  gboolean sure = bp_meanings_are_sure(&name->meanings);
  BpMeaning meaning = sure ? name->meanings.item[0] : (BpMeaning){bp_at_step(BP_LOSS), 1};
  const char *start = bp_slice_is_empty(name->text) ? written.start : name->text.start;
  answer.line = bp_plain_origin(reading->plain, start)->line;
  answer.name = echo(reading, name->text);
  answer.written = echo(reading, written);
  answer.address = meaning.address;
  answer.may_be_old = meaning.may_be_old && !name->is_new;
  answer.by_address = meaning.by_address;
  answer.sign = meaning.sign;
  answer.value = answer.sign * answer.value + 0.0;
  bp_reading_place(reading, sure ? &meaning : NULL, &answer);
  if (sure)
    bp_reading_follow(reading, &answer);
  g_array_append_val(reading->answers, answer);
  return bp_reading_last(reading);
}

static const char *address_of(const BpReading *reading, const BpMeaning *meaning) {
  return bp_pool_take(reading->pool, bp_address_text(reading->lesson->net, meaning->address));
}

/* The notations that would read a symbol as something worked out; or else how the lesson could. */
static const char *remedy_for(const BpReading *reading, BpSlice symbol) {
  BpPool *pool = reading->pool;
  const char *options[MOST_REMEDIES];
  int count = 0;
  const GPtrArray *others = bp_names_others(reading->names);
  for (guint k = 0; k < others->len && count < MOST_REMEDIES; k++) {
    BpNames *other = others->pdata[k];
    BpMeanings found = bp_names_find(other, symbol);
    if (bp_meanings_are_sure(&found) && found.item[0].address.quantity != BP_DW &&
        !bp_address_is_given(other->net, found.item[0].address))
      options[count++] =
          bp_pool_printf(pool, _("--notation %s reads it as %s%s"), other->lesson->notation.preset,
                         found.item[0].sign < 0 ? "−" : "", address_of(reading, found.item));
  }
  return count > 0 ? bp_pool_take(pool, bp_text_list(options, count))
                   : _("--notation or the lesson's 'names' key can give it a meaning");
}

static const char *name_problem(const BpReading *reading, const BpName *name) {
  BpPool *pool = reading->pool;
  const char *candidates[BP_MOST_MEANINGS];
  if (name->meanings.count == 0 && bp_slice_is_empty(name->text))
    return _("This number has no name. Write it as name = number.");
  BpSlice word = name->text;
  bp_slice_take(&word, "- |* |• ");
  gboolean symbol = word.end - word.start <= LONGEST_SYMBOL && !bp_slice_holds(word, ' ') &&
                    bp_is_symbol(word) && !bp_has_decimals(word, 1);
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

BpAnswer *bp_reading_refuse(BpReading *reading, const BpName *name, BpSlice written,
                            const char *problem) {
  BpAnswer *answer = add_answer(reading, name, written, (BpAnswer){BP_ANSWER_UNREAD});
  answer->problem = problem;
  return answer;
}

void bp_reading_add_unread(BpReading *reading, const BpName *name, BpSlice written,
                           const char *problem) {
  gboolean unknown = name->meanings.count == 0;
  if (unknown && bp_reading_restates(reading, name->text, written))
    return;
  bp_reading_refuse(reading, name, written,
                    bp_meanings_are_sure(&name->meanings) ? problem : name_problem(reading, name));
  if (unknown && bp_is_number(written))
    bp_reading_note_aside(reading, name->text);
}

static const char *number_problem(BpNumberStatus status) {
  if (status == BP_NUMBER_AMBIGUOUS)
    return _("This comma may be a decimal comma, or may part thousands. Write a point.");
  return status == BP_NUMBER_TOO_LARGE ? _("This number is too large.")
                                       : _("This is not one number.");
}

/* Working that has no result gives way to the next line, if that finishes it. */
static void drop_unfinished(BpReading *reading, const BpName *name) {
  BpAnswer *last = bp_reading_last(reading);
  if (last && reading->unfinished == reading->answers->len && !reading->step_named &&
      last->step == reading->step &&
      ((last->address.node != BP_NONE &&
        bp_address_equal(last->address, name->meanings.item[0].address)) ||
       g_str_has_suffix(last->name, echo(reading, name->text))))
    last->line = BP_NO_ANSWER;
  reading->unfinished = 0;
}

static void add_value(BpReading *reading, const BpName *name, BpSlice number, BpTypedNumber typed,
                      BpNumberStatus status) {
  drop_unfinished(reading, name);
  reading->decimal_commas |= status == BP_NUMBER_OK && bp_slice_holds(number, ',');
  add_answer(reading, name, number,
             (BpAnswer){BP_ANSWER_VALUE, .value = typed.value, .decimals = typed.decimals,
                        .exact = typed.fraction, .doubted = status == BP_NUMBER_AMBIGUOUS});
}

void bp_reading_add_number(BpReading *reading, const BpName *as_typed, BpSlice number) {
  BpTypedNumber typed = {0};
  BpNumberStatus status = bp_read_number(number, &typed);
  gboolean vague = as_typed->meanings.count == 0 || as_typed->meanings.item[0].doubtful;
  BpName name = vague ? bp_reading_lone_node(reading, as_typed) : *as_typed;
  name = bp_reading_settle(reading, &name, typed.value);
  gboolean sure = bp_meanings_are_sure(&name.meanings);
  if (bp_is_placeholder(number)) {
    if (sure)
      add_answer(reading, &name, (BpSlice){number.start, number.start},
                 (BpAnswer){BP_ANSWER_BLANK});
  } else if (reading->context.from_zero && name.meanings.item[0].address.node != BP_NONE &&
             bp_slice_has_digit(name.text)) {
    bp_reading_refuse(reading, &name, number,
                      _("This sheet counts nodes from 0, but the lesson counts them from 1."));
  } else if (sure && bp_is_number(number) && bp_slice_mentions(number, "nan|inf|∞")) {
    bp_reading_refuse(reading, &name, number, _("This is not a finite number."))->not_finite = TRUE;
  } else if (sure && (status == BP_NUMBER_OK || status == BP_NUMBER_AMBIGUOUS)) {
    add_value(reading, &name, number, typed, status);
  } else {
    bp_reading_add_unread(reading, &name, number, number_problem(status));
  }
}

void bp_reading_add_formula(BpReading *reading, const BpName *name, BpSlice formula) {
  bp_reading_refuse(reading, name, formula, _("This does not end in one number."))->formula = TRUE;
  reading->has_formulas = TRUE;
}

static char *value_key(const BpAnswer *answer) {
  return g_strdup_printf("%" G_GINT64_FORMAT " %d %d %d", answer->step, answer->address.quantity,
                         answer->address.from, answer->address.node);
}

/* A formula is no answer of its own if its value has one elsewhere in the step. */
static void drop_formulas(BpReading *reading) {
  g_autoptr(GHashTable) answered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  BpAnswer *answer = bp_reading_answer(reading, 0);
  for (guint k = 0; k < reading->answers->len; k++)
    if (!answer[k].formula && answer[k].line != BP_NO_ANSWER)
      g_hash_table_add(answered, value_key(&answer[k]));
  for (guint k = 0; k < reading->answers->len; k++)
    if (answer[k].formula && !g_hash_table_add(answered, value_key(&answer[k])))
      answer[k].line = BP_NO_ANSWER;
}

void bp_reading_finish(BpReading *reading) {
  if (reading->has_formulas)
    drop_formulas(reading);
  guint kept = 0;
  for (guint k = 0; k < reading->answers->len; k++) {
    BpAnswer *answer = bp_reading_answer(reading, k);
    if (answer->doubted && !reading->decimal_commas) {
      answer->kind = BP_ANSWER_UNREAD;
      answer->problem = number_problem(BP_NUMBER_AMBIGUOUS);
    }
    if (answer->line != BP_NO_ANSWER)
      *bp_reading_answer(reading, kept++) = *answer;
  }
  g_array_set_size(reading->answers, kept);
}
