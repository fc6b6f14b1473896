#include "formula/latex.h"

#include <string.h>

typedef struct {
  gunichar character;
  const char *command;
} Sign;

/* clang-format off */
static const Sign math_signs[] = {
    {U'−', "-"}, {U'×', "\\times "}, {U'·', "\\cdot "}, {U'⊙', "\\odot "}, {U'≈', "\\approx "},
    {U'≠', "\\neq "}, {U'≤', "\\leq "}, {U'≥', "\\geq "}, {U'→', "\\to "}, {U'←', "\\gets "},
    {U'∂', "\\partial "}, {U'∇', "\\nabla "}, {U'∞', "\\infty "}, {U'±', "\\pm "},
    {U'′', "^{\\prime}"}, {U'⋯', "\\cdots "}, {U'⋮', "\\vdots "}, {U'⋱', "\\ddots "},
    {U'½', "\\tfrac{1}{2}"}, {U'²', "{}^{2}"}, {U'√', "\\surd "}, {U'ŷ', "\\hat{y}"},
    {U'α', "\\alpha "}, {U'β', "\\beta "}, {U'γ', "\\gamma "}, {U'δ', "\\delta "},
    {U'ε', "\\varepsilon "}, {U'ζ', "\\zeta "}, {U'η', "\\eta "}, {U'θ', "\\theta "},
    {U'ι', "\\iota "}, {U'κ', "\\kappa "}, {U'λ', "\\lambda "}, {U'μ', "\\mu "}, {U'ν', "\\nu "},
    {U'ξ', "\\xi "}, {U'π', "\\pi "}, {U'ρ', "\\rho "}, {U'σ', "\\sigma "}, {U'τ', "\\tau "},
    {U'υ', "\\upsilon "}, {U'φ', "\\varphi "}, {U'χ', "\\chi "}, {U'ψ', "\\psi "},
    {U'ω', "\\omega "}, {U'Γ', "\\Gamma "}, {U'Δ', "\\Delta "}, {U'Θ', "\\Theta "},
    {U'Λ', "\\Lambda "}, {U'Π', "\\Pi "}, {U'Σ', "\\Sigma "}, {U'Φ', "\\Phi "}, {U'Ψ', "\\Psi "},
    {U'Ω', "\\Omega "}, {'<', "<"}, {'>', ">"}, {0}};

static const Sign text_signs[] = {
    {'\\', "\\textbackslash{}"}, {'{', "\\{"}, {'}', "\\}"}, {'$', "\\$"}, {'&', "\\&"},
    {'#', "\\#"}, {'%', "\\%"}, {'_', "\\_"}, {'^', "\\textasciicircum{}"},
    {'~', "\\textasciitilde{}"}, {'|', "\\textbar{}"}, {'[', "{[}"}, {']', "{]}"},
    {'"', "\\texttt{\"}"}, {'`', "\\textasciigrave{}"}, {'*', "{*}"}, {0}};

/* MathJax's \text knows no commands, and Markdown would take a backslash before punctuation. */
static const Sign markdown_signs[] = {
    {'\\', "\\backslash "}, {'{', "\\lbrace "}, {'}', "\\rbrace "}, {'|', "\\vert "},
    {'<', "\\lt "}, {'>', "\\gt "}, {'~', "\\sim "}, {'^', "\\wedge "}, {'_', "\\_"}, {'#', "\\#"},
    {'%', "\\%"}, {'&', "\\&"}, {'$', "\\$"}, {'`', "\\grave{}"}, {0}};
/* clang-format on */

static const char *command_for(const Sign *signs, gunichar character) {
  while (signs->character && signs->character != character)
    signs++;
  return signs->command;
}

void bp_latex_append_text(GString *out, const char *text) {
  for (; *text; text = g_utf8_next_char(text)) {
    gunichar character = g_utf8_get_char(text);
    gboolean plain = g_ascii_isalnum(*text) || *text == ' ';
    const char *in_text = plain ? NULL : command_for(text_signs, character);
    const char *in_math = plain ? NULL : command_for(math_signs, character);
    if (in_text)
      g_string_append(out, in_text);
    else if (in_math)
      g_string_append_printf(out, "\\ensuremath{%s}", in_math);
    else if (*text == '-' && text[1] == '-')
      g_string_append(out, "-{}"); /* two in a row would become a dash */
    else
      g_string_append_unichar(out, character);
  }
}

gboolean bp_latex_needs_ctex(const char *source) {
  for (; *source; source = g_utf8_next_char(source))
    if (*source & 0x80 && g_unichar_iswide(g_utf8_get_char(source)))
      return TRUE;
  return FALSE;
}

static void append_markdown_word(GString *out, const char *text) {
  while (*text) {
    const char *end = text;
    while (*end && !command_for(markdown_signs, (guchar)*end))
      end++;
    if (end > text)
      g_string_append_printf(out, "\\text{%.*s}", (int)(end - text), text);
    if (*end)
      g_string_append(out, command_for(markdown_signs, (guchar)*end++));
    text = end;
  }
}

static void append_word(GString *out, const char *text, BpLatexDialect dialect) {
  if (dialect == BP_LATEX_MARKDOWN) {
    append_markdown_word(out, text);
    return;
  }
  bp_latex_append_text(g_string_append(out, "\\text{"), text);
  g_string_append_c(out, '}');
}

/* Letters, digits and operators. Whatever has no meaning in mathematics is set as text. */
static void append_signs(GString *out, const char *text, BpLatexDialect dialect) {
  for (; *text; text = g_utf8_next_char(text)) {
    gunichar character = g_utf8_get_char(text);
    char alone[8] = {0};
    g_unichar_to_utf8(character, alone);
    if (g_ascii_isalnum(*text) || strchr("+-=.,()[]/!?:", *text))
      g_string_append_c(out, *text);
    else if (command_for(math_signs, character) && (*text & 0x80 || dialect == BP_LATEX_DOCUMENT))
      g_string_append(out, command_for(math_signs, character));
    else
      append_word(out, alone, dialect);
  }
}

static void append_group(GString *out, const char *before, const BpMath *math,
                         BpLatexDialect dialect) {
  g_string_append_c(g_string_append(out, before), '{');
  bp_latex_append_math(out, math, dialect);
  g_string_append_c(out, '}');
}

static void append_letters(GString *out, const char *text, BpLatexDialect dialect) {
  gboolean is_word = g_str_is_ascii(text) && strlen(text) > 1;
  g_string_append(out, is_word ? "\\mathit{" : "");
  append_signs(out, text, dialect);
  g_string_append(out, is_word ? "}" : "");
}

static void append_fence(GString *out, const BpMath *fence, BpLatexDialect dialect) {
  gboolean tall = bp_math_is_tall(fence->part[0]);
  gboolean bars = *fence->text == '|';
  g_string_append(g_string_append(out, tall ? "\\left" : ""), bars ? "\\lvert " : fence->text);
  bp_latex_append_math(out, fence->part[0], dialect);
  g_string_append(out, tall ? "\\right" : "");
  g_string_append(out, bars ? "\\rvert " : bp_math_closing(fence));
}

static void append_scripts(GString *out, const BpMath *math, BpLatexDialect dialect) {
  BpMathKind base = math->part[0]->kind;
  if (base == BP_MATH_ROW || base == BP_MATH_MARK)
    append_group(out, "", math->part[0], dialect);
  else
    bp_latex_append_math(out, math->part[0], dialect);
  if (math->part[1])
    append_group(out, "_", math->part[1], dialect);
  if (math->part[2])
    append_group(out, "^", math->part[2], dialect);
}

/* An array, because bmatrix stops at ten columns and centres its numbers. */
static void append_matrix(GString *out, const BpMath *matrix, BpLatexDialect dialect) {
  g_string_append(out, "\\left[\\begin{array}{");
  for (int column = 0; column < matrix->columns; column++)
    g_string_append_c(out, 'r');
  g_string_append_c(out, '}');
  for (int k = 0; k < matrix->count; k++) {
    if (k > 0)
      g_string_append(out, k % matrix->columns ? " & " : " \\\\ ");
    bp_latex_append_math(out, matrix->part[k], dialect);
  }
  g_string_append(out, "\\end{array}\\right]");
}

void bp_latex_append_math(GString *out, const BpMath *math, BpLatexDialect dialect) {
  switch (math->kind) {
  case BP_MATH_ROW:
    for (int k = 0; k < math->count; k++)
      bp_latex_append_math(out, math->part[k], dialect);
    break;
  case BP_MATH_LETTER:
    append_letters(out, math->text, dialect);
    break;
  case BP_MATH_WORD:
    append_word(out, math->text, dialect);
    break;
  case BP_MATH_OPERATOR:
  case BP_MATH_RELATION:
    append_signs(g_string_append_c(out, ' '), math->text, dialect);
    g_string_append(out, out->str[out->len - 1] == ' ' ? "" : " ");
    break;
  case BP_MATH_SCRIPTS:
    append_scripts(out, math, dialect);
    break;
  case BP_MATH_FRACTION:
    append_group(out, "\\frac", math->part[0], dialect);
    append_group(out, "", math->part[1], dialect);
    break;
  case BP_MATH_FENCE:
    append_fence(out, math, dialect);
    break;
  case BP_MATH_SIGMA:
    append_group(out, "\\sum_", math->part[0], dialect);
    break;
  case BP_MATH_MATRIX:
    append_matrix(out, math, dialect);
    break;
  default: /* braces keep the × of 4×10⁻⁹ from being spaced as an operator */
    if (g_str_equal(math->text, "×"))
      g_string_append(out, "{\\times}");
    else
      append_signs(out, math->text, dialect);
  }
}
