/* scalebench: how compile time, memory and query time grow with the size of a map. */
#include "bench/common/big_maps.h"
#include "bench/common/timing.h"
#include "common/tool.h"
#include "common/workloads.h"
#include "mapcc.h"
#include "mapcc/base/files.h"
#include "mapcc/base/heap.h"

#include <math.h>
#include <stdlib.h>

enum {
    ROUNDS = 3,
    QUERIES = 200000,
    MOST_SIZES = 4
};

static const char help[] =
    "usage: scalebench IN.map [--copies N]\n"
    "Tiles a Quake-style map up to N times (300), then bakes some awkward maps.\n"
    "Each figure is the median of three interleaved runs.\n";

/* The default is last, so that its hull is the one kept. */
typedef enum compile_mode {
    WITH_MESH,
    WITHOUT_BSP,
    BY_DEFAULT,
    MODE_COUNT
} compile_mode;

typedef struct sample {
    output text;
    double seconds[MODE_COUNT][ROUNDS];
    size_t peak_memory;
    mapcc_result baked;
} sample;

static bool compile_once(sample *map, compile_mode mode, int round)
{
    mapcc_free(&map->baked);
    double started = wall_seconds();
    bool compiled = mapcc_compile(
        map->text.bytes, map->text.size,
        &(mapcc_options){.no_bsp = mode == WITHOUT_BSP, .mesh = mode == WITH_MESH}, &map->baked);
    map->seconds[mode][round] = wall_seconds() - started;
    if (mode == BY_DEFAULT && map->baked.peak_memory > map->peak_memory)
        map->peak_memory = map->baked.peak_memory;
    return compiled;
}

static bool compile_all(sample *maps, size_t count, compile_mode first)
{
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < count; i++) {
            for (compile_mode mode = first; mode < MODE_COUNT; mode++)
                if (!compile_once(&maps[i], mode, round))
                    return false;
        }
    }
    return true;
}

static void free_sample(sample *map)
{
    mapcc_free(&map->baked);
    output_close(&map->text);
}

/* NaN if the map has no room for the workload. */
static double query_nanoseconds(const mapcc_result *baked, workload_kind kind)
{
    hull_world world;
    hull_load(&world, baked->bytes, baked->size);
    hull_shape shape = kind == WORKLOAD_RAYS ? (hull_shape){0} : workload_player_box();
    hull_query *queries = heap_array(QUERIES, sizeof *queries);
    double runs[ROUNDS];
    bool filled = workload_fill(&world, kind, shape, 1, queries, QUERIES);
    for (int round = 0; round < ROUNDS && filled; round++) {
        double started = thread_seconds();
        hull_hit hit;
        for (size_t i = 0; i < QUERIES; i++)
            hull_trace(&world, &queries[i], &hit);
        runs[round] = (thread_seconds() - started) * 1e9 / QUERIES;
    }
    heap_free(queries);
    return filled ? median(runs, ROUNDS) : NAN;
}

static bool measure_tiles(const char *text, size_t size, uint32_t most_copies)
{
    hull_vec3 spacing;
    bool compiled = find_tile_spacing(text, size, &spacing);

    static const uint32_t copies[MOST_SIZES] = {1, 10, 100, 300};
    sample maps[MOST_SIZES] = {0};
    size_t count = 0;
    for (; compiled && count < MOST_SIZES && copies[count] <= most_copies; count++)
        write_tiled_map(&maps[count].text, text, copies[count], spacing);
    compiled = compiled && compile_all(maps, count, WITH_MESH);
    if (compiled)
        printf("%6s %9s  %-32s  %-23s  %s\n%17s %10s %10s %10s  %11s %11s  %6s %6s %6s\n", "copies",
               "brushes", "compile, us a brush", "bytes a brush", "ns a query", "", "--no-bsp",
               "default", "--mesh", "peak memory", "map text", "rays", "moves", "sweeps");
    for (size_t i = 0; i < count; i++) {
        sample *map = &maps[i];
        double brushes = map->baked.brush_count;
        if (compiled)
            printf("%6u %9.0f  %10.2f %10.2f %10.2f  %11.0f %11.0f  %6.0f %6.0f %6.0f\n", copies[i],
                   brushes, median(map->seconds[WITHOUT_BSP], ROUNDS) * 1e6 / brushes,
                   median(map->seconds[BY_DEFAULT], ROUNDS) * 1e6 / brushes,
                   median(map->seconds[WITH_MESH], ROUNDS) * 1e6 / brushes,
                   (double)map->peak_memory / brushes, (double)map->text.size / brushes,
                   query_nanoseconds(&map->baked, WORKLOAD_RAYS),
                   query_nanoseconds(&map->baked, WORKLOAD_MOVES),
                   query_nanoseconds(&map->baked, WORKLOAD_SWEEPS));
        free_sample(map);
    }
    return compiled;
}

/* Four times the size takes four times as long if the work is linear, and sixteen if quadratic. */
static bool measure_awkward(const awkward_map *kind)
{
    sample maps[2] = {0};
    write_awkward_map(&maps[0].text, kind, kind->count / 4);
    write_awkward_map(&maps[1].text, kind, kind->count);
    bool compiled = compile_all(maps, 2, WITHOUT_BSP);
    if (compiled) {
        printf("%6u %-24s", kind->count, kind->name);
        for (compile_mode mode = WITHOUT_BSP; mode < MODE_COUNT; mode++) {
            double whole = median(maps[1].seconds[mode], ROUNDS);
            printf(" %9.1f %6.1f", whole * 1e3, whole / median(maps[0].seconds[mode], ROUNDS));
        }
        printf("%s\n", maps[1].baked.seal == MAPCC_SEAL_UNKNOWN ? "  (BSP given up)" : "");
    }
    free_sample(&maps[0]);
    free_sample(&maps[1]);
    return compiled;
}

static int run(command_line *line)
{
    uint32_t most_copies = 300;
    const option_rule rules[] = {{"copies", .count = &most_copies, .least = 1, .most = 300}, {0}};
    const char *path = tool_read_options_and_file(line, rules, NULL);
    if (!path)
        usage_error(line, "name a .map file");
    file_bytes text;
    const char *reason = file_read(path, SIZE_MAX / 2, &text);
    if (reason) {
        report_error(path, "%s", reason);
        return STATUS_BAD_INPUT;
    }
    bool compiled = measure_tiles(text.bytes, text.size, most_copies);
    free(text.bytes);
    if (compiled)
        printf("\nms, and as a multiple of a quarter the size:\n%31s %16s %16s\n", "", "--no-bsp",
               "default");
    for (const awkward_map *kind = awkward_maps; compiled && kind->name; kind++)
        compiled = measure_awkward(kind);
    if (!compiled)
        report_error(path, "the map, or one made for the benchmark, does not compile");
    return compiled ? STATUS_DONE : STATUS_BAD_INPUT;
}

int main(int argc, char **argv)
{
    return tool_main("scalebench", help, argc, argv, run);
}
