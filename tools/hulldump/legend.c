/* The panel beside a picture that says what its colours mean. */
#include "mapcc/base/text.h"
#include "picture.h"

#define PANEL_COLOUR RGB(29, 33, 41)
#define MARGIN 16
#define ROW_HEIGHT 25
#define SWATCH_SIZE 16
#define TEXT_SCALE 2

typedef struct legend {
    const canvas *panel;
    int top;
} legend;

/* Text that is too wide is set smaller. */
static void add_text(legend *list, int left, colour paint, const char *text)
{
    bool fits = left + text_width(text, TEXT_SCALE) <= list->panel->width - MARGIN / 2;
    paint_text(list->panel, left, list->top + (fits ? 1 : 4), fits ? TEXT_SCALE : 1, paint, text);
    list->top += ROW_HEIGHT;
}

static void add_entry(legend *list, const char *name)
{
    add_text(list, MARGIN + SWATCH_SIZE + 10, TEXT_COLOUR, name);
}

static void add_swatch(legend *list, colour paint, const char *name)
{
    paint_rectangle(list->panel, MARGIN, list->top, SWATCH_SIZE, SWATCH_SIZE, paint);
    add_entry(list, name);
}

static void add_ramp(legend *list, const char *title, colour (*ramp)(double), value_range range)
{
    add_text(list, MARGIN, TEXT_COLOUR, title);
    int width = list->panel->width - 2 * MARGIN;
    for (int x = 0; x < width; x++)
        paint_rectangle(list->panel, MARGIN + x, list->top, 1, SWATCH_SIZE,
                        ramp((double)x / width));
    list->top += SWATCH_SIZE + 5;
    char label[NUMBER_TEXT_BYTES];
    snprintf(label, sizeof label, "%.0f", range.high);
    paint_text(list->panel, MARGIN + width - text_width(label, TEXT_SCALE), list->top + 1,
               TEXT_SCALE, QUIET_COLOUR, label);
    snprintf(label, sizeof label, "%.0f", range.low);
    add_text(list, MARGIN, QUIET_COLOUR, label);
    list->top += ROW_HEIGHT / 3;
}

/* A solid with several contents takes a line for each. */
static void add_kind(legend *list, const bit_names *names, uint32_t contents)
{
    paint_rectangle(list->panel, MARGIN, list->top, SWATCH_SIZE, SWATCH_SIZE,
                    contents_colour(contents));
    const char *joiner = "";
    for (uint32_t bit = 0; bit < 32; bit++) {
        if (contents >> bit & 1) {
            char name[2 * NUMBER_TEXT_BYTES];
            snprintf(name, sizeof name, "%s%s", joiner, names->of[bit]);
            add_entry(list, name);
            joiner = "+ ";
        }
    }
}

static void add_contents(legend *list, const picture *image)
{
    const records *hull = image->hull;
    if (image->has_unreached_floors)
        add_swatch(list, dvec_scale(height_colour(0.5), UNREACHED_LIGHT), "out of reach");
    if (image->has_models)
        add_swatch(list, MODEL_COLOUR, "brush entity");
    for (size_t i = 0; i < arrlenu(hull->kinds); i++) {
        uint32_t contents = hull->kinds[i].contents;
        bool is_in_ramp = contents == HULL_CONTENTS_SOLID && shows_heights(image);
        if (!(contents & ~image->seen_contents) && !is_in_ramp)
            add_kind(list, &hull->contents_names, contents);
    }
}

static void add_caption(legend *list, const picture *image)
{
    char text[2 * NUMBER_TEXT_BYTES];
    const camera *lens = &image->options->camera;
    add_text(list, MARGIN, TEXT_COLOUR, path_base_name(image->hull->path));
    if (image->options->kind == PICTURE_PLAN) {
        add_text(list, MARGIN, QUIET_COLOUR, "floor plan");
    } else {
        snprintf(text, sizeof text, "at %.0f %.0f %.0f", image->eye.x, image->eye.y, image->eye.z);
        add_text(list, MARGIN, QUIET_COLOUR, text);
        snprintf(text, sizeof text, "pitch %.0f, yaw %.0f", lens->pitch, lens->yaw);
        add_text(list, MARGIN, QUIET_COLOUR, text);
    }
    if (isfinite(image->options->below)) {
        snprintf(text, sizeof text, "below z %g", (double)image->options->below);
        add_text(list, MARGIN, QUIET_COLOUR, text);
    }
    list->top += ROW_HEIGHT / 2;
}

void paint_legend(const picture *image, const canvas *panel, value_range range,
                  const marker_kind *markers)
{
    paint_rectangle(panel, 0, 0, panel->width, panel->height, PANEL_COLOUR);
    legend list = {panel, MARGIN};
    add_caption(&list, image);
    if (image->options->shows_cost) {
        add_ramp(&list, "nodes + solids", cost_colour, range);
    } else {
        if (shows_heights(image))
            add_ramp(&list, "solid, by height", height_colour, range);
        add_contents(&list, image);
    }
    list.top += ROW_HEIGHT / 3;
    for (size_t i = 0; i < arrlenu(markers); i++) {
        paint_disc(panel, MARGIN + SWATCH_SIZE / 2.0, list.top + SWATCH_SIZE / 2.0,
                   markers[i].radius + 1, markers[i].paint);
        add_entry(&list, markers[i].name);
    }
    if (image->has_hidden_floors) {
        for (int x = 0; x < SWATCH_SIZE; x += 6)
            paint_rectangle(panel, MARGIN + x, list.top + SWATCH_SIZE / 2, 3, 1, TEXT_COLOUR);
        add_entry(&list, "floor underneath");
    }
}
