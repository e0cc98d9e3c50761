/* Holds the BSP of each real map to its traces, then knocks holes in it and checks the trails. */
#include "hull_space.h"
#include "mapcc.h"
#include "mapcc/base/files.h"
#include "mapcc/base/heap.h"
#include "mapcc/parse/document.h"
#include "support/corpus_main.h"
#include "support/space_checks.h"
#include "tools/common/random.h"

#include <stdlib.h>
#include <string.h>

enum {
    HOLES_PER_MAP = 4
};

typedef struct demolition {
    const hull_world *world;
    file_bytes map;
    char *text; /* A copy, with brushes blanked. */
    hull_query shot;
    map_document document;
} demolition;

/* Called for every solid that the shot may meet. */
static hull_response blank_brush(void *user, const hull_candidate *candidate)
{
    demolition *job = user;
    hull_solid solid;
    hull_get_solid(job->world, candidate->solid, &solid);
    for (size_t i = 0; i < arrlenu(job->document.brushes); i++) {
        const map_brush *brush = &job->document.brushes[i];
        if (brush->place.line == solid.source_line)
            memset(job->text + brush->span.offset, ' ', brush->span.length);
    }
    return HULL_IGNORE;
}

static void knock_hole(void *context)
{
    demolition *job = context;
    diagnostics messages = {0};
    document_parse(job->map.bytes, job->map.size, 0, 1, &messages, &job->document);
    hull_filter filter = {.callback = blank_brush, .user = job};
    job->shot.filter = &filter;
    hull_trace_any(job->world, &job->shot);
    job->shot.filter = NULL;
}

/* Takes away every wall along a line from an entity in the level. */
static const char *check_with_hole(const hull_world *world, file_bytes map,
                                   const mapcc_options *options, random_state *random)
{
    demolition job = {world, map, malloc(map.size), .shot.channel.blocks = HULL_MASK_SEAL};
    heap *memory = heap_open(0);
    hull_space room;
    if (!job.text || !memory)
        abort();
    hull_get_space(world, 1, &room);
    hull_entity_vec3(world, room.first_entity, "origin", &job.shot.start);
    job.shot.end = dvec_round(dvec_along(dvec_from(job.shot.start), random_direction(random), 1e6));
    memcpy(job.text, map.bytes, map.size);
    heap_run(memory, knock_hole, &job);
    heap_close(memory);

    mapcc_result result;
    hull_world holed;
    mapcc_compile(job.text, map.size, options, &result);
    hull_load(&holed, result.bytes, result.size);
    /* The hole may be under a mesh that covers the whole floor. */
    const char *fault = check_trail(&holed, false);
    mapcc_free(&result);
    free(job.text);
    return fault;
}

static const char *check_world(const hull_world *world, file_bytes map,
                               const mapcc_options *options, uint32_t points)
{
    hull_leak leak;
    random_state random = {1};
    const char *fault = hull_space_count(world) == 0 ? "there is no BSP" : NULL;
    fault = fault ? fault : check_solid_agrees(world, points, 1);
    fault = fault ? fault : check_spaces_connect(world, points / 4, 2);
    if (!fault && hull_get_leak(world, &leak))
        fault = check_trail(world, true);
    for (int i = 0; i < HOLES_PER_MAP && !fault && hull_is_sealed(world); i++)
        fault = check_with_hole(world, map, options, &random);
    return fault;
}

static bool check_map(const char *path, uint32_t points)
{
    static const char *const seals[] = {"unknown", "sealed", "leaks"};
    file_bytes map = {0};
    mapcc_options options = {.path = path};
    mapcc_result result = {0};
    hull_world world;
    const char *fault = file_read(path, SIZE_MAX / 2, &map);
    if (!fault && (!mapcc_compile(map.bytes, map.size, &options, &result) ||
                   hull_load(&world, result.bytes, result.size) != HULL_OK))
        fault = "it does not compile";
    options.game = result.game;
    fault = fault ? fault : check_world(&world, map, &options, points);
    printf("%s\t%s\t%s\n", path, seals[result.seal], fault ? fault : "ok");
    mapcc_free(&result);
    free(map.bytes);
    return !fault;
}

int main(int argc, char **argv)
{
    return corpus_main(argc, argv, "spaces-corpus POINTS MAP...", check_map);
}
