#include "stage.h"

#include "asserts.h"

#include <stdlib.h>

enum {
    STAGE_OBJECTS = 128,
    MOST_PRISM_CORNERS = 8
};

map_text stage_map(int variant)
{
    map_text map = map_begin();
    if (variant & 1)
        map.offset = dvec(30000, 30000, 30000);
    return map;
}

map_text stage_floor_map(int variant)
{
    map_text map = stage_map(variant);
    map_box(&map, dvec(-1024, -1024, -16), dvec(1024, 1024, 0), "floor");
    return map;
}

stage *stage_open(map_text *map, int variant)
{
    stage *set = calloc(1, sizeof *set);
    require(set, "out of memory");
    set->offset = map->offset;
    set->hull = bake_map(map);
    size_t size = HULL_SCENE_SIZE(STAGE_OBJECTS);
    set->scene = hull_scene_init(malloc(size), size);
    require(set->scene && hull_scene_add_map(set->scene, &set->hull.world), "no scene");
    set->def.shape =
        variant & 2 ? hull_capsule(16, 56) : hull_box(vec3(-16, -16, -28), vec3(16, 16, 28));
    return set;
}

void stage_close(stage *set)
{
    test_hull_free(&set->hull);
    free(set->scene);
    free(set);
}

hull_vec3 stage_to_world(const stage *set, dvec3 point)
{
    return dvec_round(dvec_add(point, set->offset));
}

dvec3 stage_from_world(const stage *set, hull_vec3 point)
{
    return dvec_sub(dvec_from(point), set->offset);
}

hull_object stage_object(const stage *set, const char *classname)
{
    const hull_world *world = &set->hull.world;
    uint32_t entity = hull_find_entity(world, 0, "classname", classname);
    hull_object object = hull_scene_find_entity(set->scene, world, entity);
    require(object, "the map has no %s", classname);
    return object;
}

dvec3 stage_position(const stage *set)
{
    return stage_from_world(set, set->mover.position);
}

static void require_free(const stage *set, bool succeeded)
{
    hull_filter filter = {.ignored_objects = &set->def.self, .ignored_object_count = 1};
    hull_query query = {.start = set->mover.position, .shape = set->def.shape, .filter = &filter};
    dvec3 at = stage_position(set);
    require(succeeded, "%s at " VEC3_FORMAT, set->report.refused ? "refused" : "crushed",
            VEC3_PARTS(at));
    require(!hull_scene_overlaps(set->scene, &query), "inside at " VEC3_FORMAT, VEC3_PARTS(at));
}

void stage_place(stage *set, dvec3 position)
{
    set->mover = (hull_mover){0};
    require_free(set, hull_mover_place(set->scene, &set->def, &set->mover,
                                       stage_to_world(set, position), &set->report));
}

void stage_move(stage *set, dvec3 velocity, double seconds)
{
    set->mover.velocity = dvec_round(velocity);
    require_free(set,
                 hull_mover_move(set->scene, &set->def, &set->mover, (float)seconds, &set->report));
}

void stage_run(stage *set, double x, double y, double seconds)
{
    stage_move(set, dvec(x, y, set->mover.velocity.z - STAGE_GRAVITY * seconds), seconds);
}

void map_prism(map_text *map, const double (*corners)[2], size_t count, double width)
{
    dvec3 points[2 * MOST_PRISM_CORNERS];
    require(count <= MOST_PRISM_CORNERS, "too many corners");
    for (size_t i = 0; i < 2 * count; i++)
        points[i] = dvec(corners[i / 2][0], i % 2 ? width : -width, corners[i / 2][1]);
    map_brush_from_points(map, points, 2 * count, "slope");
}
