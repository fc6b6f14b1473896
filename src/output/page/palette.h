/* A figure in a page, written once and recoloured by the style when the page is dark. */
#pragma once

#include "figure/theme.h"

/* The dark counterpart of each colour that a page's figures use. */
typedef struct BpPalette BpPalette;

BpPalette *bp_palette_new(void);
void bp_palette_free(BpPalette *palette);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BpPalette, bp_palette_free)

/* Appends an <svg>. The scenes are one figure in the two themes; `light` may be changed. */
void bp_palette_append_svg(GString *out, BpPalette *palette, BpScene *light, const BpScene *dark);

/* A <style> for all the figures so far. */
void bp_palette_append_style(GString *out, const BpPalette *palette);
