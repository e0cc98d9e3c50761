/* hull: exact traces and sweeps against a level baked by mapcc.
 *
 * Units are map units, Z up. Nothing here allocates or keeps global state, and queries only read
 * the world, so any number of threads may share one. docs/contract.md says what a result promises.
 *
 * Zero is the default of every input field. Start each struct from HULL_ZERO: later releases give
 * the `reserved` fields meanings, and zero will keep today's behaviour. */
#ifndef HULL_H
#define HULL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HULL_VERSION "1.1.0"
#define HULL_VERSION_NUMBER 10100 /* major * 10000 + minor * 100 + patch */

#ifndef HULL_API
#if defined(__GNUC__) && !defined(_WIN32)
#define HULL_API __attribute__((visibility("default")))
#else
#define HULL_API
#endif
#endif

/* Sets a whole struct to zero, with no warning in either language: hull_mover m = HULL_ZERO; */
/* clang-format off */
#ifdef __cplusplus
#define HULL_ZERO {}
#else
#define HULL_ZERO {0}
#endif
/* clang-format on */

#ifdef __cplusplus
extern "C" {
#endif

/* HULL_VERSION_NUMBER of the library that is linked, which may be newer than this header. */
HULL_API uint32_t hull_version(void);

/* ---- Plain geometry ---- */

typedef struct hull_vec3 {
    float x, y, z;
} hull_vec3;

static inline hull_vec3 hull_vec(float x, float y, float z)
{
    hull_vec3 made = {x, y, z};
    return made;
}

/* A rotation. It need not be of unit length; all zeros means no rotation. */
typedef struct hull_quat {
    float x, y, z, w;
} hull_quat;

typedef struct hull_aabb {
    hull_vec3 mins, maxs;
} hull_aabb;

/* In these four, touching counts, no skin is kept, and NaN, infinity or an inverted box gives
 * false. `fraction` and `normal` may be NULL; a start inside gives fraction 0 and a zero normal. */
HULL_API bool hull_point_in_aabb(hull_vec3 point, hull_aabb box);
HULL_API bool hull_aabbs_touch(hull_aabb a, hull_aabb b);
HULL_API bool hull_line_hits_aabb(hull_vec3 start, hull_vec3 end, hull_aabb box, float *fraction,
                                  hull_vec3 *normal);
HULL_API bool hull_moving_aabb_hits_aabb(hull_aabb moving, hull_vec3 move, hull_aabb box,
                                         float *fraction, hull_vec3 *normal);

/* ---- What solids are made of ---- */

#define HULL_CONTENTS_SOLID 0x0001u
#define HULL_CONTENTS_WINDOW 0x0002u /* Solid, but can be seen through. */
#define HULL_CONTENTS_SKY 0x0004u    /* Stops bodies; shots fly into it. */
#define HULL_CONTENTS_PLAYER_CLIP 0x0008u
#define HULL_CONTENTS_MONSTER_CLIP 0x0010u
#define HULL_CONTENTS_SHOT_CLIP 0x0020u
#define HULL_CONTENTS_WATER 0x0040u
#define HULL_CONTENTS_SLIME 0x0080u
#define HULL_CONTENTS_LAVA 0x0100u
#define HULL_CONTENTS_TRIGGER 0x0200u
#define HULL_CONTENTS_NONSOLID 0x0400u /* Drawn but not felt, such as func_illusionary. */
#define HULL_CONTENTS_FOG 0x0800u
#define HULL_CONTENTS_LADDER 0x1000u
#define HULL_CONTENTS_BOT_CLIP 0x2000u
#define HULL_CONTENTS_MARKER 0x4000u   /* A volume with a meaning to the game: portal, no-drop. */
#define HULL_CONTENTS_BODY 0x8000u     /* The game's own objects in a scene. */
#define HULL_CONTENTS_NOTHING 0x10000u /* No solid has it: a mask that is empty, yet not zero. */
/* Bits 17 to 19 are kept for later releases. The top twelve are the game's, n from 0 to 11. */
#define HULL_CONTENTS_USER(n) (0x100000u << (n))

#define HULL_MASK_ALL 0xFFFFFFFFu
#define HULL_MASK_LIQUID (HULL_CONTENTS_WATER | HULL_CONTENTS_SLIME | HULL_CONTENTS_LAVA)
#define HULL_MASK_SIGHT HULL_CONTENTS_SOLID
#define HULL_MASK_CAMERA (HULL_CONTENTS_SOLID | HULL_CONTENTS_WINDOW | HULL_CONTENTS_SKY)
#define HULL_MASK_PLAYER (HULL_MASK_CAMERA | HULL_CONTENTS_PLAYER_CLIP | HULL_CONTENTS_BODY)
#define HULL_MASK_MONSTER (HULL_MASK_CAMERA | HULL_CONTENTS_MONSTER_CLIP | HULL_CONTENTS_BODY)
#define HULL_MASK_SHOT                                                                             \
    (HULL_CONTENTS_SOLID | HULL_CONTENTS_WINDOW | HULL_CONTENTS_SHOT_CLIP | HULL_CONTENTS_BODY)

/* Properties of a face. They never change what blocks. */
#define HULL_SURFACE_SKY 0x0001u
#define HULL_SURFACE_SLICK 0x0002u
#define HULL_SURFACE_LADDER 0x0004u
#define HULL_SURFACE_NO_DRAW 0x0008u
#define HULL_SURFACE_NO_IMPACT 0x0010u
#define HULL_SURFACE_NO_DAMAGE 0x0020u
#define HULL_SURFACE_METAL 0x0040u
/* A current or conveyor; n from 0 to 5 is +X, +Y, -X, -Y, up, down. */
#define HULL_SURFACE_CURRENT(n) (0x0100u << (n))

/* In place of a solid, surface, model or entity number where there is none. */
#define HULL_NONE 0xFFFFFFFFu

/* ---- Loading ---- */

typedef enum hull_status {
    HULL_OK = 0,
    HULL_ERROR_NOT_A_HULL = 1,
    HULL_ERROR_TRUNCATED = 2,
    HULL_ERROR_NEWER_FORMAT = 3,
    HULL_ERROR_CHECKSUM = 4,
    HULL_ERROR_MISALIGNED = 5,
    HULL_ERROR_BAD_SECTION = 6,
    HULL_ERROR_BAD_INDEX = 7,
    HULL_ERROR_BAD_NUMBER = 8,
    HULL_ERROR_BAD_TREE = 9
} hull_status;

/* A loaded hull: a view of the caller's bytes, which may be copied freely. Fields are private.
 * Only hull_load makes one; hull_load(&world, NULL, 0) makes an empty one, to stand in for a
 * level. */
typedef struct hull_world {
    const void *sections[32];
    uint32_t counts[32];
    const struct hull_kernels *kernels;
    float tolerance;
    uint32_t checksum[2];
    uint32_t reserved[27];
} hull_world;

/* Validates `size` bytes and makes `world` a view of them. They must stay in place and unchanged
 * while it is used, and be aligned to 4 bytes; 64 is fastest. Bytes after the hull's end are
 * ignored. After a failure `world` is a valid, empty world. */
HULL_API hull_status hull_load(hull_world *world, const void *bytes, size_t size);

/* The reason for a status, as a phrase in static storage. */
HULL_API const char *hull_status_text(hull_status status);

/* Instruction sets. All give the same bits; hull_load picks the fastest that the CPU has. */
typedef enum hull_path {
    HULL_PATH_PORTABLE = 0,
    HULL_PATH_SSE2 = 1,
    HULL_PATH_AVX2 = 2,
    HULL_PATH_NEON = 3,
    HULL_PATH_WASM = 4
} hull_path;

HULL_API hull_path hull_get_path(const hull_world *world);
/* Returns false, and changes nothing, if this build or CPU lacks the path. */
HULL_API bool hull_set_path(hull_world *world, hull_path path);

/* ---- Shapes ---- */

typedef enum hull_shape_kind {
    HULL_SHAPE_POINT = 0,
    HULL_SHAPE_BOX = 1,
    HULL_SHAPE_SPHERE = 2,
    HULL_SHAPE_CAPSULE = 3,
    HULL_SHAPE_ORIENTED_BOX = 4
} hull_shape_kind;

/* A shape, relative to the position that a query gives it. Make one with the calls below: with
 * `kind` left zero it is a point, whatever its other fields say. */
typedef struct hull_shape {
    uint32_t kind; /* A hull_shape_kind. */
    float radius;  /* Of a sphere or capsule. */
    union {
        hull_vec3 mins; /* A box's low corner, before any rotation. */
        hull_vec3 from; /* A sphere's centre, or the centre of one cap of a capsule. */
    };
    union {
        hull_vec3 maxs; /* A box's high corner. */
        hull_vec3 to;   /* The centre of a capsule's other cap. */
    };
    hull_quat rotation; /* Turns an oriented box about the query's position. */
    uint32_t reserved[2];
} hull_shape;

HULL_API hull_shape hull_box(hull_vec3 mins, hull_vec3 maxs);
HULL_API hull_shape hull_oriented_box(hull_vec3 mins, hull_vec3 maxs, hull_quat rotation);
HULL_API hull_shape hull_sphere(float radius);
/* Upright and centred; `height` is from tip to tip, and less than two radii gives a sphere. */
HULL_API hull_shape hull_capsule(float radius, float height);
HULL_API hull_shape hull_capsule_between(hull_vec3 from, hull_vec3 to, float radius);

/* Quake's `angles` key, in degrees: pitch (positive looks down), yaw, roll. Gives the same bits on
 * every platform, which sinf and cosf do not. */
HULL_API hull_quat hull_quat_from_angles(float pitch, float yaw, float roll);

/* ---- Filters ---- */

typedef enum hull_response {
    HULL_IGNORE = 0,
    HULL_OVERLAP = 1, /* Listed by multi-hit and overlap queries, but stops nothing. */
    HULL_BLOCK = 2
} hull_response;

/* How each kind of solid answers a query. To ask by object type, put the mask in `blocks`.
 * All zeros means HULL_MASK_SHOT for a point and HULL_MASK_PLAYER for any other shape. Otherwise
 * both masks are taken as they are, so {.overlaps = mask} is blocked by nothing. */
typedef struct hull_channel {
    uint32_t blocks;   /* HULL_CONTENTS_* bits. */
    uint32_t overlaps; /* A solid that matches both masks blocks. */
} hull_channel;

/* What an all-zero channel means for this hull_shape_kind. */
HULL_API hull_channel hull_default_channel(uint32_t shape_kind);

/* Returns `channel` with a new response to the given contents. Start from hull_default_channel or a
 * profile: here, all zeros is a channel that ignores everything. */
HULL_API hull_channel hull_channel_with(hull_channel channel, uint32_t contents,
                                        hull_response response);

/* Finds a named channel: one baked from the rules file, or "player", "monster", "shot", "sight" or
 * "camera". Returns false, and leaves `channel` alone, if there is none. */
HULL_API bool hull_find_profile(const hull_world *world, const char *name, hull_channel *channel);

/* A thing in a scene (hull_scene.h). Zero is no object. */
typedef uint64_t hull_object;

typedef struct hull_candidate {
    hull_object object;
    uint32_t solid, model, entity, contents;
    uint32_t response; /* The hull_response that the channel gives. */
    uint32_t reserved[3];
} hull_candidate;

/* Exceptions to a channel. */
typedef struct hull_filter {
    const uint32_t *ignored_entities;
    size_t ignored_entity_count;
    const hull_object *ignored_objects;
    size_t ignored_object_count;
    /* Has the last word on solids that the channel blocks or overlaps. It may be asked about a
     * solid that is then missed, in any order and more than once, and must answer alike. */
    hull_response (*callback)(void *user, const hull_candidate *candidate);
    void *user;
    void *reserved[2];
} hull_filter;

/* ---- Traces ---- */

/* A shape moving in a straight line. {.start = a, .end = b} is a shot through the world.
 *
 * A query is refused if a number that it uses is NaN or infinite, a box is inverted, a radius is
 * negative, or the shape kind or the model does not exist. */
typedef struct hull_query {
    hull_vec3 start;
    hull_vec3 end; /* May equal start. */
    hull_channel channel;
    hull_shape shape;
    const hull_filter *filter; /* May be NULL. */
    uint32_t model;            /* Zero is the world. Others are traced about their own origin. */
    uint32_t reserved[3];
} hull_query;

/* The same as {.start = start, .end = end}, without the warning that C++ gives for that. */
static inline hull_query hull_query_between(hull_vec3 start, hull_vec3 end)
{
    hull_query made = HULL_ZERO;
    made.start = start;
    made.end = end;
    return made;
}

typedef struct hull_hit {
    float fraction;     /* Of the way from start to end; 1 after a miss. */
    hull_vec3 position; /* Where the shape stops: always a valid start for the next query. */
    hull_vec3 point;    /* Where it meets the solid. */
    hull_vec3 normal;   /* Unit length, out of the solid. Zero after a miss or a start inside. */
    uint32_t contents;
    uint32_t surface_flags; /* HULL_SURFACE_* bits. */
    uint32_t surface;       /* For hull_get_surface. */
    uint32_t solid;         /* The brush or triangle, for hull_get_solid. */
    uint32_t model;
    uint32_t entity;     /* The entity that owns the model. */
    hull_object object;  /* In a scene, what was hit. */
    const char *texture; /* Never NULL: empty where there is none. Points into the hull. */
    bool blocked;
    bool started_inside;
    bool refused; /* The query was not valid. It is blocked at fraction 0, by nothing. */
    uint8_t reserved[13];
} hull_hit;

/* Finds the first solid that blocks the move, and returns hit->blocked. `hit` is always filled in.
 *
 * A point stops on the surface, and touching blocks it. Any other shape stops one skin short, and
 * may slide along or leave what it touches. A start inside a solid blocks at fraction 0. */
HULL_API bool hull_trace(const hull_world *world, const hull_query *query, hull_hit *hit);

/* What hull_trace would return, sooner: for line of sight. */
HULL_API bool hull_trace_any(const hull_world *world, const hull_query *query);

/* hull_trace for each of `count` queries. hull_batch.h shares such a list between threads. */
HULL_API void hull_trace_many(const hull_world *world, const hull_query *queries, hull_hit *hits,
                              size_t count);

/* The contents of all solids of a model that hold or touch the point; zero if it is not finite. */
HULL_API uint32_t hull_contents_at(const hull_world *world, uint32_t model, hull_vec3 point);

/* Whether the shape, at query->start, is inside a solid that blocks it: just when a trace would
 * start inside. Touching is not overlap. A refused query gives true. */
HULL_API bool hull_overlaps(const hull_world *world, const hull_query *query);

/* ---- Lists of hits and overlaps ---- */

/* What a call wrote to the caller's buffer. */
typedef struct hull_list {
    uint32_t count;
    bool truncated; /* There were more. The nearest, or deepest, were kept. */
    bool blocked;   /* Something that blocks was met, whether or not it fitted. */
    bool refused;
    uint8_t reserved[9];
} hull_list;

typedef enum hull_multi_mode {
    HULL_MULTI_UNTIL_BLOCKED = 0, /* All that is touched, up to and including the first block. */
    HULL_MULTI_WHOLE_PATH = 1
} hull_multi_mode;

/* A passage through one solid. */
typedef struct hull_crossing {
    hull_hit entry; /* entry.blocked tells a block from an overlap. */
    float exit_fraction;
    hull_vec3 exit_position;
    hull_vec3 exit_normal; /* Out of the solid. Zero if the path ends inside. */
    uint32_t exit_surface;
    /* Where the path is next clear of all solids with this one's response: the far side of a wall
     * made of several brushes. */
    float clear_fraction;
    bool ended_inside;
    uint8_t reserved[11];
    uint32_t scratch[4]; /* Private. */
} hull_crossing;

/* Lists the solids along a move, nearest first. */
HULL_API hull_list hull_trace_multi(const hull_world *world, const hull_query *query,
                                    hull_multi_mode mode, hull_crossing *crossings,
                                    uint32_t capacity);

typedef struct hull_overlap {
    hull_object object;
    hull_vec3 direction; /* Unit length: the shortest way out of this solid. */
    float depth;         /* How far that way until the shape only touches. */
    uint32_t solid, model, entity, contents;
    bool blocks;
    uint8_t reserved[15];
} hull_overlap;

/* Lists the solids that the shape overlaps at query->start, deepest first. */
HULL_API hull_list hull_list_overlaps(const hull_world *world, const hull_query *query,
                                      hull_overlap *overlaps, uint32_t capacity);

/* Finds a position near query->start where the shape is inside nothing that blocks it: the start
 * itself if that is free. Returns false, and gives the start, if it finds none within
 * `max_distance`. Its work is bounded, so deep among many solids it may miss one. */
HULL_API bool hull_unstick(const hull_world *world, const hull_query *query, float max_distance,
                           hull_vec3 *position);

/* ---- What the map holds. Strings point into the hull; getters fail past the count. ---- */

typedef struct hull_info {
    uint32_t entity_count, model_count, solid_count, surface_count;
    float tolerance; /* 1/64, or more for a map that reaches past 32768. */
    float skin;      /* Twice the tolerance. */
    uint32_t reserved[10];
} hull_info;

typedef struct hull_entity {
    const char *classname; /* Empty if it has none. */
    uint32_t key_count;
    uint32_t model; /* Or HULL_NONE. */
    uint32_t source_line;
    uint32_t reserved[5];
} hull_entity;

typedef struct hull_model {
    hull_aabb bounds; /* About its own origin. All zeros if it has no solids. */
    hull_vec3 origin; /* Where that origin goes to put the model where it was drawn. */
    uint32_t entity;
    uint32_t first_solid, solid_count;
    uint32_t contents; /* Of all its solids. */
    uint32_t reserved[7];
} hull_model;

typedef struct hull_solid {
    const char *source_file; /* Empty for the map itself, else the file that it named. */
    uint32_t source_line;
    uint32_t source_entity; /* Where it was drawn, such as a func_group merged into the world. */
    hull_aabb bounds;       /* About its model's origin. */
    uint32_t contents, model, entity;
    bool is_triangle;
    uint8_t reserved[19];
} hull_solid;

typedef struct hull_surface {
    const char *texture;
    const char *tag; /* From the rules file, such as "grass". Empty if it has none. */
    uint32_t flags;  /* HULL_SURFACE_* bits. */
    uint32_t reserved[3];
} hull_surface;

HULL_API hull_info hull_get_info(const hull_world *world);
HULL_API bool hull_get_entity(const hull_world *world, uint32_t index, hull_entity *entity);
HULL_API bool hull_get_model(const hull_world *world, uint32_t index, hull_model *model);
HULL_API bool hull_get_solid(const hull_world *world, uint32_t index, hull_solid *solid);
HULL_API bool hull_get_surface(const hull_world *world, uint32_t index, hull_surface *surface);

/* An entity's keys in the order written. Values are bytes, not always UTF-8. */
HULL_API bool hull_get_key(const hull_world *world, uint32_t entity, uint32_t index,
                           const char **key, const char **value);
/* The value of a key, or NULL. */
HULL_API const char *hull_entity_value(const hull_world *world, uint32_t entity, const char *key);
/* Reads a value as `count` numbers, in any locale. Returns false, and leaves `numbers` alone,
 * unless the value starts with that many finite ones. */
HULL_API bool hull_entity_numbers(const hull_world *world, uint32_t entity, const char *key,
                                  float *numbers, uint32_t count);
/* The same for three numbers, such as "origin". */
HULL_API bool hull_entity_vec3(const hull_world *world, uint32_t entity, const char *key,
                               hull_vec3 *vector);
/* The first entity from `first` on whose key has this value, or HULL_NONE. */
HULL_API uint32_t hull_find_entity(const hull_world *world, uint32_t first, const char *key,
                                   const char *value);

#ifdef __cplusplus
}
#endif

#endif
