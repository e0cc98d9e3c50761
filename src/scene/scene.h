/* The inside of a scene: this header, then a node, an object and links for each unit of capacity.
 */
#ifndef HULL_SCENE_INSIDE_H
#define HULL_SCENE_INSIDE_H

#include "../hull_scene.h"
#include "../query/shapes.h"
#include "object_tree.h"

/* A world holds everything else, and would spoil a tree that it shared with them. */
enum {
    HULL_TREE_OF_WORLDS,
    HULL_TREE_OF_THINGS,
    HULL_TREE_COUNT
};

struct hull_scene {
    uint64_t revision;
    uint32_t count, capacity;
    uint32_t first_free_slot, first_free_node;
    float tolerance;
    hull_aabb extent; /* Of every object that it has held. */
    hull_branch roots[HULL_TREE_COUNT];
};

typedef struct hull_slot {
    const hull_world *world; /* NULL for a shape. */
    uint32_t model;
    uint32_t generation; /* Odd while the slot holds an object. */
    hull_pose pose;
    uint32_t given_contents; /* As in the definition. */
    uint32_t contents;       /* Of all its solids. */
    float tolerance;         /* Its hull's, or more if it is placed far out. */
    float touch;             /* The least touch depth that its place calls for. */
    bool placed;             /* It is turned, or away from the origin. */
    bool disabled;
    hull_shape shape;
    hull_aabb bounds;
    uint32_t next_free;
    uint64_t user;
} hull_slot;

static inline const hull_fork *scene_nodes(const hull_scene *scene)
{
    return (const hull_fork *)(const void *)((const char *)scene + HULL_SCENE_SIZE(0));
}

static inline const hull_slot *scene_slots(const hull_scene *scene)
{
    return (const hull_slot *)(const void *)(scene_nodes(scene) + scene->capacity);
}

static inline hull_object scene_handle(const hull_scene *scene, uint32_t slot)
{
    return (hull_object)scene_slots(scene)[slot].generation << 32 | slot;
}

/* The slot of a live object, or HULL_NONE. */
static inline uint32_t scene_slot_of(const hull_scene *scene, hull_object object)
{
    uint32_t slot = (uint32_t)object, generation = (uint32_t)(object >> 32);
    bool live = slot < scene->capacity && (generation & 1) &&
                scene_slots(scene)[slot].generation == generation;
    return live ? slot : HULL_NONE;
}

static inline hull_frame frame_from_pose(hull_pose pose)
{
    return (hull_frame){basis_from_quat(pose.rotation), dvec_from(pose.position)};
}

/* Works out the rest of a slot from what a definition gives. Returns false if that is not valid. */
bool hull_measure_slot(hull_slot *slot);

#endif
