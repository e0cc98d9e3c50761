/* Holds the runtime to the reference on real maps. `make corpus` runs it; see docs/developing.md.
 */
#include "hull_space.h"
#include "mapcc/base/files.h"
#include "support/particles.h"
#include "tools/common/workloads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Editors snap to multiples of this, so lines on it run along the most seams. */
#define LATTICE_STEP 8.0

typedef enum parts {
    PARTS_ALL,
    PARTS_BENCHMARK, /* The three workloads alone. */
    PARTS_PARTICLES,
    PARTS_COUNT
} parts;

typedef struct settings {
    size_t queries; /* Of each of the three workloads; the other parts get a share of it. */
    uint64_t seed;
    parts parts;
} settings;

typedef struct totals {
    size_t maps, failed_maps, queries, lattice_lines, particles, lost_particles, breaches;
} totals;

static const char *const shape_names[SHAPE_KIND_COUNT] = {"lines", "boxes", "spheres", "capsules",
                                                          "oriented boxes"};

static void add_survey(totals *sum, const survey *tally, const char *path, const char *part,
                       const char *shapes)
{
    sum->queries += tally->queries;
    sum->breaches += tally->breaches[BREACH_NONE];
    for (int kind = BREACH_NONE + 1; kind < BREACH_COUNT; kind++)
        if (tally->breaches[kind] > 0)
            printf("%s: %s, %s: %zu of %zu break %s\n", path, part, shapes, tally->breaches[kind],
                   tally->queries, tally->reports[kind]);
}

static hull_shape player_shape(hull_shape_kind kind)
{
    hull_shape box = workload_player_box();
    const hull_shape shapes[SHAPE_KIND_COUNT] = {
        {0},
        box,
        hull_sphere(16),
        hull_capsule(16, 56),
        hull_oriented_box(box.mins, box.maxs, hull_quat_from_angles(0, 30, 0))};
    return shapes[kind];
}

static void survey_workloads(totals *sum, const fixture *map, const char *path,
                             const settings *wanted)
{
    static const char *const names[] = {"rays", "moves", "sweeps"};
    hull_query *queries = reference_resize(NULL, wanted->queries, sizeof *queries);
    hull_shape_kind last =
        wanted->parts == PARTS_BENCHMARK ? HULL_SHAPE_BOX : HULL_SHAPE_ORIENTED_BOX;
    for (hull_shape_kind kind = HULL_SHAPE_POINT; kind <= last; kind++) {
        size_t count = kind <= HULL_SHAPE_BOX ? wanted->queries : wanted->queries / 4;
        for (workload_kind work = WORKLOAD_RAYS; work <= WORKLOAD_SWEEPS; work++) {
            if ((work == WORKLOAD_RAYS) != (kind == HULL_SHAPE_POINT) ||
                !workload_fill(&map->world, work, player_shape(kind), wanted->seed, queries, count))
                continue;
            survey tally = survey_of(map, examine_trace);
            for (size_t i = 0; i < count; i++)
                survey_query(&tally, &queries[i]);
            add_survey(sum, &tally, path, names[work], shape_names[kind]);
        }
    }
    free(queries);
}

static void survey_world(totals *sum, const fixture *map, const char *path, const settings *wanted)
{
    random_state random = {wanted->seed};
    for (hull_shape_kind kind = HULL_SHAPE_POINT; kind < SHAPE_KIND_COUNT; kind++) {
        survey traces = survey_of(map, examine_trace);
        survey_probes(&traces, &random, kind, wanted->queries / 2);
        add_survey(sum, &traces, path, "aimed traces", shape_names[kind]);
        survey lists = survey_of(map, examine_lists);
        survey_probes(&lists, &random, kind, wanted->queries / 32);
        add_survey(sum, &lists, path, "lists", shape_names[kind]);
    }
}

static const char *survey_models(totals *sum, const fixture *map, const char *path,
                                 const settings *wanted)
{
    random_state random = {wanted->seed};
    fixture part = *map;
    survey tally = survey_of(&part, examine_trace);
    uint32_t count = hull_get_info(&map->world).model_count;
    const char *failure = NULL;
    for (tally.model = 1; tally.model < count && !failure; tally.model++) {
        part.truth = (reference){0};
        failure = reference_add_model(&part.truth, &map->source, &map->world, tally.model,
                                      (hull_pose){0}, 0);
        for (int kind = 0; kind < SHAPE_KIND_COUNT && !failure && part.truth.count > 0; kind++)
            survey_probes(&tally, &random, (hull_shape_kind)kind, 1 + wanted->queries / 16 / count);
        reference_free(&part.truth);
    }
    add_survey(sum, &tally, path, "brush models", "all shapes");
    return failure;
}

static verdict examine_sealed_line(const void *subject, const hull_query *query, hull_hit *hit)
{
    verdict result = examine_trace(subject, query, hit);
    return result.breach ? result
                         : verdict_unless(hit->blocked, BREACH_LEAK, "it leaves a sealed level");
}

/* From inside a sealed level, every vertical line must hit. */
static void survey_lattice(totals *sum, const fixture *map, const char *path,
                           const settings *wanted)
{
    hull_model world;
    if (!hull_is_sealed(&map->world) || !hull_get_model(&map->world, 0, &world))
        return;
    random_state random = {wanted->seed};
    survey tally = survey_of(map, examine_sealed_line);
    for (size_t tries = 0; tries < 200 * wanted->queries && tally.queries < wanted->queries;
         tries++) {
        dvec3 at =
            random_point(&random, dvec_from(world.bounds.mins), dvec_from(world.bounds.maxs));
        double step = LATTICE_STEP * (1 << random_below(&random, 4));
        hull_query line = {.channel.blocks = HULL_MASK_SEAL};
        line.start = dvec_round(dvec(step * floor(at.x / step), step * floor(at.y / step), at.z));
        if (hull_place_at(&map->world, line.start) != HULL_PLACE_LEVEL)
            continue;
        line.end = line.start;
        line.end.z = tally.queries % 4 ? world.bounds.mins.z - 1 : world.bounds.maxs.z + 1;
        survey_query(&tally, &line);
    }
    sum->lattice_lines += tally.queries;
    add_survey(sum, &tally, path, "lattice", "lines");
}

static void survey_particles(totals *sum, const fixture *map, const char *path, size_t count,
                             uint64_t seed)
{
    hull_query *rays = reference_resize(NULL, count, sizeof *rays);
    random_state random = {seed};
    survey tally = survey_of(map, examine_trace);
    bool has_room = workload_fill(&map->world, WORKLOAD_RAYS, (hull_shape){0}, seed, rays, count);
    for (size_t i = 0; i < count && has_room; i++) {
        if (hull_place_at(&map->world, rays[i].start) != HULL_PLACE_LEVEL)
            continue;
        sum->lost_particles +=
            !survey_particle(&tally, &map->world, &random, (hull_shape){0}, rays[i].start);
        sum->particles++;
    }
    add_survey(sum, &tally, path, "particles", "lines");
    free(rays);
}

static void survey_map(totals *sum, const char *path, const settings *wanted)
{
    totals before = *sum;
    file_bytes text = {0};
    fixture map = {0};
    const char *failure = file_read(path, SIZE_MAX / 2, &text);
    if (!failure)
        failure = fixture_open(&map, text.bytes, text.size, &(mapcc_options){.path = path});
    free(text.bytes);
    bool has_world = !failure && map.truth.count > 0;
    if (has_world && wanted->parts == PARTS_PARTICLES)
        survey_particles(sum, &map, path, wanted->queries, wanted->seed);
    else if (has_world)
        survey_workloads(sum, &map, path, wanted);
    if (has_world && wanted->parts == PARTS_ALL) {
        survey_world(sum, &map, path, wanted);
        survey_lattice(sum, &map, path, wanted);
        survey_particles(sum, &map, path, 1 + wanted->queries / 16, wanted->seed);
    }
    if (!failure && wanted->parts == PARTS_ALL)
        failure = survey_models(sum, &map, path, wanted);

    if (failure)
        printf("%s: %s\n", path, failure);
    else
        printf("%s: %zu solids, %zu queries, %zu breaches\n", path, map.truth.count,
               sum->queries - before.queries, sum->breaches - before.breaches);
    fflush(stdout);
    sum->maps++;
    sum->failed_maps += failure != NULL;
    fixture_close(&map);
}

static bool parse_count(const char *text, unsigned long *count)
{
    char *end;
    *count = strtoul(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && *end == '\0';
}

static bool parse_parts(const char *text, parts *chosen)
{
    static const char *const names[PARTS_COUNT] = {"all", "benchmark", "particles"};
    for (*chosen = PARTS_ALL; *chosen < PARTS_COUNT; ++*chosen)
        if (strcmp(text, names[*chosen]) == 0)
            return true;
    return false;
}

int main(int argc, char **argv)
{
    unsigned long queries, seed;
    parts chosen;
    if (argc < 5 || !parse_count(argv[1], &queries) || queries == 0 ||
        !parse_count(argv[2], &seed) || !parse_parts(argv[3], &chosen)) {
        fputs("usage: corpus QUERIES SEED all|benchmark|particles FILE.map...\n", stderr);
        return 2;
    }
    settings wanted = {queries, seed, chosen};
    totals sum = {0};
    for (int i = 4; i < argc; i++)
        survey_map(&sum, argv[i], &wanted);
    printf(
        "%zu maps, %zu unusable; %zu queries, %zu of them lattice lines; %zu particles, %zu lost; "
        "%zu breaches\n",
        sum.maps, sum.failed_maps, sum.queries, sum.lattice_lines, sum.particles,
        sum.lost_particles, sum.breaches);
    return sum.failed_maps == 0 && sum.breaches == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
