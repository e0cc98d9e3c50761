#include "hull.h"

#include <stdio.h>
#include <stdlib.h>

static void *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *bytes = length > 0 ? malloc((size_t)length) : NULL;
    rewind(file);
    *size = bytes ? fread(bytes, 1, (size_t)length, file) : 0;
    fclose(file);
    return bytes;
}

int main(void)
{
    size_t size = 0;
    void *bytes = read_file("level.hull", &size);
    hull_world world;
    hull_status status = hull_load(&world, bytes, size);
    if (status != HULL_OK) {
        fprintf(stderr, "level.hull: %s\n", bytes ? hull_status_text(status) : "cannot read it");
        return 1;
    }

    hull_query drop = HULL_ZERO;
    drop.shape = hull_box(hull_vec(-16, -16, -24), hull_vec(16, 16, 32));
    uint32_t start = hull_find_entity(&world, 0, "classname", "info_player_start");
    if (!hull_entity_vec3(&world, start, "origin", &drop.start)) {
        fprintf(stderr, "level.hull: no info_player_start\n");
        return 1;
    }
    drop.end = drop.start;
    drop.end.z -= 1024;

    hull_hit hit;
    if (hull_trace(&world, &drop, &hit) && !hit.started_inside)
        printf("standing on %s, at height %g\n", hit.texture, hit.position.z);
    free(bytes); /* Only once the world is no longer used. */
    return 0;
}
