/* Lays out a PNG, traces its pixels, and colours and outlines what they found. */
#include "picture.h"

#include "mapcc/base/parallel.h"

#define LEGEND_WIDTH 250
/* A narrower picture has no room for a legend. */
#define LEAST_WIDTH_WITH_LEGEND (2 * LEGEND_WIDTH)
#define PLAN_LONG_SIDE 1200
#define PLAN_LEAST_SIDE 600
#define VIEW_WIDTH 1200
#define VIEW_HEIGHT 750
#define WALL_COLOUR RGB(40, 44, 54)
#define HISTOGRAM_BINS 1024

void tint_sample(sample *target, colour tint, double opacity)
{
    target->tint =
        dvec_round(dvec_along(dvec_from(target->tint), tint, opacity * target->clearness));
    target->clearness *= (float)(1 - opacity);
}

hull_aabb shown_bounds(const picture *image)
{
    if (image->options->has_region)
        return image->options->region;
    dvec3 mins = dvec_from(image->inside.floor_bounds.mins);
    dvec3 maxs = dvec_from(image->inside.floor_bounds.maxs);
    double margin = 48 + 0.04 * dvec_reach(dvec_sub(maxs, mins));
    return (hull_aabb){dvec_round(dvec_sub(mins, dvec(margin, margin, 0))),
                       dvec_round(dvec_add(maxs, dvec(margin, margin, 0)))};
}

static canvas new_page(const picture *image)
{
    const picture_options *options = image->options;
    if (options->width > 0)
        return canvas_new(options->width, options->height, BACKGROUND_COLOUR);
    if (options->kind != PICTURE_PLAN)
        return canvas_new(VIEW_WIDTH + LEGEND_WIDTH, VIEW_HEIGHT, BACKGROUND_COLOUR);
    hull_aabb bounds = shown_bounds(image);
    dvec3 size = dvec_sub(dvec_from(bounds.maxs), dvec_from(bounds.mins));
    size = dvec_scale(size, PLAN_LONG_SIDE / dmax(size.x, size.y));
    return canvas_new((int)dmax(size.x + 0.5, PLAN_LEAST_SIDE) + LEGEND_WIDTH,
                      (int)dmax(size.y + 0.5, PLAN_LEAST_SIDE), BACKGROUND_COLOUR);
}

static void sample_row(void *context, size_t row)
{
    const picture *image = context;
    bool is_plan = image->options->kind == PICTURE_PLAN;
    for (int x = 0, y = (int)row; x < image->area.width; x++)
        *sample_at(image, x, y) = is_plan ? sample_plan(image, x, y) : sample_view(image, x, y);
}

static double sample_value(const picture *image, const sample *each)
{
    return image->options->shows_cost ? (double)each->cost : (double)each->point.z;
}

static bool sets_range(const sample *each)
{
    return each->solid != HULL_NONE && !each->is_unreached;
}

/* Leaves out a hundredth of the pixels at each end, so that one pit does not flatten the rest. */
static value_range find_range(const picture *image)
{
    size_t count = (size_t)image->area.width * (size_t)image->area.height, total = 0;
    value_range whole = {INFINITY, -INFINITY};
    for (const sample *each = image->samples; each < image->samples + count; each++) {
        if (sets_range(each))
            whole = (value_range){dmin(whole.low, sample_value(image, each)),
                                  dmax(whole.high, sample_value(image, each))};
    }
    if (whole.low > whole.high)
        return (value_range){0, 1};

    size_t bins[HISTOGRAM_BINS + 1] = {0};
    double bin_size = dmax(whole.high - whole.low, 1) / HISTOGRAM_BINS;
    for (const sample *each = image->samples; each < image->samples + count; each++) {
        if (sets_range(each)) {
            bins[(size_t)((sample_value(image, each) - whole.low) / bin_size)]++;
            total++;
        }
    }
    value_range range = whole;
    for (size_t bin = 0, below = 0; bin <= HISTOGRAM_BINS; below += bins[bin++]) {
        double value = floor(whole.low + ((double)bin + 0.5) * bin_size + 0.5);
        range.low = below <= total / 100 ? value : range.low;
        range.high = below < total - total / 100 ? value : range.high;
    }
    if (!image->options->shows_cost)
        range.low = dmin(range.low, range.high - 64);
    range.high = dmax(range.high, range.low + 1);
    return range;
}

static colour sample_colour(const picture *image, const sample *each, value_range range)
{
    double place = (sample_value(image, each) - range.low) / (range.high - range.low);
    colour surface = each->is_wall ? WALL_COLOUR : BACKGROUND_COLOUR;
    if (each->solid != HULL_NONE) {
        if (image->options->shows_cost)
            return cost_colour(place);
        const hull_file_solid *solid = &image->hull->solids[each->solid];
        bool is_plain = !(solid->contents & (HULL_CONTENTS_SKY | HULL_CONTENTS_WINDOW));
        if (solid->model != 0)
            surface = MODEL_COLOUR;
        else if (!is_plain)
            surface = contents_colour(solid->contents);
        else
            surface =
                shows_heights(image) ? height_colour(place) : contents_colour(solid->contents);
        surface = dvec_scale(surface, each->light);
    }
    return dvec_along(dvec_from(each->tint), surface, each->clearness);
}

/* How dark a line to draw between two neighbouring pixels. */
static double edge_strength(const picture *image, const sample *a, const sample *b)
{
    if (a->solid == HULL_NONE || b->solid == HULL_NONE)
        return a->solid == b->solid ? 0 : 0.85;
    dvec3 step = dvec_sub(dvec_from(a->point), dvec_from(b->point));
    double gap = dmin(fabs(dvec_dot(step, dvec_from(a->normal))),
                      fabs(dvec_dot(step, dvec_from(b->normal))));
    double pixel = image->pixel_size;
    if (image->options->kind != PICTURE_PLAN)
        pixel *= dvec_length(dvec_sub(dvec_from(a->point), image->eye));
    if (a->solid != b->solid && gap > 1 + pixel / 2)
        return gap > 24 ? 0.75 : 0.4;
    if (dvec_dot(dvec_from(a->normal), dvec_from(b->normal)) < 0.9)
        return 0.3;
    bool is_seam = a->solid != b->solid && image->hull->solids[a->solid].kind == HULL_SOLID_BRUSH;
    return is_seam ? 0.07 : 0;
}

static void note_for_legend(picture *image, const sample *each)
{
    image->has_hidden_floors |= each->has_below;
    image->has_unreached_floors |= each->is_unreached;
    image->seen_contents |= each->volumes;
    if (each->solid != HULL_NONE) {
        image->seen_contents |= image->hull->solids[each->solid].contents;
        image->has_models |= image->hull->solids[each->solid].model != 0;
    }
}

/* Lines are drawn where a pixel differs from the one to its left or the one above. */
static void paint_sample(const picture *image, int x, int y, value_range range)
{
    const sample *here = sample_at(image, x, y);
    const sample *others[] = {sample_at(image, x - (x > 0), y), sample_at(image, x, y - (y > 0))};
    colour paint = sample_colour(image, here, range);
    double edge = 0;
    for (int i = 0; i < 2; i++) {
        edge = dmax(edge, edge_strength(image, here, others[i]));
        if (here->has_below != others[i]->has_below && (x / 3 + y / 3) % 2 == 0)
            edge = dmax(edge, 0.5);
        uint32_t ending = (here->volumes ^ others[i]->volumes) & ~HULL_MASK_LIQUID;
        if (ending && !image->options->shows_cost)
            paint = blend(paint, contents_colour(ending), 0.8);
    }
    paint_pixel(&image->area, x, y, dvec_scale(paint, 1 - edge), 1);
}

static void paint_samples(picture *image, value_range range)
{
    for (int y = 0; y < image->area.height; y++) {
        for (int x = 0; x < image->area.width; x++) {
            paint_sample(image, x, y, range);
            note_for_legend(image, sample_at(image, x, y));
        }
    }
}

void export_png(output *out, const records *hull, const playtest *test,
                const picture_options *options)
{
    picture image = {.hull = hull,
                     .options = options,
                     .test = test,
                     .inside = explore_interior(hull, &test->graph)};
    canvas page = new_page(&image);
    int legend_width = page.width >= LEAST_WIDTH_WITH_LEGEND ? LEGEND_WIDTH : 0;
    image.area = canvas_part(&page, 0, 0, page.width - legend_width, page.height);
    image.samples = heap_array((size_t)image.area.width * (size_t)page.height, sizeof(sample));
    if (options->kind == PICTURE_PLAN)
        aim_plan(&image);
    else
        aim_view(&image);
    parallel_for(parallel_core_count(), (size_t)page.height, sample_row, &image);

    value_range range = find_range(&image);
    paint_samples(&image, range);
    if (options->kind == PICTURE_PLAN)
        paint_plan_grid(&image);
    marker_kind *markers = paint_markers(&image);
    canvas panel = canvas_part(&page, image.area.width, 0, legend_width, page.height);
    paint_legend(&image, &panel, range, markers);
    canvas_write_png(&page, out);
    heap_free(image.samples);
}
