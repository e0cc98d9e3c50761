/* The inside of a scene. Its header is followed by four arrays, each as long as its capacity:
 *
 *     hull_scene | tree nodes | the list's rows | slots | tree links */
#ifndef HULL_SCENE_INSIDE_H
#define HULL_SCENE_INSIDE_H

#include "../hull_scene.h"
#include "../query/pipeline.h"
#include "object_tree.h"

/* A *world* is a hull's model 0, and every other object is a *thing*. A world's bounds hold all the
 * rest, and would spoil a tree that it shared with them. */
enum {
    HULL_TREE_OF_WORLDS,
    HULL_TREE_OF_THINGS,
    HULL_TREE_COUNT
};

/* A field here or in a slot that cannot be worked out from the others must also be saved, by
 * save/scene_record.c. */
struct hull_scene {
    uint64_t revision;
    uint32_t count, capacity;
    uint32_t first_free_slot, first_free_node;
    float tolerance;
    hull_aabb extent; /* Of every object that it has held. */
    hull_branch roots[HULL_TREE_COUNT];
    /* The things again, by slot. A thousand are scanned sooner than a tree is walked. Its count
     * goes on past HULL_LONGEST_LIST, and the list is then of no more use. */
    hull_box_list list;
};

typedef struct hull_slot {
    /* The high half of its handle counts the slot's uses, and is odd while it holds an object. */
    hull_instance instance;
    hull_aabb bounds;
    uint32_t contents; /* Of all its solids. */
    bool disabled;
    uint64_t user;
    /* A scene that is made anew gives out the same handles again. These two let a mover tell that
     * its ground is another object, or the same one back at the start of its life. */
    uint32_t birth; /* A hash of the object as it was added; never zero. */
    union {
        uint32_t changes;   /* How often it has been moved or set since. It may wrap round. */
        uint32_t next_free; /* In a slot with no object. */
    };
} hull_slot;

/* Added to a handle when its slot is filled or emptied. */
#define HULL_GENERATION ((hull_object)1 << 32)

static inline const hull_fork *scene_nodes(const hull_scene *scene)
{
    return (const hull_fork *)(const void *)((const char *)scene + HULL_SCENE_SIZE(0));
}

/* Seven bytes, and one that keeps the slots aligned. */
#define HULL_LIST_BYTES_PER_OBJECT ((size_t)8)

static inline const hull_slot *scene_slots(const hull_scene *scene)
{
    return (const hull_slot *)(const void *)((const char *)(scene_nodes(scene) + scene->capacity) +
                                             HULL_LIST_BYTES_PER_OBJECT * scene->capacity);
}

static inline bool slot_is_live(const hull_slot *slot)
{
    return slot->instance.object & HULL_GENERATION;
}

static inline int slot_tree(const hull_slot *slot)
{
    return slot->instance.world && slot->instance.model == 0 ? HULL_TREE_OF_WORLDS
                                                             : HULL_TREE_OF_THINGS;
}

/* The slot of a live object, or NULL. */
static inline const hull_slot *scene_live_slot(const hull_scene *scene, hull_object object)
{
    uint32_t index = (uint32_t)object;
    bool is_live = index < scene->capacity && (object & HULL_GENERATION) &&
                   scene_slots(scene)[index].instance.object == object;
    return is_live ? &scene_slots(scene)[index] : NULL;
}

/* Works out the rest of a slot from its world, model, contents, shape and pose. Returns false if
 * those are not valid. */
bool hull_measure_slot(hull_slot *slot);

/* For rebuilding a scene: stores a free or a measured slot, by its handle, in place of one that has
 * never been used. The revision and the start of the free list are the caller's to set. */
void hull_scene_put_slot(hull_scene *scene, const hull_slot *slot);

/* ---- object_list.c ---- */

/* Lists every thing afresh, in steps that span the worlds. */
void hull_box_list_rebuild(hull_scene *scene);
/* Brings the list up to date with an object that is in its tree. */
void hull_box_list_update(hull_scene *scene, uint32_t index);
void hull_box_list_remove(hull_scene *scene, uint32_t index);

/* ---- search.c ---- */

/* The `search_rest` of a whole scene, and of all but its one world. */
void hull_search_whole_scene(const void *scene, const hull_cast *cast, hull_collector *collector);
void hull_search_things(const void *rest, const hull_cast *cast, hull_collector *collector);
void hull_search_listed_things(const void *rest, const hull_list_bits *found, const hull_cast *cast,
                               hull_collector *collector);

HULL_INLINE hull_colliders scene_colliders(const hull_scene *scene)
{
    hull_colliders all = {.search_rest = hull_search_whole_scene,
                          .rest = scene,
                          .bounds = &scene->extent,
                          .tolerance = scene->tolerance,
                          .search_listed = hull_search_listed_things};
    /* Most scenes have one world, just as it was baked. */
    uint32_t index = scene->roots[HULL_TREE_OF_WORLDS].child ^ HULL_TREE_LEAF;
    if (index >= scene->capacity)
        return all;
    const hull_instance *world = &scene_slots(scene)[index].instance;
    if (!world->is_placed && world->contents == 0 && world->tolerance == scene->tolerance) {
        all.main_model = world;
        all.search_rest = hull_search_things;
        all.list = scene->list.count - 1 < HULL_LONGEST_LIST ? &scene->list : NULL;
    }
    return all;
}

static inline hull_colliders slot_colliders(const hull_slot *slot)
{
    return (hull_colliders){.search_rest = hull_search_instance,
                            .rest = &slot->instance,
                            .bounds = &slot->bounds,
                            .tolerance = slot->instance.tolerance};
}

#endif
