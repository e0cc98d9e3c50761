/* Finds the sections of a hull file, and picks the code to run on it. */
#include "validate.h"

#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "hull files are used in place, so the runtime needs a little-endian target"
#endif

/* Zero for a section that this release does not know. */
static const uint16_t record_sizes[HULL_SECTION_LIMIT] = {
    [HULL_SECTION_INFO] = sizeof(hull_file_info),
    [HULL_SECTION_STRINGS] = sizeof(char),
    [HULL_SECTION_ENTITIES] = sizeof(hull_file_entity),
    [HULL_SECTION_KEYS] = sizeof(hull_file_key),
    [HULL_SECTION_MODELS] = sizeof(hull_file_model),
    [HULL_SECTION_NODES] = sizeof(hull_file_node),
    [HULL_SECTION_SOLIDS] = sizeof(hull_file_solid),
    [HULL_SECTION_DETAILS] = sizeof(hull_file_detail),
    [HULL_SECTION_PLANES] = sizeof(hull_file_planes),
    [HULL_SECTION_CORNERS] = sizeof(hull_file_corner),
    [HULL_SECTION_EDGES] = sizeof(hull_file_edge),
    [HULL_SECTION_SURFACES] = sizeof(hull_file_surface),
    [HULL_SECTION_PROFILES] = sizeof(hull_file_profile),
    [HULL_SECTION_CONTENT_NAMES] = sizeof(hull_file_content_name),
    [HULL_SECTION_BSP_NODES] = sizeof(hull_file_bsp_node),
    [HULL_SECTION_BSP_PLANES] = sizeof(hull_file_bsp_plane),
    [HULL_SECTION_SPACES] = sizeof(hull_file_space),
    [HULL_SECTION_LEAK] = sizeof(hull_file_leak),
    [HULL_SECTION_LEAK_TRAIL] = sizeof(hull_file_trail_point),
    [HULL_SECTION_VOXEL_GRID] = sizeof(hull_file_voxel_grid),
    [HULL_SECTION_VOXEL_BRICKS] = sizeof(hull_file_voxel_brick),
    [HULL_SECTION_VOXEL_MASKS] = sizeof(hull_file_voxel_mask),
    [HULL_SECTION_GRID] = sizeof(hull_file_grid),
    [HULL_SECTION_GRID_CELLS] = sizeof(uint32_t),
    [HULL_SECTION_GRID_GROUPS] = sizeof(hull_file_grid_group),
    [HULL_SECTION_PACKS] = sizeof(hull_file_pack),
    [HULL_SECTION_PACKED] = sizeof(hull_file_packed),
};

static hull_status check_header(const void *bytes, size_t size)
{
    const hull_file_header *header = bytes;
    size_t magic_size = size < sizeof header->magic ? size : sizeof header->magic;
    if (!bytes || size == 0 || memcmp(bytes, HULL_MAGIC, magic_size) != 0)
        return HULL_ERROR_NOT_A_HULL;
    if (size < sizeof *header)
        return HULL_ERROR_TRUNCATED;
    if ((uintptr_t)bytes % sizeof(uint32_t) != 0)
        return HULL_ERROR_MISALIGNED;
    /* Each format only adds to the one before. */
    if (header->version == 0 || header->version > HULL_FORMAT_VERSION)
        return header->version == 0 ? HULL_ERROR_NOT_A_HULL : HULL_ERROR_NEWER_FORMAT;
    if (header->size > size)
        return HULL_ERROR_TRUNCATED;
    if (header->size < sizeof *header)
        return HULL_ERROR_BAD_SECTION;
    uint64_t checksum = hull_checksum((const char *)bytes + HULL_CHECKSUM_START,
                                      header->size - HULL_CHECKSUM_START);
    if (checksum != (header->checksum[0] | (uint64_t)header->checksum[1] << 32))
        return HULL_ERROR_CHECKSUM;
    return HULL_OK;
}

static hull_status find_sections(hull_world *world, const hull_file_header *header)
{
    const hull_file_section *table = (const hull_file_section *)(header + 1);
    uint64_t used = sizeof *header + (uint64_t)header->section_count * sizeof *table;
    if (used > header->size)
        return HULL_ERROR_BAD_SECTION;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < header->section_count; i++) {
        hull_file_section section = table[i];
        uint64_t end = section.offset + (uint64_t)section.count * section.record_size;
        if (section.offset < used || section.offset % HULL_SECTION_ALIGNMENT != 0 ||
            end > header->size)
            return HULL_ERROR_BAD_SECTION;
        used = end;
        if (section.id >= HULL_SECTION_LIMIT || record_sizes[section.id] == 0) {
            if (section.flags & HULL_SECTION_REQUIRED)
                return HULL_ERROR_NEWER_FORMAT;
            continue;
        }
        if (section.record_size != record_sizes[section.id] || (seen >> section.id & 1))
            return HULL_ERROR_BAD_SECTION;
        seen |= 1u << section.id;
        /* Vector code loads a corner with the float after it. */
        if (section.id == HULL_SECTION_CORNERS && end + sizeof(float) > header->size)
            return HULL_ERROR_BAD_SECTION;
        world->sections[section.id] = (const char *)header + section.offset;
        world->counts[section.id] = section.count;
    }
    return HULL_OK;
}

static void make_empty_world(hull_world *world)
{
    static const hull_file_info info = {.tolerance = HULL_BASE_TOLERANCE};
    static const hull_file_model model = {.entity = HULL_NONE, .node_count = 1};
    static const hull_file_node root = {0};
    memset(world, 0, sizeof *world);
    /* An absent section is empty, and adding zero to its pointer is still defined. */
    for (int id = 0; id < HULL_SECTION_LIMIT; id++)
        world->sections[id] = &root;
    world->sections[HULL_SECTION_INFO] = &info;
    world->sections[HULL_SECTION_MODELS] = &model;
}

HULL_COLD_IF_MINIMAL
hull_status hull_load(hull_world *world, const void *bytes, size_t size)
{
    make_empty_world(world);
    hull_status status = check_header(bytes, size);
    if (status == HULL_OK)
        status = find_sections(world, bytes);
    if (status == HULL_OK)
        status = hull_validate(world);
    if (status == HULL_OK)
        status = hull_validate_spaces(world);
    if (status == HULL_OK) {
        memcpy(world->checksum, ((const hull_file_header *)bytes)->checksum,
               sizeof world->checksum);
    } else {
        make_empty_world(world);
        HULL_COUNT(world, INFO) = HULL_COUNT(world, MODELS) = HULL_COUNT(world, NODES) = 1;
    }
    world->tolerance = HULL_RECORDS(world, hull_file_info, INFO)->tolerance;
    world->kernels = hull_fastest_kernels();
    return status;
}

uint32_t hull_version(void)
{
    return HULL_VERSION_NUMBER;
}

const char *hull_status_text(hull_status status)
{
    switch (status) {
    case HULL_OK:
        return "no error";
    case HULL_ERROR_NOT_A_HULL:
        return "not a hull file";
    case HULL_ERROR_TRUNCATED:
        return "the file is cut short";
    case HULL_ERROR_NEWER_FORMAT:
        return "the file is of a newer format version than this runtime reads";
    case HULL_ERROR_CHECKSUM:
        return "the file is damaged: its checksum does not match";
    case HULL_ERROR_MISALIGNED:
        return "the bytes are not aligned to 4 in memory";
    case HULL_ERROR_BAD_SECTION:
        return "the file is damaged: a section is missing, misplaced or of the wrong size";
    case HULL_ERROR_BAD_INDEX:
        return "the file is damaged: an index is out of range";
    case HULL_ERROR_BAD_NUMBER:
        return "the file is damaged: a number is not finite or is out of range";
    case HULL_ERROR_BAD_TREE:
        return "the file is damaged: a tree is malformed or too deep";
    }
    return "unknown status";
}
