/* A whole compile. What follows a form feed is the file that the map may name. */
#include "harness.h"
#include "mapcc/base/heap.h"
#include "mapcc/parse/document.h"

#include <string.h>

static bool faces_agree(const map_face *a, const map_face *b)
{
    bool same_plane = a->plane.distance == b->plane.distance &&
                      dvec_reach(dvec_sub(a->plane.normal, b->plane.normal)) == 0;
    return a->has_plane == b->has_plane && (!a->has_plane || same_plane) &&
           a->span.offset == b->span.offset && a->span.length == b->span.length &&
           a->plane_length == b->plane_length && a->line == b->line && a->column == b->column &&
           a->contents == b->contents && a->flags == b->flags && a->dialect == b->dialect &&
           a->extra_count == b->extra_count;
}

/* The quick face reader takes only spaces, so with tabs the general one reads the same map. */
static void compare_face_readers(void *context)
{
    const fuzz_text *map = context;
    diagnostics messages = {0};
    map_document quick, general;
    bool parsed = document_parse(map->bytes, map->size, 0, 1, &messages, &quick);
    if (quick.text != map->bytes)
        return;
    char *tabbed = heap_string(map->bytes, map->size);
    for (size_t i = 1; i < map->size; i++)
        if (tabbed[i] == ' ' && tabbed[i - 1] == '(')
            tabbed[i] = '\t';
    fuzz_require(document_parse(tabbed, map->size, 0, 1, &messages, &general) == parsed &&
                     quick.face_count == general.face_count &&
                     arrlenu(quick.brushes) == arrlenu(general.brushes),
                 "both face readers take the same faces");
    for (size_t b = 0; b < arrlenu(quick.brushes); b++)
        for (uint32_t f = 0; f < quick.brushes[b].face_count; f++)
            fuzz_require(faces_agree(&quick.brushes[b].faces[f], &general.brushes[b].faces[f]),
                         "both face readers read a face alike");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_text map = {(const char *)data, size}, other = map;
    const char *feed = memchr(data, '\f', size);
    if (feed) {
        map.size = (size_t)(feed - map.bytes);
        other = (fuzz_text){feed + 1, size - map.size - 1};
    }
    heap *memory = heap_open(0);
    heap_run(memory, compare_face_readers, &map);
    heap_close(memory);
    fuzz_compile(map, other, (mapcc_options){.patch_error = 16, .mesh = true});
    return 0;
}
