#include "figure/dot.h"

#include "base/language.h"
#include "figure/picture.h"
#include "formula/terms.h"

#include <string.h>

/* Graphviz sets text in whatever font it finds, so the text is small for the room that it has. */
enum { PLANNED_SIZE = 17, FONT_SIZE = 13, POINTS_PER_INCH = 72 };

typedef struct {
  GString *out;
  const BpPicture *picture;
  double height; /* Graphviz's y runs upwards */
} Dot;

/* Inside an HTML label, where a backslash still starts an escape. */
static void append_text(GString *out, const char *text) {
  g_autofree char *markup = g_markup_escape_text(*text ? text : " ", -1);
  for (const char *at = markup; *at; at++)
    g_string_append_len(out, *at == '\\' ? "\\\\" : at, 1 + (*at == '\\'));
}

static void append_math(const Dot *dot, const BpMath *math) {
  if (math->kind != BP_MATH_SCRIPTS && math->kind != BP_MATH_ROW &&
      math->kind != BP_MATH_FRACTION) {
    append_text(dot->out, bp_math_text(dot->picture->pool, math));
    return;
  }
  for (int k = 0; k < math->count; k++) {
    const char *tag = math->kind == BP_MATH_SCRIPTS && k > 0 ? k == 1 ? "SUB" : "SUP" : NULL;
    g_string_append(dot->out, math->kind == BP_MATH_FRACTION && k > 0 ? "/" : "");
    if (math->part[k] && tag) {
      g_string_append_printf(dot->out, "<%s>", tag);
      append_text(dot->out, bp_math_text(dot->picture->pool, math->part[k]));
      g_string_append_printf(dot->out, "</%s>", tag);
    } else if (math->part[k]) {
      append_math(dot, math->part[k]);
    }
  }
}

static void append_point(const Dot *dot, BpPoint point) {
  g_string_append_printf(dot->out, "%.1f,%.1f", point.x, dot->height - point.y);
}

/* A plain name is its own id. The other ids have a space, and so cannot clash with one. */
static void append_id(const Dot *dot, const BpPlace *place) {
  if (place->kind > BP_PLACE_ROVING) {
    g_string_append_printf(dot->out, "\"%s %d\"", place->kind == BP_PLACE_BIAS ? "bias" : "loss",
                           place->layer + 1);
    return;
  }
  int node = bp_picture_node(dot->picture, place);
  const char *name = bp_graph_node_name(dot->picture->view->step, node);
  if (strpbrk(name, " \"\\%&<>"))
    g_string_append_printf(dot->out, "\"node %d\"", node + 1);
  else
    g_string_append_printf(dot->out, "\"%s\"", name);
}

static void append_cell(const Dot *dot, const BpEntry *entry, const char *attributes) {
  g_string_append_printf(dot->out, "<TD%s", attributes);
  if (entry->fill)
    g_string_append_printf(dot->out, " BGCOLOR=\"#%06x\"", entry->fill >> 8);
  g_string_append_printf(dot->out, "><FONT COLOR=\"#%06x\">", entry->ink >> 8);
  if (entry->symbol)
    append_math(dot, entry->symbol);
  g_string_append(dot->out,
                  entry->symbol && dot->picture->style->show <= BP_SHOW_GIVENS ? "  " : "");
  if (entry->number || !entry->symbol)
    append_text(dot->out, entry->number ? entry->number : "?");
  g_string_append(dot->out, "</FONT></TD>");
}

static void open_table(const Dot *dot) {
  g_string_append(dot->out, "label=<<TABLE BORDER=\"0\" CELLSPACING=\"0\" CELLPADDING=\"1\">");
}

static void append_name(const Dot *dot, const char *name, int columns, int rows) {
  g_string_append_printf(dot->out, "<TD COLSPAN=\"%d\" ROWSPAN=\"%d\" CELLPADDING=\"%d\"><B>",
                         columns, rows, rows > 1 ? 6 : 2);
  append_text(dot->out, name);
  g_string_append(dot->out, "</B></TD>");
}

static void append_face(const Dot *dot, const BpFace *face, gboolean beside) {
  open_table(dot);
  g_string_append(dot->out, "<TR>");
  if (face->name)
    append_name(dot, face->name, beside ? 1 : 2, beside ? face->rows : 1);
  for (int k = 0; k < face->rows; k++) {
    BpEntry symbol = face->row[k], number = face->row[k];
    symbol.number = NULL;
    number.symbol = NULL;
    g_string_append(dot->out, k > 0 || (face->name && !beside) ? "</TR><TR>" : "");
    if (symbol.symbol)
      append_cell(dot, &symbol, " ALIGN=\"LEFT\"");
    append_cell(dot, &number, symbol.symbol ? " ALIGN=\"RIGHT\"" : " COLSPAN=\"2\"");
  }
  g_string_append(dot->out, "</TR></TABLE>>");
}

static void append_place(const Dot *dot, const BpPlace *place) {
  BpFace face = bp_picture_face(dot->picture, place);
  g_string_append(dot->out, "  ");
  append_id(dot, place);
  g_string_append(dot->out, " [pos=\"");
  append_point(dot, bp_rect_centre(place->box));
  g_string_append_printf(dot->out,
                         "\" width=%.2f height=%.2f fillcolor=\"#%06x\" color=\"#%06x\" "
                         "penwidth=%.1f\n    ",
                         place->box.width / POINTS_PER_INCH, place->box.height / POINTS_PER_INCH,
                         face.paint.fill >> 8, face.paint.stroke >> 8, face.paint.line_width);
  const BpPlan *plan = dot->picture->plan;
  append_face(dot, &face, face.rows > 0 && plan->card[place->layer].shape == BP_CARD_WIDE);
  g_string_append(dot->out, "]\n");
}

static void open_note(const Dot *dot, const char *kind, int number, BpPoint centre) {
  g_string_append_printf(dot->out, "  \"%s %d\" [shape=plain style=\"\" pos=\"", kind, number);
  append_point(dot, centre);
  g_string_append(dot->out, "\" ");
}

static void append_note(const Dot *dot, const char *kind, int number, BpPoint centre,
                        const char *text) {
  open_note(dot, kind, number, centre);
  g_string_append_printf(dot->out, "fontcolor=\"#%06x\" label=<", dot->picture->theme->quiet >> 8);
  append_text(dot->out, text);
  g_string_append(dot->out, ">]\n");
}

static void append_column(const Dot *dot, int c) {
  const BpPlan *plan = dot->picture->plan;
  const BpColumn *column = &plan->layout->column[c];
  append_note(dot, "layer", c,
              (BpPoint){plan->card[c].heading_x, plan->area.y + plan->label.size / 2},
              plan->card[c].heading);
  for (guint k = 0; k < column->places->len; k++) {
    const BpPlace *place = column->places->pdata[k];
    int left_out = place->kind == BP_PLACE_GAP ? bp_picture_left_out(dot->picture, place) : 0;
    if (place->kind <= BP_PLACE_ROVING)
      append_place(dot, place);
    else if (left_out > 0)
      append_note(dot, "gap", place->node, bp_rect_centre(place->box),
                  bp_pool_printf(dot->picture->pool, "⋮ %s",
                                 bp_pool_printf(dot->picture->pool, _("%d more"), left_out)));
  }
  if (column->foot)
    append_place(dot, column->foot);
}

static void append_link(const Dot *dot, const BpLink *link) {
  BpEntry entry;
  BpEdgeLine line;
  if (!bp_picture_line(dot->picture, link, &line))
    return;
  g_string_append(dot->out, "  ");
  append_id(dot, link->from);
  g_string_append(dot->out, " -> ");
  append_id(dot, link->to);
  g_string_append_printf(dot->out, " [color=\"#%06x\" penwidth=%.1f pos=\"", line.paint.stroke >> 8,
                         line.paint.line_width);
  for (int k = 0; k < 3 * link->points - 2; k++) { /* straight lines, as Bézier curves */
    g_string_append(dot->out, k ? " " : "");
    append_point(dot, link->point[(k + 1) / 3]);
  }
  g_string_append_c(dot->out, '"');
  if (link->labelled && bp_picture_label(dot->picture, line.from, line.node, &entry)) {
    g_string_append(dot->out, " lp=\"");
    append_point(dot, link->label);
    g_string_append(dot->out, "\"\n    ");
    open_table(dot);
    g_string_append(dot->out, "<TR>");
    append_cell(dot, &entry, " CELLPADDING=\"3\"");
    g_string_append(dot->out, "</TR></TABLE>>");
  }
  g_string_append(dot->out, "]\n");
}

/* Row −1 is the heading, and column −1 the stub. */
static void append_matrix_cell(const Dot *dot, const BpMatrix *matrix, int row, int column) {
  int source = row < 0 ? BP_NONE : matrix->source[row];
  int node = column < 0 ? BP_NONE : matrix->node[column];
  int named = row < 0 ? node : source;
  BpEntry entry;
  if (row < 0 || column < 0) {
    const char *dots = row == column ? "" : row < 0 ? "⋯" : "⋮";
    append_name(dot, named == BP_NONE ? dots : bp_matrix_name(dot->picture, matrix, named), 1, 1);
  } else if (bp_picture_label(dot->picture, source, node, &entry)) {
    append_cell(dot, &entry, " ALIGN=\"RIGHT\"");
  } else {
    g_string_append(dot->out, "<TD></TD>");
  }
}

static void append_matrix(const Dot *dot, const BpMatrix *matrix, int number) {
  open_note(dot, "matrix", number, bp_rect_centre(matrix->box));
  g_string_append(dot->out, "label=<<TABLE BORDER=\"0\" CELLSPACING=\"2\" CELLPADDING=\"1\"><TR>");
  append_name(dot, matrix->title, matrix->columns + 1, 1);
  for (int row = -1; row < matrix->rows; row++) {
    g_string_append(dot->out, "</TR>\n    <TR>");
    for (int column = -1; column < matrix->columns; column++)
      append_matrix_cell(dot, matrix, row, column);
  }
  g_string_append(dot->out, "</TR></TABLE>>]\n");
}

/* Above the diagram, the title and what it shows; below it, the formulas of a moment. */
static void append_headings(const Dot *dot, const BpView *view) {
  enum { LINE = 26 };
  const BpPicture *picture = dot->picture;
  const BpFocus *focus = &picture->focus;
  BpRect area = picture->plan->area;
  double x = bp_rect_centre(area).x;
  open_note(dot, "title", 1, (BpPoint){x, area.y - 2 * LINE});
  g_string_append(dot->out, "fontsize=18 label=<<B>");
  append_text(dot->out, bp_moment_title(picture->pool, view, focus->moment));
  g_string_append(dot->out, "</B>>]\n");
  append_note(dot, "title", 2, (BpPoint){x, area.y - LINE},
              focus->lines->len > 0 ? bp_sample_title(picture->pool, view->step, focus->slot)
                                    : bp_diagram_caption(picture->pool, view, picture->style));
  for (guint k = 0; k < focus->lines->len; k++) {
    BpLine line = bp_view_line(picture->pool, view, g_array_index(focus->lines, BpAddress, k));
    gboolean numbers = picture->style->show == BP_SHOW_ALL;
    BpMath *math = bp_math_equation(picture->pool, line.name, line.formula,
                                    numbers ? line.numbers : NULL, numbers ? line.result : NULL);
    append_note(dot, "formula", (int)k + 1, (BpPoint){x, dot->height + LINE * (k + 1.0)},
                bp_math_text(picture->pool, math));
  }
}

static void append_opening(GString *out, const BpTheme *theme, gboolean transparent) {
  g_string_append_printf(
      out,
      "// Positions are in points. Layout nop2 keeps them, and dot follows it.\n"
      "digraph network {\n"
      "  graph [layout=nop2 bgcolor=\"#%08x\" pad=0.25 outputorder=edgesfirst]\n"
      "  node [shape=box style=\"rounded,filled\" margin=0 fontname=\"Helvetica\" fontsize=%d "
      "fontcolor=\"#%06x\"]\n"
      "  edge [dir=none fontname=\"Helvetica\" fontsize=%d]\n",
      transparent ? 0 : theme->background, FONT_SIZE, theme->ink >> 8, FONT_SIZE - 1);
}

void bp_dot_append(GString *out, const BpView *view, const BpDiagramStyle *style, BpMoment moment,
                   gboolean titled, gboolean transparent) {
  g_autoptr(BpPool) pool = bp_pool_new();
  BpBrief brief = bp_brief(pool, view, style);
  brief.room = bp_room_at(view, style, moment);
  brief.largest = PLANNED_SIZE;
  brief.framed = moment.reach == BP_REACH_VALUE;
  g_autoptr(BpPlan) plan = bp_plan_new(&brief);
  g_auto(BpPicture) picture = bp_picture(pool, &brief, plan, moment);
  BpRect bounds = plan->area;
  g_autoptr(GArray) matrices = bp_place_matrices(&picture, &bounds);
  Dot dot = {out, &picture, bounds.height};
  append_opening(out, style->theme, transparent);
  if (titled)
    append_headings(&dot, view);
  for (int c = 0; c < plan->layout->columns; c++)
    append_column(&dot, c);
  for (guint k = 0; k < plan->layout->links->len; k++)
    append_link(&dot, &picture.route[k]);
  for (guint k = 0; k < matrices->len; k++)
    append_matrix(&dot, &g_array_index(matrices, BpMatrix, k), (int)k + 1);
  g_string_append(out, "}\n");
}
