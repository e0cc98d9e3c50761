/* Constrained Delaunay triangulation by gift wrapping (Shewchuk, 2002). The front is the outline of
 * what is yet to be filled. Each step takes one of its edges, and builds on it the triangle with
 * the widest far angle that the front does not cross. That avoids slivers where they can be
 * avoided, and needs no loops to be traced or holes to be bridged. */
#include "triangulate.h"

#include "base/heap.h"

typedef struct flat_point {
    double x, y;
    uint32_t number;
    uint32_t edge; /* One of the outline's that starts here. */
} flat_point;

struct front_edge {
    flat_point from, to;
};

/* As the file will have it, so that no triangle is turned over by the rounding. */
static flat_point flatten(const dvec3 *points, uint32_t number, uint32_t edge, int across, int up)
{
    return (flat_point){round_to_float(points[number].at[across]),
                        round_to_float(points[number].at[up]), number, edge};
}

/* Positive if `point` is to the left of the line from `a` to `b`. */
static double side_of(const flat_point *a, const flat_point *b, const flat_point *point)
{
    return (b->x - a->x) * (point->y - a->y) - (b->y - a->y) * (point->x - a->x);
}

static bool crosses(const flat_point *a, const flat_point *b, const struct front_edge *edge)
{
    return side_of(a, b, &edge->from) * side_of(a, b, &edge->to) < 0 &&
           side_of(&edge->from, &edge->to, a) * side_of(&edge->from, &edge->to, b) < 0;
}

static bool is_clear(const struct front_edge *front, const struct front_edge *base,
                     const flat_point *apex)
{
    for (size_t i = 0; i < arrlenu(front); i++)
        if (crosses(&base->to, apex, &front[i]) || crosses(apex, &base->from, &front[i]))
            return false;
    return true;
}

/* Returns NULL if there is none, as in an outline that has no width or crosses itself. */
static const flat_point *find_apex(const struct front_edge *front, const struct front_edge *base,
                                   bool checks)
{
    const flat_point *best = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < arrlenu(front); i++) {
        const flat_point *apex = &front[i].from;
        double area = side_of(&base->from, &base->to, apex);
        double dot = (base->from.x - apex->x) * (base->to.x - apex->x) +
                     (base->from.y - apex->y) * (base->to.y - apex->y);
        if (area > 0 && dot < least * area && (!checks || is_clear(front, base, apex))) {
            least = dot / area; /* The angle's cotangent. */
            best = apex;
        }
    }
    return best;
}

/* The end of an edge that follows the base. An outline is closed, so there is one. */
static const flat_point *find_ear(const struct front_edge *front, const struct front_edge *base)
{
    const flat_point *found = NULL;
    for (size_t i = 0; i < arrlenu(front); i++)
        if (front[i].from.number == base->to.number &&
            (!found || front[i].to.number == base->from.number))
            found = &front[i].to;
    return found;
}

/* A triangle's edge either was part of the front, or becomes part of it, facing the other way. */
static void advance_front(struct front_edge **front, flat_point from, flat_point to)
{
    for (size_t i = arrlenu(*front); i-- > 0;) {
        if ((*front)[i].from.number == from.number && (*front)[i].to.number == to.number) {
            arrdelswap(*front, i);
            return;
        }
    }
    arrput(*front, ((struct front_edge){to, from}));
}

void triangulate(const dvec3 *points, const outline_edge *edges, size_t count, dvec3 normal,
                 triangulation *result)
{
    int axis = dvec_main_axis(normal), turn = normal.at[axis] > 0 ? 1 : 2;
    int across = (axis + turn) % 3, up = (axis + 2 * turn) % 3;
    arrclear(result->corners);
    arrsetlen(result->front, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = 0;
        while (next + 1 < count && edges[next].from != edges[i].to)
            next++;
        result->front[i] = (struct front_edge){flatten(points, edges[i].from, i, across, up),
                                               flatten(points, edges[i].to, next, across, up)};
    }

    /* A sound outline needs fewer than two triangles for each edge. Past that only ears are cut,
     * each of which shortens the front. */
    for (size_t step = 0; arrlenu(result->front) > 0; step++) {
        struct front_edge base = arrpop(result->front);
        const flat_point *found = step < 2 * count ? find_apex(result->front, &base, false) : NULL;
        if (found && !is_clear(result->front, &base, found))
            found = find_apex(result->front, &base, true);
        found = found ? found : find_ear(result->front, &base);
        if (!found)
            continue;
        flat_point apex = *found;
        advance_front(&result->front, base.to, apex);
        if (apex.number == base.from.number)
            continue;
        advance_front(&result->front, apex, base.from);
        uint32_t *corners = arraddnptr(result->corners, 3);
        corners[0] = base.from.edge;
        corners[1] = base.to.edge;
        corners[2] = apex.edge;
    }
}
