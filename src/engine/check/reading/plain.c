/* From LaTeX, Markdown and full-width forms to plain text. Dropping markup never joins two numbers
 * into one, and superscripts stay raised: Unicode normalisation would turn 0.5² into 0.52. */
#include "check/reading/plain.h"

enum { DEEPEST = 12, LONGEST_COMMAND = 24, LONGEST_KEY = 60 };

typedef struct {
  BpPlain *plain;
  BpSlice source;
  int line;
  gboolean dropped; /* markup has been left out since the last character */
} Converter;

/* clang-format off */
static const struct {
  const char *command, *text;
} commands[] = {
    {"times", "×"}, {"cdot", "·"}, {"ast", "*"}, {"div", "/"}, {"odot", "×"}, {"pm", "±"},
    {"approx", "≈"}, {"simeq", "≈"}, {"cong", "≈"}, {"doteq", "≈"}, {"coloneqq", "="},
    {"to", "→"}, {"rightarrow", "→"}, {"Rightarrow", "→"}, {"longrightarrow", "→"},
    {"implies", "→"}, {"mapsto", "→"}, {"gets", "←"}, {"leftarrow", "←"}, {"partial", "∂"},
    {"nabla", "∇"}, {"prime", "'"}, {"sum", "Σ"}, {"infty", "∞"}, {"surd", "√"}, {"hat", "hat"},
    {"cdots", "⋯"}, {"ldots", "⋯"}, {"dots", "⋯"}, {"vdots", "⋮"}, {"ddots", "⋱"},
    {"top", "T"}, {"intercal", "T"}, {"gt", ">"}, {"lt", "<"}, {"lvert", "¦"}, {"rvert", "¦"}, {"quad", "  "}, {"qquad", "  "}, {"hfill", "  "},
    {"item", "  "}, {"newline", ";"}, {"alpha", "α"}, {"beta", "β"}, {"gamma", "γ"},
    {"delta", "δ"}, {"epsilon", "ε"}, {"varepsilon", "ε"}, {"zeta", "ζ"}, {"eta", "η"},
    {"theta", "θ"}, {"iota", "ι"}, {"kappa", "κ"}, {"lambda", "λ"}, {"mu", "μ"}, {"nu", "ν"},
    {"xi", "ξ"}, {"pi", "π"}, {"rho", "ρ"}, {"sigma", "σ"}, {"tau", "τ"}, {"upsilon", "υ"},
    {"phi", "φ"}, {"varphi", "φ"}, {"chi", "χ"}, {"psi", "ψ"}, {"omega", "ω"}, {"Gamma", "Γ"},
    {"Delta", "Δ"}, {"triangle", "Δ"}, {"Theta", "Θ"}, {"Lambda", "Λ"}, {"Pi", "Π"},
    {"Sigma", "Σ"}, {"Phi", "Φ"}, {"Psi", "Ψ"}, {"Omega", "Ω"}};
/* clang-format on */

/* Commands that only change the look. Any other keeps its name, as \tanh and \sqrt must. */
static const char styles[] =
    "left|right|big|bigl|bigr|bigg|text|textbf|textit|textrm|texttt|emph|mathbf|mathit|mathrm|"
    "mathsf|mathcal|bm|boldsymbol|boxed|fbox|mbox|underline|operatorname|ensuremath|displaystyle|"
    "num|nopagebreak|par|noindent|nonumber|notag|hline|toprule|midrule|bottomrule|endhead|section|"
    "subsection|subsubsection|paragraph|therefore|checkmark";

/* Commands whose first argument is not content. */
static const char settings[] =
    "begin|end|label|tag|color|textcolor|hspace|vspace|usepackage|documentclass|setlength|phantom";

static const char wrappers[] = "tensor(|tf.Tensor(|array(|np.array(|matrix(|Decimal(|np.float64(|"
                               "np.float32(|np.float16(|numpy.float64(|numpy.float32(";

BpPlain bp_plain_new(void) {
  return (BpPlain){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(BpOrigin))};
}

void bp_plain_clear(BpPlain *plain) {
  g_string_free(plain->text, TRUE);
  g_array_unref(plain->origins);
}

void bp_plain_truncate(BpPlain *plain, gsize length) {
  g_string_truncate(plain->text, length);
  g_array_set_size(plain->origins, length);
}

const BpOrigin *bp_plain_origin(const BpPlain *plain, const char *at) {
  return &g_array_index(plain->origins, BpOrigin,
                        MIN((gsize)(at - plain->text->str), plain->text->len - 1));
}

void bp_plain_join(BpPlain *plain, const char *glue, const BpPlain *other, BpSlice stretch) {
  if (bp_slice_is_empty(stretch))
    return;
  const BpOrigin *origins = bp_plain_origin(other, stretch.start);
  for (; *glue && plain->text->len > 0; glue++) {
    g_string_append_c(plain->text, *glue);
    g_array_append_vals(plain->origins, origins, 1);
  }
  g_string_append_len(plain->text, stretch.start, stretch.end - stretch.start);
  g_array_append_vals(plain->origins, origins, stretch.end - stretch.start);
}

/* A piece cut out of LaTeX has ragged braces, so there the plain text serves better. */
const char *bp_plain_typed(BpPool *pool, const BpPlain *plain, BpSlice slice) {
  if (bp_slice_is_empty(slice))
    return "";
  const BpOrigin *first = bp_plain_origin(plain, slice.start);
  const BpOrigin *last = bp_plain_origin(plain, slice.end - 1);
  BpSlice typed = {first->start, last->start + last->length};
  gboolean clean = first->line == last->line && !bp_slice_holds(slice, '\t');
  for (const char *at = typed.start; clean && at < typed.end; at++)
    clean = !strchr("\\{}$`<", *at);
  char *text = bp_pool_take(pool, bp_slice_dup(clean && !bp_slice_is_empty(typed) ? typed : slice));
  for (char *at = text; *at; at++)
    *at = (char)(g_ascii_iscntrl(*at) ? ' ' : *at);
  return text;
}

static gunichar twin_in(const gunichar *characters, const gunichar *twins, gunichar character) {
  for (int k = 0; character >= 0x80 && characters[k]; k++)
    if (characters[k] == character)
      return twins[k];
  return 0;
}

gunichar bp_plain_fold(gunichar character) {
  if (character < 0x80)
    return character;
  if (character >= 0xFF01 && character <= 0xFF5E)
    return character - 0xFEE0;
  if (g_unichar_type(character) == G_UNICODE_DASH_PUNCTUATION)
    return '-';
  gunichar twin =
      twin_in(U"−′’‘ʹ∆△µϑ⋅∙✕∗÷⁄≃≅≒≐⇒⟶⟹➔、。【】∑", U"-''''ΔΔμθ··×*//≈≈≈≈→→→→,.[]Σ", character);
  return twin ? twin : g_unichar_isspace(character) ? ' ' : character;
}

char bp_superscript(gunichar character) {
  return (char)twin_in(U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾", U"0123456789+-()", character);
}

char bp_subscript(gunichar character) {
  return (char)twin_in(U"₀₁₂₃₄₅₆₇₈₉ₕₒₓᵢⱼₖ", U"0123456789hoxijk", character);
}

static char last_byte(const Converter *converter) {
  const GString *text = converter->plain->text;
  return (char)(text->len > 0 ? text->str[text->len - 1] : ' ');
}

/* Puts `text` in place of the next `length` bytes of the source. */
static void put(Converter *converter, const char *text, gsize length) {
  BpOrigin origin = {converter->source.start, (int)length, converter->line};
  if (converter->dropped && g_ascii_isdigit(*text) && g_ascii_isdigit(last_byte(converter))) {
    g_string_append_c(converter->plain->text, ' ');
    g_array_append_val(converter->plain->origins, origin);
  }
  converter->dropped = !*text;
  for (; *text; text++) {
    g_string_append_c(converter->plain->text, *text);
    g_array_append_val(converter->plain->origins, origin);
  }
  converter->source.start += length;
}

static char peek(const Converter *converter, gsize ahead) {
  const char *at = converter->source.start + ahead;
  return (char)(at < converter->source.end ? *at : '\0');
}

/* Takes a command's argument: a group in braces, another command, or one character. */
static BpSlice take_argument(Converter *converter) {
  BpSlice *source = &converter->source;
  *source = bp_slice_skip(*source, " ");
  const char *start = source->start;
  if (peek(converter, 0) != '{') {
    source->start = bp_slice_is_empty(*source) ? start : g_utf8_next_char(start);
    while (source->start > start && *start == '\\' && g_ascii_isalpha(peek(converter, 0)))
      source->start++;
    return (BpSlice){start, source->start};
  }
  for (int depth = 0; source->start < source->end; source->start++) {
    depth += (*source->start == '{') - (*source->start == '}');
    if (depth == 0)
      return (BpSlice){start + 1, source->start++};
  }
  return (BpSlice){start + 1, source->end};
}

static void convert(Converter *converter, int depth);

static void put_group(Converter *converter, BpSlice group, gboolean bracketed, int depth) {
  BpSlice rest = converter->source;
  converter->source = group;
  put(converter, bracketed ? "(" : "", 0);
  convert(converter, depth + 1);
  put(converter, bracketed ? ")" : "", 0);
  converter->source = rest;
}

static void put_fraction(Converter *converter, int depth) {
  put(converter, g_ascii_isdigit(last_byte(converter)) ? " " : "", 0);
  for (int side = 0; side < 2; side++) {
    BpSlice group = take_argument(converter);
    put(converter, side ? "/" : "", 0);
    put_group(converter, group, bp_slice_mentions(group, "+|-|\\times|\\cdot|frac"), depth);
  }
}

/* An array is a matrix only between brackets. Square ones are there already. */
static gboolean is_matrix(const Converter *converter, BpSlice environment) {
  if (!bp_slice_is(environment, "array"))
    return bp_slice_is(environment, "matrix|bmatrix|pmatrix|smallmatrix|bmatrix*|pmatrix*");
  return bp_slice_starts(bp_slice_skip(converter->source, " "), "\\right)") ||
         bp_slice_ends(bp_slice_trim(bp_plain_text(converter->plain)), "(");
}

/* A table's opening also lists its columns. */
static void skip_setting(Converter *converter, BpSlice command) {
  gboolean more = bp_slice_is(command, "begin|setlength");
  do {
    const char *closing = memchr(converter->source.start, ']',
                                 MIN(converter->source.end - converter->source.start, 80));
    if (peek(converter, 0) == '[' && closing)
      converter->source.start = closing + 1;
    BpSlice argument = take_argument(converter);
    if (is_matrix(converter, argument))
      put(converter, *command.start == 'b' ? "[" : "]", 0);
    more = more && bp_slice_mentions(argument, "tab|array|alignat|par");
  } while (more && (peek(converter, 0) == '{' || peek(converter, 0) == '['));
}

static void put_named_command(Converter *converter, BpSlice name, int depth) {
  gsize length = name.end - name.start;
  for (gsize k = 0; k < G_N_ELEMENTS(commands); k++) {
    if (strncmp(commands[k].command, name.start, length) == 0 && !commands[k].command[length]) {
      gboolean letter = g_unichar_isalpha(g_utf8_get_char(commands[k].text)) || *name.start == 'p';
      put(converter, commands[k].text, length + 1 + (letter && peek(converter, length + 1) == ' '));
      return;
    }
  }
  gboolean fraction = bp_slice_is(name, "frac|dfrac|tfrac|cfrac") && depth < DEEPEST;
  gboolean setting = bp_slice_is(name, settings);
  gboolean dropped = fraction || setting || bp_slice_is(name, styles);
  put(converter, "", dropped ? length + 1 + (peek(converter, length + 1) == '*') : 1);
  if (fraction)
    put_fraction(converter, depth);
  if (setting)
    skip_setting(converter, name);
}

/* A row's end parts two answers, unless the working goes on after it. It may be \\* or \\[2pt]. */
static void put_row_end(Converter *converter) {
  BpSlice rest = bp_slice_skip((BpSlice){converter->source.start + 2, converter->source.end}, "*");
  if (bp_slice_starts(rest, "["))
    rest = bp_slice_skip(rest, "[0123456789.ptemx]");
  BpSlice next = bp_slice_skip(rest, " &");
  gboolean goes_on = bp_slice_starts(next, "=|≈|\\approx|\\hline|\\midrule|\\bottomrule|%") > 0;
  put(converter, bp_slice_is_empty(next) || goes_on ? " " : ";",
      rest.start - converter->source.start);
}

static void put_command(Converter *converter, int depth) {
  BpSlice name = {converter->source.start + 1, converter->source.start + 1};
  while (name.end < converter->source.end && name.end - name.start < LONGEST_COMMAND &&
         g_ascii_isalpha(*name.end))
    name.end++;
  char sign[] = {peek(converter, 1), '\0'};
  if (!bp_slice_is_empty(name)) {
    put_named_command(converter, name, depth);
  } else if (*sign == '\\') {
    put_row_end(converter);
  } else if (!*sign || *sign & 0x80) {
    put(converter, "", 1);
  } else if (strchr(",;: ", *sign)) { /* two spaces would part two answers */
    put(converter, last_byte(converter) == ' ' || peek(converter, 2) == ' ' ? "" : " ", 2);
  } else {
    put(converter, strchr("!()[]{}", *sign) ? "" : sign, 2);
  }
}

/* Two stars are bold type, or between numbers a program's power. */
static gboolean put_pair(Converter *converter) {
  static const struct {
    const char *typed, *text;
  } pairs[] = {{"<sub>", "_"},      {"<sup>", "^"},  {"</sub>|</sup>|<b>|</b>|\u200B|\uFEFF", ""},
               {"<br>|<br/>", ";"}, {"&nbsp;", " "}, {"->|=>|-->", "→"},
               {"<-", "←"},         {":=|==", "="},  {"~=", "≈"},
               {"<=", "≤"},         {">=", "≥"},     {"!=", "≠"},
               {"½", "1/2"},        {"“|”", ""},     {"+/-", "±"}};
  if (peek(converter, 0) == '*' && peek(converter, 1) == '*') {
    gboolean power = g_ascii_isdigit(last_byte(converter)) || last_byte(converter) == ')';
    char next = peek(converter, 2);
    put(converter, power && next && strchr("0123456789-(", next) ? "^" : "", 2);
    return TRUE;
  }
  for (gsize k = 0; k < G_N_ELEMENTS(pairs); k++) {
    gsize length = bp_slice_starts(converter->source, pairs[k].typed);
    if (length > 0) {
      converter->dropped = TRUE;
      put(converter, pairs[k].text, length);
      converter->dropped = TRUE;
      return TRUE;
    }
  }
  return FALSE;
}

static void put_character(Converter *converter) {
  const char *at = converter->source.start;
  gunichar typed = g_utf8_get_char(at);
  gunichar character = bp_plain_fold(typed);
  char text[8] = {0};
  if (typed == U'。' && !g_ascii_isdigit(peek(converter, 3)))
    character = ';';
  if (typed >= U'①' && typed <= U'⒛') /* numbers a list */
    character = ';';
  if (character == '~' || (character != '\t' && g_unichar_iscntrl(character)))
    character = ' ';
  if (character >= 0x80 || !strchr("{}$`\"", (int)character))
    g_unichar_to_utf8(character, text);
  put(converter, text, g_utf8_next_char(at) - at);
  if (typed == '$' && bp_slice_starts(converter->source, " % ")) /* LaTeX's comment */
    converter->source.start = converter->source.end;
}

/* A program's tensor(0.5, grad_fn=<…>) leaves "(0.5)", and its bracket stands for the whole word.
 */
static gboolean put_wrapper(Converter *converter) {
  gsize length = bp_slice_starts(converter->source, wrappers);
  if (length > 0)
    put(converter, "(", length);
  return length > 0;
}

static gboolean drop_attribute(Converter *converter) {
  BpSlice rest = converter->source;
  if (!bp_slice_take(&rest, "grad_fn=|dtype=|device=|requires_grad=|shape="))
    return FALSE;
  gboolean tuple = bp_slice_starts(rest, "(") > 0;
  while (rest.start < rest.end && !strchr(tuple ? ")" : ",) ", *rest.start))
    rest.start++;
  put(converter, "", MIN(rest.start + tuple, rest.end) - converter->source.start);
  return TRUE;
}

/* The quotes of Python's {'loss': 0.5} are no primes. */
static gboolean put_quoted_key(Converter *converter, int depth) {
  BpSlice rest = {converter->source.start + 1, converter->source.end};
  const char *closing = memchr(rest.start, '\'', MIN(rest.end - rest.start, LONGEST_KEY));
  if (last_byte(converter) != ' ' || !closing ||
      !bp_slice_starts((BpSlice){closing, rest.end}, "':"))
    return FALSE;
  converter->source.start = closing + 1;
  put_group(converter, (BpSlice){rest.start, closing}, FALSE, depth);
  return TRUE;
}

static void convert(Converter *converter, int depth) {
  while (!bp_slice_is_empty(converter->source)) {
    char next = peek(converter, 0);
    gboolean opens_word = g_ascii_isalpha(next) && !g_ascii_isalnum(last_byte(converter));
    if ((opens_word && g_ascii_isalpha(peek(converter, 1)) &&
         (put_wrapper(converter) || drop_attribute(converter))) ||
        (next == '\'' && put_quoted_key(converter, depth)))
      continue;
    if (next == '\033') { /* a terminal's colours */
      BpSlice rest = bp_slice_skip(converter->source, "\033[0123456789;");
      put(converter, "", rest.start + bp_slice_starts(rest, "m") - converter->source.start);
    } else if (next == '\\') {
      put_command(converter, depth);
    } else if (next == '^' && peek(converter, 1) == '{' && depth < DEEPEST) {
      put(converter, "^", 1);
      BpSlice group = take_argument(converter);
      gboolean long_group = group.end - group.start > 1 && !bp_slice_starts(group, "(|[|\\prime");
      put_group(converter, group, long_group, depth);
    } else if (g_ascii_isalnum(next) || strchr(" .(),_", next) || !put_pair(converter)) {
      put_character(converter);
    }
  }
}

void bp_plain_append(BpPlain *plain, BpSlice source, int line) {
  convert(&(Converter){plain, source, line}, 0);
}

void bp_plain_append_verbatim(BpPlain *plain, BpSlice source, int line) {
  for (Converter converter = {plain, source, line}; !bp_slice_is_empty(converter.source);)
    put(&converter, (char[]){peek(&converter, 0), '\0'}, 1);
}
