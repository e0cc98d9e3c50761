#include "overlay.h"

#include <math.h>
#include <stb/stb_ds.h>
#include <stb/stb_easy_font.h>
#include <string.h>

/* Sizes are in the font's dots. A dot is a whole number of pixels, and larger in a large window. */
#define LEAST_PAGE_WIDTH 480
#define LEAST_PAGE_HEIGHT 340
#define ROW_HEIGHT 11.0f
#define LABEL_WIDTH 68.0f
#define MARGIN 4.0f
#define CROSSHAIR_ARM 4.0f

#define BACKING ((colour){0, 0, 0, 0.6f})

static float width_of(text_line line)
{
    return (float)stb_easy_font_width(line.text);
}

/* The font gives each letter as a few rectangles. */
static void write_text(sketch *with, text_line line, float left, float top)
{
    static struct {
        float x, y, z;
        uint8_t colour[4];
    } quads[16 * sizeof line.text][4];
    int count = stb_easy_font_print(left, top, line.text, NULL, quads, sizeof quads);
    for (int i = 0; i < count; i++)
        sketch_rectangle(with, quads[i][0].x, quads[i][0].y, quads[i][2].x, quads[i][2].y);
}

/* Takes as many words from the start of `rest` as fit in `room`, and always at least a letter. */
static text_line take_row(text_line *rest, float room)
{
    text_line row = {0};
    size_t size = 0, after_word = 0;
    for (; rest->text[size]; size++) {
        row.text[size] = rest->text[size];
        if (size > 0 && width_of(row) > room)
            break;
        if (row.text[size] == ' ')
            after_word = size + 1;
    }
    if (rest->text[size] && after_word > 0)
        size = after_word;
    row.text[size] = '\0';
    *rest = format_line("%s", rest->text + size);
    return row;
}

/* A panel's captions, cut into rows that fit the page. Returns an stb_ds array. */
static caption *wrap(const caption *captions, panel wanted, float page_width)
{
    caption *rows = NULL;
    for (ptrdiff_t i = 0; i < arrlen(captions); i++) {
        caption row = captions[i];
        text_line rest = row.line;
        while (row.panel == wanted && *rest.text) {
            row.line = take_row(&rest, page_width - 2 * MARGIN - (row.label ? LABEL_WIDTH : 0));
            arrput(rows, row);
            row.label = row.label ? "" : NULL;
        }
    }
    return rows;
}

static void draw_row(sketch *with, const caption *row, float page_width, float top)
{
    float indent = row->label ? LABEL_WIDTH : 0, width = indent + width_of(row->line);
    float left = row->panel == PANEL_MIDDLE ? floorf((page_width - width) / 2) : MARGIN;
    with->pen = BACKING;
    sketch_rectangle(with, left - 2, top, left + width + 2, top + ROW_HEIGHT);
    with->pen = row->colour;
    if (row->label)
        write_text(with, format_line("%s", row->label), left, top + 1);
    write_text(with, row->line, left + indent, top + 1);
}

static void draw_crosshair(sketch *with, float x, float y)
{
    with->pen = BACKING;
    sketch_rectangle(with, x - 1, y - 1, x + 2, y + 2);
    with->pen = (colour){1, 1, 1, 0.9f};
    sketch_rectangle(with, x - CROSSHAIR_ARM, y, x + CROSSHAIR_ARM + 1, y + 1);
    sketch_rectangle(with, x, y - CROSSHAIR_ARM, x + 1, y + CROSSHAIR_ARM + 1);
}

void draw_overlay(sketch *with, const caption *captions, int width, int height)
{
    float dot = floorf(fminf((float)width / LEAST_PAGE_WIDTH, (float)height / LEAST_PAGE_HEIGHT));
    float page_width = (float)width / fmaxf(dot, 1), page_height = (float)height / fmaxf(dot, 1);
    draw_crosshair(with, floorf(page_width / 2), floorf(page_height / 2));
    for (panel which = 0; which < PANEL_COUNT; which++) {
        caption *rows = wrap(captions, which, page_width);
        const float tops[] = {[PANEL_TOP] = MARGIN,
                              [PANEL_MIDDLE] = floorf(page_height * 0.7f),
                              [PANEL_BOTTOM] =
                                  floorf(page_height) - MARGIN - ROW_HEIGHT * (float)arrlen(rows)};
        for (ptrdiff_t i = 0; i < arrlen(rows); i++)
            draw_row(with, &rows[i], page_width, tops[which] + ROW_HEIGHT * (float)i);
        arrfree(rows);
    }
    sketch_draw(with, matrix_of_page(page_width, page_height));
}
