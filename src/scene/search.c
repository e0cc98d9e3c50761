/* The scene's part of the broad phase: which objects might a cast meet? */
#include "scene.h"

/* A move no longer than this on any axis is searched as the box around all of it. */
#define SHORT_SCENE_MOVE 48.0

/* With more than this near a cast's bounds, the tree rules them out sooner. */
#define MOST_FROM_LIST 24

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
    dvec3 start = cast->sweep.start, move = sweep_move(&cast->sweep);
    double reach = dvec_reach(start) + proxy_reach(&cast->shape);
    double margin = HULL_INSTANCE_MARGIN * tolerance + 0x1p-22 * reach; /* The region is rounded. */
    ray->low = dvec_along(dvec_add(start, cast->shape.mins), dvec(1, 1, 1), -margin);
    ray->high = dvec_along(dvec_add(start, cast->shape.maxs), dvec(1, 1, 1), margin);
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
        ray->per_unit.at[axis] =
            fabs(move.at[axis]) > HULL_NO_SPEED ? 1 / move.at[axis] : 1 / HULL_NO_SPEED;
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

/* The slot of the next object that is reached by `last`, roughly nearest first, or HULL_NONE. */
HULL_INLINE uint32_t walk_on(scene_walk *walk, double last)
{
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

HULL_NOINLINE void search_trees(const hull_scene *scene, int first_tree, const hull_cast *cast,
                                hull_collector *collector)
{
    scene_walk walk;
    begin_walk(&walk, scene, cast, first_tree);
    for (uint32_t index; (index = walk_on(&walk, collector_last(collector))) != HULL_NONE;)
        hull_search_instance(&scene_slots(scene)[index].instance, cast, collector);
}

void hull_search_whole_scene(const void *scene, const hull_cast *cast, hull_collector *collector)
{
    search_trees(scene, HULL_TREE_OF_WORLDS, cast, collector);
}

void hull_search_things(const void *rest, const hull_cast *cast, hull_collector *collector)
{
    const hull_scene *scene = rest;
    if (scene->roots[HULL_TREE_OF_THINGS].contents & cast->contents)
        search_trees(scene, HULL_TREE_OF_THINGS, cast, collector);
}

HULL_NOINLINE void search_slots(const hull_scene *scene, const uint16_t *indices, uint32_t count,
                                const hull_cast *cast, hull_collector *collector)
{
    scene_ray ray;
    set_scene_ray(&ray, cast, scene->tolerance);
    for (uint32_t i = 0; i < count; i++) {
        const hull_slot *slot = &scene_slots(scene)[indices[i]];
        if (scene_ray_reaches(&ray, &slot->bounds) <= collector_last(collector))
            hull_search_instance(&slot->instance, cast, collector);
    }
}

void hull_search_listed_things(const void *rest, const hull_list_bits *found, const hull_cast *cast,
                               hull_collector *collector)
{
    const hull_scene *scene = rest;
    uint16_t indices[MOST_FROM_LIST];
    uint32_t count = 0;
    for (uint32_t word = 0; word < found->word_count; word++) {
        for (uint64_t left = found->words[word]; left; left &= left - 1) {
            if (count == MOST_FROM_LIST) {
                search_trees(scene, HULL_TREE_OF_THINGS, cast, collector);
                return;
            }
            uint32_t index = 64 * word + hull_lowest_bit(left);
            const hull_slot *slot = &scene_slots(scene)[index];
            /* A player's own body is always near, and mostly alone. */
            indices[count] = (uint16_t)index;
            count += (slot->contents & cast->contents) &&
                     !(cast->filter && hull_filter_ignores(cast->filter, &slot->instance));
        }
    }
    if (count > 0)
        search_slots(scene, indices, count, cast, collector);
}

hull_list hull_scene_list_objects(const hull_scene *scene, hull_aabb bounds, uint32_t contents,
                                  hull_object *objects, uint32_t capacity)
{
    if (!hull_aabb_is_valid(bounds))
        return (hull_list){.refused = true};
    hull_cast region = {.shape.mins = dvec_from(bounds.mins),
                        .shape.maxs = dvec_from(bounds.maxs),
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
            objects[at] = scene_slots(scene)[index].instance.object;
    }
    return list;
}
