/* Drawing a scene's items with Cairo. */
#pragma once

#include "figure/canvas/backend.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_path_t, cairo_path_destroy)

void bp_paint_colour(cairo_t *cairo, BpColour colour);

/* For any item but a text or a formula. */
void bp_paint_shape(cairo_t *cairo, const BpItem *item);

/* As glyphs that carry their text. */
void bp_paint_writing(cairo_t *cairo, const BpItem *item);

/* Adds the slug's outline to the current path. */
void bp_paint_trace(cairo_t *cairo, const BpSlug *slug);

/* The same outline, as a new path. */
cairo_path_t *bp_slug_outline(const BpSlug *slug);

gboolean bp_paint_check(cairo_status_t status, GError **error);
