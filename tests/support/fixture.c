#include "mapcc/level/read.h"
#include "survey.h"

typedef struct reading {
    const char *text;
    size_t size;
    const mapcc_options *options;
    level *result;
    bool succeeded;
} reading;

static void read_fixture(void *context)
{
    reading *job = context;
    diagnostics messages = {0};
    job->succeeded = read_level(job->text, job->size, job->options, &messages, job->result);
}

const char *fixture_open(fixture *map, const char *text, size_t size, const mapcc_options *options)
{
    *map = (fixture){0};
    if (!mapcc_compile(text, size, options, &map->baked))
        return "it does not compile";
    hull_status status = hull_load(&map->world, map->baked.bytes, map->baked.size);
    if (status != HULL_OK)
        return hull_status_text(status);

    reading job = {text, size, options, &map->source, false};
    map->memory = heap_open(0);
    if (!map->memory || !heap_run(map->memory, read_fixture, &job) || !job.succeeded)
        return "it cannot be read a second time";
    return reference_add_model(&map->truth, &map->source, &map->world, 0, (hull_pose){0}, 0);
}

void fixture_close(fixture *map)
{
    reference_free(&map->truth);
    heap_close(map->memory);
    mapcc_free(&map->baked);
}
