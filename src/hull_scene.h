/* Scenes: the world, placed brush models and the game's own shapes, queried as one.
 *
 * A scene is plain data in the caller's memory, with no pointer into itself: a memcpy of all its
 * bytes is a snapshot, in which the same handles work. It does point to its hulls, so for another
 * process use hull_save.h. Queries only read it, so any number of threads may query at once, but
 * not while one changes it. See docs/queries.md. */
#ifndef HULL_SCENE_H
#define HULL_SCENE_H

#include "hull.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Poses ---- */

/* Turns a thing about its own origin, then moves that origin to `position`. */
typedef struct hull_pose {
    hull_vec3 position;
    hull_quat rotation;
} hull_pose;

HULL_API hull_vec3 hull_pose_to_world(hull_pose pose, hull_vec3 local);
HULL_API hull_vec3 hull_pose_to_local(hull_pose pose, hull_vec3 world);
/* Where a point that rides on a thing ends up when the thing goes from one pose to the other. */
HULL_API hull_vec3 hull_pose_carry(hull_pose from, hull_pose to, hull_vec3 point);

/* ---- Making a scene ---- */

typedef struct hull_scene hull_scene;

#define HULL_SCENE_MAX_OBJECTS 0x1000000u
/* The bytes for `capacity` objects, as a constant expression. */
#define HULL_SCENE_SIZE(capacity) ((size_t)256 + (size_t)256 * (capacity))

/* The same at run time; zero past HULL_SCENE_MAX_OBJECTS. */
HULL_API size_t hull_scene_size(uint32_t capacity);

/* Makes an empty scene of as many objects as fit, and returns `memory`. Returns NULL if that is
 * NULL, too small, or not aligned to 8 bytes; 64 is fastest. Nothing needs to be destroyed. */
HULL_API hull_scene *hull_scene_init(void *memory, size_t size);

/* Copies a scene, with its handles, to separate memory that may be larger: this is how one grows.
 * Returns NULL, and writes nothing, if the memory will not do or has a lower capacity. */
HULL_API hull_scene *hull_scene_copy(void *memory, size_t size, const hull_scene *scene);

typedef struct hull_scene_info {
    uint64_t revision; /* Goes up with every change. */
    size_t size;       /* The bytes that a snapshot must copy. */
    uint32_t count, capacity;
    float tolerance, skin; /* The largest of any object that it has held. */
    uint32_t reserved[8];
} hull_scene_info;

HULL_API hull_scene_info hull_scene_get_info(const hull_scene *scene);

/* ---- Objects ---- */

/* Either a model of a hull, or one of the game's shapes. */
typedef struct hull_object_def {
    const hull_world *world; /* NULL for a shape. Must stay in place while the object exists. */
    uint32_t model;
    /* For a shape, zero means HULL_CONTENTS_BODY. For a model, zero keeps each solid's own, and
     * anything else replaces them all. */
    uint32_t contents;
    hull_shape shape; /* A box, sphere or capsule, about the object's origin. Not a point. */
    hull_pose pose;
    uint64_t user; /* The game's: an index, or if it is never saved, a pointer as uintptr_t. */
    bool disabled; /* It keeps its handle, but queries of the whole scene pass it by. */
    uint8_t reserved[31];
} hull_object_def;

/* Returns zero if the scene is full, the model does not exist, the shape or pose is not valid, or
 * the object would reach past +-1,048,576. */
HULL_API hull_object hull_scene_add(hull_scene *scene, const hull_object_def *def);

/* Adds every model of a hull, the world first, each where it was drawn. Returns false, and adds
 * nothing, if there is no room for hull_get_info(world).model_count objects, or a model is out of
 * the range that hull_scene_add takes. */
HULL_API bool hull_scene_add_map(hull_scene *scene, const hull_world *world);

/* A handle is stale once its object is removed. These return false, and change nothing, for a
 * stale or zero handle, or for what hull_scene_add would not take. */
HULL_API bool hull_scene_has(const hull_scene *scene, hull_object object);
HULL_API bool hull_scene_get(const hull_scene *scene, hull_object object, hull_object_def *def);
HULL_API bool hull_scene_get_pose(const hull_scene *scene, hull_object object, hull_pose *pose);
/* Bounds in world space: they hold the object, and are not always the least that do. */
HULL_API bool hull_scene_get_bounds(const hull_scene *scene, hull_object object, hull_aabb *bounds);
/* Puts the object there at once. It sweeps nothing and pushes nothing. */
HULL_API bool hull_scene_move(hull_scene *scene, hull_object object, hull_pose pose);
/* Changes anything about an object but its handle. */
HULL_API bool hull_scene_set(hull_scene *scene, hull_object object, const hull_object_def *def);
HULL_API bool hull_scene_remove(hull_scene *scene, hull_object object);

/* The object after `previous` in the scene's order, which also settles ties between hits. Zero
 * starts the walk and ends it. `previous` may have been removed meanwhile. */
HULL_API hull_object hull_scene_next(const hull_scene *scene, hull_object previous);

/* The first object that shows this entity's model, or zero; entity 0 is the world. It looks at
 * every object, so keep the answer. */
HULL_API hull_object hull_scene_find_entity(const hull_scene *scene, const hull_world *world,
                                            uint32_t entity);

/* Lists, in the scene's order, the enabled objects whose bounds touch `bounds` and that have any of
 * `contents` (zero means all). A full buffer keeps the first. */
HULL_API hull_list hull_scene_list_objects(const hull_scene *scene, hull_aabb bounds,
                                           uint32_t contents, hull_object *objects,
                                           uint32_t capacity);

/* ---- Queries of the whole scene ----
 *
 * Each is like its namesake in hull.h, in world space, and does not use query->model. Results name
 * the `object`. For a game's shape, `solid`, `surface`, `model` and `entity` are HULL_NONE. */

HULL_API bool hull_scene_trace(const hull_scene *scene, const hull_query *query, hull_hit *hit);
HULL_API bool hull_scene_trace_any(const hull_scene *scene, const hull_query *query);
HULL_API hull_list hull_scene_trace_multi(const hull_scene *scene, const hull_query *query,
                                          hull_multi_mode mode, hull_crossing *crossings,
                                          uint32_t capacity);
HULL_API uint32_t hull_scene_contents_at(const hull_scene *scene, hull_vec3 point);
HULL_API bool hull_scene_overlaps(const hull_scene *scene, const hull_query *query);
HULL_API hull_list hull_scene_list_overlaps(const hull_scene *scene, const hull_query *query,
                                            hull_overlap *overlaps, uint32_t capacity);
HULL_API bool hull_scene_unstick(const hull_scene *scene, const hull_query *query,
                                 float max_distance, hull_vec3 *position);

/* ---- Queries of one object, even a disabled one. A stale handle is refused. ---- */

HULL_API bool hull_object_trace(const hull_scene *scene, hull_object object,
                                const hull_query *query, hull_hit *hit);
HULL_API hull_list hull_object_trace_multi(const hull_scene *scene, hull_object object,
                                           const hull_query *query, hull_multi_mode mode,
                                           hull_crossing *crossings, uint32_t capacity);
HULL_API bool hull_object_overlaps(const hull_scene *scene, hull_object object,
                                   const hull_query *query);
HULL_API hull_list hull_object_list_overlaps(const hull_scene *scene, hull_object object,
                                             const hull_query *query, hull_overlap *overlaps,
                                             uint32_t capacity);

/* ---- Two moving shapes ---- */

/* Sweeps two shapes over the same span of time, and returns hit->blocked. Only the start, end and
 * shape of each query are used, and one of the two may be a point. The hit is the first's: where it
 * stops, with the normal out of the second, which is then the same fraction along its own move. */
HULL_API bool hull_trace_pair(const hull_query *first, const hull_query *second, hull_hit *hit);

#ifdef __cplusplus
}
#endif

#endif
