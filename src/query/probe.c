/* Making a query ready for a piece, and meeting that piece's solids one at a time. */
#include "../narrowphase/faces.h"
#include "shapes.h"

#include <string.h>

/* The round test measures depth from the core, so it needs a radius of more than the touch depth.
 * One of fewer touch depths than this is tested as a box, which is the same within the tolerance.
 */
#define LEAST_ROUND_RADIUS 1.25

HULL_INLINE void set_body(hull_body *body, const hull_shape *shape, dvec3 *offset)
{
    dvec3 from = dvec_from(shape->from), to = dvec_from(shape->to);
    dvec3 half = dvec_scale(dvec_sub(to, from), 0.5);
    body->arms[0] = body->arms[1] = body->arms[2] = dvec(0, 0, 0);
    body->half[0] = body->half[1] = body->half[2] = body->radius = 0;
    body->arm_count = 0;
    if (shape->kind == HULL_SHAPE_POINT) {
        *offset = dvec(0, 0, 0);
    } else if (shape->kind == HULL_SHAPE_SPHERE) {
        *offset = from;
        body->radius = shape->radius;
    } else if (shape->kind == HULL_SHAPE_CAPSULE) {
        *offset = dvec_scale(dvec_add(from, to), 0.5);
        body->radius = shape->radius;
        bool is_upright = half.x == 0 && half.y == 0;
        body->half[0] = is_upright ? fabs(half.z) : dvec_length(half);
        body->arms[0] = is_upright ? dvec(0, 0, 1) : dvec_unit(half);
        body->arm_count = body->half[0] > 0;
    } else {
        hull_basis basis =
            basis_from_quat(shape->kind == HULL_SHAPE_BOX ? (hull_quat){0} : shape->rotation);
        *offset = basis_to_world(&basis, dvec_scale(dvec_add(from, to), 0.5));
        for (int arm = 0; arm < 3; arm++) {
            body->arms[arm] = basis.axes[arm];
            body->half[arm] = half.at[arm];
        }
        body->arm_count = 3;
    }
}

hull_body hull_body_of_shape(const hull_shape *shape, dvec3 *offset)
{
    hull_body body;
    set_body(&body, shape, offset);
    return body;
}

HULL_INLINE bool is_upright_box(const hull_body *body)
{
    return body->arm_count == 3 && is_along_an_axis(body->arms[0]) &&
           is_along_an_axis(body->arms[1]);
}

HULL_INLINE void bound_body(hull_probe *probe)
{
    dvec3 half = body_half_size(&probe->body);
    probe->cast.mins.xyz = dvec_sub(probe->offset, half);
    probe->cast.maxs.xyz = dvec_add(probe->offset, half);
}

void hull_probe_prepare(hull_probe *probe, const hull_query *query)
{
    hull_cast *cast = &probe->cast;
    /* Field by field: clearing the whole costs as much as the rest of this function. */
    cast->start = cast->end = cast->mins = cast->maxs = (dvec4){.at = {0}};
    cast->skin = cast->least_touch = 0;
    cast->wants_any = cast->allows_repeats = cast->is_thickened = false;
    cast->start.xyz = dvec_from(query->start);
    cast->end.xyz = dvec_from(query->end);
    cast->is_line = query->shape.kind == HULL_SHAPE_POINT;
    cast->filter = query->filter;
    cast->channel = hull_query_channel(query);
    cast->contents = hull_blocking_contents(cast->channel, query->filter);
    probe->span = (hull_span){0, 1};
    set_body(&probe->body, &query->shape, &probe->offset);
    probe->is_plain = cast->is_line || is_upright_box(&probe->body);
    const hull_shape *shape = &query->shape;
    if (shape->kind == HULL_SHAPE_ORIENTED_BOX) {
        bound_body(probe);
    } else if (!cast->is_line) {
        /* From the shape's own numbers, as the kernels work it out. */
        dvec3 from = dvec_from(shape->from);
        dvec3 to = shape->kind == HULL_SHAPE_SPHERE ? from : dvec_from(shape->to);
        cast->mins.xyz = dvec_along(dvec_min(from, to), dvec(1, 1, 1), -probe->body.radius);
        cast->maxs.xyz = dvec_along(dvec_max(from, to), dvec(1, 1, 1), probe->body.radius);
    }
}

static void thicken_sides(hull_cast *cast, double tolerance)
{
    for (int axis = 0; axis < 3; axis++) {
        double size = cast->maxs.at[axis] - cast->mins.at[axis];
        double lacking = dmax(HULL_THINNEST_BOX * tolerance - size, 0);
        cast->mins.at[axis] -= lacking / 2;
        cast->maxs.at[axis] += lacking / 2;
    }
}

bool hull_probe_shorten(hull_probe *probe, const hull_source *source)
{
    /* With the box as it is swept, so as to cut just where hull_trace does. */
    hull_cast swept = probe->cast;
    if (!swept.is_line)
        thicken_sides(&swept, source->tolerance);
    const hull_aabb *bounds = &source->bounds;
    const float mins[3] = {bounds->mins.x, bounds->mins.y, bounds->mins.z};
    const float maxs[3] = {bounds->maxs.x, bounds->maxs.y, bounds->maxs.z};
    bool is_near = hull_cast_shorten(&swept, mins, maxs, &probe->span);
    probe->cast.start = swept.start;
    probe->cast.end = swept.end;
    return is_near;
}

static void enter_frame(hull_probe *probe, const hull_piece *piece)
{
    hull_cast *cast = &probe->cast;
    const hull_basis *basis = &piece->frame->basis;
    cast->start.xyz = dvec_sub(cast->start.xyz, piece->frame->origin);
    cast->end.xyz = dvec_sub(cast->end.xyz, piece->frame->origin);
    if (!piece->is_turned)
        return;
    cast->start.xyz = basis_to_local(basis, cast->start.xyz);
    cast->end.xyz = basis_to_local(basis, cast->end.xyz);
    probe->offset = basis_to_local(basis, probe->offset);
    for (int arm = 0; arm < probe->body.arm_count; arm++)
        probe->body.arms[arm] = basis_to_local(basis, probe->body.arms[arm]);
    bound_body(probe);
    for (int axis = 0; axis < 3; axis++)
        probe->exact_axes &= ~((uint32_t)!is_along_an_axis(basis->axes[axis]) << axis);
}

HULL_INLINE double least_half_size(const hull_probe *probe)
{
    return HULL_THINNEST_BOX / 2 * probe->piece->tolerance;
}

/* Grows the cast's box to hold the shape as it is swept. */
static void thicken_cast(hull_probe *probe)
{
    hull_cast *cast = &probe->cast;
    if (probe->uses_kernels) {
        cast->thin_mins = cast->mins.xyz;
        cast->thin_maxs = cast->maxs.xyz;
        cast->is_thickened = true;
        thicken_sides(cast, probe->piece->tolerance);
        return;
    }
    cast->mins.xyz = dvec_along(cast->mins.xyz, dvec(1, 1, 1), -2 * least_half_size(probe));
    cast->maxs.xyz = dvec_along(cast->maxs.xyz, dvec(1, 1, 1), 2 * least_half_size(probe));
}

void hull_probe_aim(hull_probe *probe, const hull_probe *outer, const hull_piece *piece)
{
    probe->cast = outer->cast;
    probe->span = outer->span;
    probe->body = outer->body;
    probe->offset = outer->offset;
    probe->is_plain = outer->is_plain;
    hull_cast *cast = &probe->cast;
    cast->skin = cast->is_line ? 0 : 2 * piece->tolerance;
    cast->least_touch = piece->least_touch;
    cast->object = piece->object;
    cast->model = piece->model;
    probe->piece = piece;
    probe->outer = outer;
    probe->exact_axes = 7;
    if (piece->frame)
        enter_frame(probe, piece);
    /* The kernels take the sides of a box to be free of rounding. */
    probe->uses_kernels =
        !piece->is_round &&
        (cast->is_line || (probe->exact_axes == 7 && is_upright_box(&probe->body)));

    const hull_body *body = &probe->body;
    double thinnest = body->arm_count == 3 ? dmin(dmin(body->half[0], body->half[1]), body->half[2])
                                           : body->radius;
    probe->is_thin = !cast->is_line && thinnest < least_half_size(probe);
    probe->is_upright =
        !cast->is_line && !probe->is_thin && !piece->is_turned && !piece->is_round &&
        (body->arm_count == 0 || (body->arm_count == 1 && is_along_an_axis(body->arms[0])));
    if (probe->is_thin)
        thicken_cast(probe);
}

void hull_probe_walk(const hull_probe *probe, float limit, hull_visitor *visit, void *context)
{
    const hull_piece *piece = probe->piece;
    if (piece->is_shape) {
        visit(context, 0);
    } else if (piece->contents == 0) {
        piece->world->kernels->walk(piece->world, &probe->cast, limit, visit, context);
    } else if (piece->contents & probe->cast.contents) {
        hull_cast everything = probe->cast;
        everything.contents = HULL_MASK_ALL;
        piece->world->kernels->walk(piece->world, &everything, limit, visit, context);
    }
}

hull_candidate hull_probe_candidate(const hull_probe *probe, uint32_t solid)
{
    const hull_piece *piece = probe->piece;
    const hull_file_solid *record = probe_solid(probe, solid);
    return (hull_candidate){.object = piece->object,
                            .solid = piece->is_shape ? HULL_NONE : solid,
                            .model = record->model,
                            .entity = record->entity,
                            .contents = piece->contents ? piece->contents : record->contents};
}

hull_response hull_probe_response(const hull_probe *probe, uint32_t solid)
{
    hull_candidate candidate = hull_probe_candidate(probe, solid);
    return hull_respond(probe->cast.filter, probe->cast.channel, &candidate);
}

static void target_of_box(const hull_file_brush *brush, hull_target *target)
{
    /* Bit n of a corner's number says which end of axis n it is at. */
    static const hull_file_edge edges[12] = {{{0, 1}}, {{2, 3}}, {{4, 5}}, {{6, 7}},
                                             {{0, 2}}, {{1, 3}}, {{4, 6}}, {{5, 7}},
                                             {{0, 4}}, {{1, 5}}, {{2, 6}}, {{3, 7}}};
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 0; axis < 3; axis++)
            target->own_corners[corner].offset[axis] =
                (corner >> axis) & 1 ? brush->maxs[axis] : brush->mins[axis];
    target->edges = edges;
    target->corner_count = 8;
    target->edge_count = 12;
}

void hull_target_of_solid(const hull_piece *piece, uint32_t solid, hull_target *target)
{
    static const hull_file_edge triangle_edges[3] = {{{0, 1}}, {{1, 2}}, {{2, 0}}};
    const hull_world *world = piece->world;
    const hull_file_solid *record = &HULL_RECORDS(world, hull_file_solid, SOLIDS)[solid];
    target->corners = target->own_corners;
    target->origin = dvec(0, 0, 0);
    target->radius = piece->radius;
    if (record->kind != HULL_SOLID_BRUSH) {
        memcpy(target->own_corners, record->triangle.corners, sizeof record->triangle.corners);
        target->edges = triangle_edges;
        target->corner_count = piece->is_round ? 2 : 3;
        target->edge_count = piece->is_round ? 1 : 3;
        return;
    }
    const hull_file_detail *detail =
        record->face_count ? &HULL_RECORDS(world, hull_file_detail, DETAILS)[solid] : NULL;
    if (!detail || detail->corner_count == 0) {
        target_of_box(&record->brush, target);
        return;
    }
    target->corners = HULL_RECORDS(world, hull_file_corner, CORNERS) + detail->first_corner;
    target->edges = HULL_RECORDS(world, hull_file_edge, EDGES) + detail->first_edge;
    target->corner_count = detail->corner_count;
    target->edge_count = detail->edge_count;
    target->origin = solid_base(record);
}

/* The box around a sphere or capsule, along its arm. */
static hull_body box_around_round(const hull_body *round)
{
    dvec3 first = round->arm_count ? round->arms[0] : dvec(0, 0, 1);
    dvec3 second =
        dvec_unit(dvec_cross(first, hull_axis_normal((dvec_main_axis(first) + 1) % 3, 1)));
    return (hull_body){{first, second, dvec_cross(first, second)},
                       {round->half[0] + round->radius, round->radius, round->radius},
                       .arm_count = 3};
}

/* Completes a meeting from the contact that clip.h gives, and returns true. */
HULL_INLINE bool finish_flat_meeting(hull_meeting *meeting)
{
    const hull_contact *contact = &meeting->contact;
    meeting->touched =
        contact->rank > HULL_RANK_FACE ? dmax(contact->rank, contact->stop) : contact->enter;
    meeting->has_point = false;
    return true;
}

HULL_INLINE bool body_meets_solid(const hull_probe *probe, const hull_body *body, uint32_t solid,
                                  hull_meeting *meeting, bool *may_round_inside)
{
    double radius = body->radius + probe->piece->radius;
    double touch = hull_touch_depth(&probe->cast, probe_solid(probe, solid));
    if (radius >= LEAST_ROUND_RADIUS * touch || probe->cast.is_line)
        return hull_round_meets_solid(probe, body, solid, meeting, may_round_inside);
    hull_body box = body->arm_count == 3 ? *body : box_around_round(body);
    return hull_turned_box_meets_solid(probe, &box, solid, &meeting->contact, may_round_inside) &&
           finish_flat_meeting(meeting);
}

/* A thin shape is swept as a thicker one, unless that one starts inside. */
static bool thin_shape_meets_solid(const hull_probe *probe, uint32_t solid, hull_meeting *meeting,
                                   bool *may_round_inside)
{
    hull_body thick = probe->body;
    if (thick.arm_count < 3)
        thick.radius = least_half_size(probe);
    for (int arm = 0; arm < 3 && thick.arm_count == 3; arm++)
        thick.half[arm] = dmax(thick.half[arm], least_half_size(probe));
    return body_meets_solid(probe, &thick, solid, meeting, may_round_inside) &&
           (meeting->contact.rank != HULL_RANK_INSIDE ||
            body_meets_solid(probe, &probe->body, solid, meeting, may_round_inside));
}

static bool plain_shape_meets_solid(const hull_probe *probe, uint32_t solid, hull_contact *contact,
                                    bool *may_round_inside)
{
    const hull_world *world = probe->piece->world;
    const hull_cast *cast = &probe->cast;
    const hull_file_solid *record = probe_solid(probe, solid);
    if (!world->kernels->meet(world, cast, solid, contact, may_round_inside))
        return false;
    if (!cast->is_line || !probe->piece->is_turned || record->kind != HULL_SOLID_BRUSH)
        return true;
    /* No float lies exactly on a turned brush: a line that starts this near starts on it. */
    hull_contact unused;
    return contact->enter * dvec_length(probe_move(probe)) > hull_touch_depth(cast, record) / 4 ||
           hull_line_starts_at_brush(world, cast, record, &unused);
}

bool hull_probe_meet(const hull_probe *probe, uint32_t solid, hull_meeting *meeting,
                     bool *may_round_inside)
{
    const hull_world *world = probe->piece->world;
    if (probe->is_upright)
        return world->kernels->meet_round(world, &probe->cast, probe->body.radius, solid, meeting,
                                          may_round_inside);
    if (probe->uses_kernels)
        return plain_shape_meets_solid(probe, solid, &meeting->contact, may_round_inside) &&
               finish_flat_meeting(meeting);
    if (probe->is_thin)
        return thin_shape_meets_solid(probe, solid, meeting, may_round_inside);
    return body_meets_solid(probe, &probe->body, solid, meeting, may_round_inside);
}

hull_vec3 hull_probe_world_normal(const hull_probe *probe, dvec3 normal)
{
    if (probe->piece->is_turned)
        normal = basis_to_world(&probe->piece->frame->basis, normal);
    /* Adding zero turns -0 into 0. */
    return dvec_round(dvec_add(normal, dvec(0, 0, 0)));
}

static dvec3 find_contact_point(const hull_probe *probe, uint32_t solid,
                                const hull_contact *contact)
{
    dvec3 position = probe_position(probe, contact->stop), normal = dvec_from(contact->normal);
    if (probe->uses_kernels)
        return hull_box_contact_point(probe->piece->world, &probe->cast, probe_solid(probe, solid),
                                      contact);
    /* Held off a little, so that the cores are apart. */
    hull_target target;
    hull_target_of_solid(probe->piece, solid, &target);
    hull_simplex simplex = {.count = 0};
    dvec3 centre = dvec_sub(dvec_add(position, probe->offset), target.origin);
    centre = dvec_along(centre, normal, 2 * probe->piece->tolerance);
    return dvec_add(hull_nearest_on_target(&probe->body, &target, centre, &simplex), target.origin);
}

void hull_probe_hit(const hull_probe *probe, const hull_finding *finding, hull_hit *hit)
{
    const hull_nearest *nearest = &finding->nearest;
    const hull_piece *piece = probe->piece;
    const hull_contact *contact = &nearest->contact;
    hull_hit_describe(piece->world, contact, nearest->solid, hit);
    hit->fraction = nearest->fraction;
    hit->position = hit->point = dvec_round(probe_position(probe->outer, nearest->stop));
    hit->object = piece->object;
    if (piece->contents)
        hit->contents = piece->contents;
    if (piece->is_shape)
        hit->solid = hit->surface = HULL_NONE;
    if (hit->started_inside)
        return;
    if (piece->is_turned)
        hit->normal = hull_probe_world_normal(probe, dvec_from(contact->normal));

    if (!probe->cast.is_line) {
        dvec3 point = finding->has_point ? finding->point
                                         : find_contact_point(probe, nearest->solid, contact);
        hit->point = dvec_round(piece->frame ? frame_to_world(piece->frame, point) : point);
    } else if (!piece->is_shape) {
        dvec3 position = hull_line_position(piece->world, &probe->cast, nearest);
        hit->position =
            dvec_round(piece->frame ? frame_to_world(piece->frame, position) : position);
    }
}
