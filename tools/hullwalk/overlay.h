/* Draws text and the crosshair over the view. */
#ifndef HULLWALK_OVERLAY_H
#define HULLWALK_OVERLAY_H

#include "game/text.h"
#include "sketch.h"

typedef enum panel {
    PANEL_TOP,
    PANEL_MIDDLE, /* Centred, under the crosshair. */
    PANEL_BOTTOM,
    PANEL_COUNT
} panel;

typedef struct caption {
    panel panel;
    colour colour;
    const char *label; /* Goes in a column of its own, before the line. May be NULL. */
    text_line line;
} caption;

/* `captions` is an stb_ds array. The size is the window's, in pixels. */
void draw_overlay(sketch *with, const caption *captions, int width, int height);

#endif
