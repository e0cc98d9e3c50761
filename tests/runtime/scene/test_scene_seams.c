/* Objects that are placed flush are so only to within the rounding of their poses. Lines must not
 * slip between them, or be told of a face that is hidden there. */
#include "support/asserts.h"
#include "support/baking.h"
#include "support/checked_survey.h"
#include "support/suite.h"

#include <stdalign.h>

/* Tiles are 64 units square, with their tops at z = 0. */
typedef enum tile_kind {
    TILE_BRUSH,
    TILE_MESH,
    TILE_GAMES_BOX,
    TILE_KIND_COUNT
} tile_kind;

static test_hull bake_tile(tile_kind kind)
{
    static const dvec3 corners[] = {{{-32, -32, 0}}, {{32, -32, 0}}, {{32, 32, 0}}, {{-32, 32, 0}}};
    static const uint32_t faces[] = {0, 1, 2, 0, 2, 3};
    map_text map = map_begin();
    if (kind == TILE_MESH)
        map_mesh(&map, corners, 4, faces, 2);
    else
        map_box(&map, dvec(-32, -32, -16), dvec(32, 32, 0), "tile");
    return bake_map(&map);
}

/* Shots at the seam x = 32, between a tile at the pose and the next one along. */
static void shoot_at_seam(const hull_scene *scene, const placement *place, random_state *random)
{
    for (int i = 0; i < 50; i++) {
        dvec3 seam = dvec_along(place->origin, place->axes[0], 32);
        seam = dvec_along(seam, place->axes[1], random_between(random, -30, 30));
        dvec3 back = dvec_scale(place->axes[2], 64);
        back = dvec_along(back, place->axes[i % 2], i % 3 ? random_between(random, -16, 16) : 0);
        hull_query shot = {.start = dvec_round(dvec_add(seam, back)),
                           .end = dvec_round(dvec_sub(seam, back))};
        hull_hit hit;
        require(hull_scene_trace(scene, &shot, &hit), QUERY_FORMAT " slips by", QUERY_PARTS(shot));
        require(vec3_near(hit.normal, dvec_round(place->axes[2]), 1e-5) &&
                    vec3_near(hit.position, dvec_round(seam), 1.0 / 64),
                QUERY_FORMAT " meets " VEC3_FORMAT " at " VEC3_FORMAT, QUERY_PARTS(shot),
                VEC3_PARTS(hit.normal), VEC3_PARTS(hit.position));
    }
}

START_TEST(shot_at_the_seam_of_placed_tiles_meets_their_top)
{
    tile_kind kind = (tile_kind)(_i % TILE_KIND_COUNT);
    double range = _i < TILE_KIND_COUNT ? 4000 : 30000;
    test_hull tile = bake_tile(kind);
    random_state random = test_random(_i);
    for (size_t i = 0; i < test_effort(100); i++) {
        hull_object_def def = {.world = kind == TILE_GAMES_BOX ? NULL : &tile.world,
                               .shape = hull_box(vec3(-32, -32, -16), vec3(32, 32, 0))};
        def.pose.rotation = i % 4 ? random_rotation(&random) : (hull_quat){0};
        dvec3 origin = dvec_scale(random_direction(&random), range);
        placement place = placement_of(def.pose.rotation, origin);

        alignas(64) char memory[HULL_SCENE_SIZE(2)];
        hull_scene *scene = hull_scene_init(memory, sizeof memory);
        for (size_t j = 0; j < 2; j++) {
            def.pose.position = dvec_round(dvec_along(origin, place.axes[0], (i + j) % 2 ? 64 : 0));
            require(hull_scene_add(scene, &def), "the tile is refused");
        }
        shoot_at_seam(scene, &place, &random);
    }
    test_hull_free(&tile);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_of("scene seams", NULL);
    suite_add_loop(suite, shot_at_the_seam_of_placed_tiles_meets_their_top, 2 * TILE_KIND_COUNT);
    return suite;
}
