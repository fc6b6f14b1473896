/* What the public options come to for each part that draws. */
#pragma once

#include "figure/canvas.h"
#include "figure/frame.h"
#include "plot/look.h"

BpCanvasOptions bp_look_canvas(BpLook look, const char *title);
BpPlotLook bp_look_plot(BpLook look);
BpStage bp_look_stage(const BpDrawOptions *options);
