#include "partition.h"

#include "base/heap.h"
#include "base/parallel.h"
#include "budget.h"
#include "splitter.h"

enum {
    /* The top of the tree is split a level at a time, until there are enough parts to share out. */
    MAX_TOP_LEVELS = 8,
    PARTS_WANTED = 32,
    LEAST_PART_PIECES = 96,

    /* Limits, for each face of a brush and for any map. Real maps stay far below them. */
    WORK_PER_FACE = 2000,
    WORK_ALLOWANCE = 100 << 20,
    BYTES_PER_FACE = 400,
    BYTES_ALLOWANCE = 64 << 20,
    WORK_PER_NODE = 200
};

/* A region near the top of the tree, which is either split once or built to its leaves. */
typedef struct part {
    region area;
    uint32_t depth;
    arena memory;
    bool is_split;
    plane cut;
    uint32_t first_half; /* The two halves are consecutive parts. */
    bsp_node *nodes;
    uint32_t root;
} part;

typedef struct partitioning {
    part *parts;
    uint32_t *pending; /* The parts for the tasks at hand. */
    double tolerance;
    budget work;
    size_t byte_limit; /* For each part. */
} partitioning;

typedef struct builder {
    partitioning *shared;
    arena memory;
    bsp_node *nodes;
    uint64_t unreported_work;
} builder;

static bool within_budget(builder *state, uint32_t depth)
{
    if (depth >= HULL_MAX_BSP_DEPTH || state->memory.reserved_bytes > state->shared->byte_limit)
        budget_give_up(&state->shared->work);
    return budget_allows(&state->shared->work, &state->unreported_work);
}

static bool is_leaf(const region *area)
{
    return area->is_solid || area->piece_count == 0;
}

/* Returns false if the region is a leaf. */
static bool find_cut(region *area, partitioning *shared, arena *memory, plane *cut)
{
    if (is_leaf(area))
        return false;
    if (choose_splitter(area, shared->tolerance, cut))
        return true;
    *area = region_refreshed(area, shared->tolerance, memory);
    if (is_leaf(area))
        return false;
    if (choose_splitter(area, shared->tolerance, cut))
        return true;
    budget_give_up(&shared->work); /* No BSP is better than a wrong one. */
    return false;
}

/* Returns the child that stands for the node, which is a leaf if it would separate nothing. */
static uint32_t add_node(bsp_node **nodes, const plane *cut, const uint32_t children[2])
{
    if (children[0] == children[1])
        return children[0];
    hull_vec3 normal = dvec_round(cut->normal);
    /* Adding zero makes a negative zero positive, so that equal planes have equal bytes. */
    bsp_node node = {
        {{normal.x + 0.0f, normal.y + 0.0f, normal.z + 0.0f}, (float)cut->distance + 0.0f},
        {children[0], children[1]}};
    arrput(*nodes, node);
    return (uint32_t)arrlenu(*nodes) - 1;
}

static uint32_t build_subtree(builder *state, region area, uint32_t depth)
{
    plane cut;
    if (!find_cut(&area, state->shared, &state->memory, &cut) || !within_budget(state, depth))
        return area.is_solid ? HULL_BSP_SOLID : BSP_OPEN;
    state->unreported_work += WORK_PER_NODE;
    uint32_t children[2];
    for (int side = 0; side < 2; side++) {
        arena_mark mark = state->memory.top;
        plane facing = side == 0 ? cut : plane_flipped(&cut);
        region half = region_behind(&area, &facing, state->shared->tolerance, &state->memory,
                                    &state->unreported_work);
        children[side] = build_subtree(state, half, depth + 1);
        state->memory.top = mark;
    }
    return add_node(&state->nodes, &cut, children);
}

static void build_part(void *context, size_t task)
{
    builder state = {.shared = context};
    part *job = &state.shared->parts[state.shared->pending[task]];
    job->root = build_subtree(&state, job->area, job->depth);
    job->nodes = state.nodes;
    budget_report(&state.shared->work, &state.unreported_work);
    arena_free(&state.memory);
}

/* There are two tasks for each pending part. */
static void make_half(void *context, size_t task)
{
    partitioning *shared = context;
    const part *whole = &shared->parts[shared->pending[task / 2]];
    part *half = &shared->parts[whole->first_half + task % 2];
    plane facing = task % 2 == 0 ? whole->cut : plane_flipped(&whole->cut);
    uint64_t work = 0;
    half->depth = whole->depth + 1;
    half->area = region_behind(&whole->area, &facing, shared->tolerance, &half->memory, &work);
}

static void split_top(partitioning *shared, uint32_t threads)
{
    enum {
        LEAST_PIECES_FOR_THREADS = 8192
    };
    size_t total = shared->parts[0].area.piece_count, first = 0;
    for (int depth = 0; depth < MAX_TOP_LEVELS; depth++) {
        size_t end = arrlenu(shared->parts), pieces = 0;
        arrclear(shared->pending);
        for (size_t i = first; i < end; i++) {
            part *job = &shared->parts[i];
            pieces += job->area.piece_count;
            /* The top's pieces are all kept, so stop if they multiply. */
            if (job->area.piece_count < LEAST_PART_PIECES || pieces > 2 * total ||
                job->area.piece_count < total / PARTS_WANTED ||
                !find_cut(&job->area, shared, &job->memory, &job->cut))
                continue;
            job->is_split = true;
            job->first_half = (uint32_t)arrlenu(shared->parts);
            arrput(shared->pending, (uint32_t)i);
            arrput(shared->parts, (part){0});
            arrput(shared->parts, (part){0});
        }
        parallel_for(pieces < LEAST_PIECES_FOR_THREADS ? 1 : threads, 2 * arrlenu(shared->pending),
                     make_half, shared);
        first = end;
    }
}

/* Largest first, so that no thread is left with a long task at the end. */
static void list_unsplit_parts(partitioning *shared)
{
    arrclear(shared->pending);
    for (uint32_t i = 0; i < arrlenu(shared->parts); i++) {
        if (shared->parts[i].is_split)
            continue;
        size_t at = arrlenu(shared->pending);
        arrput(shared->pending, i);
        for (; at > 0 && shared->parts[shared->pending[at - 1]].area.piece_count <
                             shared->parts[i].area.piece_count;
             at--)
            shared->pending[at] = shared->pending[at - 1];
        shared->pending[at] = i;
    }
}

static uint32_t moved_child(uint32_t child, size_t offset)
{
    return child & HULL_BSP_LEAF ? child : child + (uint32_t)offset;
}

static uint32_t join_parts(part *parts, uint32_t index, bsp_node **nodes)
{
    part *job = &parts[index];
    if (job->is_split) {
        uint32_t children[2];
        for (uint32_t side = 0; side < 2; side++)
            children[side] = join_parts(parts, job->first_half + side, nodes);
        return add_node(nodes, &job->cut, children);
    }
    size_t offset = arrlenu(*nodes);
    for (size_t i = 0; i < arrlenu(job->nodes); i++) {
        bsp_node node = job->nodes[i];
        for (int side = 0; side < 2; side++)
            node.children[side] = moved_child(node.children[side], offset);
        arrput(*nodes, node);
    }
    return moved_child(job->root, offset);
}

static void set_limits(partitioning *shared, const region *world)
{
    uint64_t faces = 0;
    for (uint32_t i = 0; i < world->piece_count; i++)
        faces += world->pieces[i]->plane_count;
    uint64_t bytes = BYTES_ALLOWANCE + BYTES_PER_FACE * faces;
    shared->work.limit = WORK_ALLOWANCE + WORK_PER_FACE * faces;
    shared->byte_limit = bytes < SIZE_MAX ? (size_t)bytes : SIZE_MAX;
}

bool partition_world(solid_set *solids, uint32_t threads, bsp_tree *tree)
{
    arena *brushes = NULL;
    partitioning shared = {.tolerance = tree->tolerance};
    part world = {.area = region_of_world(solids, &tree->box, threads, &brushes)};
    if (!solids->outlives_bsp)
        solids_free_exact(solids);
    set_limits(&shared, &world.area);
    arrput(shared.parts, world);
    split_top(&shared, threads);
    list_unsplit_parts(&shared);
    parallel_for(threads, arrlenu(shared.pending), build_part, &shared);

    for (size_t i = 0; i < arrlenu(brushes); i++)
        arena_free(&brushes[i]);
    size_t node_count = arrlenu(shared.parts);
    for (size_t i = 0; i < arrlenu(shared.parts); i++) {
        arena_free(&shared.parts[i].memory);
        node_count += arrlenu(shared.parts[i].nodes);
    }
    bool finished = !atomic_load(&shared.work.exceeded) && node_count < HULL_BSP_LEAF / 2;
    if (finished) {
        arrsetcap(tree->nodes, node_count);
        tree->root = join_parts(shared.parts, 0, &tree->nodes);
    }
    for (size_t i = 0; i < arrlenu(shared.parts); i++)
        arrfree(shared.parts[i].nodes);
    arrfree(brushes);
    arrfree(shared.parts);
    arrfree(shared.pending);
    return finished;
}
