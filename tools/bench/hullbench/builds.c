/* Times whole compiles, from the map's file to the hull's, and loads, beside Embree's build. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library's name; it declares mkdtemp. */

#include "bench.h"
#include "peers.h"

#include "bench/common/timing.h"
#include "mapcc.h"
#include "mapcc/base/files.h"
#include "mapcc/base/output.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* Embree's threads spin for a while after a build, and would take a core from ours. */
static void let_threads_settle(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
}

/* Negative on failure. */
static double time_compile(const char *map_path, const char *output_path, bool no_bsp)
{
    remove(output_path);
    let_threads_settle();
    double started = wall_seconds();
    file_bytes text;
    if (file_read(map_path, SIZE_MAX / 2, &text))
        return -1;
    mapcc_result result;
    bool done = mapcc_compile(text.bytes, text.size,
                              &(mapcc_options){.path = map_path, .no_bsp = no_bsp}, &result) &&
                !file_write_atomically(output_path, result.bytes, result.size);
    mapcc_free(&result);
    free(text.bytes);
    return done ? wall_seconds() - started : -1;
}

/* A game has just read the bytes, so the first load here, which brings them in, is not counted. */
static double time_load(const void *hull, size_t size)
{
    hull_world world;
    hull_load(&world, hull, size);
    double started = wall_seconds();
    hull_load(&world, hull, size);
    return wall_seconds() - started;
}

static void summarise(double *ours, const double *embree, uint32_t rounds, double *seconds,
                      double *share)
{
    double shares[MOST_ROUNDS];
    for (uint32_t round = 0; round < rounds; round++)
        shares[round] = ours[round] / embree[round];
    *seconds = median(ours, rounds);
    *share = median(shares, rounds);
}

build_report measure_builds(const bench_options *options, const hull_world *world, const void *hull,
                            size_t hull_size)
{
    char folder[4096], output_path[sizeof folder + 16];
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/hullbench.XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(folder)) {
        report_error(folder, "cannot make a folder for the timed compiles");
        return (build_report){0};
    }
    snprintf(output_path, sizeof output_path, "%s/timed.hull", folder);

    peer_geometry geometry = peer_geometry_of(world, ALL_MODELS, HULL_MASK_ALL);
    double embree[MOST_ROUNDS], compile[MOST_ROUNDS], no_bsp[MOST_ROUNDS], load[MOST_ROUNDS];
    build_report result = {.measured = true};
    embree_build_seconds(&geometry); /* Warms it up. */
    for (uint32_t round = 0; round < options->rounds; round++) {
        compile[round] = time_compile(options->path, output_path, false);
        no_bsp[round] = time_compile(options->path, output_path, true);
        result.measured &= compile[round] > 0 && no_bsp[round] > 0;
        load[round] = time_load(hull, hull_size);
        let_threads_settle();
        embree[round] = embree_build_seconds(&geometry);
    }
    peer_geometry_free(&geometry);
    remove(output_path);
    rmdir(folder);
    if (!result.measured)
        report_error(output_path, "a timed compile failed");
    summarise(compile, embree, options->rounds, &result.compile_seconds, &result.compile_share);
    summarise(no_bsp, embree, options->rounds, &result.no_bsp_seconds, &result.no_bsp_share);
    summarise(load, embree, options->rounds, &result.load_seconds, &result.load_share);
    result.embree_seconds = median(embree, options->rounds);
    return result;
}
