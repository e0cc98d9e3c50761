/* Debug drawing: shapes, hits and solids as line segments. */
#include "../base/rotation.h"
#include "../file/solids.h"
#include "../hull_draw.h"

#define DRAW_MARK_SIZE 8.0
#define DRAW_CIRCLE_SEGMENTS 16

/* Draws in a frame of its own. */
typedef struct draw_pen {
    const hull_drawer *drawer;
    hull_frame frame;
    hull_line_kind kind;
    uint32_t contents;
} draw_pen;

static draw_pen draw_pen_at(const hull_drawer *drawer, hull_pose pose, hull_line_kind kind,
                            uint32_t contents)
{
    hull_frame frame = {basis_from_quat(pose.rotation), dvec_from(pose.position)};
    return (draw_pen){drawer, frame, kind, contents};
}

static void draw_line(const draw_pen *pen, dvec3 from, dvec3 to)
{
    hull_line line = {.from = dvec_round(frame_to_world(&pen->frame, from)),
                      .to = dvec_round(frame_to_world(&pen->frame, to)),
                      .kind = (uint32_t)pen->kind,
                      .contents = pen->contents};
    if (pen->drawer->line && isfinite(dvec_dot(dvec_from(line.from), dvec_from(line.to))))
        pen->drawer->line(pen->drawer->user, &line);
}

static double draw_mark_size(const hull_drawer *drawer)
{
    return drawer->mark_size > 0 ? drawer->mark_size : DRAW_MARK_SIZE;
}

static void draw_cross(const draw_pen *pen, dvec3 centre)
{
    for (int axis = 0; axis < 3; axis++) {
        dvec3 arm = dvec_axis(axis, draw_mark_size(pen->drawer) / 4);
        draw_line(pen, dvec_sub(centre, arm), dvec_add(centre, arm));
    }
}

static dvec3 draw_box_corner(hull_aabb box, int corner)
{
    return dvec(corner & 1 ? box.maxs.x : box.mins.x, corner & 2 ? box.maxs.y : box.mins.y,
                corner & 4 ? box.maxs.z : box.mins.z);
}

static void draw_box(const draw_pen *pen, hull_aabb box)
{
    if (!hull_aabb_is_valid(box))
        return;
    for (int corner = 0; corner < 8; corner++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (!(corner & bit))
                draw_line(pen, draw_box_corner(box, corner), draw_box_corner(box, corner | bit));
        }
    }
}

/* Half a circle: from centre + side, over centre + top, to centre - side. */
static void draw_arch(const draw_pen *pen, dvec3 centre, dvec3 side, dvec3 top)
{
    dvec3 previous = dvec_add(centre, side);
    for (int i = 1; i <= DRAW_CIRCLE_SEGMENTS / 2; i++) {
        double sine;
        double cosine;
        hull_sin_cos(360.0 * i / DRAW_CIRCLE_SEGMENTS, &sine, &cosine);
        dvec3 next = dvec_along(dvec_along(centre, side, cosine), top, sine);
        draw_line(pen, previous, next);
        previous = next;
    }
}

static void draw_capsule(const draw_pen *pen, dvec3 from, dvec3 to, double radius)
{
    dvec3 axis = dvec_unit(dvec_sub(to, from));
    bool is_sphere = dvec_reach(axis) == 0;
    if (is_sphere)
        axis = dvec(0, 0, 1);
    dvec3 sides[2];
    sides[0] = dvec_scale(dvec_unit(dvec_perpendicular(axis)), radius);
    sides[1] = dvec_cross(axis, sides[0]);
    for (int i = 0; i < 2; i++) {
        dvec3 other_side = dvec_scale(sides[1], i ? -1 : 1);
        draw_arch(pen, to, sides[i], dvec_scale(axis, radius));
        draw_arch(pen, from, sides[i], dvec_scale(axis, -radius));
        draw_arch(pen, from, sides[0], other_side);
        if (is_sphere)
            continue;
        draw_arch(pen, to, sides[0], other_side);
        draw_line(pen, dvec_add(from, sides[i]), dvec_add(to, sides[i]));
        draw_line(pen, dvec_sub(from, sides[i]), dvec_sub(to, sides[i]));
    }
}

static void draw_any_shape(const hull_drawer *drawer, const hull_shape *shape, hull_pose pose,
                           hull_line_kind kind, uint32_t contents)
{
    if (shape->kind == HULL_SHAPE_ORIENTED_BOX)
        pose.rotation = quat_multiply(pose.rotation, shape->rotation);
    draw_pen pen = draw_pen_at(drawer, pose, kind, contents);
    dvec3 from = dvec_from(shape->from);
    if (shape->kind == HULL_SHAPE_POINT)
        draw_cross(&pen, dvec(0, 0, 0));
    else if (shape->kind == HULL_SHAPE_BOX || shape->kind == HULL_SHAPE_ORIENTED_BOX)
        draw_box(&pen, (hull_aabb){shape->mins, shape->maxs});
    else if (shape->kind == HULL_SHAPE_SPHERE && shape->radius >= 0)
        draw_capsule(&pen, from, from, shape->radius);
    else if (shape->kind == HULL_SHAPE_CAPSULE && shape->radius >= 0)
        draw_capsule(&pen, from, dvec_from(shape->to), shape->radius);
}

void hull_draw_shape(const hull_drawer *drawer, hull_shape shape, hull_vec3 position)
{
    draw_any_shape(drawer, &shape, (hull_pose){.position = position}, HULL_LINE_SHAPE, 0);
}

void hull_draw_hit(const hull_drawer *drawer, const hull_hit *hit)
{
    if (hit->refused || !hit->contents)
        return;
    dvec3 point = dvec_from(hit->point);
    draw_pen pen = draw_pen_at(drawer, (hull_pose){0}, HULL_LINE_HIT, hit->contents);
    draw_cross(&pen, point);
    pen.kind = HULL_LINE_NORMAL;
    if (!hit->started_inside)
        draw_line(&pen, point, dvec_along(point, dvec_from(hit->normal), draw_mark_size(drawer)));
}

void hull_draw_trace(const hull_drawer *drawer, const hull_query *query, const hull_hit *hit)
{
    if (hit->refused)
        return;
    draw_pen pen = draw_pen_at(drawer, (hull_pose){0}, HULL_LINE_PATH, 0);
    draw_line(&pen, dvec_from(query->start), dvec_from(hit->position));
    pen.kind = HULL_LINE_BLOCKED_PATH;
    if (hit->blocked)
        draw_line(&pen, dvec_from(hit->position), dvec_from(query->end));
    if (query->shape.kind != HULL_SHAPE_POINT) {
        hull_draw_shape(drawer, query->shape, query->start);
        hull_draw_shape(drawer, query->shape, hit->position);
    }
    hull_draw_hit(drawer, hit);
}

static void draw_edges(const draw_pen *pen, const hull_world *world, uint32_t index,
                       hull_aabb bounds)
{
    const hull_file_corner *corners = HULL_RECORDS(world, hull_file_corner, CORNERS);
    const hull_file_edge *edges = HULL_RECORDS(world, hull_file_edge, EDGES);
    hull_file_solid solid;
    hull_file_detail detail;
    hull_read_solid(world, index, &solid, &detail);
    if (solid.kind == HULL_SOLID_TRIANGLE) {
        for (int i = 0; i < 3; i++)
            draw_line(pen, dvec_load(solid.triangle.corners[i]),
                      dvec_load(solid.triangle.corners[(i + 1) % 3]));
        return;
    }
    if (detail.edge_count == 0)
        draw_box(pen, bounds);
    dvec3 origin = dvec_load(solid.brush.mins);
    for (uint32_t i = 0; i < detail.edge_count; i++) {
        const uint16_t *ends = edges[detail.first_edge + i].corners;
        draw_line(pen, dvec_add(origin, dvec_load(corners[detail.first_corner + ends[0]].offset)),
                  dvec_add(origin, dvec_load(corners[detail.first_corner + ends[1]].offset)));
    }
}

void hull_draw_solid(const hull_drawer *drawer, const hull_world *world, uint32_t solid,
                     hull_pose pose)
{
    hull_solid found;
    if (!hull_get_solid(world, solid, &found))
        return;
    draw_pen pen = draw_pen_at(drawer, pose, HULL_LINE_SOLID, found.contents);
    draw_edges(&pen, world, solid, found.bounds);
}

static hull_aabb draw_placed_bounds(const hull_frame *frame, hull_aabb box)
{
    dvec3 mins = frame_to_world(frame, draw_box_corner(box, 0));
    dvec3 maxs = mins;
    for (int i = 1; i < 8; i++) {
        dvec3 corner = frame_to_world(frame, draw_box_corner(box, i));
        mins = dvec_min(mins, corner);
        maxs = dvec_max(maxs, corner);
    }
    return (hull_aabb){dvec_round(mins), dvec_round(maxs)};
}

static void draw_object(const hull_drawer *drawer, const hull_object_def *def, hull_aabb bounds,
                        uint32_t contents)
{
    contents = contents ? contents : HULL_MASK_ALL;
    if (!def->world) {
        uint32_t own = def->contents ? def->contents : HULL_CONTENTS_BODY;
        if (own & contents)
            draw_any_shape(drawer, &def->shape, def->pose, HULL_LINE_SOLID, own);
        return;
    }
    hull_model model;
    if (!hull_get_model(def->world, def->model, &model))
        return;
    draw_pen pen = draw_pen_at(drawer, def->pose, HULL_LINE_SOLID, 0);
    for (uint32_t i = model.first_solid; i < model.first_solid + model.solid_count; i++) {
        hull_solid solid;
        hull_get_solid(def->world, i, &solid);
        pen.contents = def->contents ? def->contents : solid.contents;
        if ((pen.contents & contents) &&
            hull_aabbs_touch(bounds, draw_placed_bounds(&pen.frame, solid.bounds)))
            draw_edges(&pen, def->world, i, solid.bounds);
    }
}

void hull_draw_nearby(const hull_drawer *drawer, const hull_world *world, hull_aabb bounds,
                      uint32_t contents)
{
    draw_object(drawer, &(hull_object_def){.world = world}, bounds, contents);
}

void hull_draw_scene(const hull_drawer *drawer, const hull_scene *scene, hull_aabb bounds,
                     uint32_t contents)
{
    for (hull_object object = hull_scene_next(scene, 0); object;
         object = hull_scene_next(scene, object)) {
        hull_object_def def;
        hull_aabb own;
        if (hull_scene_get_bounds(scene, object, &own) && hull_aabbs_touch(bounds, own) &&
            hull_scene_get(scene, object, &def) && !def.disabled)
            draw_object(drawer, &def, bounds, contents);
    }
}
