/* Entities, the leak trail and the findings of --playable, drawn over a picture. */
#include "hull_space.h"
#include "picture.h"

#define OUTLINE_COLOUR RGB(10, 10, 14)
#define FACING_PIXELS 16
#define NEAREST_DEPTH 4.0
/* An entity this far behind the surface that a pixel shows is hidden by it. */
#define HIDDEN_DEPTH 24.0

/* X and Y in pixels; Z is the depth, and under NEAREST_DEPTH means not in view. */
static dvec3 project(const picture *image, dvec3 point)
{
    if (image->options->kind == PICTURE_PLAN) {
        dvec3 offset = dvec_scale(dvec_sub(point, image->corner), 1 / image->pixel_size);
        return dvec(offset.x, -offset.y, HULL_MAX_RANGE - point.z);
    }
    dvec3 offset = dvec_sub(point, image->eye);
    double depth = dvec_dot(offset, image->forward);
    double size = image->pixel_size * dmax(depth, NEAREST_DEPTH);
    return dvec(image->area.width / 2.0 + dvec_dot(offset, image->right) / size,
                image->area.height / 2.0 - dvec_dot(offset, image->up) / size, depth);
}

static bool is_in_frame(const picture *image, dvec3 spot)
{
    return spot.z >= NEAREST_DEPTH && spot.x >= 0 && spot.y >= 0 && spot.x < image->area.width &&
           spot.y < image->area.height;
}

static bool is_covered(const picture *image, dvec3 spot)
{
    const sample *shown = sample_at(image, (int)spot.x, (int)spot.y);
    return shown->solid != HULL_NONE &&
           project(image, dvec_from(shown->point)).z + HIDDEN_DEPTH < spot.z;
}

static void note_seen(marker_kind **seen, marker_kind kind)
{
    for (size_t i = 0; i < arrlenu(*seen); i++) {
        if (strcmp((*seen)[i].name, kind.name) == 0)
            return;
    }
    arrput(*seen, kind);
}

/* In a plan, one on a hidden floor is drawn hollow. Returns whether it was drawn, and where. */
static bool paint_entity(const picture *image, uint32_t entity, marker_kind kind, dvec3 *spot)
{
    hull_vec3 origin;
    if (!point_entity_origin(image->hull, entity, &origin) ||
        origin.z > image->options->below + 2 * HIDDEN_DEPTH)
        return false;
    *spot = project(image, dvec_from(origin));
    if (!is_in_frame(image, *spot))
        return false;
    bool is_hidden = is_covered(image, *spot);
    if (is_hidden && image->options->kind != PICTURE_PLAN)
        return false;
    paint_disc(&image->area, spot->x, spot->y, kind.radius + 1.2, OUTLINE_COLOUR);
    paint_disc(&image->area, spot->x, spot->y, kind.radius, kind.paint);
    if (is_hidden)
        paint_disc(&image->area, spot->x, spot->y, kind.radius * 0.55, OUTLINE_COLOUR);
    return true;
}

/* `spot` is the middle of its top. */
static void paint_number(const picture *image, dvec3 spot, size_t number, colour paint)
{
    char text[NUMBER_TEXT_BYTES];
    snprintf(text, sizeof text, "%u", (unsigned)number);
    int width = text_width(text, 1), left = (int)spot.x - width / 2, top = (int)spot.y;
    paint_rectangle(&image->area, left - 2, top - 2, width + 3, TEXT_HEIGHT + 3, OUTLINE_COLOUR);
    paint_text(&image->area, left, top, 1, paint, text);
}

static void paint_spawns(const picture *image, marker_kind **seen)
{
    const marker_kind kind = {"spawn point", SPAWN_COLOUR, 5.5};
    uint32_t *spawns = list_spawns(image->hull);
    for (size_t i = arrlenu(spawns); i-- > 0;) {
        dvec3 spot;
        if (!paint_entity(image, spawns[i], kind, &spot))
            continue;
        note_seen(seen, kind);
        double sine, cosine;
        hull_sin_cos(entity_yaw(image->hull->world, spawns[i]), &sine, &cosine);
        if (image->options->kind == PICTURE_PLAN) {
            dvec3 from = dvec_along(spot, dvec(cosine, -sine, 0), kind.radius + 1);
            dvec3 to = dvec_along(spot, dvec(cosine, -sine, 0), FACING_PIXELS);
            paint_line(&image->area, from, to, 4.4, OUTLINE_COLOUR);
            paint_line(&image->area, from, to, 2, kind.paint);
        }
        paint_number(image, dvec_add(spot, dvec(0, sine > 0.5 ? 10 : -18, 0)), i + 1, kind.paint);
    }
    arrfree(spawns);
}

static void paint_trail(const picture *image, const hull_vec3 *points, size_t count, double width,
                        colour paint)
{
    for (size_t i = 1; i < count; i++) {
        dvec3 near = dvec_from(points[i - 1]), far = dvec_from(points[i]);
        if (project(image, near).z > project(image, far).z) {
            near = far;
            far = dvec_from(points[i - 1]);
        }
        double near_depth = project(image, near).z, far_depth = project(image, far).z;
        if (far_depth <= NEAREST_DEPTH)
            continue;
        if (near_depth < NEAREST_DEPTH)
            near = dvec_along(near, dvec_sub(far, near),
                              (NEAREST_DEPTH - near_depth) / (far_depth - near_depth));
        paint_line(&image->area, project(image, near), project(image, far), width, paint);
    }
}

/* A fault shows through whatever hides it. Returns whether it is in the frame, and where. */
static bool paint_fault(const picture *image, hull_vec3 position, marker_kind kind, dvec3 *spot)
{
    *spot = project(image, dvec_from(position));
    if (!is_in_frame(image, *spot))
        return false;
    paint_disc(&image->area, spot->x, spot->y, kind.radius + 2, TEXT_COLOUR);
    paint_disc(&image->area, spot->x, spot->y, kind.radius, kind.paint);
    return true;
}

static void paint_leak(const picture *image, marker_kind **seen)
{
    hull_leak leak;
    if (!hull_get_leak(image->hull->world, &leak))
        return;
    const marker_kind kind = {"leak", LEAK_COLOUR, 7};
    paint_trail(image, leak.trail, leak.trail_count, 3, kind.paint);
    /* From above, a trail that leaves through the roof is only a dot. */
    dvec3 spot;
    paint_fault(image, leak.exit, kind, &spot);
    note_seen(seen, kind);
}

static void paint_findings(const picture *image, marker_kind **seen)
{
    const finding *findings = image->test->findings;
    for (size_t i = 0; i < arrlenu(findings); i++) {
        if (findings[i].kind != FINDING_UNREACHED)
            paint_trail(image, findings[i].way, arrlenu(findings[i].way), 1.5,
                        finding_colour(findings[i].kind));
    }
    for (size_t i = arrlenu(findings); i-- > 0;) {
        const marker_kind kind = {finding_names[findings[i].kind], finding_colour(findings[i].kind),
                                  6};
        dvec3 spot;
        if (!paint_fault(image, findings[i].position, kind, &spot))
            continue;
        paint_number(image, dvec_add(spot, dvec(0, 12, 0)),
                     finding_number(image->test, &findings[i]), kind.paint);
        note_seen(seen, kind);
    }
}

marker_kind *paint_markers(const picture *image)
{
    const marker_kind item = {"item", RGB(255, 220, 80), 2.8};
    const marker_kind monster = {"monster", RGB(255, 90, 90), 2.8};
    marker_kind *seen = NULL;
    for (uint32_t i = 0; i < image->hull->entity_count; i++) {
        bool is_monster = is_a(image->hull->world, i, "monster_*");
        marker_kind kind = is_monster ? monster : item;
        dvec3 spot;
        if ((is_monster || is_item(image->hull->world, i)) && paint_entity(image, i, kind, &spot))
            note_seen(&seen, kind);
    }
    paint_spawns(image, &seen);
    paint_leak(image, &seen);
    paint_findings(image, &seen);
    return seen;
}
