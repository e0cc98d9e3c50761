/* Views in perspective. From outside the level, they see through its outer faces. */
#include "picture.h"
#include "src/query/cost.h"

/* The tangent of half the vertical field of view. */
#define VIEW_SPREAD 0.7
#define OVERVIEW_SPREAD 0.25
#define OVERVIEW_MARGIN 64.0
#define WALL_HEIGHT 384.0
#define CHEQUER_SIZE 64.0

/* The nearest eye that has every landmark, and some room around it, in view. */
static dvec3 overview_eye(const picture *image)
{
    const dvec3 axes[] = {image->right, image->up};
    const int pixels[] = {image->area.width, image->area.height};
    dvec3 *points = list_landmarks(&image->inside), eye = dvec(0, 0, 0);
    double depth = INFINITY;
    for (int axis = 0; axis < 2; axis++) {
        /* Slide the two opposite sides of the view in until they touch; the eye is where they
         * meet. */
        double slope = image->pixel_size * pixels[axis] / 2, high = -INFINITY, low = -INFINITY;
        for (size_t i = 0; i < 2 * arrlenu(points); i++) {
            dvec3 point = dvec_add(points[i / 2], dvec(0, 0, i % 2 ? WALL_HEIGHT : 0));
            double across = dvec_dot(point, axes[axis]);
            double inward = slope * dvec_dot(point, image->forward) - OVERVIEW_MARGIN;
            high = dmax(high, across - inward);
            low = dmax(low, -across - inward);
        }
        eye = dvec_along(eye, axes[axis], (high - low) / 2);
        depth = dmin(depth, -(high + low) / (2 * slope));
    }
    arrfree(points);
    return dvec_along(eye, image->forward, depth);
}

void aim_view(picture *image)
{
    const camera *lens = &image->options->camera;
    double pitch_sine, pitch_cosine, yaw_sine, yaw_cosine;
    hull_sin_cos(lens->pitch, &pitch_sine, &pitch_cosine);
    hull_sin_cos(lens->yaw, &yaw_sine, &yaw_cosine);
    image->forward = dvec(pitch_cosine * yaw_cosine, pitch_cosine * yaw_sine, -pitch_sine);
    image->right = dvec(yaw_sine, -yaw_cosine, 0);
    image->up = dvec_cross(image->right, image->forward);

    bool is_overview = image->options->kind == PICTURE_OVERVIEW;
    image->pixel_size = 2 * (is_overview ? OVERVIEW_SPREAD : VIEW_SPREAD) / image->area.height;
    image->eye = is_overview ? overview_eye(image) : lens->eye;
    image->is_cut_away = is_overview || !is_in_level(&image->inside, image->eye);
    image->is_overhead = heap_zeros(image->hull->solid_count, sizeof(bool));
    for (uint32_t i = 0; i < image->hull->solid_count && is_overview; i++)
        image->is_overhead[i] = is_overhead(&image->inside, i);
}

static hull_query pixel_ray(const picture *image, int x, int y)
{
    double across = (x + 0.503 - image->area.width / 2.0) * image->pixel_size;
    double down = (y + 0.507 - image->area.height / 2.0) * image->pixel_size;
    dvec3 direction =
        dvec_along(dvec_along(image->forward, image->right, across), image->up, -down);
    const hull_aabb *bounds = &image->inside.bounds;
    double reach = dvec_length(dvec_sub(dvec_from(bounds->mins), image->eye)) +
                   dvec_length(dvec_sub(dvec_from(bounds->maxs), dvec_from(bounds->mins)));
    hull_channel channel = hull_channel_with((hull_channel){0}, HULL_MASK_ALL, HULL_IGNORE);
    uint32_t shown = image->options->contents;
    channel = hull_channel_with(channel, shown, HULL_OVERLAP);
    return (hull_query){
        .start = dvec_round(image->eye),
        .end = dvec_round(dvec_along(image->eye, direction, reach)),
        .channel = hull_channel_with(channel, shown & OPAQUE_CONTENTS, HULL_BLOCK),
    };
}

static bool is_cut(const picture *image, const hull_hit *hit)
{
    if (hit->started_inside || hit->point.z > image->options->below)
        return true;
    return image->is_cut_away &&
           (hit->contents & HULL_CONTENTS_SKY || image->is_overhead[hit->solid] ||
            !faces_level(&image->inside, dvec_from(hit->point), dvec_from(hit->normal)));
}

/* Floors are bright and walls dark, and squares on them give the scale. */
static double surface_light(const picture *image, const hull_hit *hit)
{
    dvec3 normal = dvec_from(hit->normal), point = dvec_from(hit->point);
    double sun = 0.62 + dvec_dot(normal, dvec(0.12, -0.07, normal.z > 0 ? 0.42 : 0.1));
    int axis = dvec_main_axis(normal);
    double squares = floor(point.at[(axis + 1) % 3] / CHEQUER_SIZE) +
                     floor(point.at[(axis + 2) % 3] / CHEQUER_SIZE);
    double distance = dvec_length(dvec_sub(point, image->eye));
    double haze = image->is_cut_away ? 1 : 0.55 + 0.55 / (1 + distance / 700);
    return sun * haze * (squares / 2 == floor(squares / 2) ? 1 : 0.94);
}

sample sample_view(const picture *image, int x, int y)
{
    hull_query ray = pixel_ray(image, x, y);
    hull_crossing crossings[MOST_CROSSINGS];
    bool may_skip = image->is_cut_away || isfinite(image->options->below);
    hull_list list = hull_scene_trace_multi(
        image->inside.scene, &ray, may_skip ? HULL_MULTI_WHOLE_PATH : HULL_MULTI_UNTIL_BLOCKED,
        crossings, MOST_CROSSINGS);

    sample result = {.solid = HULL_NONE, .clearness = 1};
    for (uint32_t i = 0; i < list.count && result.solid == HULL_NONE; i++) {
        const hull_hit *hit = &crossings[i].entry;
        if (is_cut(image, hit))
            continue;
        if (hit->blocked) {
            result.point = hit->point;
            result.normal = hit->normal;
            result.solid = hit->solid;
            result.light = (float)surface_light(image, hit);
        } else if (hit->contents & ~result.volumes) {
            result.volumes |= hit->contents;
            double opacity = hit->contents & HULL_MASK_LIQUID ? 0.55 : 0.28;
            tint_sample(&result,
                        dvec_scale(contents_colour(hit->contents), surface_light(image, hit)),
                        opacity);
        }
    }
    if (image->options->shows_cost) {
        ray.channel = (hull_channel){0};
        hull_cost cost = hull_trace_cost(image->hull->world, &ray);
        result.cost = cost.nodes + cost.solids;
    }
    return result;
}
