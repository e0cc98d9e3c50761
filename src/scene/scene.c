/* Making scenes, and adding, changing and removing their objects. */
#include "scene.h"

#include <string.h>

#define BYTES_PER_OBJECT (HULL_SCENE_SIZE(1) - HULL_SCENE_SIZE(0))
_Static_assert(sizeof(hull_scene) <= HULL_SCENE_SIZE(0), "the header has outgrown its room");
_Static_assert(sizeof(hull_fork) + HULL_LIST_BYTES_PER_OBJECT + sizeof(hull_slot) +
                       sizeof(hull_tree_links) <=
                   BYTES_PER_OBJECT,
               "an object has outgrown its room");

/* A leaf's box is this much larger than its object, so that small moves leave the tree alone. Much
 * more would show as objects tested in vain. */
#define LEAF_MARGIN 2.0
/* It also reaches ahead by so many of the object's last move, within a limit for teleports. */
#define LEAF_MOVES_AHEAD 4.0
#define LEAF_AHEAD_LIMIT 32.0

static hull_fork *writable_nodes(hull_scene *scene)
{
    return (hull_fork *)scene_nodes(scene);
}

static hull_slot *writable_slots(hull_scene *scene)
{
    return (hull_slot *)scene_slots(scene);
}

static hull_tree_links *writable_links(hull_scene *scene)
{
    return (hull_tree_links *)(void *)(writable_slots(scene) + scene->capacity);
}

static hull_object_tree tree_for_slot(hull_scene *scene, const hull_slot *slot)
{
    return (hull_object_tree){&scene->roots[slot_tree(slot)], writable_nodes(scene),
                              writable_links(scene), &scene->first_free_node};
}

size_t hull_scene_size(uint32_t capacity)
{
    size_t most = (SIZE_MAX - HULL_SCENE_SIZE(0)) / BYTES_PER_OBJECT;
    return capacity > HULL_SCENE_MAX_OBJECTS || capacity > most ? 0 : HULL_SCENE_SIZE(capacity);
}

/* HULL_NONE if the memory cannot hold a scene. */
static uint32_t capacity_of_memory(const void *memory, size_t size)
{
    if (!memory || (uintptr_t)memory % 8 != 0 || size < HULL_SCENE_SIZE(0))
        return HULL_NONE;
    size_t capacity = (size - HULL_SCENE_SIZE(0)) / BYTES_PER_OBJECT;
    return capacity > HULL_SCENE_MAX_OBJECTS ? HULL_SCENE_MAX_OBJECTS : (uint32_t)capacity;
}

/* Each free list ends at the capacity, so in a larger copy it runs on into the new room. */
hull_scene *hull_scene_init(void *memory, size_t size)
{
    uint32_t capacity = capacity_of_memory(memory, size);
    if (capacity == HULL_NONE)
        return NULL;
    hull_scene *scene = memset(memory, 0, HULL_SCENE_SIZE(capacity));
    scene->capacity = capacity;
    scene->tolerance = HULL_BASE_TOLERANCE;
    for (int tree = 0; tree < HULL_TREE_COUNT; tree++)
        scene->roots[tree].child = HULL_NONE;
    for (uint32_t index = 0; index < capacity; index++) {
        writable_slots(scene)[index].instance.object = index;
        writable_slots(scene)[index].next_free = index + 1;
        writable_links(scene)[index].node_parent = index + 1;
    }
    hull_box_list_rebuild(scene);
    return scene;
}

hull_scene *hull_scene_copy(void *memory, size_t size, const hull_scene *scene)
{
    uint32_t capacity = capacity_of_memory(memory, size), kept = scene->capacity;
    if (capacity == HULL_NONE || capacity < kept || memory == scene)
        return NULL;
    hull_scene *copy = hull_scene_init(memory, size);
    *copy = *scene;
    copy->capacity = capacity;
    memcpy(writable_nodes(copy), scene_nodes(scene), kept * sizeof(hull_fork));
    memcpy(writable_slots(copy), scene_slots(scene), kept * sizeof(hull_slot));
    memcpy(writable_links(copy), scene_slots(scene) + kept, kept * sizeof(hull_tree_links));
    hull_box_list_rebuild(copy);
    return copy;
}

hull_scene_info hull_scene_get_info(const hull_scene *scene)
{
    return (hull_scene_info){.revision = scene->revision,
                             .size = HULL_SCENE_SIZE(scene->capacity),
                             .count = scene->count,
                             .capacity = scene->capacity,
                             .tolerance = scene->tolerance,
                             .skin = (float)(HULL_SKIN * scene->tolerance)};
}

/* ---- Measuring an object ---- */

/* Rounds to floats that are no further in. */
static hull_aabb bounds_around(dvec3 mins, dvec3 maxs)
{
    for (int axis = 0; axis < 3; axis++) {
        if (round_to_float(mins.at[axis]) > mins.at[axis])
            mins.at[axis] -= fabs(mins.at[axis]) * FLT_EPSILON;
        if (round_to_float(maxs.at[axis]) < maxs.at[axis])
            maxs.at[axis] += fabs(maxs.at[axis]) * FLT_EPSILON;
    }
    return (hull_aabb){dvec_round(mins), dvec_round(maxs)};
}

/* The box of a model, or the shape of the game's. */
static bool outline_of(hull_slot *slot, hull_proxy *outline)
{
    hull_instance *instance = &slot->instance;
    if (!instance->world) {
        instance->contents = instance->contents ? instance->contents : HULL_CONTENTS_BODY;
        instance->tolerance = HULL_BASE_TOLERANCE;
        slot->contents = instance->contents;
        return instance->shape.kind != HULL_SHAPE_POINT &&
               hull_proxy_of_shape(outline, &instance->shape);
    }
    hull_model model;
    if (!hull_get_model(instance->world, instance->model, &model))
        return false;
    instance->tolerance = instance->world->tolerance;
    slot->contents = instance->contents ? instance->contents : model.contents;
    hull_shape box = hull_box(model.bounds.mins, model.bounds.maxs);
    return hull_proxy_of_shape(outline, &box);
}

bool hull_measure_slot(hull_slot *slot)
{
    hull_instance *instance = &slot->instance;
    const hull_pose *pose = &instance->pose;
    hull_proxy outline;
    if (!hull_is_finite(pose->position) || !quat_is_finite(pose->rotation) ||
        !outline_of(slot, &outline))
        return false;
    if (quat_turns(pose->rotation)) {
        hull_basis back = basis_from_quat(quat_conjugate(pose->rotation));
        hull_proxy_to_local(&outline, &outline, &back);
    }
    dvec3 origin = dvec_from(pose->position);
    dvec3 mins = dvec_add(origin, outline.mins), maxs = dvec_add(origin, outline.maxs);
    double reach = dmax(dvec_reach(mins), dvec_reach(maxs));
    if (!(reach <= HULL_MAX_RANGE))
        return false;

    slot->bounds = bounds_around(mins, maxs);
    instance->is_turned =
        quat_turns(pose->rotation) || (instance->shape.kind == HULL_SHAPE_ORIENTED_BOX);
    instance->is_placed = instance->is_turned || dvec_reach(origin) > 0;
    instance->least_touch = 0;
    if (instance->is_placed || !instance->world) {
        while (reach > instance->tolerance * (HULL_BASE_RANGE / HULL_BASE_TOLERANCE))
            instance->tolerance *= 2;
        instance->least_touch = (float)dmax(reach * HULL_TOUCH_SHARE, HULL_LEAST_TOUCH);
    }
    return true;
}

static bool define_slot(hull_slot *slot, const hull_object_def *def)
{
    hull_instance *instance = &slot->instance;
    instance->world = def->world;
    instance->model = def->world ? def->model : 0;
    instance->shape = def->world ? (hull_shape){0} : def->shape;
    instance->contents = def->contents;
    instance->pose = def->pose;
    slot->user = def->user;
    slot->disabled = def->disabled;
    return hull_measure_slot(slot);
}

/* For hull_slot.birth. */
static uint32_t birth_of(const hull_instance *instance)
{
    const hull_shape *shape = &instance->shape;
    struct {
        uint32_t hull[2], model, kind;
        float radius;
        hull_vec3 mins, maxs;
        hull_pose pose;
    } born = {{0, 0},      instance->model, shape->kind,   shape->radius,
              shape->mins, shape->maxs,     instance->pose};
    if (instance->world)
        memcpy(born.hull, instance->world->checksum, sizeof born.hull);
    return (uint32_t)hull_checksum(&born, sizeof born) | 1;
}

/* ---- Changes ---- */

static void link_slot(hull_scene *scene, uint32_t index, dvec3 last_move)
{
    const hull_slot *slot = &scene_slots(scene)[index];
    if (slot->disabled)
        return;
    dvec3 mins = dvec_from(slot->bounds.mins), maxs = dvec_from(slot->bounds.maxs);
    for (int axis = 0; axis < 3; axis++) {
        double ahead = last_move.at[axis] * LEAF_MOVES_AHEAD;
        mins.at[axis] += dmax(dmin(ahead, 0), -LEAF_AHEAD_LIMIT) - LEAF_MARGIN;
        maxs.at[axis] += dmin(dmax(ahead, 0), LEAF_AHEAD_LIMIT) + LEAF_MARGIN;
    }
    hull_object_tree tree = tree_for_slot(scene, slot);
    hull_tree_insert(&tree, index, (hull_aabb){dvec_round(mins), dvec_round(maxs)}, slot->contents);
    hull_box_list_update(scene, index);
}

static void unlink_slot(hull_scene *scene, uint32_t index)
{
    const hull_slot *slot = &scene_slots(scene)[index];
    hull_object_tree tree = tree_for_slot(scene, slot);
    if (!slot->disabled)
        hull_tree_remove(&tree, index);
    hull_box_list_remove(scene, index);
}

static void store_slot(hull_scene *scene, uint32_t index, const hull_slot *slot)
{
    writable_slots(scene)[index] = *slot;
    writable_slots(scene)[index].changes++;
    scene->tolerance = (float)dmax(scene->tolerance, slot->instance.tolerance);
    scene->extent = scene->revision ? joined_bounds(&scene->extent, &slot->bounds) : slot->bounds;
    scene->revision++;
}

void hull_scene_put_slot(hull_scene *scene, const hull_slot *slot)
{
    uint32_t index = (uint32_t)slot->instance.object;
    writable_slots(scene)[index] = *slot;
    if (!slot_is_live(slot))
        return;
    scene->count++;
    scene->tolerance = (float)dmax(scene->tolerance, slot->instance.tolerance);
    /* In this order, an extent that holds the object keeps even the signs of its zeros. */
    scene->extent = joined_bounds(&slot->bounds, &scene->extent);
    link_slot(scene, index, dvec(0, 0, 0));
}

hull_object hull_scene_add(hull_scene *scene, const hull_object_def *def)
{
    uint32_t index = scene->first_free_slot;
    if (index >= scene->capacity)
        return 0;
    hull_slot slot = scene_slots(scene)[index];
    if (!define_slot(&slot, def))
        return 0;
    slot.instance.object += HULL_GENERATION;
    slot.birth = birth_of(&slot.instance);
    scene->first_free_slot = slot.next_free;
    slot.changes = 0;
    scene->count++;
    store_slot(scene, index, &slot);
    link_slot(scene, index, dvec(0, 0, 0));
    return slot.instance.object;
}

static hull_object_def def_of_drawn_model(const hull_world *world, uint32_t index)
{
    hull_model model = {.entity = 0};
    hull_get_model(world, index, &model);
    return (hull_object_def){.world = world, .model = index, .pose.position = model.origin};
}

bool hull_scene_add_map(hull_scene *scene, const hull_world *world)
{
    uint32_t count = hull_get_info(world).model_count;
    if (count > scene->capacity - scene->count)
        return false;
    for (uint32_t model = 0; model < count; model++) {
        hull_object_def def = def_of_drawn_model(world, model);
        hull_slot trial;
        if (!define_slot(&trial, &def))
            return false;
    }
    for (uint32_t model = 0; model < count; model++) {
        hull_object_def def = def_of_drawn_model(world, model);
        hull_scene_add(scene, &def);
    }
    return true;
}

static bool bounds_hold(hull_aabb outer, hull_aabb inner)
{
    return outer.mins.x <= inner.mins.x && outer.mins.y <= inner.mins.y &&
           outer.mins.z <= inner.mins.z && outer.maxs.x >= inner.maxs.x &&
           outer.maxs.y >= inner.maxs.y && outer.maxs.z >= inner.maxs.z;
}

bool hull_scene_move(hull_scene *scene, hull_object object, hull_pose pose)
{
    if (!hull_scene_has(scene, object))
        return false;
    uint32_t index = (uint32_t)object;
    hull_slot slot = scene_slots(scene)[index];
    dvec3 move = dvec_sub(dvec_from(pose.position), dvec_from(slot.instance.pose.position));
    slot.instance.pose = pose;
    if (!hull_measure_slot(&slot))
        return false;
    store_slot(scene, index, &slot);
    hull_object_tree tree = tree_for_slot(scene, &slot);
    if (slot.disabled)
        return true;
    if (bounds_hold(hull_tree_leaf_bounds(&tree, index), slot.bounds)) {
        hull_box_list_update(scene, index);
    } else {
        unlink_slot(scene, index);
        link_slot(scene, index, move);
    }
    return true;
}

bool hull_scene_set(hull_scene *scene, hull_object object, const hull_object_def *def)
{
    if (!hull_scene_has(scene, object))
        return false;
    uint32_t index = (uint32_t)object;
    hull_slot slot = scene_slots(scene)[index];
    if (!define_slot(&slot, def))
        return false;
    unlink_slot(scene, index);
    store_slot(scene, index, &slot);
    link_slot(scene, index, dvec(0, 0, 0));
    return true;
}

bool hull_scene_remove(hull_scene *scene, hull_object object)
{
    if (!hull_scene_has(scene, object))
        return false;
    uint32_t index = (uint32_t)object;
    unlink_slot(scene, index);
    hull_slot *slot = &writable_slots(scene)[index];
    slot->instance.object += HULL_GENERATION;
    slot->next_free = scene->first_free_slot;
    scene->first_free_slot = index;
    scene->count--;
    scene->revision++;
    return true;
}

/* ---- Reading objects back ---- */

bool hull_scene_has(const hull_scene *scene, hull_object object)
{
    return scene_live_slot(scene, object) != NULL;
}

bool hull_scene_get(const hull_scene *scene, hull_object object, hull_object_def *def)
{
    const hull_slot *slot = scene_live_slot(scene, object);
    if (slot)
        *def = (hull_object_def){.world = slot->instance.world,
                                 .model = slot->instance.model,
                                 .contents = slot->instance.contents,
                                 .shape = slot->instance.shape,
                                 .pose = slot->instance.pose,
                                 .user = slot->user,
                                 .disabled = slot->disabled};
    return slot != NULL;
}

bool hull_scene_get_pose(const hull_scene *scene, hull_object object, hull_pose *pose)
{
    const hull_slot *slot = scene_live_slot(scene, object);
    if (slot)
        *pose = slot->instance.pose;
    return slot != NULL;
}

bool hull_scene_get_bounds(const hull_scene *scene, hull_object object, hull_aabb *bounds)
{
    const hull_slot *slot = scene_live_slot(scene, object);
    if (slot)
        *bounds = slot->bounds;
    return slot != NULL;
}

hull_object hull_scene_next(const hull_scene *scene, hull_object previous)
{
    uint64_t first = previous ? (previous & UINT32_MAX) + 1 : 0;
    for (uint64_t index = first; index < scene->capacity; index++)
        if (slot_is_live(&scene_slots(scene)[index]))
            return scene_slots(scene)[index].instance.object;
    return 0;
}

hull_object hull_scene_find_entity(const hull_scene *scene, const hull_world *world,
                                   uint32_t entity)
{
    hull_entity found;
    if (!world || !hull_get_entity(world, entity, &found))
        return 0;
    hull_object object = 0;
    while ((object = hull_scene_next(scene, object)) != 0) {
        const hull_slot *slot = scene_live_slot(scene, object);
        if (slot->instance.world == world && slot->instance.model == found.model)
            break;
    }
    return object;
}
