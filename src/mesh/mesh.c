/* Finds and checks the mesh's sections. hull_load knows nothing of them, so that a game with no use
 * for a mesh links none of this. */
#include "../file/validate.h"
#include "../hull_mesh.h"

#include <string.h>

/* In hull_mesh.internal. */
enum {
    MESH_GROUPS,
    MESH_IMAGES,
    MESH_SURFACES,
    MESH_STRINGS
};

enum {
    MESH_SECTION_COUNT = HULL_SECTION_MESH_IMAGES - HULL_SECTION_MESH_GROUPS + 1
};

typedef struct mesh_sections {
    const void *records[MESH_SECTION_COUNT];
    uint32_t counts[MESH_SECTION_COUNT];
} mesh_sections;

#define MESH_SLOT(name) (HULL_SECTION_MESH_##name - HULL_SECTION_MESH_GROUPS)

/* hull_load has checked that every section lies within the file. */
static hull_status find_mesh_sections(const hull_file_header *header, mesh_sections *found)
{
    static const uint32_t sizes[MESH_SECTION_COUNT] = {
        [MESH_SLOT(GROUPS)] = sizeof(hull_file_mesh_group),
        [MESH_SLOT(VERTICES)] = sizeof(hull_mesh_vertex),
        [MESH_SLOT(INDICES)] = sizeof(uint32_t),
        [MESH_SLOT(IMAGES)] = sizeof(char)};
    const hull_file_section *table = (const hull_file_section *)(header + 1);
    for (uint32_t i = 0; i < header->section_count; i++) {
        uint32_t slot = table[i].id - HULL_SECTION_MESH_GROUPS;
        if (slot >= MESH_SECTION_COUNT)
            continue;
        if (table[i].record_size != sizes[slot] || found->records[slot])
            return HULL_ERROR_BAD_SECTION;
        found->records[slot] = (const char *)header + table[i].offset;
        found->counts[slot] = table[i].count;
    }
    return HULL_OK;
}

static bool vertices_are_sound(const hull_mesh_vertex *vertices, uint32_t count, hull_aabb bounds)
{
    unsigned sound = 1;
    for (uint32_t i = 0; i < count; i++) {
        hull_vec3 at = vertices[i].position, n = vertices[i].normal;
        sound &=
            (unsigned)((at.x >= bounds.mins.x) & (at.y >= bounds.mins.y) & (at.z >= bounds.mins.z) &
                       (at.x <= bounds.maxs.x) & (at.y <= bounds.maxs.y) & (at.z <= bounds.maxs.z));
        sound &= hull_is_unit_length(n.x, n.y, n.z);
        sound &= fabsf(vertices[i].u) <= FLT_MAX;
        sound &= fabsf(vertices[i].v) <= FLT_MAX;
    }
    return sound;
}

static hull_status validate_mesh_group(const hull_mesh *mesh, const hull_file_mesh_group *group)
{
    if (!hull_run_fits(group->first_vertex, group->vertex_count, mesh->vertex_count) ||
        !hull_run_fits(group->first_index, group->index_count, mesh->index_count) ||
        group->index_count == 0 || group->index_count % 3 != 0)
        return HULL_ERROR_BAD_INDEX;
    unsigned in_range = 1;
    for (uint32_t i = 0; i < group->index_count; i++)
        in_range &=
            mesh->indices[group->first_index + i] - group->first_vertex < group->vertex_count;
    if (!in_range)
        return HULL_ERROR_BAD_INDEX;
    hull_aabb bounds = hull_stored_bounds(group->mins, group->maxs);
    return group->width > 0 && group->height > 0 && hull_aabb_is_valid(bounds) &&
                   vertices_are_sound(mesh->vertices + group->first_vertex, group->vertex_count,
                                      bounds)
               ? HULL_OK
               : HULL_ERROR_BAD_NUMBER;
}

/* The groups' runs follow one another, so each vertex and index is looked at once. */
static hull_status validate_mesh(const hull_mesh *mesh, const hull_world *world,
                                 uint32_t image_bytes)
{
    const char *images = mesh->internal[MESH_IMAGES];
    if (image_bytes > 0 && images[image_bytes - 1] != '\0')
        return HULL_ERROR_BAD_SECTION;
    const hull_file_mesh_group *groups = mesh->internal[MESH_GROUPS];
    uint32_t model = 0, next_vertex = 0, next_index = 0;
    for (uint32_t i = 0; i < mesh->group_count; i++) {
        const hull_file_mesh_group *group = &groups[i];
        if (group->model < model || group->model >= HULL_COUNT(world, MODELS) ||
            group->surface >= HULL_COUNT(world, SURFACES) || group->image >= image_bytes ||
            group->first_vertex != next_vertex || group->first_index != next_index)
            return HULL_ERROR_BAD_INDEX;
        hull_status status = validate_mesh_group(mesh, group);
        if (status != HULL_OK)
            return status;
        model = group->model;
        next_vertex += group->vertex_count;
        next_index += group->index_count;
    }
    return next_vertex == mesh->vertex_count && next_index == mesh->index_count
               ? HULL_OK
               : HULL_ERROR_BAD_INDEX;
}

hull_status hull_load_mesh(hull_mesh *mesh, const hull_world *world, const void *bytes)
{
    *mesh = (hull_mesh){.vertices = NULL};
    /* Every hull has strings, and the empty world has none. */
    if (HULL_COUNT(world, STRINGS) == 0)
        return HULL_OK;
    const hull_file_header *header = bytes;
    uintptr_t offset = (uintptr_t)world->sections[HULL_SECTION_STRINGS] - (uintptr_t)bytes;
    if (!bytes || offset > UINT32_MAX || offset % HULL_SECTION_ALIGNMENT != 0 ||
        memcmp(header->checksum, world->checksum, sizeof world->checksum) != 0 ||
        offset >= header->size)
        return HULL_ERROR_NOT_A_HULL;
    mesh_sections found = {.counts = {0}};
    hull_status status = find_mesh_sections(header, &found);
    if (status != HULL_OK)
        return status;
    hull_mesh loaded = {.vertices = found.records[MESH_SLOT(VERTICES)],
                        .indices = found.records[MESH_SLOT(INDICES)],
                        .vertex_count = found.counts[MESH_SLOT(VERTICES)],
                        .index_count = found.counts[MESH_SLOT(INDICES)],
                        .group_count = found.counts[MESH_SLOT(GROUPS)],
                        .is_baked = found.counts[MESH_SLOT(IMAGES)] > 0,
                        .internal = {[MESH_GROUPS] = found.records[MESH_SLOT(GROUPS)],
                                     [MESH_IMAGES] = found.records[MESH_SLOT(IMAGES)],
                                     [MESH_SURFACES] = world->sections[HULL_SECTION_SURFACES],
                                     [MESH_STRINGS] = world->sections[HULL_SECTION_STRINGS]}};
    status = validate_mesh(&loaded, world, found.counts[MESH_SLOT(IMAGES)]);
    if (status == HULL_OK)
        *mesh = loaded;
    return status;
}

bool hull_get_mesh_group(const hull_mesh *mesh, uint32_t index, hull_mesh_group *group)
{
    if (index >= mesh->group_count)
        return false;
    const hull_file_mesh_group *record =
        (const hull_file_mesh_group *)mesh->internal[MESH_GROUPS] + index;
    const hull_file_surface *surfaces = mesh->internal[MESH_SURFACES];
    const char *texture =
        (const char *)mesh->internal[MESH_STRINGS] + surfaces[record->surface].texture;
    const char *image = (const char *)mesh->internal[MESH_IMAGES] + record->image;
    *group = (hull_mesh_group){.texture = texture,
                               .image = image[0] != '\0' ? image : texture,
                               .first_index = record->first_index,
                               .index_count = record->index_count,
                               .first_vertex = record->first_vertex,
                               .vertex_count = record->vertex_count,
                               .bounds = hull_stored_bounds(record->mins, record->maxs),
                               .model = record->model,
                               .surface = record->surface,
                               .contents = record->contents,
                               .flags = record->flags,
                               .width = record->width,
                               .height = record->height};
    return true;
}

uint32_t hull_first_mesh_group(const hull_mesh *mesh, uint32_t model)
{
    const hull_file_mesh_group *groups = mesh->internal[MESH_GROUPS];
    uint32_t low = 0, high = mesh->group_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (groups[middle].model < model)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
