/* Pixels to draw on. Whatever falls outside a canvas is left out. */
#ifndef HULLDUMP_CANVAS_H
#define HULLDUMP_CANVAS_H

#include "mapcc/base/output.h"
#include "palette.h"

#define TEXT_HEIGHT 8

typedef struct canvas {
    uint8_t *pixels; /* Three bytes each, from the top left. */
    int width, height;
    size_t row_bytes;
} canvas;

canvas canvas_new(int width, int height, colour fill);
/* Shares the pixels of a rectangle that lies within `whole`. */
canvas canvas_part(const canvas *whole, int left, int top, int width, int height);

void paint_pixel(const canvas *target, int x, int y, colour paint, double opacity);
void paint_rectangle(const canvas *target, int left, int top, int width, int height, colour paint);
void paint_disc(const canvas *target, double x, double y, double radius, colour paint);
/* Uses the x and y of each end. */
void paint_line(const canvas *target, dvec3 from, dvec3 to, double width, colour paint);

/* Text is TEXT_HEIGHT pixels high, times `scale`. What is not printable ASCII shows as '?'. */
void paint_text(const canvas *target, int left, int top, int scale, colour paint, const char *text);
int text_width(const char *text, int scale);

void write_png(output *out, const uint8_t *pixels, int width, int height, int channels,
               size_t row_bytes);
void canvas_write_png(const canvas *source, output *out);

#endif
