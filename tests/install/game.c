/* game FILE.hull: drops a player onto the floor, as a game built against an install would.
 * With WITH_COMPILER defined, it is given a .map and compiles that itself. It is also built as
 * C++, where WITH_ARRAY builds its level in. */
#include <hull.h>
#ifdef WITH_COMPILER
#include <mapcc.h>
#endif

#include <stdio.h>

#ifdef WITH_ARRAY
extern "C" const unsigned char level[];
extern "C" const size_t level_size;
#endif

int main(int argc, char **argv)
{
#ifdef WITH_ARRAY
    const void *bytes = level;
    size_t size = level_size;
#else
    static uint64_t file[1 << 18];
    FILE *stream = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!stream)
        return 1;
    size_t size = fread(file, 1, sizeof file, stream);
    const void *bytes = file;
    fclose(stream);
#endif

#ifdef WITH_COMPILER
    mapcc_result baked;
    if (!mapcc_compile((const char *)bytes, size, NULL, &baked))
        return 1;
    bytes = baked.bytes;
    size = baked.size;
#endif

    hull_world world;
    hull_query fall = {.shape = hull_box((hull_vec3){-16, -16, -24}, (hull_vec3){16, 16, 32})};
    if (hull_load(&world, bytes, size) != HULL_OK ||
        !hull_entity_vec3(&world, hull_find_entity(&world, 0, "classname", "info_player_start"),
                          "origin", &fall.start))
        return 1;
    fall.end = fall.start;
    fall.start.z += 32;
    fall.end.z -= 32;

    hull_hit hit;
    hull_trace(&world, &fall, &hit);
    printf("%s at %.5f\n", hit.texture, hit.position.z);
    return 0;
}
