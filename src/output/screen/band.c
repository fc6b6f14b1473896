#include "screen/band.h"

#include "screen/screen.h"

#include <stdlib.h>

enum { GAP = 1, RULE = 3, MARGINS = 4 }; /* between columns; between grids; for a "⋯" each side */
enum { CORNER = 2 };

/* A grid as it will be shown. */
typedef struct {
  const BpGrid *grid;
  int first_row, rows;
  int label_width;
  int *width; /* by column; 0 if it is left out */
  int shown;  /* columns */
  int used;   /* by the labels and those columns */
} Window;

typedef struct {
  BpNeed need;
  int grid_distance, column_distance;
  int grid, column;
} Candidate;

static int compare_candidates(gconstpointer first, gconstpointer second) {
  const Candidate *a = first;
  const Candidate *b = second;
  if (a->need != b->need)
    return (int)a->need - (int)b->need;
  return a->grid_distance != b->grid_distance ? a->grid_distance - b->grid_distance
                                              : a->column_distance - b->column_distance;
}

static GArray *rank_columns(const BpGrid *grids, int count, int centre) {
  GArray *ranked = g_array_new(FALSE, FALSE, sizeof(Candidate));
  for (int g = 0; g < count; g++) {
    for (int c = 0; c < grids[g].columns; c++) {
      Candidate candidate = {grids[g].need[c], abs(g - centre), abs(c - grids[g].focus_column), g,
                             c};
      g_array_append_val(ranked, candidate);
    }
  }
  g_array_sort(ranked, compare_candidates);
  return ranked;
}

/* Rows scroll a page at a time, so that the numbers stand still while one is read. */
static Window open_window(BpPool *pool, const BpGrid *grid, int rows) {
  rows = MIN(rows, grid->rows);
  return (Window){grid, MIN(grid->focus_row / rows * rows, grid->rows - rows), rows,
                  .width = bp_pool_array(pool, int, grid->columns)};
}

static int measure(BpPool *pool, const Window *window, int column) {
  int widest = column == BP_MARGIN ? CORNER : 1;
  for (int k = BP_MARGIN; k < window->rows; k++) {
    int room = 0;
    const char *text =
        window->grid->cell(pool, window->grid, k < 0 ? k : window->first_row + k, column, &room);
    widest = MAX(widest, MAX(room, bp_styled_width(text)));
  }
  return widest;
}

static int span(const Window *window) {
  return window->shown ? MAX(window->used, bp_styled_width(window->grid->title)) + RULE : 0;
}

/* Takes the column if `*room` allows, or if it is `needed` whatever its width. */
static gboolean take(BpPool *pool, Window *window, int column, int *room, gboolean needed) {
  Window wider = *window;
  if (wider.shown++ == 0)
    wider.used = wider.label_width = measure(pool, window, BP_MARGIN);
  int width = measure(pool, window, column) + GAP;
  wider.used += width;
  if (span(&wider) - span(window) > *room && !needed)
    return FALSE;
  *room -= span(&wider) - span(window);
  wider.width[column] = width;
  *window = wider;
  return TRUE;
}

/* Returns whether every column up to the `least` need has fitted. */
static gboolean fit(BpPool *pool, Window *windows, const GArray *ranked, BpNeed least, int room) {
  for (guint k = 0; k < ranked->len; k++) {
    const Candidate *next = &g_array_index(ranked, Candidate, k);
    if (next->need <= least && !take(pool, &windows[next->grid], next->column, &room, k == 0))
      return FALSE;
  }
  return TRUE;
}

static Window *choose_windows(BpPool *pool, const BpGrid *grids, int count, int centre, int width,
                              int rows) {
  g_autoptr(GArray) ranked = rank_columns(grids, count, centre);
  Window *windows = bp_pool_array(pool, Window, count);
  for (BpNeed least = BP_NEED_SPARE; least >= BP_NEED_USUAL; least--) {
    for (int g = 0; g < count; g++)
      windows[g] = open_window(pool, &grids[g], rows);
    if (fit(pool, windows, ranked, least, width + RULE - MARGINS))
      break;
  }
  return windows;
}

/* Before the first column shown, or else after it. */
static gboolean leaves_out_columns(const Window *window, gboolean before) {
  gboolean started = FALSE;
  for (int c = 0; c < window->grid->columns; c++) {
    started |= window->width[c] > 0;
    if (started != before && !window->width[c] && window->grid->need[c] != BP_NEED_SPARE)
      return TRUE;
  }
  return FALSE;
}

/* The corner says which way the table goes on. */
static const char *corner(BpPool *pool, const Window *window) {
  gboolean above = window->first_row > 0;
  gboolean below = window->first_row + window->rows < window->grid->rows;
  const char *arrow = above && below ? "↕" : above ? "↑" : below ? "↓" : " ";
  return bp_styled(
      pool, BP_STYLE_QUIET,
      bp_pool_printf(pool, "%s%s", arrow, leaves_out_columns(window, TRUE) ? "⋯" : ""));
}

static const char *window_line(BpPool *pool, const Window *window, int line) {
  const BpGrid *grid = window->grid;
  int row = line == 1 ? BP_MARGIN : window->first_row + line - BP_BAND_HEAD;
  int room = 0;
  if (line == 0)
    return bp_styled(pool, BP_STYLE_HEADING, grid->title);
  if (line - BP_BAND_HEAD >= window->rows)
    return "";
  const char *label =
      line == 1 ? corner(pool, window) : grid->cell(pool, grid, row, BP_MARGIN, &room);
  GString *text = g_string_new(bp_styled_spread(pool, label, "", window->label_width));
  for (int c = 0; c < grid->columns; c++)
    if (window->width[c])
      g_string_append(text, bp_styled_spread(pool, "", grid->cell(pool, grid, row, c, &room),
                                             window->width[c]));
  return bp_pool_take(pool, g_string_free(text, FALSE));
}

/* On the headings' line, "⋯" in place of a rule says that columns or tables are left out. */
static const char *band_line(BpPool *pool, const Window *windows, int count, int line) {
  GString *text = g_string_new(line == 1 && !windows[0].shown ? "⋯" : " ");
  const char *rule = "";
  for (int g = 0; g < count; g++) {
    const Window *window = &windows[g];
    if (!window->shown)
      continue;
    gboolean more = leaves_out_columns(window, FALSE) || (g + 1 < count && !windows[g + 1].shown);
    g_string_append_printf(
        text, "%s %s ", bp_styled(pool, BP_STYLE_QUIET, rule),
        bp_styled_spread(pool, window_line(pool, window, line), "", span(window) - RULE));
    rule = line == 1 && more ? "⋯" : "│";
  }
  g_string_append(text, g_str_equal(rule, "⋯") ? rule : "");
  return bp_pool_take(pool, g_string_free(text, FALSE));
}

void bp_band_add(BpPool *pool, GPtrArray *lines, const BpGrid *grids, int count, int centre,
                 int width, int rows) {
  const Window *windows = choose_windows(pool, grids, count, centre, width, rows);
  for (int line = 0; line < BP_BAND_HEAD + rows; line++)
    g_ptr_array_add(lines, (gpointer)band_line(pool, windows, count, line));
}
