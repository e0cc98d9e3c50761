#include "canvas.h"

#include "common/segment.h"
#include "mapcc/base/heap.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC(size) heap_array(size, 1)
#define STBIW_REALLOC(block, size) heap_resize(block, size)
#define STBIW_FREE(block) heap_free(block)
#include <stb/stb_easy_font.h>
#include <stb/stb_image_write.h>

#define LONGEST_TEXT 64
#define MOST_STROKES_A_CHARACTER 16

/* stb_easy_font gives each stroke as four of these, clockwise from the top left. */
typedef struct font_vertex {
    float x, y, z;
    uint8_t colour[4];
} font_vertex;

typedef struct plain_text {
    char characters[LONGEST_TEXT + 1];
} plain_text;

canvas canvas_new(int width, int height, colour fill)
{
    canvas made = {.width = width, .height = height, .row_bytes = 3 * (size_t)width};
    made.pixels = heap_zeros((size_t)height, made.row_bytes);
    paint_rectangle(&made, 0, 0, width, height, fill);
    return made;
}

static uint8_t *pixel_at(const canvas *target, int x, int y)
{
    return target->pixels + (size_t)y * target->row_bytes + 3 * (size_t)x;
}

canvas canvas_part(const canvas *whole, int left, int top, int width, int height)
{
    return (canvas){pixel_at(whole, left, top), width, height, whole->row_bytes};
}

void paint_pixel(const canvas *target, int x, int y, colour paint, double opacity)
{
    if (x < 0 || y < 0 || x >= target->width || y >= target->height)
        return;
    uint8_t *pixel = pixel_at(target, x, y);
    colour mixed = blend(RGB(pixel[0], pixel[1], pixel[2]), paint, opacity);
    for (int part = 0; part < 3; part++)
        pixel[part] = (uint8_t)dmin(dmax(mixed.at[part] + 0.5, 0), 255);
}

void paint_rectangle(const canvas *target, int left, int top, int width, int height, colour paint)
{
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++)
            paint_pixel(target, x, y, paint, 1);
    }
}

void paint_line(const canvas *target, dvec3 from, dvec3 to, double width, colour paint)
{
    from.z = to.z = 0;
    dvec3 step = dvec_sub(to, from), margin = dvec(width, width, 0);
    dvec3 limit = dvec(target->width, target->height, 0), zero = dvec(0, 0, 0);
    dvec3 low = dvec_min(dvec_max(dvec_sub(dvec_min(from, to), margin), zero), limit);
    dvec3 high = dvec_min(dvec_max(dvec_add(dvec_max(from, to), margin), zero), limit);
    for (int y = (int)low.y; y <= (int)high.y; y++) {
        for (int x = (int)low.x; x <= (int)high.x; x++) {
            dvec3 offset = dvec_sub(dvec(x + 0.5, y + 0.5, 0), from);
            double cover = (width + 1) / 2 - segment_distance(offset, step);
            if (cover > 0)
                paint_pixel(target, x, y, paint, dmin(cover, 1));
        }
    }
}

void paint_disc(const canvas *target, double x, double y, double radius, colour paint)
{
    paint_line(target, dvec(x, y, 0), dvec(x, y, 0), 2 * radius, paint);
}

static plain_text make_plain(const char *text)
{
    plain_text plain = {{0}};
    for (size_t i = 0; i < LONGEST_TEXT && text[i] != '\0'; i++)
        plain.characters[i] = (char)(text[i] >= ' ' && text[i] <= '~' ? text[i] : '?');
    return plain;
}

void paint_text(const canvas *target, int left, int top, int scale, colour paint, const char *text)
{
    font_vertex strokes[LONGEST_TEXT * MOST_STROKES_A_CHARACTER][4];
    plain_text plain = make_plain(text);
    int count = stb_easy_font_print(0, 0, plain.characters, NULL, strokes, sizeof strokes);
    for (int i = 0; i < count; i++) {
        const font_vertex *first = &strokes[i][0], *opposite = &strokes[i][2];
        paint_rectangle(target, left + scale * (int)first->x, top + scale * (int)first->y,
                        scale * (int)(opposite->x - first->x),
                        scale * (int)(opposite->y - first->y), paint);
    }
}

int text_width(const char *text, int scale)
{
    plain_text plain = make_plain(text);
    return scale * stb_easy_font_width(plain.characters);
}

static void take_png_bytes(void *out, void *bytes, int size)
{
    output_bytes(out, bytes, (size_t)size);
}

void write_png(output *out, const uint8_t *pixels, int width, int height, int channels,
               size_t row_bytes)
{
    stbi_write_png_to_func(take_png_bytes, out, width, height, channels, pixels, (int)row_bytes);
}

void canvas_write_png(const canvas *source, output *out)
{
    write_png(out, source->pixels, source->width, source->height, 3, source->row_bytes);
}
