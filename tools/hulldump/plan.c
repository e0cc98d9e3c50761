/* The floor plan: straight down, to the highest floor that a player can get to. */
#include "picture.h"
#include "src/query/cost.h"

#define PLAYER_HEIGHT 56.0f
#define HATCH_PERIOD 6
/* Triggers often fill whole rooms, which must stay readable under them. */
#define TRIGGER_HATCH_PERIOD 14
#define LEAST_GRID_PIXELS 90

void aim_plan(picture *image)
{
    hull_aabb bounds = shown_bounds(image);
    dvec3 mins = dvec_from(bounds.mins), size = dvec_sub(dvec_from(bounds.maxs), mins);
    double width = image->area.width, height = image->area.height;
    image->pixel_size = dmax(size.x / width, size.y / height);
    dvec3 centre = dvec_along(mins, size, 0.5);
    image->corner = dvec_along(centre, dvec(-width, height, 0), image->pixel_size / 2);
}

static bool is_shown(const picture *image, const floor_span *span)
{
    return span->height <= image->options->below;
}

/* Prefers a floor that a player gets to, and then any within the level. */
static bool choose_floor(const picture *image, const column *found, dvec3 place, floor_span *chosen,
                         bool *has_below)
{
    floor_span floors[MOST_CROSSINGS];
    uint32_t count = find_floors(found, HULL_MASK_PLAYER & image->options->contents, floors);
    chosen->is_reached = false;
    for (uint32_t i = 0; i < count && !*has_below; i++) {
        dvec3 point = dvec(place.x, place.y, floors[i].height);
        if (!is_shown(image, &floors[i]) || !is_reached(&image->inside, point) ||
            !faces_level(&image->inside, point, dvec(0, 0, 1)))
            continue;
        *has_below = chosen->is_reached;
        if (!chosen->is_reached)
            *chosen = floors[i];
        chosen->is_reached = true;
    }
    if (chosen->is_reached)
        return true;

    count = find_floors(found, OPAQUE_CONTENTS & image->options->contents, floors);
    bool has_floor = false;
    for (uint32_t i = 0; i < count; i++) {
        dvec3 point = dvec(place.x, place.y, floors[i].height);
        if (!is_shown(image, &floors[i]) || !faces_level(&image->inside, point, dvec(0, 0, 1)))
            continue;
        *chosen = floors[i];
        has_floor = true;
        /* Where all space counts as the level's, a roof gives way to the room under it. */
        if (isfinite(chosen->ceiling))
            break;
    }
    return has_floor;
}

/* Where the world has no floor there may still be a bridge or a lift, or a liquid with no bed. */
static bool choose_stand_in(const picture *image, const column *found, floor_span *chosen)
{
    for (uint32_t i = 0; i < found->count; i++) {
        const hull_hit *top = &found->crossings[i].entry;
        uint32_t wanted = HULL_MASK_LIQUID | (top->model != 0 ? OPAQUE_CONTENTS : 0);
        *chosen = (floor_span){.height = top->point.z,
                               .ceiling = top->point.z + 1,
                               .crossing = (uint16_t)i,
                               .is_reached = true};
        if (top->contents & wanted & image->options->contents && is_shown(image, chosen) &&
            faces_level(&image->inside, dvec_from(top->point), dvec(0, 0, 1)))
            return true;
    }
    return false;
}

static void take_surface(sample *result, const hull_hit *top)
{
    result->point = top->point;
    result->normal = top->normal;
    result->solid = top->solid;
    result->light *= 0.72f + 0.28f * top->normal.z + 0.22f * (top->normal.y - top->normal.x);
}

/* Liquids are tinted. What a player cannot see is hatched, if it is low enough to be met. */
static void add_volume(sample *result, uint32_t contents, int x, int y)
{
    double opacity = 0.6;
    if (contents & HULL_CONTENTS_TRIGGER)
        opacity = (x + y) % TRIGGER_HATCH_PERIOD == 0 ? 0.8 : 0.04;
    else if (!(contents & HULL_MASK_LIQUID))
        opacity = x % HATCH_PERIOD == y % HATCH_PERIOD ? 0.85 : 0.15;
    tint_sample(result, contents_colour(contents), opacity);
    result->volumes |= contents;
}

static void look_down_to(const picture *image, const column *found, const floor_span *span, int x,
                         int y, sample *result)
{
    for (uint32_t i = 0; i <= span->crossing; i++) {
        const hull_hit *top = &found->crossings[i].entry;
        float bottom = found->crossings[i].exit_position.z;
        if (!(top->contents & image->options->contents) || bottom >= span->ceiling)
            continue;
        bool is_opaque = top->contents & OPAQUE_CONTENTS;
        bool is_within_reach = bottom < span->height + PLAYER_HEIGHT;
        if (!is_opaque && (top->contents & ~result->volumes) &&
            (is_within_reach || top->contents & HULL_MASK_LIQUID))
            add_volume(result, top->contents, x, y);
        if (i == span->crossing ||
            (is_opaque && top->model != 0 && bottom <= image->options->below)) {
            take_surface(result, top);
            return;
        }
    }
}

/* What a game asks most: the player's box, standing there and moved a step. */
static uint32_t walking_cost(const picture *image, hull_vec3 floor_point)
{
    dvec3 start = dvec_add(dvec_from(floor_point), dvec(0, 0, 24.125));
    hull_query step = {
        .start = dvec_round(start),
        .end = dvec_round(dvec_add(start, dvec(6, 6, -2))),
        .shape = hull_box((hull_vec3){-16, -16, -24}, (hull_vec3){16, 16, 32}),
    };
    hull_cost cost = hull_trace_cost(image->hull->world, &step);
    return cost.nodes + cost.solids;
}

sample sample_plan(const picture *image, int x, int y)
{
    dvec3 place = dvec_along(image->corner, dvec(x + 0.503, -y - 0.507, 0), image->pixel_size);
    column found;
    trace_column(&image->inside, place.x, place.y, &found);
    sample result = {.solid = HULL_NONE, .light = 1, .clearness = 1};
    floor_span span = {0};
    if (!choose_floor(image, &found, place, &span, &result.has_below) &&
        !choose_stand_in(image, &found, &span)) {
        for (uint32_t i = 0; i < found.count; i++)
            result.is_wall |= (found.crossings[i].entry.contents & HULL_CONTENTS_SOLID) != 0;
        return result;
    }
    result.is_unreached = !span.is_reached && image->inside.has_walkers;
    if (result.is_unreached)
        result.light = UNREACHED_LIGHT;
    look_down_to(image, &found, &span, x, y, &result);
    if (image->options->shows_cost)
        result.cost = walking_cost(image, found.crossings[span.crossing].entry.point);
    return result;
}

static void paint_grid_line(const picture *image, int axis, int pixel, double coordinate)
{
    const canvas *area = &image->area;
    for (int i = 0; i < (axis == 0 ? area->height : area->width); i++)
        paint_pixel(area, axis == 0 ? pixel : i, axis == 0 ? i : pixel, RGB(110, 140, 190), 0.2);
    char label[NUMBER_TEXT_BYTES];
    snprintf(label, sizeof label, "%c %.0f", "xy"[axis], coordinate + 0.0);
    int left = axis == 0 ? pixel + 3 : 3, top = axis == 0 ? area->height - 12 : pixel - 11;
    if (left + text_width(label, 1) > area->width || top < 0)
        return;
    paint_rectangle(area, left - 1, top - 1, text_width(label, 1) + 1, 11, BACKGROUND_COLOUR);
    paint_text(area, left, top, 1, TEXT_COLOUR, label);
}

void paint_plan_grid(const picture *image)
{
    double spacing = 1;
    while (spacing < LEAST_GRID_PIXELS * image->pixel_size)
        spacing *= 2;
    for (int axis = 0; axis < 2; axis++) {
        double sign = axis == 0 ? 1 : -1, edge = sign * image->corner.at[axis];
        int pixels = axis == 0 ? image->area.width : image->area.height;
        for (int i = 0; i <= pixels / LEAST_GRID_PIXELS; i++) {
            double line = (ceil(edge / spacing) + i) * spacing;
            double pixel = (line - edge) / image->pixel_size;
            if (pixel < pixels)
                paint_grid_line(image, axis, (int)pixel, sign * line);
        }
    }
}
