/* The slide that closes a deck: the weights, and the loss, before and after. */
#include "figure/deck.h"

#include "base/language.h"
#include "base/number.h"
#include "net/loss.h"
#include "net/net.h"
#include "trace/step.h"

#include <math.h>
#include <string.h>

enum { MOST_ROWS = 36, NUMBERS = 3, TOP = 76, BOTTOM = 100, TABLE_GAP = 28 };

typedef struct {
  BpAddress address;
  double change; /* in the sign that people read */
  const BpMath *name;
  const char *number[NUMBERS];
} Row;

typedef struct {
  BpScene *scene;
  const BpTheme *theme;
  const BpView *first, *last;
  GArray *rows; /* those that changed most, the largest first */
  int weights;
  double name_width, number_width, pitch; /* at a size of 1 */
} Closing;

static const char *const headings[NUMBERS] = {N_("Before"), N_("Change"), N_("After")};

static void consider(Closing *closing, BpAddress address) {
  const BpLesson *lesson = closing->first->lesson;
  BpAddress updated = bp_at_edge(BP_W, address.from, address.node);
  if (!bp_step_has(closing->last->step, updated))
    return;
  double change =
      bp_step_value(closing->last->step, updated) - bp_step_value(closing->first->step, address);
  guint place = closing->rows->len;
  while (place > 0 && fabs(g_array_index(closing->rows, Row, place - 1).change) < fabs(change))
    place--;
  if (!bp_has_frame(closing->last, updated))
    return;
  closing->weights++;
  Row row = {address, bp_shown_sign(lesson, address) * change};
  g_array_insert_val(closing->rows, place, row);
  g_array_set_size(closing->rows, MIN(closing->rows->len, MOST_ROWS));
}

static const char *number_text(const Closing *closing, double value) {
  BpPool *pool = closing->scene->pool;
  return bp_math_text(pool,
                      bp_math_number(pool, bp_number_fixed(value, closing->last->decimals).text));
}

static void write_row(Closing *closing, Row *row) {
  BpPool *pool = closing->scene->pool;
  BpAddress updated = bp_at_edge(BP_W, row->address.from, row->address.node);
  row->name = bp_symbol(pool, closing->first->lesson, row->address);
  row->number[0] = bp_figure_number(pool, closing->first, row->address, NULL);
  row->number[1] =
      bp_pool_printf(pool, "%s%s", row->change > 0 ? "+" : "", number_text(closing, row->change));
  row->number[2] = bp_figure_number(pool, closing->last, updated, NULL);
  BpExtent name = bp_measure_math(row->name, 1);
  closing->name_width = MAX(closing->name_width, name.width + 1);
  closing->pitch = MAX(closing->pitch, 2 * MAX(name.ascent - 0.3, name.descent + 0.4) + 0.2);
  for (int k = 0; k < NUMBERS; k++) {
    double width = MAX(bp_measure_text(row->number[k], 1, FALSE).width,
                       bp_measure_text(_(headings[k]), 1, TRUE).width);
    closing->number_width = MAX(closing->number_width, width + 1.2);
  }
}

static void gather_rows(Closing *closing) {
  const BpNet *net = closing->first->lesson->net;
  for (const BpLayer *layer = net->layer + 1; layer <= bp_net_output(net); layer++)
    for (int node = layer->first; node < layer->first + layer->width; node++)
      for (int row = 0; row <= layer->sources; row++)
        consider(closing, bp_at_edge(BP_OLD_W, bp_layer_source(layer, row), node));
  for (guint k = 0; k < closing->rows->len; k++)
    write_row(closing, &g_array_index(closing->rows, Row, k));
}

static int in_network_order(gconstpointer a, gconstpointer b) {
  BpAddress first = ((const Row *)a)->address, second = ((const Row *)b)->address;
  if (first.node != second.node)
    return first.node - second.node;
  return (guint)first.from < (guint)second.from ? -1 : 1; /* the bias, being negative, comes last */
}

static void add_table(const Closing *closing, const Row *rows, int count, BpRect box, double size) {
  const BpTheme *theme = closing->theme;
  double pitch = closing->pitch * size;
  for (int r = -1; r < count; r++) {
    BpRect band = {box.x, box.y + (r + 1) * pitch, box.width, pitch};
    double y = bp_baseline(bp_rect_centre(band).y, size);
    if (r % 2 == 0)
      bp_scene_rect(closing->scene, band, 6, (BpPaint){theme->panel});
    if (r >= 0)
      bp_scene_math(closing->scene, (BpPoint){box.x + 0.7 * size, y - 0.08 * size}, rows[r].name,
                    (BpTextStyle){size, theme->ink}, NULL, 0);
    const BpColour colours[NUMBERS] = {theme->weight, theme->quiet, theme->result};
    for (int k = 0; k < NUMBERS; k++) {
      double x = box.x + box.width - (0.7 + (NUMBERS - 1 - k) * closing->number_width) * size;
      bp_scene_text(closing->scene, (BpPoint){x, y}, r < 0 ? _(headings[k]) : rows[r].number[k],
                    (BpTextStyle){size, colours[k], r < 0, BP_ALIGN_RIGHT});
    }
  }
}

/* The largest text at which all the rows fit; or at the smallest, as many as do. */
static void add_tables(Closing *closing, BpRect box) {
  enum { LARGEST = 24, SMALLEST = 13 };
  double width = closing->name_width + NUMBERS * closing->number_width + 0.7;
  int count = (int)closing->rows->len, size = LARGEST + 1, tables, rows;
  do {
    size--;
    tables = (int)((box.width + TABLE_GAP) / (width * size + TABLE_GAP));
    rows = (int)(box.height / (closing->pitch * size)) - 1;
  } while (tables * rows < closing->weights && size > SMALLEST - (tables == 0));
  count = MIN(count, tables * rows);
  g_array_sort(g_array_set_size(closing->rows, count), in_network_order);
  if (count == 0)
    return;
  tables = (count + rows - 1) / rows;
  rows = (count + tables - 1) / tables;
  BpRect table =
      bp_rect_around(bp_rect_centre(box), tables * (width * size + TABLE_GAP) - TABLE_GAP,
                     (rows + 1) * closing->pitch * size);
  table.width = width * size;
  for (int start = 0; start < count; start += rows) {
    add_table(closing, &g_array_index(closing->rows, Row, start), MIN(rows, count - start), table,
              size);
    table.x += table.width + TABLE_GAP;
  }
}

/* The mean loss of `count` samples, listed in `chosen` or else the first, at a step's weights. */
static double mean_loss(const BpView *view, BpQuantity weights, const int *chosen, int count) {
  const BpSamples *samples = &view->lesson->samples;
  g_autoptr(BpNet) net = bp_net_copy(view->step->net);
  memcpy(net->w, bp_step_array(view->step, weights, BP_NONE), sizeof(double) * net->weights);
  double sum = 0;
  for (int k = 0; k < count; k++) {
    gsize sample = chosen ? chosen[k] : k;
    bp_compute_out(net, samples->input + sample * net->layer[0].width);
    sum += bp_net_measure(net, samples->target + sample * bp_net_output(net)->width);
  }
  return sum / count;
}

/* One step is judged on its own samples, and a run on all of them. */
static const char *loss_sentence(const Closing *closing) {
  enum { MOST_WORK = 200000000 };
  const BpStep *step = closing->first->step;
  int count = closing->first->lesson->samples.count;
  gboolean whole = step != closing->last->step && (gint64)count * step->net->weights <= MOST_WORK;
  count = whole ? count : step->slots;
  double before = mean_loss(closing->first, BP_OLD_W, whole ? NULL : step->sample, count);
  double after = mean_loss(closing->last, BP_W, whole ? NULL : step->sample, count);
  BpPool *pool = closing->scene->pool;
  const char *name =
      count > 1 ? bp_pool_printf(pool, _("Mean loss of %d samples"), count)
                : bp_pool_printf(pool, _("Loss on sample %d"), whole ? 1 : step->sample[0] + 1);
  return bp_pool_printf(pool, _("%s: %s → %s"), name, number_text(closing, before),
                        number_text(closing, after));
}

static void add_remark(const Closing *closing, const char *text, double y, BpTextStyle style) {
  BpScene *scene = closing->scene;
  style.align = BP_ALIGN_CENTRE;
  bp_scene_text(scene, (BpPoint){scene->width / 2, y},
                bp_text_fitted(scene->pool, text, style, scene->width - 2 * BP_SLIDE_MARGIN),
                style);
  scene->notes = scene->notes ? bp_pool_printf(scene->pool, "%s\n%s", scene->notes, text) : text;
}

BpScene *bp_closing_slide(const BpStage *stage, const BpView *first, const BpView *last) {
  const BpTheme *theme = stage->style.theme;
  BpScene *scene = bp_scene_new(stage->width, stage->height, theme->background);
  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
  BpView named = bp_view_with_short_names(scene->pool, first);
  Closing closing = {scene, theme, &named, last, rows, .pitch = 1.8};
  long long start = first->step->number, end = last->step->number;
  double width = stage->width - 2 * BP_SLIDE_MARGIN;
  bp_slide_heading(
      scene, theme,
      start == end
          ? bp_pool_printf(scene->pool, _("Before and after step %lld"), end)
          : bp_pool_printf(scene->pool, _("Before step %lld and after step %lld"), start, end),
      width);
  gather_rows(&closing);
  add_tables(&closing, (BpRect){BP_SLIDE_MARGIN, TOP, width, stage->height - TOP - BOTTOM});
  if ((int)rows->len < closing.weights)
    add_remark(&closing,
               bp_pool_printf(scene->pool, _("The %u weights that changed most, of %d"), rows->len,
                              closing.weights),
               stage->height - BOTTOM + 20, (BpTextStyle){13, theme->quiet});
  /* Worked exactly and without a penalty, it would not be the loss that the frames have shown. */
  if (first->step->rounded == BP_NONE && first->lesson->net->settings.l2 == 0)
    add_remark(&closing, loss_sentence(&closing), stage->height - 42,
               (BpTextStyle){19, theme->ink, TRUE});
  return scene;
}
