/* The loader's checks of all that a trace reads: names, solids, packs, trees and the grid.
 *
 * Most loops gather their faults and have no early exit, so that compilers can vectorise them. */
#include "validate.h"

#include <string.h>

/* Models are stored about their origins, so a coordinate can be twice the range; a distance or a
 * corner, measured across a brush, can be more. */
#define LARGEST_COORDINATE (4 * HULL_MAX_RANGE)

/* Returns a number with its top bit set if any float is NaN or above `limit` in size. Floats of one
 * sign are ordered as their bits are. */
HULL_INLINE uint32_t floats_exceed(const void *floats, size_t count, float limit)
{
    uint32_t limit_bits, excess = 0;
    memcpy(&limit_bits, &limit, sizeof limit_bits);
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + i * sizeof bits, sizeof bits);
        excess |= limit_bits - (bits & 0x7FFFFFFFu);
    }
    return excess;
}

static hull_status verdict(bool bad_index, uint32_t excess)
{
    return bad_index ? HULL_ERROR_BAD_INDEX : excess >> 31 ? HULL_ERROR_BAD_NUMBER : HULL_OK;
}

static hull_status validate_info(const hull_world *world)
{
    const char *strings = HULL_RECORDS(world, char, STRINGS);
    uint32_t size = HULL_COUNT(world, STRINGS);
    if (HULL_COUNT(world, INFO) != 1 || size == 0 || strings[0] != '\0' ||
        strings[size - 1] != '\0' || HULL_COUNT(world, MODELS) == 0 ||
        HULL_COUNT(world, DETAILS) != HULL_COUNT(world, SOLIDS))
        return HULL_ERROR_BAD_SECTION;

    const hull_file_info *info = HULL_RECORDS(world, hull_file_info, INFO);
    float range = info->tolerance / HULL_BASE_TOLERANCE * HULL_BASE_RANGE;
    if (!(range >= HULL_BASE_RANGE && range <= HULL_MAX_RANGE) || info->seal > HULL_SEAL_LEAKS)
        return HULL_ERROR_BAD_NUMBER;
    return verdict(info->game >= size, floats_exceed(info->brush_mins, 3, LARGEST_COORDINATE) |
                                           floats_exceed(info->brush_maxs, 3, LARGEST_COORDINATE));
}

static hull_status validate_names(const hull_world *world)
{
    uint32_t size = HULL_COUNT(world, STRINGS);
    bool bad = false;
    const hull_file_key *keys = HULL_RECORDS(world, hull_file_key, KEYS);
    for (uint32_t i = 0; i < HULL_COUNT(world, KEYS); i++)
        bad |= (keys[i].key >= size) | (keys[i].value >= size);
    const hull_file_surface *surfaces = HULL_RECORDS(world, hull_file_surface, SURFACES);
    for (uint32_t i = 0; i < HULL_COUNT(world, SURFACES); i++)
        bad |= (surfaces[i].texture >= size) | (surfaces[i].tag >= size);
    for (uint32_t i = 0; i < HULL_COUNT(world, PROFILES); i++)
        bad |= HULL_RECORDS(world, hull_file_profile, PROFILES)[i].name >= size;
    for (uint32_t i = 0; i < HULL_COUNT(world, CONTENT_NAMES); i++)
        bad |= HULL_RECORDS(world, hull_file_content_name, CONTENT_NAMES)[i].name >= size;

    const hull_file_entity *entities = HULL_RECORDS(world, hull_file_entity, ENTITIES);
    uint64_t next_key = 0;
    for (uint32_t i = 0; i < HULL_COUNT(world, ENTITIES); i++) {
        bad |= entities[i].first_key != next_key;
        bad |= (entities[i].model != HULL_NONE) & (entities[i].model >= HULL_COUNT(world, MODELS));
        next_key += entities[i].key_count;
    }
    return verdict(bad || next_key != HULL_COUNT(world, KEYS), 0);
}

static hull_status validate_planes(const hull_world *world)
{
    const hull_file_planes *blocks = HULL_RECORDS(world, hull_file_planes, PLANES);
    uint32_t surfaces = HULL_COUNT(world, SURFACES), excess = 0;
    bool bad = false;
    for (uint32_t i = 0; i < HULL_COUNT(world, PLANES); i++) {
        excess |= floats_exceed(blocks[i].normal, 3 * (size_t)HULL_BLOCK_WIDTH, 1) |
                  floats_exceed(blocks[i].distance, HULL_BLOCK_WIDTH, HULL_UNUSED_DISTANCE);
        const uint16_t *named = blocks[i].surfaces;
        bad |= (named[0] >= surfaces) | (named[1] >= surfaces) | (named[2] >= surfaces) |
               (named[3] >= surfaces);
    }
    size_t floats = 3 * (size_t)HULL_COUNT(world, CORNERS), whole = floats & ~(size_t)7;
    if (floats > 0) {
        const float *corners = HULL_RECORDS(world, float, CORNERS);
        excess |= floats_exceed(corners, whole, LARGEST_COORDINATE) |
                  floats_exceed(corners + whole, floats - whole, LARGEST_COORDINATE);
    }
    return verdict(bad, excess);
}

/* Where the next solid's records must start. Solids share none, which keeps the checks linear. */
typedef struct record_cursor {
    uint32_t block, corner, edge;
} record_cursor;

static bool brush_indices_fit(const hull_world *world, const hull_file_solid *solid,
                              const hull_file_detail *detail, record_cursor *next)
{
    const hull_file_brush *brush = &solid->brush;
    if (brush->first_block != next->block || detail->first_corner != next->corner ||
        detail->first_edge != next->edge ||
        !hull_run_fits(next->block, brush->sweep_blocks, HULL_COUNT(world, PLANES)) ||
        !hull_run_fits(next->corner, detail->corner_count, HULL_COUNT(world, CORNERS)) ||
        !hull_run_fits(next->edge, detail->edge_count, HULL_COUNT(world, EDGES)))
        return false;
    bool bad = (detail->corner_count > HULL_MOST_CORNERS) | (detail->edge_count > HULL_MOST_EDGES) |
               (brush->line_blocks > brush->sweep_blocks) |
               (solid->face_count > brush->line_blocks * HULL_BLOCK_WIDTH) |
               ((brush->sweep_blocks > 0) != (detail->corner_count > 0));
    for (int side = 0; side < 6; side++)
        bad |= brush->side_surfaces[side] >= HULL_COUNT(world, SURFACES);
    const hull_file_edge *edges = HULL_RECORDS(world, hull_file_edge, EDGES);
    for (uint32_t i = next->edge; i < next->edge + detail->edge_count; i++)
        bad |= (edges[i].corners[0] >= detail->corner_count) |
               (edges[i].corners[1] >= detail->corner_count);
    next->block += brush->sweep_blocks;
    next->corner += detail->corner_count;
    next->edge += detail->edge_count;
    return !bad;
}

/* The records from `first` to `end`, which are one model's. */
typedef struct record_run {
    uint32_t first, end;
} record_run;

static bool touch_fits(const hull_world *world, float touch)
{
    return touch >= HULL_LEAST_TOUCH &&
           touch <= HULL_RECORDS(world, hull_file_info, INFO)->tolerance / 2;
}

static hull_status validate_solids(const hull_world *world, uint32_t model_index, record_run stored,
                                   record_cursor *next)
{
    const hull_file_model *model = &HULL_RECORDS(world, hull_file_model, MODELS)[model_index];
    uint32_t excess = 0;
    bool bad = false, bad_number = false;
    for (uint32_t i = stored.first; i < stored.end; i++) {
        const hull_file_solid *solid = &HULL_RECORDS(world, hull_file_solid, SOLIDS)[i];
        const hull_file_detail *detail = &HULL_RECORDS(world, hull_file_detail, DETAILS)[i];
        bad |= (solid->model != model_index) | (solid->entity != model->entity) |
               (detail->source_entity >= HULL_COUNT(world, ENTITIES)) |
               (detail->source_file >= HULL_COUNT(world, STRINGS));
        bad_number |= !touch_fits(world, solid->touch);
        if (solid->kind == HULL_SOLID_BRUSH) {
            const hull_file_brush *brush = &solid->brush;
            bad |= !brush_indices_fit(world, solid, detail, next);
            for (int axis = 0; axis < 3; axis++)
                bad_number |= !((-LARGEST_COORDINATE <= brush->mins[axis]) &
                                (brush->mins[axis] <= brush->maxs[axis]) &
                                (brush->maxs[axis] <= LARGEST_COORDINATE));
        } else {
            bad |= (solid->kind != HULL_SOLID_TRIANGLE) |
                   (solid->triangle.surface >= HULL_COUNT(world, SURFACES)) |
                   (solid->triangle.surface > UINT16_MAX) |
                   ((detail->corner_count | detail->edge_count) != 0);
            excess |= floats_exceed(solid->triangle.corners, 9, LARGEST_COORDINATE);
        }
    }
    return verdict(bad, excess | (uint32_t)bad_number << 31);
}

static hull_status validate_packs(const hull_world *world)
{
    uint32_t excess = 0, used = 0;
    bool bad = false;
    for (uint32_t i = 0; i < HULL_COUNT(world, PACKS); i++) {
        const hull_file_pack *pack = &HULL_RECORDS(world, hull_file_pack, PACKS)[i];
        bad |= (pack->count - 1 >= HULL_PACK_WIDTH) |
               (pack->source_entity >= HULL_COUNT(world, ENTITIES)) |
               (pack->source_file >= HULL_COUNT(world, STRINGS));
        excess |= floats_exceed(pack->corners, 9 * (size_t)HULL_PACK_WIDTH, LARGEST_COORDINATE);
        used += pack->count;
    }
    return verdict(bad || used != HULL_COUNT(world, PACKED), excess);
}

/* Each of a model's packed triangles must name a used lane that has its number. There are as many
 * of them as used lanes, so this checks every lane once. */
static hull_status validate_packed(const hull_world *world, const hull_file_model *model,
                                   uint32_t count)
{
    uint32_t first_number = model->first_solid + model->solid_count - count;
    bool bad = false, bad_number = false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place =
            HULL_RECORDS(world, hull_file_packed, PACKED)[model->first_packed + i].place;
        if (place / HULL_PACK_WIDTH >= HULL_COUNT(world, PACKS))
            return HULL_ERROR_BAD_INDEX;
        const hull_file_pack *pack = solid_pack(world, HULL_PACKED + place);
        uint32_t lane = place % HULL_PACK_WIDTH;
        bad |= (lane >= pack->count) | (pack->numbers[lane] != first_number + i) |
               (pack->surfaces[lane] >= HULL_COUNT(world, SURFACES));
        bad_number |= !touch_fits(world, pack->touch[lane]);
    }
    return verdict(bad, (uint32_t)bad_number << 31);
}

/* How many solids a leaf has; none if it is not one of the model's. */
static uint32_t solids_in_leaf(const hull_world *world, const hull_file_model *model,
                               record_run stored, uint32_t leaf)
{
    uint32_t place = leaf - HULL_PACKED;
    if (place / HULL_PACK_WIDTH >= HULL_COUNT(world, PACKS))
        return leaf - stored.first < stored.end - stored.first;
    const hull_file_pack *pack = solid_pack(world, leaf);
    bool is_own = pack->numbers[0] - model->first_solid < model->solid_count;
    return is_own && place % HULL_PACK_WIDTH == 0 ? pack->count : 0;
}

/* Breadth-first order makes each child node the next one not yet claimed. That rules out cycles and
 * shared subtrees, and shows where each level ends, with no memory. */
static hull_status validate_tree(const hull_world *world, const hull_file_model *model,
                                 record_run stored)
{
    const hull_file_node *nodes = HULL_RECORDS(world, hull_file_node, NODES);
    uint32_t end = model->first_node + model->node_count;
    uint32_t unclaimed = model->first_node + 1, level_end = unclaimed, depth = 1;
    uint32_t solids = 0, excess = 0, bad = 0;
    for (uint32_t i = model->first_node; i < end; i++) {
        if (i == level_end) {
            level_end = unclaimed;
            depth++;
        }
        bad |= i >= unclaimed;
        excess |= floats_exceed(nodes[i].bounds, 6 * (size_t)HULL_NODE_WIDTH, LARGEST_COORDINATE);
        for (uint32_t lane = 0; lane < HULL_NODE_WIDTH; lane++) {
            uint32_t child = nodes[i].children[lane], is_used = nodes[i].contents[lane] != 0;
            uint32_t is_leaf = is_used & child >> 31, is_node = is_used ^ is_leaf;
            uint32_t in_leaf =
                is_leaf ? solids_in_leaf(world, model, stored, child ^ HULL_CHILD_SOLID) : 0;
            bad |= (is_leaf & (in_leaf == 0)) | (is_node & (child != unclaimed));
            unclaimed += is_node;
            solids += in_leaf;
        }
    }
    if (bad || unclaimed != end || depth > HULL_MAX_TREE_DEPTH || solids != model->solid_count)
        return HULL_ERROR_BAD_TREE;
    return verdict(false, excess);
}

static hull_status validate_models(const hull_world *world)
{
    record_cursor next = {0};
    record_run stored = {0, 0};
    uint32_t next_packed = 0, next_node = 0;
    for (uint32_t i = 0; i < HULL_COUNT(world, MODELS); i++) {
        const hull_file_model *model = &HULL_RECORDS(world, hull_file_model, MODELS)[i];
        uint32_t packed = model_packed_count(world, i), unpacked = model->solid_count - packed;
        bool bad = model->first_solid != stored.end + next_packed ||
                   model->first_packed != next_packed || model->first_node != next_node ||
                   packed > model->solid_count ||
                   !hull_run_fits(next_packed, packed, HULL_COUNT(world, PACKED)) ||
                   !hull_run_fits(stored.end, unpacked, HULL_COUNT(world, SOLIDS)) ||
                   !hull_run_fits(next_node, model->node_count, HULL_COUNT(world, NODES)) ||
                   model->entity >= HULL_COUNT(world, ENTITIES);
        uint32_t excess = floats_exceed(model->mins, 3, LARGEST_COORDINATE) |
                          floats_exceed(model->maxs, 3, LARGEST_COORDINATE) |
                          floats_exceed(model->origin, 3, LARGEST_COORDINATE);
        for (int axis = 0; axis < 3; axis++)
            excess |= (uint32_t)(model->mins[axis] > model->maxs[axis]) << 31;
        hull_status status = verdict(bad, excess);
        stored = (record_run){stored.end, stored.end + unpacked};
        if (status == HULL_OK)
            status = validate_solids(world, i, stored, &next);
        if (status == HULL_OK)
            status = validate_packed(world, model, packed);
        if (status == HULL_OK)
            status = validate_tree(world, model, stored);
        if (status != HULL_OK)
            return status;
        next_packed += packed;
        next_node += model->node_count;
    }
    return verdict(stored.end != HULL_COUNT(world, SOLIDS) || next_node != HULL_COUNT(world, NODES),
                   0);
}

static hull_status validate_grid(const hull_world *world)
{
    if (HULL_COUNT(world, GRID) == 0)
        return HULL_OK;
    const hull_file_grid *grid = HULL_RECORDS(world, hull_file_grid, GRID);
    const uint32_t most = INT32_MAX / HULL_CELL_STEPS;
    double cell_count = (double)grid->size[0] * grid->size[1] * grid->size[2];
    if (HULL_COUNT(world, GRID) != 1 || cell_count + 1 != HULL_COUNT(world, GRID_CELLS) ||
        grid->size[0] > most || grid->size[1] > most || grid->size[2] > most)
        return HULL_ERROR_BAD_SECTION;
    if (!(grid->steps_per_unit > 0 && grid->steps_per_unit <= 1) ||
        grid->overhang >= HULL_CELL_STEPS)
        return HULL_ERROR_BAD_NUMBER;

    const uint32_t *cells = HULL_RECORDS(world, uint32_t, GRID_CELLS);
    uint32_t last = HULL_COUNT(world, GRID_CELLS) - 1, groups = HULL_COUNT(world, GRID_GROUPS);
    if (groups == 0 || cells[last] != groups - 1)
        return HULL_ERROR_BAD_INDEX;
    uint32_t stored =
        HULL_RECORDS(world, hull_file_model, MODELS)->solid_count - model_packed_count(world, 0);
    uint32_t places = HULL_COUNT(world, PACKS) * HULL_PACK_WIDTH, bad = 0;
    for (uint32_t i = 0; i < last; i++) {
        uint32_t first = cells[i] & ~HULL_CELL_UNLISTED, end = cells[i + 1] & ~HULL_CELL_UNLISTED;
        if (end - first > HULL_MOST_IN_CELL / HULL_GROUP_WIDTH || end >= groups || first > end)
            return HULL_ERROR_BAD_INDEX;
        hull_cell_list list = hull_cell_list_at(world, first, end);
        for (uint32_t at = 0; at < list.count; at += HULL_GROUP_WIDTH) {
            for (size_t lane = 0; lane < HULL_GROUP_WIDTH; lane++) {
                uint32_t leaf = list.leaves[at + lane];
                bad |= (leaf >= stored) &
                       ((leaf - HULL_PACKED >= places) | (leaf % HULL_PACK_WIDTH != 0));
            }
        }
    }
    return verdict(bad, floats_exceed(grid->origin, 3, LARGEST_COORDINATE));
}

HULL_COLD_IF_MINIMAL
hull_status hull_validate(const hull_world *world)
{
    hull_status status = validate_info(world);
    if (status == HULL_OK)
        status = validate_names(world);
    if (status == HULL_OK)
        status = validate_planes(world);
    if (status == HULL_OK)
        status = validate_packs(world);
    if (status == HULL_OK)
        status = validate_models(world);
    if (status == HULL_OK)
        status = validate_grid(world);
    return status;
}
