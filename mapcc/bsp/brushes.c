/* Grows the world's sealing brushes into the BSP's first pieces. */
#include "pieces.h"

#include "bake/rounding.h"
#include "base/heap.h"
#include "base/parallel.h"
#include "hull_space.h"

#include <string.h>

/* All in tolerances. An axial face moves out to a multiple of AXIAL_GRID, unless it is within
 * AXIAL_NOISE of one. The core's growth must be more than that noise, or a slanted face would not
 * meet an axial one. */
#define AXIAL_GRID (1.0 / 2)
#define AXIAL_NOISE (1.0 / 64)
#define CORE_GROWTH (1.0 / 8)
/* A splitting plane moves at least this far, and on to a multiple of SPLIT_GRID so that faces in
 * one plane agree on it. The odd number keeps round distances away from the grid's steps. */
#define SPLIT_GROWTH 0.23
#define SPLIT_GRID (1.0 / 8)

/* Growing the faces of an edge moves the edge further the sharper it is. Faces whose normals are
 * more opposed than this, an edge of about 30 degrees, get a bevel. */
#define SHARP_EDGE_COSINE (-0.87)

/* A smaller part of a normal is rounding, and tilts a face by nothing across the largest map. */
#define NORMAL_NOISE 1e-11

enum {
    BRUSHES_PER_TASK = 256
};

typedef struct growing {
    const solid_set *solids;
    const uint32_t *chosen; /* stb_ds array of solids. */
    const piece **pieces;
    arena *arenas;
} growing;

typedef struct brush_outline {
    const exact_face *faces;
    uint32_t face_count;
    const dvec3 *corners;
    uint32_t corner_count;
    const uint16_t *indices;
} brush_outline;

static double grid_above(double value, double step)
{
    return ceil(value / step) * step + 0.0; /* Adding zero makes a negative zero positive. */
}

/* Returns false if the normal is axial, so that the bounds stand for the face. */
static bool grow_face(dvec3 normal, const dvec3 *corners, const uint16_t *indices, uint32_t count,
                      double tolerance, bsp_face *face)
{
    for (int axis = 0; axis < 3; axis++)
        face->split.normal.at[axis] =
            fabs(normal.at[axis]) < NORMAL_NOISE ? 0 : round_to_float(normal.at[axis]);
    if (plane_axis(&face->split) != NOT_AXIAL)
        return false;
    double furthest = -INFINITY;
    for (uint32_t i = 0; i < count; i++)
        furthest = dmax(furthest, dvec_dot(face->split.normal, corners[indices[i]]));
    face->core_distance = furthest + CORE_GROWTH * tolerance;
    face->split.distance =
        float_above(grid_above(furthest + SPLIT_GROWTH * tolerance, SPLIT_GRID * tolerance));
    return true;
}

/* Finds the corners of `other` that are marked as on face `mark`; two make an edge. */
static bool find_shared_edge(const brush_outline *outline, const exact_face *other,
                             const uint32_t *marks, uint32_t mark, uint16_t ends[2])
{
    uint32_t found = 0;
    for (uint32_t i = 0; i < other->index_count && found < 2; i++) {
        uint16_t corner = outline->indices[other->first_index + i];
        if (marks[corner] == mark)
            ends[found++] = corner;
    }
    return found == 2;
}

static void add_bevels(const brush_outline *outline, double tolerance, bsp_face **faces,
                       arena *scratch)
{
    uint32_t *marks = arena_take(scratch, outline->corner_count * sizeof *marks);
    memset(marks, 0xFF, outline->corner_count * sizeof *marks);
    for (uint32_t a = 0; a < outline->face_count; a++) {
        const exact_face *first = &outline->faces[a];
        for (uint32_t i = 0; i < first->index_count; i++)
            marks[outline->indices[first->first_index + i]] = a;
        for (uint32_t b = a + 1; b < outline->face_count; b++) {
            const exact_face *second = &outline->faces[b];
            uint16_t ends[2];
            if (dvec_dot(first->plane.normal, second->plane.normal) > SHARP_EDGE_COSINE ||
                !find_shared_edge(outline, second, marks, a, ends))
                continue;
            dvec3 normal = dvec_unit(dvec_add(first->plane.normal, second->plane.normal));
            bsp_face bevel;
            if (!grow_face(normal, outline->corners, ends, 2, tolerance, &bevel))
                continue;
            /* A very thin blade's bevel is poorly defined, and must never cut the brush. */
            bool holds_brush = true;
            for (uint32_t i = 0; i < outline->corner_count && holds_brush; i++)
                holds_brush = dvec_dot(bevel.split.normal, outline->corners[i]) <
                              bevel.core_distance - CORE_GROWTH * tolerance / 2;
            if (holds_brush)
                arrput(*faces, bevel);
        }
    }
}

static void grow_bounds(const brush_outline *outline, double tolerance, bsp_brush *brush)
{
    dvec3 mins, maxs;
    find_point_bounds(outline->corners, outline->corner_count, &mins, &maxs);
    double step = AXIAL_GRID * tolerance, noise = AXIAL_NOISE * tolerance;
    for (int axis = 0; axis < 3; axis++) {
        brush->mins.at[axis] = 0 - grid_above(-mins.at[axis] - noise, step);
        brush->maxs.at[axis] =
            dmax(grid_above(maxs.at[axis] - noise, step), brush->mins.at[axis] + step);
    }
}

static void *copy_into(arena *memory, const void *from, size_t size)
{
    return size > 0 ? memcpy(arena_take(memory, size), from, size) : NULL;
}

/* Each cut reads one scratch arena and writes the other. */
static convex core_of(const bsp_brush *brush, arena scratch[2], arena *memory)
{
    convex core = {.mins = brush->mins, .maxs = brush->maxs};
    for (uint32_t i = 0; i < brush->face_count; i++) {
        plane cut = {brush->faces[i].split.normal, brush->faces[i].core_distance};
        scratch[i & 1].top = (arena_mark){0};
        core = convex_clip(&core, &cut, &scratch[i & 1]);
    }
    core.vertices = copy_into(memory, core.vertices, core.vertex_count * sizeof *core.vertices);
    return core;
}

static const piece *grow_brush(const brush_outline *outline, double tolerance, bsp_face **faces,
                               arena scratch[2], arena *memory)
{
    piece *whole = arena_take(memory, sizeof *whole);
    bsp_brush *brush = arena_take(memory, sizeof *brush);
    *brush = (bsp_brush){0};
    grow_bounds(outline, tolerance, brush);
    arrclear(*faces);
    for (uint32_t i = 0; i < outline->face_count; i++) {
        const exact_face *exact = &outline->faces[i];
        bsp_face face;
        int axis = dvec_main_axis(exact->plane.normal);
        if (grow_face(exact->plane.normal, outline->corners, outline->indices + exact->first_index,
                      exact->index_count, tolerance, &face))
            arrput(*faces, face);
        else
            brush->face_sides |=
                (uint8_t)(1u << (axis + (exact->plane.normal.at[axis] > 0 ? 3 : 0)));
    }
    uint16_t slanted_count = (uint16_t)arrlenu(*faces);
    uint16_t *indices = arena_take(memory, slanted_count * sizeof *indices);
    for (uint16_t i = 0; i < slanted_count; i++)
        indices[i] = i;
    if (slanted_count > 0)
        add_bevels(outline, tolerance, faces, &scratch[0]);
    brush->face_count = (uint32_t)arrlenu(*faces);
    brush->faces = copy_into(memory, *faces, brush->face_count * sizeof **faces);
    *whole = (piece){
        .shape = core_of(brush, scratch, memory),
        .brush = brush,
        .faces = indices,
        .face_count = slanted_count,
        .plane_count = (uint16_t)outline->face_count,
        .sides = brush->face_sides,
    };
    return whole;
}

static void grow_some(void *context, size_t task)
{
    growing *job = context;
    const solid_set *solids = job->solids;
    arena memory = {0}, scratch[2] = {0};
    bsp_face *faces = NULL;
    for (size_t i = task * BRUSHES_PER_TASK;
         i < (task + 1) * BRUSHES_PER_TASK && i < arrlenu(job->chosen); i++) {
        const exact_brush *exact = &solids->exact_brushes[job->chosen[i]];
        brush_outline outline = {solids->exact_faces + exact->first_face, exact->face_count,
                                 solids->exact_corners + exact->first_corner, exact->corner_count,
                                 solids->exact_indices};
        job->pieces[i] = grow_brush(&outline, solids->tolerance, &faces, scratch, &memory);
    }
    job->arenas[task] = memory;
    arrfree(faces);
    arena_free(&scratch[0]);
    arena_free(&scratch[1]);
}

region region_of_world(const solid_set *solids, const convex *cell, uint32_t threads,
                       arena **arenas)
{
    uint32_t *chosen = NULL;
    const hull_file_model *world = &solids->models[0];
    for (uint32_t i = world->first_solid; i < world->first_solid + world->solid_count; i++)
        if (solids->solids[i].kind == HULL_SOLID_BRUSH &&
            (solids->solids[i].contents & HULL_MASK_SEAL))
            arrput(chosen, i);
    size_t count = arrlenu(chosen), tasks = (count + BRUSHES_PER_TASK - 1) / BRUSHES_PER_TASK;

    arena list = {0};
    growing job = {solids, chosen, arena_take(&list, count * sizeof(piece *)), NULL};
    arrput(*arenas, list);
    job.arenas = arraddnptr(*arenas, tasks);
    parallel_for(threads, tasks, grow_some, &job);
    arrfree(chosen);
    return (region){.cell = *cell, .pieces = job.pieces, .piece_count = (uint32_t)count};
}
