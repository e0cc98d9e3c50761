#include "pieces.h"

/* In tolerances. A cell may reach this far past a side of the bounds that is not a face, as it does
 * wherever grown faces meet, and still count as filled. */
#define BEVEL_SLACK (1.0 / 2)
/* A cell that reaches less far into a brush's bounds is too thin there to split off. */
#define LEAST_OVERLAP (1.0 / 64)

static bool overlaps_bounds(const bsp_brush *brush, const convex *cell, double tolerance)
{
    double least = INFINITY;
    for (int axis = 0; axis < 3; axis++)
        least = dmin(least, dmin(cell->maxs.at[axis] - brush->mins.at[axis],
                                 brush->maxs.at[axis] - cell->mins.at[axis]));
    return least > LEAST_OVERLAP * tolerance;
}

/* A bit for each side of the brush's bounds that the shape goes more than `margin` past. */
static unsigned sides_passed(const bsp_brush *brush, const convex *shape, double margin)
{
    unsigned sides = 0;
    for (int axis = 0; axis < 3; axis++) {
        sides |= (unsigned)(brush->mins.at[axis] - shape->mins.at[axis] > margin) << axis;
        sides |= (unsigned)(shape->maxs.at[axis] - brush->maxs.at[axis] > margin) << (axis + 3);
    }
    return sides;
}

static uint16_t count_sides(unsigned sides)
{
    static const uint8_t bits_in[8] = {0, 1, 1, 2, 1, 2, 2, 3};
    return (uint16_t)(bits_in[sides & 7] + bits_in[sides >> 3]);
}

static bool cuts_cell(const bsp_face *face, const convex *cell, double tolerance)
{
    double slack = BSP_SLACK * tolerance;
    return convex_rough_span(cell, &face->split).high > slack &&
           convex_span(cell, &face->split).high > slack;
}

/* Whether more than a speck of the face is on the shape. */
static bool bounds_shape(const bsp_face *face, const convex *shape, double tolerance)
{
    const dvec3 *first = NULL;
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        const dvec3 *at = &shape->vertices[i].at;
        if (dvec_dot(face->split.normal, *at) < face->core_distance - 4 * CONVEX_ON_PLANE)
            continue;
        if (first && dvec_reach(dvec_sub(*at, *first)) > tolerance)
            return true;
        first = first ? first : at;
    }
    return false;
}

/* The last word on whether a brush fills a cell: every one of its planes is tried. */
static void find_all_cutting_planes(piece *part, const convex *cell, double tolerance,
                                    arena *memory)
{
    const bsp_brush *brush = part->brush;
    part->sides = (uint8_t)((sides_passed(brush, cell, BSP_SLACK * tolerance) & brush->face_sides) |
                            sides_passed(brush, cell, BEVEL_SLACK * tolerance));
    uint16_t *faces = arena_take(memory, brush->face_count * sizeof *faces);
    part->faces = faces;
    part->face_count = 0;
    for (uint32_t i = 0; i < brush->face_count && part->sides == 0 && part->face_count == 0; i++)
        if (cuts_cell(&brush->faces[i], cell, tolerance))
            faces[part->face_count++] = (uint16_t)i;
    part->plane_count = (uint16_t)(part->face_count + count_sides(part->sides));
}

/* Keeps the planes that bound the piece and still cut the cell. */
static void drop_spent_planes(piece *part, const convex *cell, double tolerance, arena *memory)
{
    const bsp_brush *brush = part->brush;
    part->sides &= (uint8_t)(sides_passed(brush, cell, BSP_SLACK * tolerance) &
                             sides_passed(brush, &part->shape, -LEAST_OVERLAP * tolerance));
    if (part->face_count > 0) {
        uint16_t *faces = arena_take(memory, part->face_count * sizeof *faces);
        uint16_t count = 0;
        for (uint32_t i = 0; i < part->face_count; i++) {
            const bsp_face *face = &brush->faces[part->faces[i]];
            if (bounds_shape(face, &part->shape, tolerance) && cuts_cell(face, cell, tolerance))
                faces[count++] = part->faces[i];
        }
        part->faces = faces;
        part->face_count = count;
    }
    part->plane_count = (uint16_t)(part->face_count + count_sides(part->sides));
    if (part->plane_count == 0)
        find_all_cutting_planes(part, cell, tolerance, memory);
}

static void add_changed_piece(region *into, piece *part, double tolerance, arena *memory)
{
    if (!overlaps_bounds(part->brush, &into->cell, tolerance))
        return;
    drop_spent_planes(part, &into->cell, tolerance, memory);
    into->is_solid = part->plane_count == 0;
    into->pieces[into->piece_count++] = part;
}

static piece *copy_piece(const piece *original, arena *memory)
{
    piece *copy = arena_take(memory, sizeof *copy);
    *copy = *original;
    return copy;
}

region region_behind(const region *whole, const plane *cut, double tolerance, arena *memory,
                     uint64_t *work)
{
    region part = {.cell = convex_clip(&whole->cell, cut, memory),
                   .pieces = arena_take(memory, whole->piece_count * sizeof(piece *))};
    *work += whole->piece_count + whole->cell.vertex_count;
    for (uint32_t i = 0; i < whole->piece_count && !part.is_solid; i++) {
        const piece *old = whole->pieces[i];
        span reach = convex_rough_span(&old->shape, cut);
        if (reach.low < 0 && reach.high > -tolerance && old->shape.vertex_count > 0)
            reach = convex_span(&old->shape, cut);
        /* Twice the margin, so that the clip, which rounds in its own way, keeps something. */
        if (reach.low >= -2 * CONVEX_ON_PLANE)
            continue;
        if (reach.high < -tolerance) {
            part.pieces[part.piece_count++] = old;
            continue;
        }
        piece *changed = copy_piece(old, memory);
        if (reach.high > CONVEX_ON_PLANE) {
            changed->shape = convex_clip(&old->shape, cut, memory);
            changed->is_sliver |= reach.low > -tolerance;
        }
        *work += 4 + changed->shape.vertex_count;
        add_changed_piece(&part, changed, tolerance, memory);
    }
    return part;
}

region region_refreshed(const region *stale, double tolerance, arena *memory)
{
    region fresh = {.cell = stale->cell,
                    .pieces = arena_take(memory, stale->piece_count * sizeof(piece *))};
    for (uint32_t i = 0; i < stale->piece_count && !fresh.is_solid; i++)
        add_changed_piece(&fresh, copy_piece(stale->pieces[i], memory), tolerance, memory);
    return fresh;
}
