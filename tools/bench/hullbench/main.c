/* hullbench: the command line, the map's compile, and the verdict on the peers' agreement. */
#include "bench.h"

#include "bench/common/big_maps.h"
#include "common/tool.h"
#include "mapcc.h"
#include "mapcc/base/files.h"
#include "mapcc/base/heap.h"
#include "src/file/records.h"

#include <stdlib.h>

static const char help[] =
    "usage: hullbench IN.map [options]\n"
    "Times the runtime and the compiler beside Embree, Jolt and Bullet, as far as it was built\n"
    "with them, and checks that they agree.\n"
    "\n"
    "  --json         print one JSON object; query times are in nanoseconds\n"
    "  --queries N    queries in the largest workloads (game 60000, world 200000)\n"
    "  --rounds N     runs of each, of which the median is given (7)\n"
    "  --busy         time the game rows in a busy scene too, against our own plain times\n"
    "  --copies N     tile the map N times; leaves builds out\n"
    "  --only A,B     only these groups or rows:\n"
    "      game       world_ray ray sight multi_ray box_move box_sweep box_depth capsule_move\n"
    "                 capsule_sweep capsule_depth turned_move turned_sweep turned_depth\n"
    "                 box_tick capsule_tick\n"
    "      world      rays rays_batched moves sweeps sphere_moves sphere_sweeps capsule_moves\n"
    "                 capsule_sweeps moves_portable camera walk\n"
    "      builds\n"
    "  --no-bullet    leave Bullet out\n"
    "  --help, --version\n";

static bench_options read_options(command_line *line)
{
    bench_options options = {.rounds = 7, .copies = 1};
    const option_rule rules[] = {
        {"json", .flag = &options.json},
        {"busy", .flag = &options.busy},
        {"no-bullet", .flag = &options.no_bullet},
        {"queries", .count = &options.queries, .least = 1, .most = 100000000},
        {"rounds", .count = &options.rounds, .least = 1, .most = MOST_ROUNDS},
        {"copies", .count = &options.copies, .least = 1, .most = 300},
        {"only", .text = &options.only},
        {0},
    };
    options.path = tool_read_options_and_file(line, rules, NULL);
    if (!options.path)
        usage_error(line, "name a .map file");
    return options;
}

bool is_wanted(const bench_options *options, const char *name)
{
    if (!options->only)
        return true;
    for (const char *at = options->only; *at; at += *at == ',') {
        size_t length = strcspn(at, ",");
        if (length == strlen(name) && memcmp(at, name, length) == 0)
            return true;
        at += length;
    }
    return false;
}

static bool peer_agrees(const char *path, const char *peer, const char *row, double share,
                        double least)
{
    return isnan(share) || share >= least ||
           report_error(path, "%s agrees on only %.2f%% of the calls of %s", peer, 100 * share,
                        row);
}

static bool peers_agree(const char *path, const bench_report *report)
{
    bool agree = true;
    for (size_t i = 0; i < arrlenu(report->game_rows); i++) {
        const game_row *row = &report->game_rows[i];
        agree &= peer_agrees(path, row->peer, row->name, row->agrees, row->least_agreement);
    }
    for (size_t i = 0; i < arrlenu(report->world.rows); i++) {
        const world_row *row = &report->world.rows[i];
        agree &= peer_agrees(path, "Embree", row->name, row->embree_agrees, LEAST_EMBREE_AGREEMENT);
        agree &= peer_agrees(path, "Bullet", row->name, row->bullet_agrees, LEAST_ENGINE_AGREEMENT);
    }
    return agree;
}

static int measure(const bench_options *options, const mapcc_result *baked)
{
    hull_world world;
    hull_status status = hull_load(&world, baked->bytes, baked->size);
    if (status != HULL_OK) {
        report_error(options->path, "%s", hull_status_text(status));
        return STATUS_BAD_INPUT;
    }
    bench_report report = {.game_rows = measure_game_rows(options, &world),
                           .world = {.embree_nanoseconds = NAN},
                           .brushes = HULL_RECORDS(&world, hull_file_info, INFO)->brush_count,
                           .triangles = baked->triangle_count,
                           .hull_size = baked->size,
                           .path = hull_get_path(&world)};
    /* Scripts read E from runs that name no row of either group, such as --only builds. */
    bool wants_e = wants_world_rows(options) || !report.game_rows;
    if (wants_e && !measure_world_rows(options, &world, &report.world)) {
        report_error(options->path, "the map has no open space to start queries in");
        return STATUS_BAD_INPUT;
    }
    bool wants_builds = is_wanted(options, "builds") && options->copies == 1;
    if (wants_builds)
        report.builds = measure_builds(options, &world, baked->bytes, baked->size);
    print_report(options, &report);
    bool passed = peers_agree(options->path, &report);
    return passed && report.builds.measured == wants_builds ? STATUS_DONE : STATUS_BAD_INPUT;
}

static bool compile(const bench_options *options, const file_bytes *text, mapcc_result *baked)
{
    const mapcc_options settings = {.path = options->path};
    if (options->copies == 1)
        return mapcc_compile(text->bytes, text->size, &settings, baked);
    hull_vec3 spacing;
    if (!find_tile_spacing(text->bytes, text->size, &spacing))
        return false;
    output tiled = {0};
    write_tiled_map(&tiled, text->bytes, options->copies, spacing);
    bool compiled = mapcc_compile(tiled.bytes, tiled.size, &settings, baked);
    output_close(&tiled);
    return compiled;
}

static int run(command_line *line)
{
    bench_options options = read_options(line);
    file_bytes text;
    const char *reason = file_read(options.path, SIZE_MAX / 2, &text);
    if (reason) {
        report_error(options.path, "%s", reason);
        return STATUS_BAD_INPUT;
    }
    mapcc_result baked = {0};
    bool compiled = compile(&options, &text, &baked);
    free(text.bytes);
    if (!compiled)
        report_error(options.path, "the map does not compile; mapcc says why");
    int status = compiled ? measure(&options, &baked) : STATUS_BAD_INPUT;
    mapcc_free(&baked);
    return status;
}

int main(int argc, char **argv)
{
    return tool_main("hullbench", help, argc, argv, run);
}
