/* minimal FILE.hull...
 * Prints a hash of all that HULL_MINIMAL answers on each hull, to compare with the whole runtime's.
 * Built with HULL_MINIMAL, it also fails unless other shapes are refused. */
#include "../digest.h"
#include "tools/common/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define LARGEST_HULL (8u << 20)
#define QUERY_COUNT 20000

/* Some boxes are flat, or thin enough to be swept as thicker ones. */
static hull_shape random_line_or_box(random_state *random)
{
    static const float halves[] = {0, 1.0f / 256, 4, 16, 28};
    hull_vec3 half;
    half.x = halves[random_below(random, 5)];
    half.y = halves[random_below(random, 5)];
    half.z = halves[random_below(random, 5)];
    return random_below(random, 2) ? (hull_shape){0}
                                   : hull_box((hull_vec3){-half.x, -half.y, -half.z}, half);
}

static uint64_t hash_answers(const hull_world *world, hull_aabb bounds)
{
    digest sum = digest_begin();
    random_state random = {1};
    hull_query query = {0};
    hull_hit hit = {.started_inside = true};
    for (int i = 0; i < QUERY_COUNT; i++) {
        dvec3 far = random_point(&random, dvec_from(bounds.mins), dvec_from(bounds.maxs));
        query.start = hit.position;
        if (hit.started_inside || i % 8 == 0) {
            query.start = dvec_round(far);
            query.shape = random_line_or_box(&random);
        }
        dvec3 move = dvec_scale(random_direction(&random), i % 2 ? 24 : 2048);
        query.end = dvec_round(dvec_add(dvec_from(query.start), move));
        hull_trace(world, &query, &hit);
        digest_hit(&sum, &hit);
        digest_number(&sum, hull_trace_any(world, &query));
        digest_number(&sum, hull_overlaps(world, &query));
        digest_number(&sum, hull_contents_at(world, 0, query.end));
    }
    digest_number(&sum, hull_find_entity(world, 0, "classname", "info_player_start"));
    return sum.value;
}

static bool takes_the_right_shapes(const hull_world *world)
{
#ifdef HULL_MINIMAL
    const bool is_minimal = true;
#else
    const bool is_minimal = false;
#endif
    const hull_shape others[] = {
        hull_sphere(8), hull_capsule(16, 56),
        hull_oriented_box((hull_vec3){0, 0, 0}, (hull_vec3){8, 8, 8}, (hull_quat){0, 0, 1, 2})};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        hull_hit hit;
        hull_trace(world, &(hull_query){.shape = others[i]}, &hit);
        if (hit.refused != is_minimal)
            return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    static uint64_t bytes[LARGEST_HULL / sizeof(uint64_t)];
    for (int i = 1; i < argc; i++) {
        FILE *stream = fopen(argv[i], "rb");
        size_t size = stream ? fread(bytes, 1, sizeof bytes, stream) : 0;
        if (stream)
            fclose(stream);
        hull_world world;
        hull_model level;
        if (hull_load(&world, bytes, size) != HULL_OK || !hull_get_model(&world, 0, &level) ||
            !takes_the_right_shapes(&world)) {
            fprintf(stderr, "%s: it does not load, or the wrong shapes are refused\n", argv[i]);
            return EXIT_FAILURE;
        }
        printf("%016" PRIx64 "\n", hash_answers(&world, level.bounds));
    }
    return EXIT_SUCCESS;
}
