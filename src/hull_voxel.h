/* The grid that `mapcc --voxels` bakes, and a ray walker for it or for a game's own blocks.
 * Optional; docs/geometry.md has the details. */
#ifndef HULL_VOXEL_H
#define HULL_VOXEL_H

#include "hull.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Cell n reaches from n * size up to, but not including, (n + 1) * size. */
typedef struct hull_cell {
    int32_t x, y, z;
} hull_cell;

/* A walk ends, and a start is refused, past this cell on any axis. */
#define HULL_MAX_CELL 0x10000000

/* Returns false, and leaves `cell` alone, if the point is not finite or is past HULL_MAX_CELL, or
 * the size is not positive and finite. */
HULL_API bool hull_cell_at(hull_vec3 point, float cell_size, hull_cell *cell);

/* ---- The baked grid ---- */

typedef struct hull_voxel_grid {
    uint64_t filled_count;
    float cell_size;
    uint32_t contents;    /* The solids that fill cells. */
    hull_cell mins, maxs; /* The lowest and highest filled cells; zeros if there are none. */
    uint32_t reserved[6];
} hull_voxel_grid;

/* Returns false, and leaves `grid` alone, if the hull was baked without voxels. */
HULL_API bool hull_get_voxel_grid(const hull_world *world, hull_voxel_grid *grid);
HULL_API bool hull_voxel_filled(const hull_world *world, hull_cell cell);

/* ---- Rays ---- */

/* A ray is refused if a number is NaN, one other than `range` is infinite, `range` or `cell_size`
 * is negative, or the start is past HULL_MAX_CELL. */
typedef struct hull_voxel_ray {
    hull_vec3 start;
    hull_vec3 direction; /* Of any length. Zero visits only the start's cell. */
    /* In map units. A cell entered at just this distance is visited. There is no default: zero
     * reaches no farther than the start, and INFINITY sets no limit. */
    float range;
    float cell_size; /* Zero means 1. A cast on the baked grid uses the grid's own. */
    uint32_t reserved[4];
} hull_voxel_ray;

/* A unit vector from degrees: yaw 0 is +X and 90 is +Y; positive pitch looks down, as in Quake.
 * It is where hull_quat_from_angles turns +X. */
HULL_API hull_vec3 hull_direction_from_angles(float pitch, float yaw);

typedef enum hull_cell_face {
    HULL_FACE_NONE = 0, /* The ray started in the cell. */
    HULL_FACE_MIN_X = 1,
    HULL_FACE_MIN_Y = 2,
    HULL_FACE_MIN_Z = 3,
    HULL_FACE_MAX_X = 4,
    HULL_FACE_MAX_Y = 5,
    HULL_FACE_MAX_Z = 6
} hull_cell_face;

/* A ray's arrival in a cell. */
typedef struct hull_voxel_hit {
    hull_cell cell;     /* The block to break. */
    hull_cell before;   /* Where to place one: across `face` from `cell`, or `cell` at the start. */
    uint32_t face;      /* A hull_cell_face: the side of `cell` that the ray came in by. */
    hull_vec3 normal;   /* Out of that face; zero at the start. */
    float distance;     /* From the start, in map units. */
    hull_vec3 position; /* On the face. */
    bool refused;
    uint8_t reserved[15];
} hull_voxel_hit;

/* Finds the first filled cell of the baked grid along a ray. After a miss, which includes a hull
 * with no voxels and a refused ray, `hit` is all zeros but for `refused`. */
HULL_API bool hull_voxel_cast(const hull_world *world, const hull_voxel_ray *ray,
                              hull_voxel_hit *hit);

/* The same over the game's own blocks. `is_filled` is asked about each cell once, in order. */
HULL_API bool hull_voxel_cast_custom(const hull_voxel_ray *ray,
                                     bool (*is_filled)(void *user, hull_cell cell), void *user,
                                     hull_voxel_hit *hit);

/* A ray part-way through its cells. It may be copied. Fields are private. */
typedef struct hull_voxel_walk {
    double start[3], direction[3], crossings[3];
    double cell_size, length, range;
    int32_t cell[3];
    uint32_t stage;
    uint32_t reserved[8];
} hull_voxel_walk;

/* Returns false if the ray is refused; the walk then has no cells. */
HULL_API bool hull_voxel_walk_begin(hull_voxel_walk *walk, const hull_voxel_ray *ray);

/* Gives the next cell, starting with the start's own, or returns false at the end of the range.
 * Each shares a face with the last: through an edge or corner it steps along X, then Y, then Z. */
HULL_API bool hull_voxel_walk_next(hull_voxel_walk *walk, hull_voxel_hit *step);

#ifdef __cplusplus
}
#endif

#endif
