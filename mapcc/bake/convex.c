#include "convex.h"

enum {
    BOX_VERTICES = 8,
    SLOT_BITS = 2,
    SLOT_MASK = 3
};

/* The slots of a vertex that a cut makes. */
enum {
    SLOT_TO_KEPT,
    SLOT_TO_PREVIOUS,
    SLOT_TO_NEXT
};

static uint32_t link_to(uint32_t vertex, uint32_t slot)
{
    return vertex << SLOT_BITS | slot;
}

/* Bit n of a vertex's index is its end of axis n. Each step along an edge mirrors the corner, so
 * odd corners list their edges the other way round. */
static void box_vertices(const convex *box, convex_vertex vertices[BOX_VERTICES])
{
    static const uint8_t slots[2][3] = {{0, 1, 2}, {0, 2, 1}};
    for (uint32_t index = 0; index < BOX_VERTICES; index++) {
        uint32_t odd = (index ^ index >> 1 ^ index >> 2) & 1;
        for (uint32_t axis = 0; axis < 3; axis++) {
            vertices[index].at.at[axis] =
                index >> axis & 1 ? box->maxs.at[axis] : box->mins.at[axis];
            vertices[index].links[slots[odd][axis]] =
                link_to(index ^ 1u << axis, slots[!odd][axis]);
        }
    }
}

span convex_span(const convex *shape, const plane *cut)
{
    if (shape->vertex_count == 0 || plane_axis(cut) != NOT_AXIAL)
        return convex_rough_span(shape, cut);
    span result = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        double along = dvec_dot(cut->normal, shape->vertices[i].at);
        result.low = dmin(result.low, along);
        result.high = dmax(result.high, along);
    }
    return (span){result.low - cut->distance, result.high - cut->distance};
}

dvec3 convex_middle(const convex *shape)
{
    if (shape->vertex_count == 0)
        return dvec_scale(dvec_add(shape->mins, shape->maxs), 0.5);
    dvec3 sum = {0};
    for (uint32_t i = 0; i < shape->vertex_count; i++)
        sum = dvec_add(sum, shape->vertices[i].at);
    return dvec_scale(sum, 1.0 / shape->vertex_count);
}

/* Joins the vertices that a cut made, by walking round each face from one of them to the next. */
static void close_cut(convex_vertex *vertices, uint32_t kept, uint32_t count)
{
    static const uint8_t following[3] = {1, 2, 0};
    for (uint32_t start = kept; start < count; start++) {
        uint32_t link = vertices[start].links[SLOT_TO_KEPT];
        while (link >> SLOT_BITS < kept)
            link = vertices[link >> SLOT_BITS].links[following[link & SLOT_MASK]];
        vertices[start].links[SLOT_TO_NEXT] = link_to(link >> SLOT_BITS, SLOT_TO_PREVIOUS);
        vertices[link >> SLOT_BITS].links[SLOT_TO_PREVIOUS] = link_to(start, SLOT_TO_NEXT);
    }
}

typedef struct vertex_fate {
    double distance;
    uint32_t new_index; /* HULL_NONE if it goes. */
} vertex_fate;

static dvec3 edge_crossing(dvec3 kept, double kept_distance, dvec3 gone, double gone_distance)
{
    if (gone_distance <= CONVEX_ON_PLANE)
        return gone;
    return dvec_along(kept, dvec_sub(gone, kept), kept_distance / (kept_distance - gone_distance));
}

/* Gives the vertices that stay and then, from `*kept` on, those on the plane. */
static convex clip_vertices(const convex *shape, const plane *cut, arena *memory, uint32_t *kept)
{
    enum {
        LOCAL_FATES = 64
    };
    convex_vertex corners[BOX_VERTICES];
    vertex_fate local_fates[LOCAL_FATES];
    const convex_vertex *old = shape->vertices;
    uint32_t old_count = shape->vertex_count;
    if (old_count == 0) {
        box_vertices(shape, corners);
        old = corners;
        old_count = BOX_VERTICES;
    }
    vertex_fate *fates =
        old_count <= LOCAL_FATES ? local_fates : arena_take(memory, old_count * sizeof *fates);
    uint32_t count = 0;
    for (uint32_t i = 0; i < old_count; i++) {
        fates[i].distance = plane_distance(cut, old[i].at);
        bool stays = fates[i].distance < -CONVEX_ON_PLANE;
        fates[i].new_index = stays ? count : HULL_NONE;
        count += stays;
    }
    *kept = count;

    uint32_t fewer = count < old_count - count ? count : old_count - count;
    convex_vertex *made = arena_take(memory, (count + 3 * (size_t)fewer) * sizeof *made);
    for (uint32_t i = 0; i < old_count; i++) {
        uint32_t index = fates[i].new_index;
        if (index == HULL_NONE)
            continue;
        made[index].at = old[i].at;
        for (uint32_t slot = 0; slot < 3; slot++) {
            uint32_t other = old[i].links[slot] >> SLOT_BITS;
            if (fates[other].new_index != HULL_NONE) {
                made[index].links[slot] =
                    link_to(fates[other].new_index, old[i].links[slot] & SLOT_MASK);
                continue;
            }
            made[count].at =
                edge_crossing(old[i].at, fates[i].distance, old[other].at, fates[other].distance);
            made[count].links[SLOT_TO_KEPT] = link_to(index, slot);
            made[index].links[slot] = link_to(count++, SLOT_TO_KEPT);
        }
    }
    memory->top.next = (char *)(made + count); /* Gives back the room that was not needed. */
    close_cut(made, *kept, count);
    return (convex){.vertices = made, .vertex_count = count};
}

convex convex_clip(const convex *shape, const plane *cut, arena *memory)
{
    int axis = plane_axis(cut);
    if (shape->vertex_count == 0 && axis != NOT_AXIAL) {
        convex box = *shape;
        if (cut->normal.at[axis] > 0)
            box.maxs.at[axis] = dmin(box.maxs.at[axis], cut->distance);
        else
            box.mins.at[axis] = dmax(box.mins.at[axis], -cut->distance);
        return box;
    }
    uint32_t kept;
    convex part = clip_vertices(shape, cut, memory, &kept);
    dvec3 mins = dvec(INFINITY, INFINITY, INFINITY), maxs = dvec_scale(mins, -1);
    for (uint32_t i = 0; i < part.vertex_count; i++) {
        mins = dvec_min(mins, part.vertices[i].at);
        maxs = dvec_max(maxs, part.vertices[i].at);
    }
    part.mins = mins;
    part.maxs = maxs;
    return part;
}

static polygon box_section(const convex *box, int axis, double position, arena *memory)
{
    dvec3 *corners = arena_take(memory, 4 * sizeof *corners);
    int across = (axis + 1) % 3, up = (axis + 2) % 3;
    for (int i = 0; i < 4; i++) {
        corners[i].at[axis] = position;
        corners[i].at[across] = i == 1 || i == 2 ? box->maxs.at[across] : box->mins.at[across];
        corners[i].at[up] = i >= 2 ? box->maxs.at[up] : box->mins.at[up];
    }
    return (polygon){corners, 4};
}

polygon convex_section(const convex *shape, const plane *cut, arena *memory)
{
    int axis = plane_axis(cut);
    if (shape->vertex_count == 0 && axis != NOT_AXIAL)
        return box_section(shape, axis, cut->distance * cut->normal.at[axis], memory);
    uint32_t kept;
    convex part = clip_vertices(shape, cut, memory, &kept);
    dvec3 *corners = arena_take(memory, (part.vertex_count - kept) * sizeof *corners);

    /* Rounding can leave a speck of a loop beside the true one, so start far from any speck: at
     * the longest edge. */
    uint32_t start = kept;
    double longest = -1;
    for (uint32_t i = kept; i < part.vertex_count; i++) {
        const convex_vertex *next =
            &part.vertices[part.vertices[i].links[SLOT_TO_NEXT] >> SLOT_BITS];
        double length = dvec_reach(dvec_sub(next->at, part.vertices[i].at));
        start = length > longest ? i : start;
        longest = dmax(longest, length);
    }
    uint32_t count = 0;
    for (uint32_t i = start; i < part.vertex_count && (count == 0 || i != start);) {
        corners[count++] = part.vertices[i].at;
        i = part.vertices[i].links[SLOT_TO_NEXT] >> SLOT_BITS;
    }
    return (polygon){corners, count};
}

dvec3 convex_longest_edge(const convex *shape, uint32_t vertex)
{
    dvec3 longest = {0};
    for (int slot = 0; slot < 3; slot++) {
        const convex_vertex *from = &shape->vertices[vertex];
        dvec3 edge = dvec_sub(shape->vertices[from->links[slot] >> SLOT_BITS].at, from->at);
        if (dvec_dot(edge, edge) > dvec_dot(longest, longest))
            longest = edge;
    }
    return longest;
}

void polygon_split(polygon whole, const plane *cut, arena *memory, polygon halves[2])
{
    span reach = polygon_span(whole, cut);
    if (reach.low >= -CONVEX_ON_PLANE || reach.high <= CONVEX_ON_PLANE) {
        bool in_front = reach.high > CONVEX_ON_PLANE;
        halves[in_front] = whole;
        halves[!in_front] = (polygon){0};
        return;
    }
    /* Room for a crossing on every edge, since rounding can leave a polygon not quite convex. */
    dvec3 *behind = arena_take(memory, 4 * (size_t)whole.count * sizeof *behind);
    dvec3 *in_front = behind + 2 * (size_t)whole.count;
    uint32_t behind_count = 0, front_count = 0;
    dvec3 from = whole.corners[whole.count - 1];
    double from_distance = plane_distance(cut, from);
    for (uint32_t i = 0; i < whole.count; i++) {
        dvec3 to = whole.corners[i];
        double distance = plane_distance(cut, to);
        if (dmin(from_distance, distance) < -CONVEX_ON_PLANE &&
            dmax(from_distance, distance) > CONVEX_ON_PLANE)
            behind[behind_count++] = in_front[front_count++] =
                dvec_along(from, dvec_sub(to, from), from_distance / (from_distance - distance));
        if (distance <= CONVEX_ON_PLANE)
            behind[behind_count++] = to;
        if (distance >= -CONVEX_ON_PLANE)
            in_front[front_count++] = to;
        from = to;
        from_distance = distance;
    }
    halves[0] = (polygon){behind, behind_count};
    halves[1] = (polygon){in_front, front_count};
}
