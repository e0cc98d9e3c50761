/* Quickhull (Barber, Dobkin and Huhdanpaa, 1996), always adding the point that is furthest out, so
 * that it can stop early with a good fit. Only its faces' directions are kept: each plane is then
 * moved out to the furthest point, so neither stopping early nor rounding can leave a point
 * outside. */
#include "convex_hull.h"

#include "base/heap.h"

/* Of the points' extent. Models hold floats, so a flat side's corners stray by about 1e-7. */
#define FLATNESS 1e-5
/* Of one minus a cosine: normals within about a tenth of a degree are one side's. */
#define SAME_DIRECTION 1e-6

typedef struct quickhull_facet {
    size_t corners[3]; /* Anticlockwise from outside. */
    dvec3 normal;
    size_t furthest; /* The point that is highest above it, */
    double height;   /* and how high. */
} quickhull_facet;

typedef struct quickhull {
    const dvec3 *points;
    size_t count;
    quickhull_facet *facets; /* stb_ds array. */
    double tolerance;
} quickhull;

static size_t support(const quickhull *builder, dvec3 direction)
{
    size_t best = 0;
    double most = -INFINITY;
    for (size_t i = 0; i < builder->count; i++) {
        double reach = dvec_dot(builder->points[i], direction);
        if (reach > most) {
            most = reach;
            best = i;
        }
    }
    return best;
}

static double height_above(const quickhull *builder, const quickhull_facet *facet, size_t point)
{
    return dvec_dot(facet->normal,
                    dvec_sub(builder->points[point], builder->points[facet->corners[0]]));
}

static quickhull_facet make_facet(const quickhull *builder, size_t a, size_t b, size_t c)
{
    const dvec3 *points = builder->points;
    dvec3 normal = dvec_cross(dvec_sub(points[b], points[a]), dvec_sub(points[c], points[a]));
    double length = dvec_length(normal);
    quickhull_facet facet = {{a, b, c}, .normal = dvec_scale(normal, length > 0 ? 1 / length : 0)};
    facet.furthest = support(builder, facet.normal);
    facet.height = height_above(builder, &facet, facet.furthest);
    return facet;
}

/* The point furthest from the line through `from` along the unit vector `along`, which may be zero.
 */
static size_t furthest_from(const quickhull *builder, size_t from, dvec3 along, dvec3 *offset)
{
    size_t best = from;
    *offset = dvec(0, 0, 0);
    for (size_t i = 0; i < builder->count; i++) {
        dvec3 step = dvec_sub(builder->points[i], builder->points[from]);
        step = dvec_along(step, along, -dvec_dot(step, along));
        if (dvec_dot(step, step) > dvec_dot(*offset, *offset)) {
            *offset = step;
            best = i;
        }
    }
    return best;
}

/* The first hull is one large triangle, with a facet on each side. */
static bool start_hull(quickhull *builder)
{
    dvec3 side, width;
    size_t a = furthest_from(builder, 0, dvec(0, 0, 0), &side);
    size_t b = furthest_from(builder, a, dvec(0, 0, 0), &side);
    builder->tolerance = FLATNESS * dvec_length(side);
    if (!(builder->tolerance > 0))
        return false;
    size_t c = furthest_from(builder, a, dvec_scale(side, 1 / dvec_length(side)), &width);
    quickhull_facet front = make_facet(builder, a, b, c), back = make_facet(builder, a, c, b);
    arrput(builder->facets, front);
    arrput(builder->facets, back);
    return dvec_length(width) > builder->tolerance &&
           dmax(front.height, back.height) > builder->tolerance;
}

static bool has_edge(const quickhull_facet *facets, size_t from, size_t to)
{
    for (size_t i = 0; i < arrlenu(facets); i++)
        for (int corner = 0; corner < 3; corner++)
            if (facets[i].corners[corner] == from && facets[i].corners[(corner + 1) % 3] == to)
                return true;
    return false;
}

/* Takes away the facets that see the point, and joins it to the horizon that they leave. */
static void add_point(quickhull *builder, size_t point)
{
    quickhull_facet *seeing = NULL;
    for (size_t i = arrlenu(builder->facets); i-- > 0;) {
        /* Far below the tolerance, or a facet left standing could make a fold. */
        if (height_above(builder, &builder->facets[i], point) > builder->tolerance * FLATNESS) {
            arrput(seeing, builder->facets[i]);
            arrdelswap(builder->facets, i);
        }
    }
    for (size_t i = 0; i < arrlenu(seeing); i++) {
        for (int corner = 0; corner < 3; corner++) {
            size_t from = seeing[i].corners[corner], to = seeing[i].corners[(corner + 1) % 3];
            if (!has_edge(seeing, to, from))
                arrput(builder->facets, make_facet(builder, from, to, point));
        }
    }
    arrfree(seeing);
}

static void add_plane(const quickhull *builder, dvec3 normal, plane **planes)
{
    for (size_t i = 0; i < arrlenu(*planes); i++)
        if (dvec_dot((*planes)[i].normal, normal) > 1 - SAME_DIRECTION)
            return;
    plane side = {normal, dvec_dot(normal, builder->points[support(builder, normal)])};
    if (dvec_reach(normal) > 0)
        arrput(*planes, side);
}

plane *enclose_points(const dvec3 *points, size_t count)
{
    quickhull builder = {points, count, NULL, 0};
    plane *planes = NULL;
    if (count > 0 && start_hull(&builder)) {
        /* A convex hull has under twice as many facets as corners; this stops one that has folded.
         */
        for (size_t corners = 3;
             corners < CONVEX_HULL_CORNERS && arrlenu(builder.facets) <= 2 * corners; corners++) {
            const quickhull_facet *worst = &builder.facets[0];
            for (size_t i = 1; i < arrlenu(builder.facets); i++)
                worst = builder.facets[i].height > worst->height ? &builder.facets[i] : worst;
            if (worst->height <= builder.tolerance)
                break;
            add_point(&builder, worst->furthest);
        }
        /* The points' box comes first: it keeps an upright side exact, and the brush closed. */
        for (int side = 0; side < 6; side++)
            add_plane(&builder, dvec_axis(side / 2, side % 2 ? 1 : -1), &planes);
        for (size_t i = 0; i < arrlenu(builder.facets); i++)
            add_plane(&builder, builder.facets[i].normal, &planes);
    }
    arrfree(builder.facets);
    return planes;
}
