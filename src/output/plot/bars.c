#include "plot/bars.h"

#include "base/language.h"
#include "base/number.h"
#include "plot/chart.h"

#include <math.h>

enum { GAP = 10, LABEL_SIZE = 17, SMALL_LABEL_SIZE = 14, THICKEST_BAR = 56 }; /* points */
enum { VALUE_DECIMALS = 2, MOST_ON_TWO_LINES = 8 };

/* Shares: of the chart's width for the labels, of a row for its bar, and of the axis for values. */
#define LABELS_SHARE 0.4
#define BAR_SHARE 0.68
#define HEADROOM 1.15

static void draw_bar(const BpChart *chart, const BpBar *bar, const BpLabel *label, int index,
                     double row) {
  double y = chart->frame.y + (index + 0.5) * row;
  double end = bp_axis_place(&chart->x, bar->value);
  double thickness = fmin(row * BAR_SHARE, THICKEST_BAR);
  BpRect rect = {chart->x.start, y - thickness / 2, end - chart->x.start, thickness};
  bp_scene_rect(chart->scene, rect, 0, (BpPaint){bp_chart_colour(chart, chart->theme->grey)})->id =
      bp_pool_printf(chart->pool, "bar:%d", index);
  bp_label_draw(chart->scene, label, (BpPoint){chart->x.start - GAP, y}, NULL);
  BpLabel value = bp_label_number(chart->pool, bp_number_given(bar->value, VALUE_DECIMALS).text,
                                  (BpTextStyle){LABEL_SIZE, chart->theme->ink, TRUE});
  bp_label_draw(chart->scene, &value, (BpPoint){end + GAP / 2.0, y}, NULL);
}

BpScene *bp_plot_bars(BpPlotLook look, const BpBars *bars) {
  int count = MIN(bars->count, BP_MOST_BARS);
  g_autofree char *shortened =
      g_strdup_printf(_("%s (the first %d of %d)"), bars->title, count, bars->count);
  BpChart chart = bp_chart_new(look, count < bars->count ? shortened : bars->title, bars->subtitle);
  chart.x = (BpAxis){bars->axis, 0, 0, .whole = TRUE, .tight = TRUE};
  gboolean roomy = count <= MOST_ON_TWO_LINES;
  BpTextStyle style = {roomy ? LABEL_SIZE - 2 * (count == MOST_ON_TWO_LINES) : SMALL_LABEL_SIZE,
                       look.theme->ink, .align = BP_ALIGN_RIGHT};
  BpLabel *labels = bp_pool_array(chart.pool, BpLabel, count);
  for (int k = 0; k < count; k++) {
    labels[k] = bp_label_text(chart.pool, bars->bar[k].label, style, LABELS_SHARE * look.width,
                              roomy ? 2 : 1);
    chart.left_room = fmax(chart.left_room, labels[k].width + GAP);
    chart.x.whole &= bars->bar[k].value == floor(bars->bar[k].value);
    bp_axis_include(&chart.x, bars->bar[k].value * HEADROOM);
  }
  bp_axis_include(&chart.x, chart.x.whole);
  bp_chart_lay_out(&chart);
  bp_chart_draw_axes(&chart, TRUE);
  for (int k = 0; k < count; k++)
    draw_bar(&chart, &bars->bar[k], &labels[k], k, chart.frame.height / count);
  return bp_chart_finish(&chart);
}
