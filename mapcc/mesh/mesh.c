#include "mesh.h"

#include "base/heap.h"
#include "base/intern.h"
#include "groups.h"
#include "level/weld.h"
#include "visibility.h"

#include <string.h>

static void add_model(const mesh_input *input, uint32_t model, mesh_records *records)
{
    fragment_list fragments = find_fragments(input, model);
    if (!fragments.fragments)
        return;
    outlines shapes = stitch_fragments(input, fragments);
    merge_regions(&shapes);
    add_groups(&shapes, model, records);
    arrfree(shapes.points);
    arrfree(shapes.edges);
    arrfree(shapes.fragments);
}

static char *name_images(const level *source, hull_file_mesh_group *groups)
{
    intern_table names = {0};
    intern_add(&names, "", 0);
    for (size_t i = 0; i < arrlenu(groups); i++) {
        const char *image = source->surface_images[groups[i].surface].image;
        uint32_t number = intern_add(&names, image, strlen(image));
        groups[i].image = (uint32_t)names.starts[number];
    }
    return intern_finish(&names);
}

void add_mesh_sections(const level *source, const solid_set *solids, uint32_t threads,
                       section_data **sections)
{
    mesh_input input = {source, solids, .threads = threads,
                        .weld_distance = WELD_DISTANCE * (solids->tolerance / HULL_BASE_TOLERANCE)};
    size_t size = 0;
    uint8_t *bytes = write_sections(*sections, &size);
    mesh_records records = {NULL, NULL, NULL};
    /* A hull too large to write is reported when the whole is written. */
    if (hull_load(&input.world, bytes, size) == HULL_OK) {
        find_visible_spaces(&input);
        for (uint32_t model = 0; model < arrlenu(solids->models); model++)
            add_model(&input, model, &records);
    }
    heap_free(input.is_space_visible);
    heap_free(bytes);

    const char *images = name_images(source, records.groups);
    ADD_ARRAY(sections, MESH_GROUPS, records.groups);
    ADD_ARRAY(sections, MESH_VERTICES, records.vertices);
    ADD_ARRAY(sections, MESH_INDICES, records.indices);
    ADD_ARRAY(sections, MESH_IMAGES, images);
}
