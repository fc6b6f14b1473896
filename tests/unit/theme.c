/* The colours of figures. */
#include "figure/theme.h"

#include <math.h>

static double luminance(BpColour colour) {
  static const double weights[] = {0.0722, 0.7152, 0.2126};
  double sum = 0;
  for (int k = 0; k < 3; k++) {
    double level = (colour >> (8 + 8 * k) & 0xff) / 255.0;
    sum += weights[k] * (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
  }
  return sum;
}

/* WCAG asks 4.5 to 1 of text. */
static void test_contrast(void) {
  for (const BpTheme *theme = bp_themes; theme < bp_themes + BP_THEME_COUNT; theme++) {
    const BpColour inks[] = {theme->ink,     theme->quiet,  theme->result, theme->signal,
                             theme->weight,  theme->error,  theme->other,  theme->mark[0],
                             theme->mark[1], theme->mark[2]};
    for (gsize k = 0; k < G_N_ELEMENTS(inks); k++) {
      double ratio = (luminance(inks[k]) + 0.05) / (luminance(theme->panel) + 0.05);
      g_assert_cmpfloat(MAX(ratio, 1 / ratio), >=, 4.5);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/theme/contrast", test_contrast);
  return g_test_run();
}
