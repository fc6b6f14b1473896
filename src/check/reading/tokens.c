#include "check/reading/reading.h"

enum { MOST_WORDS_IN_A_NAME = 8 };

gsize bp_relation_length(BpSpan span) {
  if (bp_span_is_empty(span) || (*span.start != '=' && *span.start != '\xE2'))
    return 0;
  return bp_span_starts(span, "=|≈|→|←");
}

gsize bp_operator_length(BpSpan span) {
  return bp_span_starts(span, "+|-|*|/|^|×|·|±|⋯");
}

static gboolean opens_number(BpSpan span) {
  span = bp_span_skip(span, " \t+-(.");
  return !bp_span_is_empty(span) && g_ascii_isdigit(*span.start);
}

BpSpan bp_find_relation(BpSpan span, gboolean in_chain) {
  int depth = 0;
  for (const char *at = span.start; at < span.end; at++) {
    gsize length = bp_relation_length((BpSpan){at, span.end});
    depth = MAX(0, depth + (*at == '(') - (*at == ')'));
    if (length > 0 && (!bp_span_starts((BpSpan){at, span.end}, "→") ||
                       (depth == 0 && (in_chain || opens_number((BpSpan){at + length, span.end})))))
      return (BpSpan){at, at + length};
  }
  return (BpSpan){span.end, span.end};
}

static BpSpan after(BpSpan span, const char *at) {
  return (BpSpan){at, span.end};
}

static const char *end_of_digits(BpSpan span) {
  const char *start =
      bp_span_skip(after(span, span.start + bp_span_starts(span, "+|-")), " ").start;
  const char *end = bp_span_skip(after(span, start), "0123456789.,").start;
  while (end > start && !g_ascii_isdigit(end[-1]))
    end--;
  return end > start && *start != ',' ? end : span.start;
}

static const char *end_of_power(BpSpan span) {
  const char *at = span.start;
  while (at < span.end && bp_superscript(g_utf8_get_char(at)))
    at = g_utf8_next_char(at);
  if (at > span.start || !bp_span_starts(span, "^"))
    return at;
  gsize opening = bp_span_starts(span, "^(|^");
  at = end_of_digits(after(span, span.start + opening));
  if (at == span.start + opening)
    return span.start;
  return opening > 1 ? at + bp_span_starts(after(span, at), ")") : at;
}

static const char *end_of_exponent(BpSpan span) {
  if (bp_span_starts(span, "e")) {
    const char *end = end_of_digits(after(span, span.start + 1));
    return end > span.start + 1 && !bp_span_holds((BpSpan){span.start, end}, ' ') ? end
                                                                                  : span.start;
  }
  BpSpan rest = bp_span_skip(span, " ");
  gsize times = bp_span_starts(rest, "×|·|*|x");
  rest = bp_span_skip(after(span, rest.start + times), " ");
  if (!times || !bp_span_starts(rest, "10"))
    return span.start;
  const char *end = end_of_power(after(span, rest.start + 2));
  return end > rest.start + 2 ? end : span.start;
}

BpSpan bp_find_number(BpSpan span) {
  span = bp_span_skip(span, " \t");
  const char *end = end_of_digits(span);
  if (end == span.start)
    return (BpSpan){end, end};
  end = end_of_exponent(after(span, end));
  BpSpan rest = bp_span_skip(after(span, end), " ");
  if (bp_span_starts(rest, "/")) {
    rest = bp_span_skip(after(span, rest.start + 1), " ");
    end = end_of_digits(rest) > rest.start ? end_of_digits(rest) : end;
  }
  return (BpSpan){span.start, end};
}

gboolean bp_is_number(BpSpan span) {
  BpSpan number = bp_find_number(span);
  return !bp_span_is_empty(number) && bp_span_is_empty(bp_span_trim(after(span, number.end)));
}

/* The comma of w_1,2 or (1,2) parts indices, not decimals. */
BpSpan bp_find_decimal(BpSpan span, int decimals) {
  for (const char *at = span.start; at < span.end; at++) {
    if ((*at != '.' && *at != ',') ||
        bp_span_skip(after(span, at + 1), "0123456789").start - at <= MAX(decimals, 1))
      continue;
    const char *start = at;
    while (start > span.start && g_ascii_isdigit(start[-1]))
      start--;
    gboolean index =
        start > span.start && (g_ascii_isalpha(start[-1]) || strchr("_(,[", start[-1]));
    if (*at == '.' || (start < at && !index))
      return bp_find_number(after(span, start - (start > span.start && start[-1] == '-')));
  }
  return (BpSpan){span.end, span.end};
}

gboolean bp_is_placeholder(BpSpan span) {
  for (gsize length = 1; length > 0; span.start += length) {
    span = bp_span_skip(span, " \t_?.,-()[]");
    length = bp_span_starts(span, "…|□|⋯|⋮|⋱");
  }
  return bp_span_is_empty(span);
}

gboolean bp_is_symbol(BpSpan span) {
  gboolean lettered = FALSE;
  for (const char *at = span.start; at < span.end; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    gboolean index = g_ascii_isdigit(*at) || bp_subscript(character) ||
                     (strchr("_(", *at) && at + 1 < span.end && g_ascii_isalnum(at[1]));
    if ((lettered && index) || character == U'∂' || character == U'δ' || character == U'Δ')
      return TRUE;
    lettered = g_unichar_isalpha(character) && !g_unichar_iswide(character);
  }
  return FALSE;
}

static gunichar character_before(const char *at) {
  return g_utf8_get_char(g_utf8_prev_char(at));
}

static gboolean starts_word(BpSpan text, const char *at) {
  if (at == text.start)
    return TRUE;
  gunichar before = character_before(at);
  gunichar first = g_utf8_get_char(at);
  return *at != ' ' && (before == ' ' || before == '\t' || before == ':' || before == ',' ||
                        g_unichar_iswide(before) || (g_unichar_iswide(first) && before != '_') ||
                        (before == '(' && (at - 1 == text.start || at[-2] == ' ')) ||
                        ((before == ')' || before == '.') && g_unichar_isalpha(first)));
}

static BpSpan last_word(BpSpan text) {
  text = bp_span_trim(text);
  const char *start = text.end;
  while (start > text.start && start[-1] != ' ' && text.end - start < BP_LONGEST_NAME)
    start = g_utf8_prev_char(start);
  return (BpSpan){start, text.end};
}

/* Whether what stands before a name leaves it a name: not in "1 − a", "w5 a" or "change of w5". */
static gboolean leaves_alone(BpNames *names, BpSpan before, const BpMeaning *meaning) {
  static const char changing[] = "deriv|grad|change|delta|slope|err|sum|net|input|loss|minus|times|"
                                 "prev|old|导|梯度|变化|增量|斜率|误差|和|输入|损失|乘|减|上一|原";
  BpSpan word = last_word(before);
  if (bp_span_is_empty(bp_span_skip(before, " \t-+*>#(")))
    return bp_span_is_empty(word) || strchr(" \t(", before.end[-1]);
  const char *last = g_utf8_prev_char(word.end);
  gboolean numbering =
      word.start == bp_span_skip(before, " \t-*").start && word.end - word.start <= 5;
  if (strchr(":,.(", *last) || (*last == ')' && numbering))
    return *last != ',' || word.end < before.end || !bp_is_symbol(word);
  if (!g_unichar_isalpha(g_utf8_get_char(last)) || bp_is_symbol(word) || meaning->bare)
    return g_unichar_type(g_utf8_get_char(last)) == G_UNICODE_OTHER_SYMBOL ||
           bp_span_is(word, "•|∴");
  BpMeanings factor = bp_names_find(names, word);
  if (factor.count > 0 && factor.item[0].address.quantity >= BP_RATE)
    return FALSE;
  before.start = MAX(before.start, before.end - BP_LONGEST_NAME / 10);
  before.start = g_utf8_find_next_char(before.start - 1, NULL);
  return !meaning->may_be_old || !bp_span_mentions(before, changing);
}

static gboolean find_longest_name(BpNames *names, BpSpan text, BpName *name) {
  const char *starts[MOST_WORDS_IN_A_NAME];
  int count = 0;
  for (const char *at = text.end;
       at > text.start && text.end - at < BP_LONGEST_NAME && count < MOST_WORDS_IN_A_NAME;) {
    at = g_utf8_prev_char(at);
    if (starts_word(text, at))
      starts[count++] = at;
  }
  while (count-- > 0) {
    *name = (BpName){{starts[count], text.end}};
    name->meanings = bp_names_find(names, name->text);
    if (name->meanings.count > 0)
      return leaves_alone(names, (BpSpan){text.start, name->text.start}, name->meanings.item);
  }
  return FALSE;
}

/* A remark in brackets may follow the name: "z_h1 (weighted sum)". */
BpName bp_find_name(BpNames *names, BpSpan text) {
  BpName name;
  text = bp_span_trim(bp_span_skip(text, " \t,.:"));
  while (text.end > text.start && text.end[-1] == ':')
    text = bp_span_trim((BpSpan){text.start, text.end - 1});
  if (find_longest_name(names, text, &name))
    return name;
  const char *bracket = text.end > text.start && text.end[-1] == ')'
                            ? memrchr(text.start, '(', text.end - text.start)
                            : NULL;
  BpSpan remark = {bracket, text.end};
  if (bracket && bracket > text.start && (bracket[-1] == ' ' || bracket[1] & 0x80) &&
      !bp_span_mentions(remark, "-|+|*|×|·|_|0|1|2|3|4|5|6|7|8|9") &&
      find_longest_name(names, bp_span_trim((BpSpan){text.start, bracket}), &name) &&
      !name.meanings.item[0].bare && !name.meanings.item[0].may_be_old)
    return name;
  return (BpName){text};
}
