/* A greedy choice among a sample of the brushes' own planes. A candidate's cost is an estimate of
 * the nodes that its two sides will need, from the planes that each is left with. */
#include "splitter.h"

#include "bake/rounding.h"

/* What cutting a piece costs each side, in planes, beyond the planes that it brings. */
#define CUT_COST 2.0
/* An axial plane wins a near tie: its halves are cheaper to work on, and it is often shared. */
#define SLANT_PENALTY 1.03
/* In tolerances: how far the cell must reach behind a splitter. It is half the overlap that
 * pieces.c asks of a brush, so a side of a brush that is kept there always passes. */
#define LEAST_DEPTH (1.0 / 128)

enum {
    MAX_SAMPLES = 64,
    MAX_FACE_CANDIDATES = 24,
    /* A piece with more faces is worth halving, or the tree would be as deep as it has faces. */
    MANY_FACES = 24,
    HALVING_TRIES = 6,
    /* Fewer pieces than this are cheap however they overlap. */
    CROWD_SIZE = 32,
    MAX_CANDIDATES = MAX_FACE_CANDIDATES + MANY_FACES + HALVING_TRIES
};

typedef struct splitter_search {
    const region *whole;
    double tolerance;
    const piece *samples[MAX_SAMPLES];
    uint32_t sample_count;
    plane candidates[MAX_CANDIDATES];
    uint32_t candidate_count;
} splitter_search;

/* A piece's planes are numbered from its sides on to its faces. */
static plane plane_of_piece(const piece *part, uint32_t number)
{
    for (int side = 0; side < 6; side++)
        if (part->sides >> side & 1 && number-- == 0)
            return side_plane(part->brush->mins, part->brush->maxs, side);
    return part->brush->faces[part->faces[number]].split;
}

static void add_candidate(splitter_search *state, plane cut)
{
    for (uint32_t i = 0; i < state->candidate_count; i++) {
        const plane *known = &state->candidates[i];
        if (known->distance == cut.distance && known->normal.x == cut.normal.x &&
            known->normal.y == cut.normal.y && known->normal.z == cut.normal.z)
            return;
    }
    state->candidates[state->candidate_count++] = cut;
}

/* Slivers are left out while there is anything else: most end up inside their neighbours. */
static void take_samples(splitter_search *state)
{
    const region *whole = state->whole;
    uint32_t wanted = whole->piece_count < MAX_SAMPLES ? whole->piece_count : MAX_SAMPLES;
    uint64_t stride = ((uint64_t)whole->piece_count << 16) / wanted; /* In 16.16 fixed point. */
    for (int pass = 0; pass < 2 && state->sample_count == 0; pass++)
        for (uint32_t i = 0; i < wanted; i++) {
            const piece *part = whole->pieces[i * stride >> 16];
            if (pass == 1 || !part->is_sliver)
                state->samples[state->sample_count++] = part;
        }
}

/* Fibonacci hashing: a pick that is spread out, yet the same on every run. */
static uint32_t scramble(uint32_t number)
{
    return number * 0x9E3779B1u >> 12;
}

static void add_face_candidates(splitter_search *state)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i < state->sample_count; i++)
        total += state->samples[i]->plane_count;
    if (total <= MAX_FACE_CANDIDATES) {
        for (uint32_t i = 0; i < state->sample_count; i++)
            for (uint32_t number = 0; number < state->samples[i]->plane_count; number++)
                add_candidate(state, plane_of_piece(state->samples[i], number));
        return;
    }
    for (uint32_t i = 0; i < MAX_FACE_CANDIDATES; i++) {
        const piece *part = state->samples[i * state->sample_count / MAX_FACE_CANDIDATES];
        add_candidate(state, plane_of_piece(part, scramble(i + total) % part->plane_count));
    }
}

static bool divides(const convex *cell, const plane *cut, double least_depth)
{
    span reach = convex_span(cell, cut);
    return reach.low < -least_depth && reach.high > least_depth;
}

/* A plane through a piece's middle and one of its long edges runs along a prism's axis, or through
 * a cone's tip, and so cuts few faces. */
static void add_halving_candidates(splitter_search *state, const convex *shape)
{
    dvec3 middle = convex_middle(shape);
    for (uint32_t i = 0; i < HALVING_TRIES; i++) {
        uint32_t vertex = scramble(i + 1) % shape->vertex_count;
        dvec3 normal = dvec_unit(dvec_cross(convex_longest_edge(shape, vertex),
                                            dvec_sub(middle, shape->vertices[vertex].at)));
        plane cut = {dvec_from(dvec_round(normal)), 0};
        cut.distance = float_above(dvec_dot(cut.normal, middle));
        if (divides(shape, &cut, state->tolerance))
            add_candidate(state, cut);
    }
}

static double share_behind(const convex *shape, const plane *cut)
{
    uint32_t behind = 0;
    for (uint32_t i = 0; i < shape->vertex_count; i++)
        behind += plane_distance(cut, shape->vertices[i].at) < 0;
    return (double)behind / shape->vertex_count;
}

/* The nodes that a cell with this many planes will need. It is their number to the power 9/8, in
 * square roots since those round alike everywhere. Growing faster than they do is what favours an
 * even split. */
static double likely_nodes(double planes)
{
    return planes * sqrt(sqrt(sqrt(planes)));
}

static double cost_of(const splitter_search *state, const plane *cut)
{
    double margin = state->tolerance, behind = 0, in_front = 0;
    int axis = plane_axis(cut);
    double position = axis == NOT_AXIAL ? 0 : cut->distance * cut->normal.at[axis];
    for (uint32_t i = 0; i < state->sample_count; i++) {
        const piece *part = state->samples[i];
        double planes = part->plane_count;
        span reach;
        bool has_low_plane, has_high_plane;
        if (axis != NOT_AXIAL) {
            reach =
                (span){part->shape.mins.at[axis] - position, part->shape.maxs.at[axis] - position};
            has_low_plane = part->sides >> axis & 1;
            has_high_plane = part->sides >> (axis + 3) & 1;
        } else {
            reach = convex_rough_span(&part->shape, cut);
            if (reach.low < margin && reach.high > -margin && part->shape.vertex_count > 0)
                reach = convex_span(&part->shape, cut);
            has_low_plane = has_high_plane = part->face_count > 0;
        }
        if (reach.high < margin) {
            behind += planes - (has_high_plane && reach.high > -margin);
        } else if (reach.low > -margin) {
            in_front += planes - (has_low_plane && reach.low < margin);
        } else if (part->face_count > MANY_FACES) {
            double share = share_behind(&part->shape, cut);
            behind += planes * share + CUT_COST;
            in_front += planes * (1 - share) + CUT_COST;
        } else {
            behind += planes - (axis != NOT_AXIAL && has_high_plane) + CUT_COST;
            in_front += planes - (axis != NOT_AXIAL && has_low_plane) + CUT_COST;
        }
    }
    return (likely_nodes(behind) + likely_nodes(in_front)) *
           (axis == NOT_AXIAL ? SLANT_PENALTY : 1);
}

static double bounds_volume(const convex *shape)
{
    dvec3 size = dvec_sub(shape->maxs, shape->mins);
    return size.x * size.y * size.z;
}

static bool holds_point(const piece *part, dvec3 point)
{
    for (int axis = 0; axis < 3; axis++)
        if (point.at[axis] < part->shape.mins.at[axis] ||
            point.at[axis] > part->shape.maxs.at[axis])
            return false;
    for (uint32_t i = 0; i < part->face_count; i++)
        if (plane_distance(&part->brush->faces[part->faces[i]].split, point) > 0)
            return false;
    return true;
}

/* Where many brushes overlap in one spot no plane separates them, and most lie inside others.
 * Splitting by the largest one's planes puts those in one solid leaf. Returns NULL if there is no
 * such pile. */
static const piece *largest_in_pile(const splitter_search *state)
{
    if (state->whole->piece_count < CROWD_SIZE)
        return NULL;
    dvec3 probe = convex_middle(&state->samples[state->sample_count / 2]->shape);
    uint32_t holders = 0;
    for (uint32_t i = 0; i < state->sample_count; i++)
        holders += holds_point(state->samples[i], probe);
    if (holders < CROWD_SIZE / 4)
        return NULL;
    const piece *largest = state->samples[0];
    for (uint32_t i = 0; i < state->whole->piece_count; i++) {
        const piece *part = state->whole->pieces[i];
        if (bounds_volume(&part->shape) > bounds_volume(&largest->shape))
            largest = part;
    }
    return largest;
}

static void list_candidates(splitter_search *state)
{
    const piece *largest = largest_in_pile(state);
    if (largest && largest->face_count <= MANY_FACES) {
        for (uint32_t number = 0; number < largest->plane_count; number++)
            add_candidate(state, plane_of_piece(largest, number));
        return;
    }
    add_face_candidates(state);
    const piece *roundest = state->samples[0];
    for (uint32_t i = 1; i < state->sample_count; i++)
        if (state->samples[i]->face_count > roundest->face_count)
            roundest = state->samples[i];
    if (roundest->face_count > MANY_FACES)
        add_halving_candidates(state, &roundest->shape);
}

bool choose_splitter(const region *whole, double tolerance, plane *cut)
{
    splitter_search state;
    state.whole = whole;
    state.tolerance = tolerance;
    state.sample_count = state.candidate_count = 0;
    take_samples(&state);
    list_candidates(&state);
    *cut = state.candidates[0];
    double least = INFINITY;
    for (uint32_t i = 0; i < state.candidate_count && state.candidate_count > 1; i++) {
        double cost = cost_of(&state, &state.candidates[i]);
        if (cost < least) {
            least = cost;
            *cut = state.candidates[i];
        }
    }
    span reach = convex_span(&whole->cell, cut);
    return reach.high > BSP_SLACK * tolerance && reach.low < -LEAST_DEPTH * tolerance;
}
