#include "gaps.h"

#include "mapcc/base/heap.h"

/* In widths of the player: the widest gap, and how far behind a clip brush
 * the wall that it only smooths. */
#define GAP_REACH 4
#define SMOOTHING_DEPTH 3
#define JUST_INSIDE 0.25
/* So many directions across that one of them meets both ends of a thin wall, at any angle. */
#define ACROSS_DIRECTIONS 16
/* Each wall must face the way across to within 25 degrees, or they may only make a corner. */
#define FACING_COSINE (-0.9)
#define MOST_SAMPLES_A_LEG 64

/* The gap that a way has gone through so far. */
typedef struct passage {
    gap found;
    bool is_through;
} passage;

typedef struct gap_search {
    const reach_graph *graph;
    passage *passages; /* For each node on the way to an escape. */
    gap *intended;     /* A stb_ds array of those on the ways to sensors. */
} gap_search;

static const gap no_gap = {.clip = HULL_NONE, .room = INFINITY};

static bool is_invisible_wall(const playfield *level, const hull_hit *hit, dvec3 direction)
{
    dvec3 eye = dvec_from(hit->position);
    eye.z += player_maxs(&level->player).z - level->player.step;
    double depth = SMOOTHING_DEPTH * player_width(&level->player);
    hull_query sight = {.start = dvec_round(eye),
                        .end = dvec_round(dvec_along(eye, direction, depth)),
                        .channel.blocks = HULL_MASK_SIGHT};
    return !(hit->contents & HULL_MASK_CAMERA) && !hull_scene_trace_any(level->fixed, &sight);
}

/* How far the clip goes on from a point in it, up to twice a gap's reach. */
static double clip_extent(const playfield *level, dvec3 from, dvec3 direction)
{
    double far = 2 * GAP_REACH * player_width(&level->player);
    hull_query through = {.start = dvec_round(from),
                          .end = dvec_round(dvec_along(from, direction, far)),
                          .channel.blocks = HULL_CONTENTS_PLAYER_CLIP};
    hull_crossing first;
    hull_list found =
        hull_scene_trace_multi(level->fixed, &through, HULL_MULTI_WHOLE_PATH, &first, 1);
    return found.count > 0 && first.entry.started_inside ? first.clear_fraction * far : 0;
}

/* Whether the hit is on the end of a clip wall: one that goes on behind it for further than it is
 * thick. Between the sides of walls is a corridor, and no gap. */
static bool is_wall_end(const playfield *level, const hull_hit *hit)
{
    dvec3 inward = dvec(-hit->normal.x, -hit->normal.y, 0), across = dvec(inward.y, -inward.x, 0);
    dvec3 within = dvec_along(dvec_from(hit->point), inward, JUST_INSIDE);
    double thickness =
        clip_extent(level, within, across) + clip_extent(level, within, dvec_scale(across, -1));
    return clip_extent(level, within, inward) > thickness &&
           thickness < GAP_REACH * player_width(&level->player);
}

static hull_shape flat_box(double half_width)
{
    return hull_box(dvec_round(dvec(-half_width, -half_width, 0)),
                    dvec_round(dvec(half_width, half_width, 1)));
}

/* It feels with a box half as wide as the player, since a way is only known as straight legs, which
 * cut the corners that the player slid round. */
static gap measure_gap(const playfield *level, dvec3 point)
{
    double width = player_width(&level->player), far = GAP_REACH * width;
    hull_query aside = {.start = dvec_round(point),
                        .shape = flat_box(far),
                        .channel.blocks = HULL_CONTENTS_PLAYER_CLIP};
    gap narrowest = no_gap;
    if (!hull_scene_overlaps(level->fixed, &aside))
        return narrowest;
    aside.shape = flat_box(width / 4);
    aside.channel.blocks = HULL_MASK_PLAYER;
    for (int i = 0; i < ACROSS_DIRECTIONS; i++) {
        gap found = {aside.start, HULL_NONE, 0};
        hull_hit walls[2];
        bool faces_both = true;
        for (int side = 0; side < 2; side++) {
            dvec3 direction = compass(i + side * ACROSS_DIRECTIONS, 2 * ACROSS_DIRECTIONS);
            aside.end = dvec_round(dvec_along(point, direction, far));
            if (hull_scene_trace(level->fixed, &aside, &walls[side]) &&
                is_invisible_wall(level, &walls[side], direction) &&
                is_wall_end(level, &walls[side]))
                found.clip = walls[side].solid;
            /* A miss has no normal. */
            faces_both &= dvec_dot(dvec_from(walls[side].normal), direction) < FACING_COSINE;
            found.room += walls[side].fraction * far;
        }
        found.position = dvec_round(
            dvec_scale(dvec_add(dvec_from(walls[0].position), dvec_from(walls[1].position)), 0.5));
        if (faces_both && found.clip != HULL_NONE && found.room < dmin(far, narrowest.room))
            narrowest = found;
    }
    return narrowest;
}

/* Measures at points from the node where a leg starts to its end, or to the start of its flight.
 * Returns a stb_ds array. */
static gap *measure_leg(const reach_graph *graph, const event *leg, bool with_flight)
{
    bool is_teleport = leg->kind == EVENT_ARRIVES && leg->stance == IN_AIR;
    if (leg->from == HULL_NONE || is_teleport)
        return NULL;
    hull_vec3 *points = NULL;
    arrput(points, graph->nodes[leg->from].arrival.position);
    if (with_flight)
        add_flight_trail(graph, leg, &points);
    arrput(points, leg->has_flight && !with_flight ? leg->flight.start : leg->position);

    gap *samples = NULL;
    double spacing = player_width(&graph->level.player) / 4;
    for (size_t i = 1; i < arrlenu(points); i++) {
        dvec3 from = dvec_from(points[i - 1]), move = dvec_sub(dvec_from(points[i]), from);
        int count = (int)dmin(ceil(hypot(move.x, move.y) / spacing), MOST_SAMPLES_A_LEG);
        for (int k = 1; k <= count; k++)
            arrput(samples, measure_gap(&graph->level, dvec_along(from, move, (double)k / count)));
    }
    arrfree(points);
    return samples;
}

static void mark_way(const reach_graph *graph, uint32_t node, bool *is_on_a_way)
{
    for (; node != HULL_NONE && !is_on_a_way[node]; node = graph->nodes[node].arrival.from)
        is_on_a_way[node] = true;
}

static gap *list_intended_gaps(const reach_graph *graph)
{
    bool *is_on_a_way = heap_zeros(arrlenu(graph->nodes), sizeof(bool));
    for (size_t i = 0; i < arrlenu(graph->touchers); i++)
        mark_way(graph, graph->touchers[i], is_on_a_way);
    gap *intended = NULL;
    for (size_t i = 0; i < arrlenu(graph->nodes); i++) {
        gap *samples = is_on_a_way[i] ? measure_leg(graph, &graph->nodes[i].arrival, true) : NULL;
        for (size_t k = 0; k < arrlenu(samples); k++) {
            if (samples[k].clip != HULL_NONE)
                arrput(intended, samples[k]);
        }
        arrfree(samples);
    }
    heap_free(is_on_a_way);
    return intended;
}

/* The first of a stb_ds array of gaps that a player at this point is in, or else no gap. */
static gap find_gap_at(const reach_graph *graph, const gap *gaps, hull_vec3 point)
{
    for (size_t i = 0; i < arrlenu(gaps); i++) {
        double distance = dvec_length(dvec_sub(dvec_from(gaps[i].position), dvec_from(point)));
        if (distance < gaps[i].room / 2 + player_width(&graph->level.player))
            return gaps[i];
    }
    return no_gap;
}

static passage pass_leg(const gap_search *search, const event *leg, bool with_flight)
{
    passage passed =
        leg->from == HULL_NONE ? (passage){no_gap, false} : search->passages[leg->from];
    gap *samples = passed.is_through ? NULL : measure_leg(search->graph, leg, with_flight);
    for (size_t i = 0; i < arrlenu(samples) && !passed.is_through; i++) {
        if (samples[i].clip == HULL_NONE ||
            find_gap_at(search->graph, search->intended, samples[i].position).clip != HULL_NONE)
            passed.is_through = passed.found.clip != HULL_NONE;
        else if (samples[i].room < passed.found.room)
            passed.found = samples[i];
    }
    arrfree(samples);
    return passed;
}

/* Along one edge of a wide gap, the far wall is easily missed. A way that went there takes the gap
 * from one that found it. */
static void share_gaps(const gap_search *search, const bool *is_on_a_way)
{
    const reach_graph *graph = search->graph;
    gap *known = NULL;
    for (size_t i = 0; i < arrlenu(graph->nodes); i++) {
        if (is_on_a_way[i] && search->passages[i].is_through &&
            find_gap_at(graph, known, search->passages[i].found.position).clip == HULL_NONE)
            arrput(known, search->passages[i].found);
    }
    for (size_t i = 0; i < arrlenu(graph->nodes); i++) {
        const event *arrival = &graph->nodes[i].arrival;
        if (!is_on_a_way[i] || search->passages[i].found.clip != HULL_NONE ||
            arrival->from == HULL_NONE)
            continue;
        search->passages[i] = search->passages[arrival->from];
        if (search->passages[i].found.clip == HULL_NONE)
            search->passages[i].found = find_gap_at(graph, known, arrival->position);
    }
    arrfree(known);
}

gap *find_escape_gaps(const reach_graph *graph)
{
    size_t node_count = arrlenu(graph->nodes), count = arrlenu(graph->escapes);
    gap_search search = {graph, heap_array(node_count, sizeof(passage)),
                         count > 0 ? list_intended_gaps(graph) : NULL};
    bool *is_on_a_way = heap_zeros(node_count, sizeof(bool));
    for (size_t i = 0; i < count; i++)
        mark_way(graph, graph->escapes[i].from, is_on_a_way);
    for (size_t i = 0; i < node_count; i++) {
        if (is_on_a_way[i])
            search.passages[i] = pass_leg(&search, &graph->nodes[i].arrival, true);
    }
    share_gaps(&search, is_on_a_way);
    gap *gaps = heap_array(count, sizeof *gaps);
    for (size_t i = 0; i < count; i++)
        gaps[i] = pass_leg(&search, &graph->escapes[i], false).found;
    heap_free(is_on_a_way);
    heap_free(search.passages);
    arrfree(search.intended);
    return gaps;
}
