/* From a file to lines: which are rows of a table, and which go on from the line before. */
#include "check/sheet.h"

#include "base/csv.h"
#include "base/language.h"
#include "base/text.h"
#include "check/reading/answer.h"
#include "check/reading/chain.h"
#include "check/reading/context.h"
#include "check/reading/grid.h"
#include "check/reading/list.h"
#include "check/reading/notes.h"
#include "check/reading/place.h"

struct BpSheetReader {
  BpNames *names;
  BpNotes notes;
  gboolean awkward; /* some node's name would not survive being read as markup */
};

typedef struct {
  BpReading reading;
  const BpSheet *sheet;
  const BpSheetReader *reader;
  BpGrid *grid;
  BpPlain line;
  BpPlain held;    /* free text that the next line may continue */
  int depth;       /* of the square brackets that it leaves open */
  gboolean bare;   /* it ends in rows that had no brackets */
  gboolean paused; /* an empty line has come since */
  const char *notes_left;
  char separator; /* of a CSV file */
} Parser;

static gboolean is_awkward(BpSlice name, const char *harmless) {
  for (const char *at = name.start; at < name.end; at = g_utf8_next_char(at))
    if (!g_unichar_isalnum(g_utf8_get_char(at)) && !strchr(harmless, *at))
      return TRUE;
  return FALSE;
}

BpSheetReader *bp_sheet_reader_new(const BpLesson *lesson) {
  BpSheetReader *reader = g_new0(BpSheetReader, 1);
  reader->names = bp_names_new(lesson);
  reader->notes = bp_notes_of(reader->names->pool, lesson);
  for (int node = 0; node < lesson->net->nodes; node++)
    reader->awkward |= is_awkward(bp_slice(lesson->net->name[node]), "_");
  return reader;
}

void bp_sheet_reader_free(BpSheetReader *reader) {
  if (reader)
    bp_names_free(reader->names);
  g_free(reader);
}

gboolean bp_sheet_reader_find(BpSheetReader *reader, const char *name, int number,
                              BpAddress *address) {
  g_autofree char *line = g_strdup_printf("%s = %d", name, number);
  g_autoptr(BpSheet) sheet = bp_sheet_parse(reader, "", line, NULL);
  if (!sheet || sheet->answers->len != 1)
    return FALSE;
  const BpAnswer *answer = &g_array_index(sheet->answers, BpAnswer, 0);
  *address = answer->address;
  return answer->kind == BP_ANSWER_VALUE;
}

BpSheet *bp_sheet_new(const char *path) {
  BpSheet *sheet = g_new(BpSheet, 1);
  sheet->pool = bp_pool_new();
  sheet->path = bp_pool_take(sheet->pool, bp_text_printable(path));
  sheet->answers = g_array_new(FALSE, FALSE, sizeof(BpAnswer));
  return sheet;
}

void bp_sheet_free(BpSheet *sheet) {
  if (!sheet)
    return;
  g_array_unref(sheet->answers);
  bp_pool_free(sheet->pool);
  g_free(sheet);
}

static void read_held(Parser *parser) {
  parser->reading.plain = &parser->held;
  BpSlice text = bp_reading_take_place(&parser->reading, bp_plain_text(&parser->held));
  guint count = parser->reading.answers->len;
  bp_reading_text(&parser->reading, text);
  if (parser->held.text->len > 0 && parser->reading.answers->len == count && !bp_has_relation(text))
    bp_reading_heading(&parser->reading, text);
  bp_plain_truncate(&parser->held, 0);
  parser->depth = 0;
  parser->reading.plain = &parser->line;
}

static gboolean has_own_name(BpNames *names, BpSlice line) {
  BpSlice head = bp_slice_until((BpSlice){line.start, bp_find_relation(line, FALSE).start}, ':');
  return head.end < line.end && bp_find_name(names, head).meanings.count > 0;
}

static gboolean ends_in_result(BpSlice text) {
  const char *start = text.end;
  while (start > text.start && !bp_relation_length((BpSlice){start - 1, text.end}))
    if (text.end - --start > BP_LONGEST_NAME)
      return FALSE;
  start += start > text.start ? bp_relation_length((BpSlice){start - 1, text.end}) - 1 : 0;
  BpSlice number = bp_find_number((BpSlice){start, text.end});
  return !bp_slice_is_empty(number) &&
         !bp_slice_mentions((BpSlice){number.end, text.end}, "+|-|*|/|×|·");
}

/* A dash may start a bullet, and a digit a numbered list. */
static gboolean continues(const Parser *parser, BpSlice line) {
  BpSlice held = bp_slice_trim(bp_plain_text(&parser->held));
  if (bp_slice_is_empty(held) || bp_relation_length(line))
    return !bp_slice_is_empty(held);
  BpSlice last = {g_utf8_prev_char(held.end), held.end};
  gboolean open = bp_relation_length(last) || *last.start == ':';
  gboolean numeric = !bp_slice_is_empty(bp_find_number(bp_slice_skip(line, "+-*([ "))) ||
                     bp_slice_is(line, "[|([");
  if (!parser->paused && *last.start == ']' && bp_slice_starts(line, "[") &&
      *bp_plain_origin(&parser->line, line.start)->start != '[')
    return TRUE; /* LaTeX's next matrix is a factor */
  gboolean operates = bp_operator_length(line) > 0;
  if (parser->paused || !(open ? numeric : operates || bp_operator_length(last) > 0))
    return FALSE;
  if (!open && !bp_has_relation(held))
    return FALSE;
  gboolean bullet = bp_slice_starts(line, "- |* ") > 0;
  if (!open && ends_in_result(held))
    return numeric && operates && !bp_slice_starts(line, "-|* ");
  return !has_own_name(parser->reading.names, line) || (operates && !bullet && !open);
}

static void hold(Parser *parser, const char *glue, BpSlice stretch) {
  for (const char *at = stretch.start; at < stretch.end; at++)
    parser->depth = MAX(0, parser->depth + (*at == '[') - (*at == ']'));
  bp_plain_join(&parser->held, glue, &parser->line, stretch);
  parser->bare = parser->paused = FALSE;
}

/* Takes a line that is the next row of a matrix: in brackets of its own, or bare as MATLAB prints
 * it. A whole matrix of LaTeX's is no row. */
static gboolean stack_row(Parser *parser, BpSlice line) {
  BpSlice held = bp_slice_trim(bp_plain_text(&parser->held));
  if (bp_slice_is_empty(held) || !strchr("=]", held.end[-1]) || *line.start == '(')
    return FALSE;
  const BpOrigin *origin = bp_plain_origin(&parser->line, line.start);
  gboolean bare = *line.start != '[';
  gboolean first = bare && held.end[-1] == '=' && (!parser->paused || bp_slice_holds(line, '.'));
  gboolean next =
      held.end[-1] == ']' && !parser->paused && (bare ? parser->bare : *origin->start == '[');
  if (!(first || next) || !(bp_is_list(line) || bp_is_number(line)))
    return FALSE;
  bp_plain_truncate(&parser->held, held.end - next - parser->held.text->str);
  bp_plain_join(&parser->held, first ? " [" : ";", &parser->line,
                (BpSlice){line.start + !bare, line.end});
  bp_plain_append_verbatim(&parser->held, bp_slice(bare ? "]" : ""), origin->line);
  parser->bare = bare;
  parser->paused = FALSE;
  return TRUE;
}

/* In "h1 0.86 -0.7", one space is enough to part the cells. */
static gboolean is_table_tail(BpSlice text) {
  return !bp_slice_mentions(text, ",|[|(|and|/") && bp_is_list(text) && bp_slice_holds(text, '.');
}

/* Turns whatever parts the cells of a table into tabs. Only a line without "=" is aligned text. */
static void mark_cells(GString *line, int depth) {
  char *start = line->str + strspn(line->str, " ");
  gboolean related = bp_has_relation(bp_slice(start));
  gboolean barred = *start == '|' || !related;
  gboolean aligned = !related && !strpbrk(start, "|&\t:");
  BpSlice after_label = bp_slice(start + strcspn(start, " "));
  gsize widest_space = aligned && is_table_tail(after_label) ? 0 : 1;
  if (*start == '|')
    *start++ = ' ';
  for (char *at = start; *at; at++) {
    gsize spaces = aligned && depth == 0 && *at == ' ' ? strspn(at, " ") : 0;
    depth = MAX(0, depth + (*at == '[') - (*at == ']'));
    if ((*at == '|' && barred) || (*at == '&' && depth == 0) ||
        (spaces > widest_space && at[spaces]))
      *at = '\t';
    if (g_str_has_prefix(at, "  -") && (!at[3] || g_str_has_prefix(at + 3, "  ")))
      at[2] = ' '; /* a cell with nothing in it */
    at += spaces > 1 ? spaces - 1 : 0;
  }
}

/* Cells that only align the parts of one chain make no table. */
static gboolean is_row(BpSlice line) {
  gboolean tabbed = FALSE;
  gboolean filled = FALSE;
  for (const char *at = line.start; at < line.end; at++) {
    BpSlice next = bp_slice_skip((BpSlice){at, line.end}, *at == '\t' ? " \t" : "");
    gsize relation = bp_relation_length(next);
    if (relation && (*at == '\t' ||
                     bp_slice_starts(bp_slice_skip((BpSlice){at + relation, line.end}, " "), "\t")))
      return FALSE;
    tabbed |= *at == '\t' && (filled || !bp_has_relation(next));
    filled |= *at != '\t' && *at != ' ';
    at = MAX(at, next.start - 1);
  }
  return tabbed;
}

/* Deletes the tabs of a line that is no row, so that they are not taken for a gap between answers.
 */
static void close_up(BpPlain *plain) {
  char *text = plain->text->str;
  BpOrigin *origin = (BpOrigin *)plain->origins->data;
  gsize kept = 0;
  gboolean tabbed = strchr(text, '\t') != NULL;
  for (gsize k = 0; k < plain->text->len && tabbed; k++) {
    gboolean space = text[k] == '\t' || text[k] == ' ';
    if (!space || kept == 0 || text[kept - 1] != ' ') {
      origin[kept] = origin[k];
      text[kept++] = (char)(space ? ' ' : text[k]);
    }
  }
  if (tabbed)
    bp_plain_truncate(plain, kept);
}

static gboolean is_rule(BpSlice line) {
  return line.end - line.start > 2 &&
         bp_slice_is_empty(bp_slice_skip_all(line, " \t=-_|:+*", "─|━|═"));
}

/* "# step 2" still says where we are. Deeper headings of Markdown may hold answers. */
static gboolean take_comment(Parser *parser) {
  const char *text = parser->line.text->str;
  BpSlice line = bp_slice_trim(bp_plain_text(&parser->line));
  if (bp_slice_starts(line, "#|%|//") && !bp_slice_starts(line, "##")) {
    read_held(parser);
    bp_reading_heading(&parser->reading, bp_reading_take_place(&parser->reading, line));
    return TRUE;
  }
  const char *remark = strstr(text, " # ") ? strstr(text, " # ") : strstr(text, " //");
  if (remark && remark > line.start && *line.start != '|')
    bp_plain_truncate(&parser->line, remark - text);
  return FALSE;
}

/* Words with one space between them turn out to be headings if a row of as many numbers follows. */
static void take_held_as_headings(Parser *parser) {
  BpSlice held = bp_slice_trim(bp_plain_text(&parser->held));
  int spare = 0;
  for (const char *at = held.start; at < held.end; at++)
    spare += *at == ' ';
  for (const char *at = bp_slice_trim(bp_plain_text(&parser->line)).start; *at; at++)
    spare -= *at == '\t';
  if (bp_slice_is_empty(held) || parser->paused || spare != 0 ||
      bp_slice_mentions(held, "=|:|.|,|#|≈"))
    return;
  g_strdelimit(parser->held.text->str + (held.start - parser->held.text->str), " ", '\t');
  if (bp_grid_take_headings(&parser->reading, parser->grid, held))
    bp_plain_truncate(&parser->held, 0);
  g_strdelimit(parser->held.text->str, "\t", ' ');
}

static void read_line(Parser *parser, gboolean cells_marked) {
  BpSlice line = bp_slice_trim(bp_plain_text(&parser->line));
  if (bp_slice_is_empty(line) || is_rule(line) ||
      bp_notes_hold(&parser->reader->notes, line, &parser->notes_left) || take_comment(parser))
    return;
  line = bp_slice_trim(bp_plain_text(&parser->line));
  gboolean inside = parser->depth > 0 && !parser->paused &&
                    (bp_slice_starts(line, "]|[") || !has_own_name(parser->reading.names, line));
  if (!inside && !cells_marked && stack_row(parser, line))
    return;
  if (!cells_marked)
    mark_cells(parser->line.text, inside ? parser->depth : 0);
  line = bp_slice_trim(bp_plain_text(&parser->line));
  gboolean row = is_row(bp_plain_text(&parser->line));
  gboolean joined =
      inside || ((!row || bp_has_relation(line) || bp_slice_starts(line, "+|- |×|·")) &&
                 continues(parser, line));
  if (row && !joined && parser->held.text->len > 0 &&
      is_table_tail(bp_slice(line.start + strcspn(line.start, "\t"))))
    take_held_as_headings(parser);
  if (!joined)
    read_held(parser);
  if (!joined && parser->paused)
    bp_reading_pause(&parser->reading);
  parser->paused = FALSE;
  if (row && !joined) {
    BpSlice rest = bp_reading_take_place(&parser->reading, bp_plain_text(&parser->line));
    if (!bp_slice_is_empty(rest))
      bp_reading_row(&parser->reading, parser->grid, rest);
    return;
  }
  close_up(&parser->line);
  hold(parser, inside ? ";" : " ", bp_plain_text(&parser->line));
}

static gboolean check_limits(const Parser *parser, gsize length, int line, GError **error) {
  const BpSheet *sheet = parser->sheet;
  if (MAX(length, parser->held.text->len) > BP_MAX_SHEET_LINE)
    return bp_fail_at(error, sheet->path, line, 0, _("this line is over the limit of %d KiB"),
                      BP_MAX_SHEET_LINE >> 10);
  return sheet->answers->len <= BP_MAX_ANSWERS ||
         bp_fail_at(error, sheet->path, line, 0, _("a sheet has at most %d answers"),
                    BP_MAX_ANSWERS);
}

/* An address whose nodes' names hold "=", "&" or "$" is read as it stands. */
static gboolean take_verbatim(Parser *parser, BpSlice source, int number) {
  const char *equals = bp_slice_trim(source).start;
  const char *limit = equals + MIN(source.end - equals, BP_LONGEST_NAME);
  BpName name = {.meanings = {1}};
  for (; equals < limit; equals++) {
    name.text = bp_slice_trim((BpSlice){source.start, equals});
    if (*equals == '=' &&
        bp_names_find_address(parser->reading.names, name.text, name.meanings.item))
      break;
  }
  if (equals == limit || !is_awkward(name.text, "_(), "))
    return FALSE;
  read_held(parser);
  bp_plain_append_verbatim(&parser->line, name.text, number);
  gsize length = parser->line.text->len;
  bp_plain_append(&parser->line, (BpSlice){equals + 1, source.end}, number);
  BpSlice line = bp_plain_text(&parser->line);
  name.text = (BpSlice){line.start, line.start + length};
  bp_reading_chain(&parser->reading, &name, (BpSlice){name.text.end, line.end});
  return TRUE;
}

/* "=== Round 2 ===" continues no chain. */
static BpSlice without_banner(BpSlice line) {
  BpSlice inside = bp_slice_trim(line);
  if (!bp_slice_starts(inside, "==") || inside.end[-1] != '=')
    return line;
  while (inside.end > inside.start && inside.end[-1] == '=')
    inside.end--;
  return bp_slice_skip(inside, "=");
}

static gboolean read_lines(Parser *parser, const char *text, GError **error) {
  for (int number = 1; *text; number++) {
    BpSlice source = {text, text + strcspn(text, "\n")};
    text = source.end + (*source.end == '\n');
    if (!check_limits(parser, source.end - source.start, number, error))
      return FALSE;
    source.end -= source.end > source.start && source.end[-1] == '\r';
    BpSlice trimmed = bp_slice_trim(source);
    if (bp_slice_is_empty(trimmed) || bp_slice_starts(trimmed, "\\end{tab|\\end{longtab")) {
      parser->paused = TRUE;
      bp_grid_end(parser->grid);
    }
    bp_plain_truncate(&parser->line, 0);
    if (bp_slice_starts(trimmed, "```") ||
        (parser->reader->awkward && take_verbatim(parser, source, number)))
      continue;
    bp_plain_append(&parser->line, without_banner(source), number);
    read_line(parser, FALSE);
  }
  return TRUE;
}

/* An unquoted comma in w(h1,o1) or in "z = 0,5" parts no cells. */
static gboolean is_cut_short(const char *field, const char *next) {
  const char *opening = strrchr(field, '(');
  return (opening && !strchr(opening, ')') && strchr(next, ')')) ||
         (strchr(field, '=') && g_ascii_isdigit(*next) &&
          g_ascii_isdigit(field[strlen(field) - 1]));
}

static void append_field(Parser *parser, BpSlice field, int line) {
  BpMeaning meaning;
  BpSlice unguarded = {field.start + bp_slice_starts(field, "'"), field.end};
  if (parser->reader->awkward && (bp_names_node(parser->reading.names, unguarded) != BP_NONE ||
                                  bp_names_find_address(parser->reading.names, field, &meaning)))
    bp_plain_append_verbatim(&parser->line, field, line);
  else
    bp_plain_append(&parser->line, field, line);
}

static gboolean read_csv_row(const BpCsvRow *row, gpointer data, GError **error) {
  Parser *parser = data;
  g_autoptr(GString) joined = g_string_new(NULL);
  for (int k = 0; k < row->count; k++) {
    gboolean cut = k > 0 && parser->separator == ',' &&
                   is_cut_short(row->field[k - 1], row->field[k]) &&
                   !g_hash_table_contains(parser->reading.names->exact, row->field[k - 1]);
    g_string_append(joined, k == 0 ? "" : cut ? "," : "\t");
    g_string_append(joined, g_strdelimit(row->field[k], "\t\n", ' '));
  }
  if (!check_limits(parser, joined->len, row->line, error))
    return FALSE;
  bp_plain_truncate(&parser->line, 0);
  for (const char *at = bp_pool_text(parser->reading.pool, joined->str); *at;) {
    const char *end = at + strcspn(at, "\t");
    append_field(parser, (BpSlice){at, end}, row->line);
    at = end + (*end == '\t');
    bp_plain_append_verbatim(&parser->line, (BpSlice){end, at}, row->line);
  }
  read_line(parser, TRUE);
  return TRUE;
}

/* By its name, by bpstep's own heading, or because it has separators and nothing else to mark its
 * answers. */
static gboolean is_csv(const char *path, const char *text) {
  const char *ending = strrchr(path, '.');
  if ((ending && bp_slice_is(bp_slice(ending), ".csv|.tsv")) ||
      g_str_has_prefix(text, "step,sample,") || strstr(text, "quantity,from,node") ||
      strstr(text, "quantity;from;node"))
    return TRUE;
  if (strpbrk(text, "=:|&$\t") || strstr(text, "＝") || strstr(text, "≈") || strstr(text, "："))
    return FALSE;
  BpSlice second = bp_slice(text + strcspn(text, ",; \n"));
  return bp_slice_starts(second, ",|;") && !bp_slice_holds((BpSlice){text, second.start}, '_');
}

BpSheet *bp_sheet_parse(BpSheetReader *reader, const char *path, const char *text, GError **error) {
  g_autoptr(BpSheet) sheet = bp_sheet_new(path);
  g_autoptr(GArray) asides = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autofree BpGrid *grid = bp_grid_new();
  Parser parser = {
      {sheet->pool, sheet->answers, reader->names, reader->names->lesson, &parser.line, .step = 1,
       .sample = BP_NONE,
       .context = {.node = BP_NONE, .reached = BP_NONE, .listed = BP_NONE, .of_edges = "w"},
       .asides = asides},
      .sheet = sheet,
      .reader = reader,
      .grid = grid,
      .line = bp_plain_new(),
      .held = bp_plain_new(),
      .notes_left = ""};
  parser.separator = (char)(is_csv(path, text) ? bp_csv_separator(text) : '\0');
  gboolean read = parser.separator ? bp_csv_read(path, text, read_csv_row, &parser, error)
                                   : read_lines(&parser, text, error);
  if (read) {
    read_held(&parser);
    bp_reading_finish(&parser.reading);
  }
  bp_plain_clear(&parser.line);
  bp_plain_clear(&parser.held);
  return read ? g_steal_pointer(&sheet) : NULL;
}
