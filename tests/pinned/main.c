/* answers PATH FILE.hull...
 * Prints a hash of each file and of the workload's results on it. Fails unless every instruction
 * set of this build and CPU gives the same results, and the one named PATH is among them. */
#include "digest.h"
#include "workload.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_HULL (8u << 20)

static const char *const path_names[] = {[HULL_PATH_PORTABLE] = "portable",
                                         [HULL_PATH_SSE2] = "sse2",
                                         [HULL_PATH_AVX2] = "avx2",
                                         [HULL_PATH_NEON] = "neon",
                                         [HULL_PATH_WASM] = "wasm"};

static void fail(const char *file, const char *problem, const char *detail)
{
    fprintf(stderr, "%s: %s: %s\n", file, problem, detail);
    exit(EXIT_FAILURE);
}

static workload_totals run_every_path(const char *file, hull_world *world, const char *required)
{
    workload_totals portable = {0};
    bool ran_required = false;
    for (size_t path = 0; path < sizeof path_names / sizeof *path_names; path++) {
        if (!hull_set_path(world, (hull_path)path))
            continue;
        workload_totals totals;
        if (!workload_run(world, &totals))
            fail(file, "cannot make the scene", path_names[path]);
        if (path == HULL_PATH_PORTABLE)
            portable = totals;
        if (totals.hash != portable.hash)
            fail(file, "results differ from the portable path's", path_names[path]);
        ran_required |= strcmp(path_names[path], required) == 0;
    }
    if (!ran_required)
        fail(file, "this build lacks the path", required);
    return portable;
}

static void print_hashes(const char *file, const char *required)
{
    static uint64_t bytes[LARGEST_HULL / sizeof(uint64_t)];
    FILE *stream = fopen(file, "rb");
    if (!stream)
        fail(file, "cannot load", "the file does not open");
    size_t size = fread(bytes, 1, sizeof bytes, stream);
    fclose(stream);

    hull_world world;
    hull_status status = hull_load(&world, bytes, size);
    if (status != HULL_OK)
        fail(file, "cannot load", hull_status_text(status));

    digest baked = digest_begin();
    digest_bytes(&baked, bytes, size);
    workload_totals totals = run_every_path(file, &world, required);
    const char *slash = strrchr(file, '/');
    printf("%s bytes %016" PRIx64 " answers %016" PRIx64 " hits %" PRIu32 " misses %" PRIu32
           " inside %" PRIu32 "\n",
           slash ? slash + 1 : file, baked.value, totals.hash, totals.hits, totals.misses,
           totals.starts_inside);
}

int main(int argc, char **argv)
{
    if (argc < 3)
        fail("answers", "usage", "answers PATH FILE.hull...");
    for (int i = 2; i < argc; i++)
        print_hashes(argv[i], argv[1]);
    return EXIT_SUCCESS;
}
