#include "check/reading/chain.h"

#include "base/language.h"
#include "check/reading/answer.h"
#include "check/reading/aside.h"
#include "check/reading/context.h"
#include "check/reading/layer.h"
#include "check/reading/vector.h"

enum { MOST_NAMES = 8 };

static const char becoming_words[] = " becomes | is updated to | is now |更新为|调整为|变为|变成";
static const char being_words[] =
    ":| is equal to | is | are | equals | comes out to be | comes out to | comes out as | works "
    "out to be | works out to |分别为|分别是|约等于|约为|等于|为|是|约| |\t";

typedef struct {
  BpReading *reading;
  BpSlice text;     /* what is left of the statement */
  BpSlice relation; /* the first that a chain would meet in it */
} Cursor;

typedef struct {
  int count;
  BpName name[MOST_NAMES]; /* w5 = w6 = 0.4 gives both */
  gboolean arrow;
} Chain;

static BpSlice next_relation(Cursor *cursor) {
  if (cursor->relation.start < cursor->text.start)
    cursor->relation = bp_find_relation(cursor->text, TRUE);
  return cursor->relation;
}

static BpSlice near(BpSlice slice) {
  if (slice.end - slice.start > BP_LONGEST_NAME)
    slice.end = g_utf8_find_prev_char(slice.start, slice.start + BP_LONGEST_NAME);
  return slice;
}

/* An operator between two things, before any comma: not the mark of w5+. */
static gboolean holds_arithmetic(BpSlice slice) {
  for (slice = near(slice); slice.start < slice.end && !bp_slice_starts(slice, ", |:|  ");
       slice.start++) {
    gsize length = strchr("/^", *slice.start) ? 0 : bp_operator_length(slice);
    BpSlice next = bp_slice_skip((BpSlice){slice.start + length, slice.end}, " )");
    if (length > 0 && !bp_slice_is_empty(next) && !bp_slice_starts(next, "1)|>"))
      return TRUE;
  }
  return FALSE;
}

/* Whether the words after a number multiply it, and are not the next answer's name. */
static gboolean is_factor(const Cursor *cursor, const Chain *chain, BpSlice number, BpSlice rest) {
  if (*bp_plain_origin(cursor->reading->plain, number.start)->start == '(' &&
      !bp_slice_holds(number, ',') && !bp_slice_holds(bp_slice_trim(rest), ' '))
    return TRUE;
  BpMeanings next = bp_names_find(cursor->reading->names, rest);
  if (next.count == 0 || rest.end == cursor->text.end)
    return next.count > 0;
  /* Only the rate tells "Δb = 0.5 δ = 0.07" from two answers. */
  BpQuantity quantity = next.item[0].address.quantity;
  return chain && chain->name[0].meanings.item[0].address.quantity == BP_DW &&
         (quantity == BP_E || quantity == BP_GRAD) &&
         ABS(g_ascii_strtod(number.start, NULL)) == cursor->reading->lesson->net->settings.rate;
}

/* The "(2)" of "(1) z = 0.86 (2) a = 0.70" is no factor. */
static gboolean numbers_next_answer(BpNames *names, BpSlice rest) {
  BpSlice after = bp_slice_skip(rest, "(0123456789");
  return *rest.start == '(' && after.start - rest.start > 1 && bp_slice_starts(after, ")") &&
         bp_names_find(names, (BpSlice){after.start + 1, rest.end}).count > 0;
}

/* The dash of "loss: 0.5 - output: 0.6" is no minus, and "± 0.001" is no working. */
static gboolean is_operator(BpSlice rest) {
  BpSlice word = bp_slice_skip(rest, "- ");
  const char *end = bp_slice_skip(word, "abcdefghijklmnopqrstuvwxyz_0123456789(),").start;
  gboolean parts = bp_slice_starts(rest, "- ") && end > word.start &&
                   g_ascii_isalpha(*word.start) && bp_slice_starts((BpSlice){end, rest.end}, ":");
  return bp_operator_length(rest) && !parts && !bp_slice_starts(rest, "±");
}

/* Numbers without brackets are working if the chain goes on: "0.36 -0.3 = 0.06". */
static BpSlice find_numbers(const Cursor *cursor, BpSlice part) {
  part = bp_slice_skip(part, " \t");
  bp_slice_take(&part, "about |approximately |approx. |approx |roughly |大约|约");
  BpSlice number = bp_find_number(part);
  BpSlice list = number.end < part.end ? bp_find_list(part, NULL) : number;
  gboolean working =
      !bp_slice_is_empty(number) && part.end < cursor->text.end && !bp_slice_holds(list, ',');
  return list.end <= number.end || working ? number : list;
}

/* The number or list that a part starts with, if it is a result, and not the start of more
 * arithmetic. */
static BpSlice find_result(const Cursor *cursor, const Chain *chain, BpSlice part) {
  BpSlice number = find_numbers(cursor, part);
  BpSlice none = {part.start, part.start};
  if (bp_slice_is_empty(number))
    return none;
  BpSlice rest = bp_slice_skip((BpSlice){number.end, part.end}, " \t");
  if (bp_slice_is_empty(rest))
    return number;
  gsize gap = rest.start - number.end;
  gunichar next = g_utf8_get_char(rest.start);
  BpSlice listed = bp_slice_skip(rest, ", \t");
  bp_slice_take(&listed, "or |and |或|和");
  if (next == ',') /* the x of ", x = 0.7" is the next name */
    listed = bp_slice_trim(listed);
  if (is_operator(rest) || bp_superscript(next) || next == '%' || next == '!' || next == U'⊙' ||
      next == '@' || bp_starts_with_number(listed) ||
      bp_slice_starts(listed, "x |if |when |若|如果|当") ||
      (strchr(")]", number.end[-1]) && !bp_slice_is_empty(bp_find_list(rest, NULL))))
    return none;
  if (numbers_next_answer(cursor->reading->names, rest))
    return number;
  if (next == '(' || next == '[') {
    BpSlice inside = bp_slice_skip(rest, "([");
    gboolean worded =
        bp_slice_mentions(near(inside),
                          "d.p|dp|dec|dig|round|approx|s.f|pt|point|mark|分|was |because|since") ||
        (!bp_slice_is_empty(inside) && g_unichar_iswide(g_utf8_get_char(inside.start)));
    gboolean product = gap == 0 || holds_arithmetic(inside) || bp_starts_with_number(inside);
    return gap > 1 || worded || !product ? number : none;
  }
  if (gap > 1 || g_unichar_iswide(next) ||
      !(g_unichar_isalpha(next) || next == U'∂' || next == U'√'))
    return number;
  return gap == 0 || holds_arithmetic(rest) || is_factor(cursor, chain, number, rest) ? none
                                                                                      : number;
}

static gboolean is_known(const BpName *name) {
  return name->meanings.count > 0;
}

/* A rule for any node j, such as "f′(z_j) = 1". */
static gboolean is_general(BpSlice name) {
  return bp_slice_mentions(near(name), "_j|_ij|_i,j|,j|_k");
}

/* A whole number after a word is more likely a date or a student's number than an answer. */
static gboolean is_answer(BpReading *reading, const BpName *name, BpSlice result) {
  return is_known(name) || bp_has_decimals(result, 1) || bp_is_vector(result) ||
         (bp_is_symbol(near(name->text)) && !is_general(name->text)) ||
         (bp_slice_has_digit(name->text) && bp_reading_lone_node(reading, name).meanings.count > 0);
}

static void add_result(BpReading *reading, const Chain *chain, BpSlice result) {
  for (int k = 0; k < chain->count; k++) {
    BpName name = chain->name[k];
    name.is_new |= chain->arrow;
    if (is_answer(reading, &name, result))
      bp_reading_add(reading, &name, result);
  }
}

static gboolean is_formula(BpNames *names, BpSlice part) {
  gboolean lettered = FALSE;
  for (const char *at = part.start; at < part.end; at = g_utf8_next_char(at))
    lettered |= g_unichar_isalpha(g_utf8_get_char(at));
  return lettered && !bp_has_decimals(part, 1) && !bp_slice_mentions(part, "nan|inf|n/a|#|<|@") &&
         (bp_slice_mentions(part, "+|-|*|/|×|·|(|Σ|_|>") || bp_names_find(names, part).count > 0);
}

/* The chain ends in something that is not a number. */
static void add_unfinished(BpReading *reading, const Chain *chain, BpSlice part) {
  const BpName *name = &chain->name[0];
  part = bp_slice_trim(part);
  gboolean numeric = bp_has_decimals(part, 1);
  /* Such a rule is no node's formula, even if one is called j. */
  gboolean general_sum = is_general(name->text) && bp_slice_mentions(part, "Σ");
  if (bp_is_placeholder(part)) {
    bp_reading_add(reading, name, part);
  } else if (is_known(name) ? !is_formula(reading->names, part)
                            : numeric && !is_general(name->text) &&
                                  (bp_is_symbol(near(name->text)) ||
                                   bp_slice_has_digit(name->text) || bp_slice_holds(part, '['))) {
    bp_reading_refuse(reading, name, part, _("This does not end in one number."));
    reading->unfinished = reading->answers->len;
  } else if (bp_meanings_are_sure(&name->meanings) && !general_sum &&
             !bp_address_is_given(reading->lesson->net, name->meanings.item[0].address)) {
    bp_reading_add_formula(reading, name, part);
  }
}

/* Where working without a result ends and another answer starts: "z = 2 × 3, a = …". */
static const char *find_break(BpNames *names, BpSlice part) {
  BpName next = bp_find_name(names, part);
  BpSlice before = {part.start, next.text.start};
  if (!is_known(&next))
    return NULL;
  BpSlice trimmed = bp_slice_trim(before);
  if (bp_slice_is_empty(trimmed))
    return before.end - before.start > 2 ? before.end : NULL;
  return trimmed.end[-1] == ',' || before.end - trimmed.end > 1 ? before.end : NULL;
}

static const char *end_of_blank(BpSlice part) {
  BpSlice rest = bp_slice_skip(part, " \t");
  return bp_slice_starts(rest, "__|?|, ") ? bp_slice_skip(rest, "_?,").start : NULL;
}

static void add_twin(BpNames *names, Chain *chain, BpSlice part) {
  BpName twin = {bp_slice_trim(part), bp_names_find(names, part)};
  BpAddress first = chain->name[0].meanings.item[0].address;
  BpAddress second = twin.meanings.item[0].address;
  if (!is_known(&chain->name[0]) && bp_meanings_are_sure(&twin.meanings) && chain->count == 1 &&
      !bp_is_symbol(near(chain->name[0].text)))
    chain->name[0] = twin;
  else if (is_known(&chain->name[0]) && bp_meanings_are_sure(&twin.meanings) &&
           chain->count < MOST_NAMES && first.quantity == second.quantity &&
           first.node != BP_NONE && second.node != BP_NONE && !bp_address_equal(first, second))
    chain->name[chain->count++] = twin;
}

/* After a result, "→ a = …" starts another answer, but "≈ 0.59" goes on with this one. */
static gboolean goes_on(Cursor *cursor, BpSlice relation) {
  BpSlice rest = bp_slice_skip((BpSlice){relation.end, cursor->text.end}, " \t");
  return !bp_slice_is_empty(rest) && !g_unichar_isalpha(g_utf8_get_char(rest.start)) &&
         !bp_slice_starts(rest, "∂");
}

/* Reads from just after the name's relation to the end of its chain. */
static void read_chain(Cursor *cursor, Chain *chain) {
  for (;;) {
    BpSlice relation = next_relation(cursor);
    BpSlice part = {cursor->text.start, relation.start};
    BpSlice number = find_result(cursor, chain, part);
    gboolean last = bp_slice_is_empty(relation);
    gboolean alone = bp_slice_is_empty(bp_slice_trim((BpSlice){number.end, part.end}));
    if (!bp_slice_is_empty(number) && (last || !alone || !goes_on(cursor, relation))) {
      add_result(cursor->reading, chain, number);
      cursor->text.start = alone ? relation.end : number.end;
      return;
    }
    if (last && !is_known(chain->name) && bp_slice_holds(part, ':'))
      return; /* a program's dictionary, whose keys are the names */
    const char *end = last ? part.end : end_of_blank(part);
    if (end || (bp_slice_is_empty(number) && (end = find_break(cursor->reading->names, part)))) {
      add_unfinished(cursor->reading, chain, (BpSlice){part.start, end});
      cursor->text.start = end;
      return;
    }
    add_twin(cursor->reading->names, chain, part);
    chain->arrow |= bp_slice_starts(relation, "→|←") > 0;
    cursor->text.start = relation.end;
  }
}

/* The length of " goes from 0.4 to " or "由0.4变为", or 0. */
static gsize change_length(BpSlice slice) {
  BpSlice rest = bp_slice_skip(slice, " ");
  bp_slice_take(&rest, "goes |went |changes |changed |moves |is updated |updated ");
  if (!bp_slice_take(&rest, "from |从|由") || !bp_starts_with_number(rest))
    return 0;
  rest = bp_slice_skip((BpSlice){bp_find_number(rest).end, rest.end}, " ");
  gsize to = bp_slice_starts(rest, "to |更新为|更新到|调整为|变为|变成|变到|降到|降为|增加到|到");
  return to > 0 ? (gsize)(rest.start - slice.start) + to : 0;
}

/* The length of a colon, an "is" or a space that stands for "=" here, or 0. */
static gsize weak_relation_length(BpSlice slice) {
  if (!strchr(": \t", *slice.start) && !(*slice.start & 0x80))
    return 0;
  gsize length = MAX(change_length(slice), bp_slice_starts(slice, becoming_words));
  return length > 0 ? length : bp_slice_starts(slice, being_words);
}

static gboolean is_date(BpSlice number) {
  return memchr(number.start, '.', number.end - number.start) !=
         g_strrstr_len(number.start, number.end - number.start, ".");
}

/* With no "=" to mark an answer, the name must be known, or the number must look like one. */
static gboolean is_weak_answer(Cursor *cursor, BpSlice relation, BpName *name) {
  BpSlice part = {relation.end, next_relation(cursor).start};
  gboolean colon = *relation.start == ':';
  gboolean spaced = relation.end - relation.start == 1 && !colon;
  gboolean worked = part.end < cursor->text.end;
  if (spaced && !bp_slice_starts(part, "[") &&
      bp_starts_with_number(bp_slice_skip((BpSlice){bp_find_number(part).end, part.end}, " ,")))
    return FALSE;
  if (colon ? bp_slice_is_empty(bp_find_number(bp_slice_skip(part, " \t(["))) &&
                  !bp_is_placeholder(part)
            : bp_slice_is_empty(find_result(cursor, NULL, part)) ||
                  (spaced && bp_slice_starts(part, "(")))
    return FALSE;
  BpSlice head = bp_slice_trim((BpSlice){cursor->text.start, relation.start});
  *name = bp_reading_name(cursor->reading, head);
  name->is_new = bp_slice_starts(relation, becoming_words) || change_length(relation);
  BpSlice number = find_numbers(cursor, part);
  if (!is_known(name))
    return bp_has_decimals(number, 2) &&
           ((bp_slice_starts(number, "[|(") && bp_is_vector(number)) ||
            (!spaced && !worked && !is_date(bp_find_number(part))));
  if (colon)
    return !name->meanings.item[0].bare || !bp_slice_is_empty(number);
  gboolean whole_line = name->text.start == head.start && bp_is_number(part);
  return !(spaced && (worked || name->meanings.item[0].bare)) &&
         (whole_line || bp_has_decimals(number, 1));
}

static gboolean take_weak_head(Cursor *cursor, const char *limit, BpName *name) {
  for (const char *at = cursor->text.start; at < limit; at = g_utf8_next_char(at)) {
    BpSlice relation = {at, at + weak_relation_length((BpSlice){at, limit})};
    if (relation.end > at && at > cursor->text.start && is_weak_answer(cursor, relation, name)) {
      cursor->text.start = relation.end;
      return TRUE;
    }
    if (*at == ' ' || *at == '\t') /* a run of spaces is tried once */
      at = MAX(at, bp_slice_skip((BpSlice){at, limit}, " \t").start - 2);
  }
  return FALSE;
}

/* "For the bias I get", but not "Stop when the error is below". */
static gboolean announces_result(BpSlice text) {
  text.start = MAX(text.start, text.end - BP_LONGEST_NAME);
  text.start = g_utf8_find_next_char(text.start - 1, NULL);
  return bp_slice_mentions(text,
                           "bias|weight|output|error|delta|loss|gradient|activation|net input|"
                           " get| got|net |out |偏置|阈值|权|输出|误差|损失|梯度|激活值|得") &&
         !bp_slice_mentions(text, "below|under|than|within|nearest|between|<|≤|rate|section|"
                                  "chapter|exercise|problem|example|equation|figure|table|"
                                  "小于|低于|精确|学习率|题|例");
}

/* Text with no chain in it is prose, unless a result has a value's symbol, such words, or nothing
 * before it. */
static void read_prose(BpReading *reading, BpSlice text, gboolean whole) {
  BpSlice number = bp_find_decimal(text, 2);
  if (bp_slice_is_empty(number))
    return;
  BpSlice before = bp_slice_trim((BpSlice){text.start, number.start});
  for (BpSlice word = near(before); word.start < word.end; word = bp_slice_skip(word, " \t")) {
    BpName name = {bp_slice_until(word, ' ')};
    word.start = name.text.end;
    if (!bp_is_symbol(name.text))
      continue;
    name = bp_find_name(reading->names, name.text);
    if (is_known(&name) || name.text.end == before.end) {
      bp_reading_add_unread(reading, &name, number, _("Write this as name = number."));
      return;
    }
  }
  if (whole && bp_slice_is_empty(bp_slice_skip(before, " \t-*,[(0123456789.")) && !is_date(number))
    bp_reading_add_unread(reading, &(BpName){{number.start, number.start}}, number, NULL);
  else if (!is_date(number) && announces_result(before) &&
           !bp_slice_starts((BpSlice){number.end, text.end}, " accura| precis| toler"))
    bp_reading_add_unread(reading, &(BpName){before}, number, NULL);
}

static void read_statement(BpReading *reading, BpSlice text) {
  Cursor cursor = {reading, text, bp_find_relation(text, TRUE)};
  bp_reading_use_asides(reading, text);
  while (!bp_slice_is_empty(cursor.text)) {
    BpSlice relation = next_relation(&cursor);
    if (bp_slice_starts(relation, "→"))
      relation = cursor.relation = bp_find_relation(cursor.text, FALSE);
    Chain chain = {1};
    const char *start = cursor.text.start;
    if (!take_weak_head(&cursor, relation.start, &chain.name[0])) {
      if (bp_slice_is_empty(relation))
        break;
      chain.name[0] = bp_reading_name(reading, (BpSlice){cursor.text.start, relation.start});
      chain.arrow = bp_slice_starts(relation, "→|←") > 0;
      cursor.text.start = relation.end;
    }
    bp_reading_lead(reading, (BpSlice){start, chain.name[0].text.start});
    read_chain(&cursor, &chain);
  }
  read_prose(reading, cursor.text, cursor.text.start == text.start);
}

/* A semicolon ends a statement, except between the rows of a matrix or the cases of a formula. */
void bp_reading_text(BpReading *reading, BpSlice text) {
  int depth = 0;
  for (const char *at = text.start; at < text.end; at++) {
    if (*at == '(')
      at = MAX(at, bp_find_list((BpSlice){at, text.end}, NULL).end - 1);
    depth = MAX(0, depth + (*at == '[') - (*at == ']'));
    if (*at == ';' && depth == 0 &&
        !bp_slice_starts((BpSlice){at + 1, text.end}, "否则| else| otherwise")) {
      read_statement(reading, (BpSlice){text.start, at});
      text.start = at + 1;
    }
  }
  read_statement(reading, text);
}

void bp_reading_chain(BpReading *reading, const BpName *name, BpSlice text) {
  Cursor cursor = {reading, text, bp_find_relation(text, TRUE)};
  read_chain(&cursor, &(Chain){1, {*name}});
  bp_reading_text(reading, cursor.text);
}
