#include "write/look.h"

BpCanvasOptions bp_look_canvas(BpLook look, const char *title) {
  return (BpCanvasOptions){title, look.pixels, look.transparent};
}

/* A plot has the size of a slide. */
BpPlotLook bp_look_plot(BpLook look) {
  BpPlotLook usual = BP_USUAL_PLOT_LOOK;
  double width = look.aspect == BP_WIDESCREEN ? usual.width : usual.height * 4 / 3;
  return (BpPlotLook){&bp_themes[look.theme], width, usual.height};
}

BpStage bp_look_stage(const BpDrawOptions *options) {
  BpPlotLook slide = bp_look_plot(options->look);
  return (BpStage){{slide.theme, options->show}, slide.width, slide.height, options->bare};
}
