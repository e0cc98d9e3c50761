/* Scenes, their objects and lone shapes, as sources for queries. */
#include "scene.h"

#include <string.h>

/* ---- One object ---- */

/* A game's shape as a world of one solid, so that every test of a solid works on it. */
typedef struct shape_world {
    hull_world world;
    hull_file_solid solid;
} shape_world;

static void store_vec3(float *to, hull_vec3 v)
{
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
}

static void dress_shape(const hull_slot *slot, shape_world *dress, hull_piece *piece)
{
    /* It has no slanted planes, corners or edges, and a surface with no name. */
    static const union {
        hull_file_planes planes;
        hull_file_detail detail;
        hull_file_surface surface;
    } blank;
    const hull_shape *shape = &slot->shape;
    hull_file_solid *solid = &dress->solid;
    memset(dress, 0, sizeof *dress);
    for (int section = 0; section < HULL_SECTION_FIRST_OPTIONAL; section++)
        dress->world.sections[section] = &blank;
    dress->world.sections[HULL_SECTION_SOLIDS] = solid;
    dress->world.kernels = hull_portable_kernels();
    dress->world.tolerance = slot->tolerance;
    solid->model = solid->entity = HULL_NONE;
    piece->world = &dress->world;
    piece->contents = slot->contents;
    piece->is_shape = true;
    if (shape->kind == HULL_SHAPE_BOX || shape->kind == HULL_SHAPE_ORIENTED_BOX) {
        store_vec3(solid->brush.mins, shape->mins);
        store_vec3(solid->brush.maxs, shape->maxs);
        solid->face_sides = 0x3F;
        return;
    }
    solid->kind = HULL_SOLID_TRIANGLE;
    store_vec3(solid->triangle.corners[0], shape->from);
    for (int corner = 1; corner < 3; corner++)
        store_vec3(solid->triangle.corners[corner],
                   shape->kind == HULL_SHAPE_CAPSULE ? shape->to : shape->from);
    piece->radius = shape->radius;
    piece->is_round = true;
}

static float visit_slot(const hull_slot *slot, hull_object object, const hull_probe *outer,
                        hull_probe_visitor *visit, void *context)
{
    hull_piece piece = {.world = slot->world,
                        .object = object,
                        .model = slot->model,
                        .contents = slot->given_contents,
                        .tolerance = slot->tolerance,
                        .least_touch = slot->touch,
                        .is_turned = quat_turns(slot->pose.rotation)};
    hull_frame frame = frame_from_pose(slot->pose);
    shape_world dress;
    if (!slot->world)
        dress_shape(slot, &dress, &piece);
    if (slot->shape.kind == HULL_SHAPE_ORIENTED_BOX) {
        hull_basis own = basis_from_quat(slot->shape.rotation), posed = frame.basis;
        for (int axis = 0; axis < 3; axis++)
            frame.basis.axes[axis] = basis_to_world(&posed, own.axes[axis]);
        piece.is_turned = true;
    }
    piece.frame = slot->placed || piece.is_turned ? &frame : NULL;
    hull_probe probe;
    hull_probe_aim(&probe, outer, &piece);
    return visit(context, &probe);
}

static void visit_object(const hull_source *source, const hull_probe *outer, float limit,
                         hull_probe_visitor *visit, void *context)
{
    (void)limit;
    const hull_slot *slot = source->data;
    hull_object object = slot->generation ? (hull_object)slot->generation << 32 | source->index : 0;
    visit_slot(slot, object, outer, visit, context);
}

static hull_source source_of_slot(const hull_slot *slot, uint32_t index)
{
    return (hull_source){visit_object, slot, index, slot->tolerance, slot->bounds};
}

static const hull_source *source_of_object(hull_source *source, const hull_scene *scene,
                                           hull_object object)
{
    uint32_t index = scene_slot_of(scene, object);
    if (index == HULL_NONE)
        return NULL;
    *source = source_of_slot(&scene_slots(scene)[index], index);
    return source;
}

/* ---- Walking the trees ---- */

/* A move no longer than this on any axis is searched as the box around all of it. */
#define SHORT_SCENE_MOVE 48.0

/* A cast as a ray, against bounds that are pushed out by its box. */
typedef struct scene_ray {
    dvec3 low, high; /* The box at the start, with a margin. */
    dvec3 per_unit;
    hull_aabb region; /* In place of those, for a short move. */
    uint32_t contents;
    bool is_short;
} scene_ray;

HULL_INLINE void set_scene_ray(scene_ray *ray, const hull_cast *cast, double tolerance)
{
    dvec3 start = cast->start.xyz, move = dvec_sub(cast->end.xyz, start);
    double reach = dvec_reach(start) + dmax(dvec_reach(cast->mins.xyz), dvec_reach(cast->maxs.xyz));
    /* A skin, what a thin shape is thickened by, and the rounding of the region. */
    double margin = 5 * tolerance + 0x1p-22 * reach;
    ray->low = dvec_along(dvec_add(start, cast->mins.xyz), dvec(1, 1, 1), -margin);
    ray->high = dvec_along(dvec_add(start, cast->maxs.xyz), dvec(1, 1, 1), margin);
    ray->contents = cast->contents;
    ray->is_short = dvec_reach(move) <= SHORT_SCENE_MOVE && reach <= FLT_MAX / 2;
    ray->per_unit = dvec(0, 0, 0);
    ray->region = (hull_aabb){{0, 0, 0}, {0, 0, 0}};
    if (ray->is_short) {
        ray->region.mins = dvec_round(dvec_add(ray->low, dvec_min(move, dvec(0, 0, 0))));
        ray->region.maxs = dvec_round(dvec_add(ray->high, dvec_max(move, dvec(0, 0, 0))));
        return;
    }
    for (int axis = 0; axis < 3; axis++)
        ray->per_unit.at[axis] = fabs(move.at[axis]) > 1e-200 ? 1 / move.at[axis] : 1e200;
}

/* A fraction no later than that at which the ray reaches the bounds, or HULL_NEVER. */
HULL_INLINE double scene_ray_reaches(const scene_ray *ray, const hull_aabb *bounds)
{
    if (ray->is_short) {
        hull_vec3 low = ray->region.mins, high = ray->region.maxs;
        float x = greater_float(bounds->mins.x - high.x, low.x - bounds->maxs.x);
        float y = greater_float(bounds->mins.y - high.y, low.y - bounds->maxs.y);
        float z = greater_float(bounds->mins.z - high.z, low.z - bounds->maxs.z);
        return greater_float(greater_float(x, y), z) <= 0 ? 0 : HULL_NEVER;
    }
    dvec3 a = dvec_sub(dvec_from(bounds->mins), ray->high);
    dvec3 b = dvec_sub(dvec_from(bounds->maxs), ray->low);
    a = dvec(a.x * ray->per_unit.x, a.y * ray->per_unit.y, a.z * ray->per_unit.z);
    b = dvec(b.x * ray->per_unit.x, b.y * ray->per_unit.y, b.z * ray->per_unit.z);
    dvec3 enter = dvec_min(a, b), exit = dvec_max(a, b);
    double first = dmax(dmax(enter.x, enter.y), dmax(enter.z, 0));
    return first <= dmin(dmin(exit.x, exit.y), exit.z) ? first : HULL_NEVER;
}

typedef struct waiting_branch {
    double time;
    uint32_t child;
} waiting_branch;

typedef struct scene_walk {
    const hull_scene *scene;
    scene_ray ray;
    waiting_branch stack[HULL_TREE_STACK];
    uint32_t waiting;
} scene_walk;

HULL_INLINE waiting_branch meet_branch(const scene_ray *ray, const hull_branch *branch)
{
    double time = scene_ray_reaches(ray, &branch->bounds);
    return (waiting_branch){branch->contents & ray->contents ? time : HULL_NEVER, branch->child};
}

HULL_INLINE void begin_walk(scene_walk *walk, const hull_scene *scene, const hull_cast *cast,
                            int first_tree)
{
    walk->scene = scene;
    set_scene_ray(&walk->ray, cast, scene->tolerance);
    walk->waiting = 0;
    /* Worlds come off the stack first: a wall cuts off most of the things. */
    for (int tree = HULL_TREE_COUNT - 1; tree >= first_tree; tree--)
        walk->stack[walk->waiting++] = meet_branch(&walk->ray, &scene->roots[tree]);
}

/* The slot of the next object that is reached by `limit`, roughly nearest first, or HULL_NONE. */
HULL_INLINE uint32_t walk_on(scene_walk *walk, float limit)
{
    /* A hit whose fraction rounds to the limit may still win the tie. */
    double last = limit < 0 ? -1 : limit * (1 + 2.0 * FLT_EPSILON);
    const hull_fork *nodes = scene_nodes(walk->scene);
    while (walk->waiting > 0) {
        waiting_branch at = walk->stack[--walk->waiting];
        while (at.time <= last && !(at.child & HULL_TREE_LEAF)) {
            waiting_branch a = meet_branch(&walk->ray, &nodes[at.child].branches[0]);
            waiting_branch b = meet_branch(&walk->ray, &nodes[at.child].branches[1]);
            at = a.time <= b.time ? a : b;
            walk->stack[walk->waiting] = a.time <= b.time ? b : a;
            walk->waiting += dmax(a.time, b.time) <= last;
        }
        uint32_t index = at.child & ~HULL_TREE_LEAF;
        if (at.time <= last &&
            scene_ray_reaches(&walk->ray, &scene_slots(walk->scene)[index].bounds) <= last)
            return index;
    }
    return HULL_NONE;
}

static bool filter_ignores_object(const hull_filter *filter, hull_object object)
{
    for (size_t i = 0; filter && i < filter->ignored_object_count; i++)
        if (filter->ignored_objects[i] == object)
            return true;
    return false;
}

static void visit_scene(const hull_source *source, const hull_probe *outer, float limit,
                        hull_probe_visitor *visit, void *context)
{
    const hull_scene *scene = source->data;
    scene_walk walk;
    begin_walk(&walk, scene, &outer->cast, HULL_TREE_OF_WORLDS);
    for (uint32_t index; (index = walk_on(&walk, limit)) != HULL_NONE;) {
        hull_object object = scene_handle(scene, index);
        if (!filter_ignores_object(outer->cast.filter, object))
            limit = visit_slot(&scene_slots(scene)[index], object, outer, visit, context);
    }
}

static hull_source source_of_scene(const hull_scene *scene)
{
    return (hull_source){visit_scene, scene, 0, scene->tolerance, scene->extent};
}

hull_list hull_scene_list_objects(const hull_scene *scene, hull_aabb bounds, uint32_t contents,
                                  hull_object *objects, uint32_t capacity)
{
    if (!hull_aabb_is_valid(bounds))
        return (hull_list){.refused = true};
    hull_cast region = {.mins.xyz = dvec_from(bounds.mins),
                        .maxs.xyz = dvec_from(bounds.maxs),
                        .contents = contents ? contents : HULL_MASK_ALL};
    hull_list list = {0};
    capacity = objects ? capacity : 0;
    scene_walk walk;
    begin_walk(&walk, scene, &region, HULL_TREE_OF_WORLDS);
    for (uint32_t index; (index = walk_on(&walk, 0)) != HULL_NONE;) {
        if (!hull_aabbs_touch(bounds, scene_slots(scene)[index].bounds))
            continue;
        uint32_t at = list.count;
        list.truncated |= list.count == capacity;
        list.count += !list.truncated;
        for (; at > 0 && (uint32_t)objects[at - 1] > index; at--)
            if (at < capacity)
                objects[at] = objects[at - 1];
        if (at < capacity)
            objects[at] = scene_handle(scene, index);
    }
    return list;
}

/* ---- The whole scene ---- */

/* The slot of the scene's one world, if its own calls give the answers that the scene would give of
 * it, and otherwise HULL_NONE. */
static uint32_t plain_world(const hull_scene *scene, const hull_query *query)
{
    uint32_t child = scene->roots[HULL_TREE_OF_WORLDS].child, index = child & ~HULL_TREE_LEAF;
    if (child == HULL_NONE || child == index || query->model != 0)
        return HULL_NONE;
    const hull_slot *slot = &scene_slots(scene)[index];
    const hull_filter *filter = query->filter;
    bool is_filtered =
        filter && (filter->callback || filter_ignores_object(filter, scene_handle(scene, index)));
    return slot->placed || slot->given_contents || is_filtered ? HULL_NONE : index;
}

/* A box that holds the shape of a valid query. */
HULL_INLINE void bound_shape(const hull_shape *shape, hull_cast *cast)
{
    dvec3 from = dvec_from(shape->from), to = dvec_from(shape->to);
    double radius = shape->kind == HULL_SHAPE_BOX ? 0 : shape->radius;
    if (shape->kind == HULL_SHAPE_SPHERE) {
        to = from;
    } else if (shape->kind == HULL_SHAPE_POINT || shape->kind == HULL_SHAPE_ORIENTED_BOX) {
        radius =
            shape->kind == HULL_SHAPE_POINT ? 0 : dvec_length(dvec_max(dvec_scale(from, -1), to));
        from = to = dvec(0, 0, 0);
    }
    cast->mins.xyz = dvec_along(dvec_min(from, to), dvec(1, 1, 1), -radius);
    cast->maxs.xyz = dvec_along(dvec_max(from, to), dvec(1, 1, 1), radius);
}

/* Whether a valid query comes near anything but a world by `limit`. Most do not. */
static bool comes_near_things(const hull_scene *scene, const hull_query *query, float limit)
{
    hull_cast cast;
    cast.contents = hull_query_channel(query).blocks;
    if (!(scene->roots[HULL_TREE_OF_THINGS].contents & cast.contents))
        return false;
    cast.start.xyz = dvec_from(query->start);
    cast.end.xyz = dvec_from(query->end);
    bound_shape(&query->shape, &cast);
    scene_walk walk;
    begin_walk(&walk, scene, &cast, HULL_TREE_OF_THINGS);
    for (uint32_t index; (index = walk_on(&walk, limit)) != HULL_NONE;)
        if (!filter_ignores_object(query->filter, scene_handle(scene, index)))
            return true;
    return false;
}

bool hull_scene_trace(const hull_scene *scene, const hull_query *query, hull_hit *hit)
{
    uint32_t index = plain_world(scene, query);
    if (index != HULL_NONE) {
        if (hull_trace(scene_slots(scene)[index].world, query, hit) && !hit->refused)
            hit->object = scene_handle(scene, index);
        /* A round or turned shape may take its normal from what it touches after it stops. */
        float limit = query->shape.kind <= HULL_SHAPE_BOX ? hit->fraction : 1;
        if (hit->refused || !comes_near_things(scene, query, limit))
            return hit->blocked;
    }
    hull_source source = source_of_scene(scene);
    return hull_source_trace(&source, query, hit);
}

bool hull_scene_trace_any(const hull_scene *scene, const hull_query *query)
{
    uint32_t index = plain_world(scene, query);
    if (index != HULL_NONE) {
        if (hull_trace_any(scene_slots(scene)[index].world, query))
            return true;
        if (!comes_near_things(scene, query, 1))
            return false;
    }
    hull_source source = source_of_scene(scene);
    return hull_source_trace_any(&source, query);
}

hull_list hull_scene_trace_multi(const hull_scene *scene, const hull_query *query,
                                 hull_multi_mode mode, hull_crossing *crossings, uint32_t capacity)
{
    hull_source source = source_of_scene(scene);
    return hull_source_trace_multi(&source, query, mode, crossings, capacity);
}

typedef struct contents_search {
    const hull_probe *probe;
    uint32_t contents;
} contents_search;

static float add_solid_contents(void *context, uint32_t solid)
{
    contents_search *search = context;
    hull_meeting meeting;
    bool may_round_inside = false;
    if (hull_probe_meet(search->probe, solid, &meeting, &may_round_inside))
        search->contents |= hull_probe_candidate(search->probe, solid).contents;
    return 1;
}

static float add_piece_contents(void *context, const hull_probe *probe)
{
    contents_search *search = context;
    search->probe = probe;
    hull_probe_walk(probe, 1, add_solid_contents, search);
    return 1;
}

uint32_t hull_scene_contents_at(const hull_scene *scene, hull_vec3 point)
{
    hull_query query = {.start = point, .end = point, .channel.blocks = HULL_MASK_ALL};
    hull_source source = source_of_scene(scene);
    contents_search search = {NULL, 0};
    hull_probe outer;
    if (hull_is_finite(point) && hull_probe_begin(&outer, &query, &source))
        visit_scene(&source, &outer, 1, add_piece_contents, &search);
    return search.contents;
}

bool hull_scene_overlaps(const hull_scene *scene, const hull_query *query)
{
    hull_source source = source_of_scene(scene);
    return hull_source_overlaps(&source, query);
}

hull_list hull_scene_list_overlaps(const hull_scene *scene, const hull_query *query,
                                   hull_overlap *overlaps, uint32_t capacity)
{
    hull_source source = source_of_scene(scene);
    return hull_source_list_overlaps(&source, query, overlaps, capacity);
}

bool hull_scene_unstick(const hull_scene *scene, const hull_query *query, float max_distance,
                        hull_vec3 *position)
{
    hull_source source = source_of_scene(scene);
    return hull_source_unstick(&source, query, max_distance, position);
}

/* ---- One object of it ---- */

bool hull_object_trace(const hull_scene *scene, hull_object object, const hull_query *query,
                       hull_hit *hit)
{
    hull_source source;
    return hull_source_trace(source_of_object(&source, scene, object), query, hit);
}

hull_list hull_object_trace_multi(const hull_scene *scene, hull_object object,
                                  const hull_query *query, hull_multi_mode mode,
                                  hull_crossing *crossings, uint32_t capacity)
{
    hull_source source;
    return hull_source_trace_multi(source_of_object(&source, scene, object), query, mode, crossings,
                                   capacity);
}

bool hull_object_overlaps(const hull_scene *scene, hull_object object, const hull_query *query)
{
    hull_source source;
    return hull_source_overlaps(source_of_object(&source, scene, object), query);
}

hull_list hull_object_list_overlaps(const hull_scene *scene, hull_object object,
                                    const hull_query *query, hull_overlap *overlaps,
                                    uint32_t capacity)
{
    hull_source source;
    return hull_source_list_overlaps(source_of_object(&source, scene, object), query, overlaps,
                                     capacity);
}

/* ---- Two moving shapes ---- */

/* Sweeps `mover` as seen from `other`, which is not a point. The hit's point is where it is on
 * `other` at the start, and its position is not to be used. */
static bool trace_relative(const hull_query *mover, const hull_query *other, hull_hit *hit)
{
    hull_slot slot = {.shape = other->shape, .pose.position = other->start};
    if (!hull_query_is_valid(mover) || !hull_is_finite(other->end) || !hull_measure_slot(&slot)) {
        hull_hit_refuse(hit, mover->start);
        return true;
    }
    hull_source source = source_of_slot(&slot, 0);
    hull_query still = {mover->start, mover->start, {HULL_MASK_ALL, 0}, mover->shape, .model = 0};
    hull_probe outer;
    hull_probe_prepare(&outer, &still);
    outer.cast.end.xyz =
        dvec_sub(dvec_from(mover->end), dvec_sub(dvec_from(other->end), dvec_from(other->start)));
    if (!hull_probe_shorten(&outer, &source) || !hull_source_trace_probe(&source, &outer, hit))
        return false;
    hit->fraction = probe_whole_fraction(&outer, hit->fraction);
    return true;
}

static dvec3 moved_by(const hull_query *query, float fraction)
{
    return dvec_scale(dvec_sub(dvec_from(query->end), dvec_from(query->start)), fraction);
}

bool hull_trace_pair(const hull_query *first, const hull_query *second, hull_hit *hit)
{
    bool is_swapped = second->shape.kind == HULL_SHAPE_POINT;
    const hull_query *other = is_swapped ? first : second;
    if (!trace_relative(is_swapped ? second : first, other, hit)) {
        hull_hit_miss(hit, first->end);
        return false;
    }
    if (hit->refused) {
        hull_hit_refuse(hit, first->start);
        return true;
    }
    hit->position = dvec_round(dvec_add(dvec_from(first->start), moved_by(first, hit->fraction)));
    hit->point = dvec_round(dvec_add(dvec_from(hit->point), moved_by(other, hit->fraction)));
    if (is_swapped)
        hit->normal = dvec_round(dvec_sub(dvec(0, 0, 0), dvec_from(hit->normal)));
    return true;
}
