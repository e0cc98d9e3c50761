/* Each face of the carver that passes through a brush cuts off one piece, and what is behind them
 * all is the hole. The order of the cuts decides the pieces' shapes, but not how many there are. */
#include "subtract.h"

#include "base/heap.h"
#include "parse/input_limits.h"

#include <string.h>

/* A piece this thick is as good as any, so the order can go by tidiness instead. */
#define AMPLE_THICKNESS 4.0
/* A corner this near a plane is on it. */
#define ON_PLANE 1e-6
/* The two sides of one cut have exactly opposite normals, so this allows only for rounding. */
#define OPPOSITE_NORMALS 1e-12

enum {
    /* Searching for the best order takes time as the fourth power of the cuts. */
    MAX_CUTS_TO_ORDER = 16
};

static bool build_shape(carve_tools *tools, const carve_face *faces, size_t count)
{
    arrsetlen(tools->planes, count);
    for (size_t i = 0; i < count; i++)
        tools->planes[i] = faces[i].plane;
    return faces && count <= LIMIT_BRUSH_FACES &&
           polytope_build(&tools->shape, tools->planes, (uint32_t)count) == POLYTOPE_OK;
}

bool solid_from_faces(carve_tools *tools, const carve_face *faces, size_t count, carve_solid *solid)
{
    *solid = (carve_solid){0};
    if (!build_shape(tools, faces, count))
        return false;
    const polytope *shape = &tools->shape;
    for (size_t i = 0; i < arrlenu(shape->faces); i++)
        if (i == 0 || shape->faces[i].plane != shape->faces[i - 1].plane)
            arrput(solid->faces, faces[shape->faces[i].plane]);
    arrappend(solid->corners, shape->corners);
    solid->mins = shape->mins;
    solid->maxs = shape->maxs;
    return true;
}

void solid_free(carve_solid *solid)
{
    arrfree(solid->faces);
    arrfree(solid->corners);
}

/* How far corners reach in front of a plane. */
static double reach_past(const dvec3 *corners, plane cut)
{
    double furthest = -INFINITY;
    for (size_t i = 0; i < arrlenu(corners); i++)
        furthest = dmax(furthest, dvec_dot(cut.normal, corners[i]));
    return furthest - cut.distance;
}

static carve_face turned_round(carve_face face)
{
    face.plane = plane_flipped(&face.plane);
    face.is_flipped = !face.is_flipped;
    return face;
}

/* The least depth behind any face of what the faces enclose; zero if that is nothing. */
static double thickness_within(carve_tools *tools, const carve_face *faces)
{
    if (!build_shape(tools, faces, arrlenu(faces)))
        return 0;
    double least = INFINITY;
    for (size_t i = 0; i < arrlenu(faces); i++)
        least = dmin(least, reach_past(tools->shape.corners, turned_round(faces[i]).plane));
    return least;
}

/* The faces of the piece that cuts[index] makes after all others among the first `count`. */
static void list_piece_faces(const carve_solid *whole, const carve_face *cuts, size_t count,
                             size_t index, carve_face **faces)
{
    arrclear(*faces);
    arrappend(*faces, whole->faces);
    arrput(*faces, turned_round(cuts[index]));
    for (size_t i = 0; i < count; i++)
        if (i != index)
            arrput(*faces, cuts[i]);
}

static bool is_axial(const carve_face *face)
{
    return dvec_reach(face->plane.normal) == 1;
}

static void move_to_end(carve_face *cuts, size_t count, size_t index)
{
    carve_face moved = cuts[index];
    for (size_t i = index; i + 1 < count; i++)
        cuts[i] = cuts[i + 1];
    cuts[count - 1] = moved;
}

/* A piece only shrinks by being cut later. So giving each place, from the last, to the cut whose
 * piece is thickest there makes the thinnest as thick as it can be (Lawler 1973). With many cuts,
 * the first that is thick enough will do. */
static void order_cuts(carve_tools *tools, const carve_solid *whole, carve_face *cuts)
{
    carve_face *faces = NULL;
    for (size_t count = arrlenu(cuts); count > 1; count--) {
        size_t best = 0;
        double best_score = -1;
        for (size_t i = count; i-- > 0 && count - i <= MAX_CUTS_TO_ORDER;) {
            list_piece_faces(whole, cuts, count, i, &faces);
            double score = dmin(thickness_within(tools, faces), AMPLE_THICKNESS);
            /* Axial cuts go first where they can, and leave plain boxes. */
            score += score == AMPLE_THICKNESS && !is_axial(&cuts[i]);
            if (score > best_score) {
                best = i;
                best_score = score;
            }
            if (count > MAX_CUTS_TO_ORDER && score >= AMPLE_THICKNESS)
                break;
        }
        move_to_end(cuts, count, best);
    }
    arrfree(faces);
}

/* Lists the carver's faces that bound the hole. Returns false if the hole would be a sliver. */
static bool find_cuts(carve_tools *tools, const carve_solid *whole, const carve_solid *carver,
                      double sliver, carve_face **cuts)
{
    carve_face *faces = NULL;
    arrappend(faces, whole->faces);
    for (size_t i = 0; i < arrlenu(carver->faces); i++) {
        carve_face cut = carver->faces[i];
        cut.is_cut = true;
        arrput(faces, cut);
    }
    bool overlaps = thickness_within(tools, faces) > sliver;
    for (size_t i = 0; faces && overlaps && i < arrlenu(tools->shape.faces); i++)
        if (tools->shape.faces[i].plane >= arrlenu(whole->faces))
            arrput(*cuts, faces[tools->shape.faces[i].plane]);
    arrfree(faces);
    return overlaps;
}

/* A cut that would take off only a shaving is not made. The shaving then stays with the later
 * pieces, or goes with the hole, and no crack is left between pieces. */
static void make_cuts(carve_tools *tools, const carve_solid *whole, carve_face *cuts, double sliver,
                      carve_solid **pieces)
{
    carve_face *faces = NULL;
    size_t made = 0;
    for (size_t i = 0; i < arrlenu(cuts); i++) {
        cuts[made] = cuts[i];
        list_piece_faces(whole, cuts, made, made, &faces);
        carve_solid piece;
        if (!solid_from_faces(tools, faces, arrlenu(faces), &piece))
            continue;
        made += reach_past(piece.corners, cuts[made].plane) >= sliver;
        if (thickness_within(tools, faces) >= sliver)
            arrput(*pieces, piece);
        else
            solid_free(&piece);
    }
    arrfree(faces);
}

/* A brush that is drawn as thin as a sliver must not vanish for being carved. */
static double sliver_for(carve_tools *tools, const carve_solid *whole)
{
    double thickness = thickness_within(tools, whole->faces);
    return thickness < tools->sliver + ON_PLANE ? thickness / 2 : tools->sliver;
}

bool subtract_from_pieces(carve_tools *tools, carve_solid **pieces, const carve_solid *carver)
{
    carve_solid *left = NULL;
    carve_face *cuts = NULL;
    bool changed = false;
    for (size_t i = 0; i < arrlenu(*pieces); i++) {
        carve_solid *whole = &(*pieces)[i];
        arrclear(cuts);
        bool is_near = solid_bounds_overlap(whole, carver, 0);
        double sliver = is_near ? sliver_for(tools, whole) : 0;
        if (!is_near || !find_cuts(tools, whole, carver, sliver, &cuts)) {
            arrput(left, *whole);
            continue;
        }
        order_cuts(tools, whole, cuts);
        make_cuts(tools, whole, cuts, sliver, &left);
        solid_free(whole);
        changed = true;
    }
    arrfree(cuts);
    arrfree(*pieces);
    *pieces = left;
    return changed;
}

/* The one face of `solid` that `other` is not behind, or NULL if there is not just one. */
static const carve_face *face_towards(const carve_solid *solid, const carve_solid *other)
{
    const carve_face *found = NULL;
    for (size_t i = 0; i < arrlenu(solid->faces); i++) {
        if (reach_past(other->corners, solid->faces[i].plane) <= ON_PLANE)
            continue;
        if (found)
            return NULL;
        found = &solid->faces[i];
    }
    return found;
}

/* Two solids that meet face to face make a convex whole if each is within the other's other
 * faces. */
static bool join_pair(carve_tools *tools, const carve_solid *a, const carve_solid *b,
                      carve_solid *joined)
{
    if (!solid_bounds_overlap(a, b, -ON_PLANE))
        return false;
    const carve_face *from_a = face_towards(a, b), *from_b = from_a ? face_towards(b, a) : NULL;
    if (!from_b ||
        dvec_reach(dvec_add(from_a->plane.normal, from_b->plane.normal)) > OPPOSITE_NORMALS ||
        fabs(from_a->plane.distance + from_b->plane.distance) > ON_PLANE)
        return false;
    carve_face *faces = NULL;
    for (int cut = 0; cut < 2; cut++) /* Of two faces in one plane the first is kept. */
        for (size_t i = 0; i < arrlenu(a->faces) + arrlenu(b->faces); i++) {
            const carve_face *face =
                i < arrlenu(a->faces) ? &a->faces[i] : &b->faces[i - arrlenu(a->faces)];
            if (face != from_a && face != from_b && face->is_cut == cut)
                arrput(faces, *face);
        }
    bool is_joined = solid_from_faces(tools, faces, arrlenu(faces), joined);
    arrfree(faces);
    return is_joined;
}

void merge_pieces(carve_tools *tools, carve_solid **pieces)
{
    carve_solid *merged = NULL;
    for (size_t next = 0; next < arrlenu(*pieces); next++) {
        carve_solid piece = (*pieces)[next], joined;
        for (size_t i = arrlenu(merged); i-- > 0;) {
            if (!join_pair(tools, &merged[i], &piece, &joined))
                continue;
            solid_free(&merged[i]);
            solid_free(&piece);
            arrdel(merged, i);
            piece = joined;
            i = arrlenu(merged); /* The larger piece may now fit one that it did not. */
        }
        arrput(merged, piece);
    }
    arrfree(*pieces);
    *pieces = merged;
}
