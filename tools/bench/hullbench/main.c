/* hullbench: the command line and the report. */
#include "bench.h"

#include "common/json.h"
#include "common/names.h"
#include "common/tool.h"
#include "mapcc.h"
#include "mapcc/base/files.h"
#include "mapcc/base/heap.h"
#include "src/file/records.h"

#include <stdlib.h>

/* The shares of queries on which a peer must stop where we do. The rest graze an edge, which
 * Embree's floats and Bullet's iterations may take either way. */
#define LEAST_EMBREE_AGREEMENT 0.999
#define LEAST_BULLET_AGREEMENT 0.97

static const char help[] =
    "usage: hullbench IN.map [options]\n"
    "Times the runtime and the compiler beside Embree and Bullet, and checks that they agree.\n"
    "\n"
    "  --json         print one JSON object; query times are in nanoseconds\n"
    "  --queries N    queries in each workload (200000)\n"
    "  --rounds N     runs of each, of which the median is given (7)\n"
    "  --only A,B     only these: rays rays_batched moves sweeps sphere_moves sphere_sweeps\n"
    "                 capsule_moves capsule_sweeps moves_portable camera walk builds\n"
    "  --no-bullet    leave Bullet out\n"
    "  --help, --version\n";

typedef struct bench_report {
    query_report queries;
    build_report builds;
    uint32_t brushes;
    size_t hull_size;
    hull_path path;
} bench_report;

static void print_text(output *out, const bench_options *options, const bench_report *result)
{
    output_escaped(out, options->path);
    output_format(out, ": %u brushes, %zu bytes", result->brushes, result->hull_size);
    if (result->brushes > 0)
        output_format(out, " (%.0f a brush)", (double)result->hull_size / result->brushes);
    output_format(out, ", %s\nE = %.1f ns, an Embree ray%s\n\n", path_names[result->path],
                  result->queries.embree_nanoseconds,
                  result->queries.embree_is_robust ? " in robust mode" : "");
    output_format(out, "%-15s %8s %7s %9s  %s\n", "", "ns", "E", "Bullet, E", "agreement");
    for (size_t i = 0; i < arrlenu(result->queries.rows); i++) {
        const query_row *row = &result->queries.rows[i];
        if (!row->measured) {
            output_format(out, "%-15s no room for it in this map\n", row->name);
            continue;
        }
        output_format(out, "%-15s %8.1f %7.3f", row->name, row->nanoseconds, row->in_e);
        if (row->bullet_agrees >= 0)
            output_format(out, " %9.1f  Bullet %.2f%%",
                          row->bullet_nanoseconds / result->queries.embree_nanoseconds,
                          100 * row->bullet_agrees);
        if (row->embree_agrees >= 0)
            output_format(out, "%*s  Embree %.3f%%", row->bullet_agrees >= 0 ? 0 : 10, "",
                          100 * row->embree_agrees);
        output_char(out, '\n');
    }
    const build_report *builds = &result->builds;
    if (builds->measured)
        output_format(out,
                      "\n%-15s %8s  of Embree's build\n%-15s %8.2f\n%-15s %8.2f %7.3f\n"
                      "%-15s %8.2f %7.3f\n%-15s %8.3f %7.3f\n",
                      "", "ms", "Embree", builds->embree_seconds * 1e3, "compile",
                      builds->compile_seconds * 1e3, builds->compile_share, "with --no-bsp",
                      builds->no_bsp_seconds * 1e3, builds->no_bsp_share, "load",
                      builds->load_seconds * 1e3, builds->load_share);
}

/* An object with one of the figures of each row that has it. */
static void print_column(json *writer, const char *key, const query_row *rows, size_t offset)
{
    json_begin_object(writer, key);
    for (size_t i = 0; i < arrlenu(rows); i++) {
        double figure;
        memcpy(&figure, (const char *)&rows[i] + offset, sizeof figure);
        if (rows[i].measured && figure > 0)
            json_double(writer, rows[i].name, figure);
    }
    json_end_object(writer);
}

static void print_json(output *out, const bench_options *options, const bench_report *result)
{
    json writer = {.out = out};
    const query_row *rows = result->queries.rows;
    json_begin_object(&writer, NULL);
    json_string(&writer, "map", options->path);
    json_string(&writer, "path", path_names[result->path]);
    json_count(&writer, "brushes", result->brushes);
    json_count(&writer, "hull_bytes", result->hull_size);
    print_column(&writer, "ours", rows, offsetof(query_row, nanoseconds));
    json_begin_object(&writer, "embree");
    json_double(&writer, "rays", result->queries.embree_nanoseconds);
    json_end_object(&writer);
    json_bool(&writer, "embree_robust", result->queries.embree_is_robust);
    print_column(&writer, "bullet", rows, offsetof(query_row, bullet_nanoseconds));
    print_column(&writer, "in_e", rows, offsetof(query_row, in_e));
    print_column(&writer, "embree_agrees", rows, offsetof(query_row, embree_agrees));
    print_column(&writer, "bullet_agrees", rows, offsetof(query_row, bullet_agrees));
    const build_report *builds = &result->builds;
    if (builds->measured) {
        json_begin_object(&writer, "seconds");
        json_double(&writer, "embree_build", builds->embree_seconds);
        json_double(&writer, "compile", builds->compile_seconds);
        json_double(&writer, "compile_no_bsp", builds->no_bsp_seconds);
        json_double(&writer, "load", builds->load_seconds);
        json_end_object(&writer);
        json_begin_object(&writer, "of_embree_build");
        json_double(&writer, "compile", builds->compile_share);
        json_double(&writer, "compile_no_bsp", builds->no_bsp_share);
        json_double(&writer, "load", builds->load_share);
        json_end_object(&writer);
    }
    json_end_object(&writer);
    json_end_line(&writer);
}

static bool peer_agrees(const char *path, const char *peer, const char *row, double share,
                        double least)
{
    if (share < 0 || share >= least)
        return true;
    report_error(path, "%s agrees on only %.2f%% of the %s", peer, 100 * share, row);
    return false;
}

static bool peers_agree(const char *path, const query_row *rows)
{
    bool agree = true;
    for (size_t i = 0; i < arrlenu(rows); i++) {
        agree &= peer_agrees(path, "Embree", rows[i].name, rows[i].embree_agrees,
                             LEAST_EMBREE_AGREEMENT);
        agree &= peer_agrees(path, "Bullet", rows[i].name, rows[i].bullet_agrees,
                             LEAST_BULLET_AGREEMENT);
    }
    return agree;
}

static bench_options read_options(command_line *line)
{
    bench_options options = {.queries = 200000, .rounds = 7};
    const option_rule rules[] = {
        {"json", .flag = &options.json},
        {"no-bullet", .flag = &options.no_bullet},
        {"queries", .count = &options.queries, .least = 1, .most = 100000000},
        {"rounds", .count = &options.rounds, .least = 1, .most = MOST_ROUNDS},
        {"only", .text = &options.only},
        {0},
    };
    options.path = tool_read_options_and_file(line, rules, NULL);
    if (!options.path)
        usage_error(line, "name a .map file");
    return options;
}

static int measure(const bench_options *options, const mapcc_result *baked)
{
    hull_world world;
    hull_status status = hull_load(&world, baked->bytes, baked->size);
    if (status != HULL_OK) {
        report_error(options->path, "%s", hull_status_text(status));
        return STATUS_BAD_INPUT;
    }
    bench_report result = {.queries = measure_queries(options, &world),
                           .brushes = HULL_RECORDS(&world, hull_file_info, INFO)->brush_count,
                           .hull_size = baked->size,
                           .path = hull_get_path(&world)};
    if (result.queries.embree_nanoseconds == 0) {
        report_error(options->path, "the map has no open space to start queries in");
        return STATUS_BAD_INPUT;
    }
    bool wants_builds = row_is_wanted(options, "builds");
    if (wants_builds)
        result.builds = measure_builds(options, &world, baked->bytes, baked->size);

    output out = {.stream = stdout};
    (options->json ? print_json : print_text)(&out, options, &result);
    output_close(&out);
    bool passed = peers_agree(options->path, result.queries.rows);
    return passed && result.builds.measured == wants_builds ? STATUS_DONE : STATUS_BAD_INPUT;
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
    mapcc_result baked;
    bool compiled =
        mapcc_compile(text.bytes, text.size, &(mapcc_options){.path = options.path}, &baked);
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
