/* Where an item lies, and its tints. The typesetter asks this, and scene.c asks the typesetter. */
#include "figure/scene.h"

#include "trace/address.h"

#include <math.h>

double bp_item_indent(const BpItem *item) {
  static const double share[] = {[BP_ALIGN_CENTRE] = -0.5, [BP_ALIGN_RIGHT] = -1};
  return share[item->style.align] * item->extent.width;
}

BpPoint bp_item_place(const BpItem *item, BpPoint point) {
  double cosine = cos(item->style.angle), sine = sin(item->style.angle);
  return (BpPoint){item->anchor.x + point.x * cosine - point.y * sine,
                   item->anchor.y + point.x * sine + point.y * cosine};
}

void bp_item_corners(const BpItem *item, BpPoint corners[4]) {
  double left = bp_item_indent(item), right = left + item->extent.width;
  double top = -item->extent.ascent, bottom = item->extent.descent;
  const BpPoint level[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
  for (int k = 0; k < 4; k++)
    corners[k] = bp_item_place(item, level[k]);
}

BpRect bp_points_bounds(const BpPoint *points, int count) {
  BpPoint low = count ? points[0] : (BpPoint){0}, high = low;
  for (int k = 1; k < count; k++) {
    low = (BpPoint){fmin(low.x, points[k].x), fmin(low.y, points[k].y)};
    high = (BpPoint){fmax(high.x, points[k].x), fmax(high.y, points[k].y)};
  }
  return (BpRect){low.x, low.y, high.x - low.x, high.y - low.y};
}

BpColour bp_item_tint(const BpItem *item, const BpMath *part) {
  for (int k = 0; part->address && k < item->count; k++)
    if (bp_address_equal(item->tint[k].address, *part->address))
      return item->tint[k].colour;
  return 0;
}
