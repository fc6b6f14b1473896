#include "check/reading/tokens.h"

#include "check/reading/plain.h"

enum { MOST_WORDS_IN_A_NAME = 8 };

gsize bp_relation_length(BpSlice slice) {
  if (bp_slice_is_empty(slice) || (*slice.start != '=' && *slice.start != '\xE2'))
    return 0;
  return bp_slice_starts(slice, "=|≈|→|←");
}

gsize bp_operator_length(BpSlice slice) {
  return bp_slice_starts(slice, "+|-|*|/|^|×|·|±|⋯");
}

static gboolean opens_number(BpSlice slice) {
  slice = bp_slice_skip(slice, " \t+-(.");
  return !bp_slice_is_empty(slice) && g_ascii_isdigit(*slice.start);
}

BpSlice bp_find_relation(BpSlice slice, gboolean in_chain) {
  int depth = 0;
  for (const char *at = slice.start; at < slice.end; at++) {
    gsize length = bp_relation_length((BpSlice){at, slice.end});
    depth = MAX(0, depth + (*at == '(') - (*at == ')'));
    if (length > 0 &&
        (!bp_slice_starts((BpSlice){at, slice.end}, "→") ||
         (depth == 0 && (in_chain || opens_number((BpSlice){at + length, slice.end})))))
      return (BpSlice){at, at + length};
  }
  return (BpSlice){slice.end, slice.end};
}

gboolean bp_has_relation(BpSlice slice) {
  return !bp_slice_is_empty(bp_find_relation(slice, FALSE));
}

static BpSlice after(BpSlice slice, const char *at) {
  return (BpSlice){at, slice.end};
}

/* Of the take_ functions, only this one leaves the slice as it was when it fails. */
static gboolean take_digits(BpSlice *slice) {
  BpSlice rest = bp_slice_skip(after(*slice, slice->start + bp_slice_starts(*slice, "+|-")), " ");
  const char *end = bp_slice_skip(bp_slice_skip(rest, "0123456789,"), "0123456789.").start;
  while (end > rest.start && !g_ascii_isdigit(end[-1]))
    end--;
  gboolean found = end > rest.start && *rest.start != ',';
  slice->start = found ? end : slice->start;
  return found;
}

/* With any spaces round it. */
static gboolean take_sign(BpSlice *slice, const char *signs) {
  *slice = bp_slice_skip(*slice, " ");
  gboolean found = bp_slice_take(slice, signs);
  *slice = bp_slice_skip(*slice, " ");
  return found;
}

static gboolean take_power(BpSlice *slice) {
  gboolean bracketed = bp_slice_take(slice, "^(");
  if (bracketed || bp_slice_take(slice, "^")) {
    gboolean found = take_digits(slice);
    slice->start += bracketed && bp_slice_starts(*slice, ")");
    return found;
  }
  const char *start = slice->start;
  while (!bp_slice_is_empty(*slice) && bp_superscript(g_utf8_get_char(slice->start)))
    slice->start = g_utf8_next_char(slice->start);
  return slice->start > start;
}

static BpSlice skip_exponent(BpSlice slice) {
  BpSlice rest = slice;
  gboolean found =
      bp_slice_take(&rest, "e")
          ? take_digits(&rest) && !bp_slice_holds((BpSlice){slice.start, rest.start}, ' ')
          : take_sign(&rest, "×|·|*|x") && bp_slice_take(&rest, "10") && take_power(&rest);
  return found ? rest : slice;
}

static gsize not_finite_length(BpSlice slice) {
  BpSlice rest = after(slice, slice.start + bp_slice_starts(slice, "-|+"));
  gboolean found = bp_slice_take(&rest, "nan(ind)|nan|infinity|inf|∞") &&
                   (bp_slice_is_empty(rest) || !g_ascii_isalnum(*rest.start));
  return found ? rest.start - slice.start : 0;
}

BpSlice bp_find_number(BpSlice slice) {
  BpSlice rest = bp_slice_skip(slice, " \t");
  const char *start = rest.start;
  if (!take_digits(&rest))
    return (BpSlice){start, start + not_finite_length(rest)};
  rest = skip_exponent(rest);
  const char *end = rest.start;
  return (BpSlice){start, take_sign(&rest, "/") && take_digits(&rest) ? rest.start : end};
}

gboolean bp_starts_with_number(BpSlice slice) {
  return !bp_slice_is_empty(bp_find_number(slice));
}

gboolean bp_is_number(BpSlice slice) {
  BpSlice number = bp_find_number(slice);
  return !bp_slice_is_empty(number) && bp_slice_is_empty(bp_slice_trim(after(slice, number.end)));
}

BpNumberStatus bp_read_number(BpSlice slice, BpTypedNumber *number) {
  if (slice.end - slice.start >= BP_LONGEST_NAME)
    return BP_NUMBER_NOT_A_NUMBER;
  g_autofree char *text = bp_slice_dup(slice);
  BpNumberStatus status = bp_number_read(text, number);
  /* 0.0231/2 is working with a rounded number, not an exact answer. */
  return number->fraction && strpbrk(text, ".,") ? BP_NUMBER_NOT_A_NUMBER : status;
}

/* The comma of w_1,2 or (1,2) parts indices, not decimals. */
BpSlice bp_find_decimal(BpSlice slice, int decimals) {
  for (const char *at = slice.start; at < slice.end; at++) {
    if ((*at != '.' && *at != ',') ||
        bp_slice_skip(after(slice, at + 1), "0123456789").start - at <= MAX(decimals, 1))
      continue;
    const char *start = at;
    while (start > slice.start && g_ascii_isdigit(start[-1]))
      start--;
    gboolean index =
        start > slice.start && (g_ascii_isalpha(start[-1]) || strchr("_(,[", start[-1]));
    if (*at == '.' || (start < at && !index))
      return bp_find_number(after(slice, start - (start > slice.start && start[-1] == '-')));
  }
  return (BpSlice){slice.end, slice.end};
}

gboolean bp_has_decimals(BpSlice slice, int decimals) {
  return !bp_slice_is_empty(bp_find_decimal(slice, decimals));
}

gboolean bp_is_placeholder(BpSlice slice) {
  return bp_slice_is_empty(bp_slice_skip_all(slice, " \t_?.,-()[]", "…|□|⋯|⋮|⋱"));
}

gboolean bp_is_symbol(BpSlice slice) {
  gboolean lettered = FALSE;
  for (const char *at = slice.start; at < slice.end; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    gboolean index = g_ascii_isdigit(*at) || bp_subscript(character) ||
                     (strchr("_(", *at) && at + 1 < slice.end && g_ascii_isalnum(at[1]));
    if ((lettered && index) || character == U'∂' || character == U'δ' || character == U'Δ')
      return TRUE;
    lettered = g_unichar_isalpha(character) && !g_unichar_iswide(character);
  }
  return FALSE;
}

static gunichar character_before(const char *at) {
  return g_utf8_get_char(g_utf8_prev_char(at));
}

static gboolean starts_word(BpSlice text, const char *at) {
  if (at == text.start)
    return TRUE;
  gunichar before = character_before(at);
  gunichar first = g_utf8_get_char(at);
  return !strchr(" :,", *at) &&
         (before == ' ' || before == '\t' || before == ':' || before == ',' ||
          g_unichar_iswide(before) || (g_unichar_iswide(first) && before != '_') ||
          (before == '(' && (at - 1 == text.start || at[-2] == ' ')) ||
          ((before == ')' || before == '.') && g_unichar_isalpha(first)));
}

BpSlice bp_last_word(BpSlice text) {
  text = bp_slice_trim(text);
  const char *start = text.end;
  while (start > text.start && start[-1] != ' ' && text.end - start < BP_LONGEST_NAME &&
         (start == text.end ||
          g_unichar_iswide(character_before(start)) == g_unichar_iswide(g_utf8_get_char(start))))
    start = g_utf8_prev_char(start);
  return (BpSlice){start, text.end};
}

/* Whether what stands before a name leaves it a name: not in "1 − a", "w5 a" or "change of w5". */
static gboolean leaves_alone(BpNames *names, BpSlice before, const BpMeaning *meaning) {
  static const char changing[] = "deriv|grad|change|delta|slope|err|sum|net|input|loss|minus|times|"
                                 "prev|old|导|梯度|变化|增量|斜率|误差|和|输入|损失|乘|减|上一|原";
  static const char deriving[] = "derivative of|slope of|gradient of|square of|change in";
  BpSlice word = bp_last_word(before);
  if (bp_slice_is_empty(bp_slice_skip(before, " \t-+*>#(")))
    return bp_slice_is_empty(word) || strchr(" \t(", before.end[-1]);
  const char *last = g_utf8_prev_char(word.end);
  gboolean numbering =
      word.start == bp_slice_skip(before, " \t-*").start && word.end - word.start <= 5;
  if (strchr(":,.(|", *last) || (*last == ')' && numbering))
    return *last != ',' || word.end < before.end || !bp_is_symbol(word);
  if (before.end - word.end > 1)
    return !bp_operator_length((BpSlice){last, word.end});
  if (!g_unichar_isalpha(g_utf8_get_char(last)) || bp_is_symbol(word) || meaning->bare)
    return g_unichar_type(g_utf8_get_char(last)) == G_UNICODE_OTHER_SYMBOL ||
           bp_slice_is(word, "•|∴");
  BpMeanings factor = bp_names_find(names, word);
  if (factor.count > 0 && factor.item[0].address.quantity >= BP_RATE &&
      meaning->address.quantity < BP_RATE)
    return FALSE;
  before.start = MAX(before.start, before.end - BP_LONGEST_NAME / 10);
  before.start = g_utf8_find_next_char(before.start - 1, NULL);
  return !bp_slice_mentions(before, meaning->may_be_old ? changing : deriving);
}

/* The z of max(0, z) is no name of its own. */
static gboolean closes_too_much(BpSlice text) {
  int depth = 0;
  for (const char *at = text.start; at < text.end; at++)
    depth += (*at == '(') - (*at == ')');
  return depth < 0;
}

/* The "(d)" of "(d) w6" is no part of a name. */
static gboolean is_lettered_item(BpSlice text) {
  text = bp_slice_skip(text, "(");
  return !bp_slice_is_empty(text) && g_ascii_isalpha(*text.start) &&
         bp_slice_starts(after(text, text.start + 1), ")|. ") &&
         !bp_slice_starts(after(text, text.start + 1), ")^|)'|)⁺|)/");
}

static gboolean find_longest_name(BpNames *names, BpSlice text, BpName *name) {
  const char *starts[MOST_WORDS_IN_A_NAME];
  int count = 0;
  for (const char *at = text.end;
       at > text.start && text.end - at < BP_LONGEST_NAME && count < MOST_WORDS_IN_A_NAME;) {
    at = g_utf8_prev_char(at);
    if (starts_word(text, at) && !is_lettered_item(after(text, at)))
      starts[count++] = at;
  }
  while (count-- > 0) {
    *name = (BpName){{starts[count], text.end}, .head = text};
    name->meanings = bp_names_find(names, name->text);
    if (name->meanings.count > 0 && !closes_too_much(name->text))
      return leaves_alone(names, (BpSlice){text.start, name->text.start}, name->meanings.item);
  }
  return FALSE;
}

/* A row of weights starts with their source, so "d  w6" is no dw6 if a node is called d. */
static BpSlice without_source(BpNames *names, BpSlice text) {
  const char *gap = g_strstr_len(text.start, MIN(text.end - text.start, BP_LONGEST_NAME), "  ");
  if (!gap || bp_names_node(names, (BpSlice){text.start, gap}) == BP_NONE)
    return text;
  BpSlice rest = bp_slice_trim(after(text, gap));
  return bp_names_find(names, rest).item[0].may_be_old ? rest : text;
}

/* A remark in brackets may follow the name: "z_h1 (weighted sum)". */
BpName bp_find_name(BpNames *names, BpSlice text) {
  BpName name;
  text = bp_slice_trim(bp_slice_skip(text, " \t,.:"));
  while (text.end > text.start && strchr(":.", text.end[-1]))
    text = bp_slice_trim((BpSlice){text.start, text.end - 1});
  if (!bp_slice_is_empty(text) && find_longest_name(names, without_source(names, text), &name))
    return name;
  const char *bracket =
      bp_slice_ends(text, ")") ? g_strrstr_len(text.start, text.end - text.start, "(") : NULL;
  if (bracket && bracket > text.start && (bracket[-1] == ' ' || bracket[1] & 0x80) &&
      !bp_slice_mentions(after(text, bracket), "-|+|*|×|·|_|0|1|2|3|4|5|6|7|8|9") &&
      find_longest_name(names, bp_slice_trim((BpSlice){text.start, bracket}), &name) &&
      !name.meanings.item[0].bare && !name.meanings.item[0].may_be_old)
    return name;
  return (BpName){text, .head = text};
}
