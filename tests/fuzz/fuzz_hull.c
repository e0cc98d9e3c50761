/* Loads any bytes as a hull, with the checksum made right, and then queries it in every way. */
#include "support/exercise.h"

#include "src/file/format.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    void *bytes = size > 0 ? malloc(size) : NULL;
    if (!bytes)
        return 0;
    memcpy(bytes, data, size);
    mend_checksum(bytes, size);

    /* A world that is refused is empty, and must be as safe to query. */
    hull_world world;
    int rounds = hull_load(&world, bytes, size) == HULL_OK ? 12 : 1;
    random_state random = {hull_checksum(data, size)};
    const char *failure = exercise_world(&world, &random, rounds);
    failure = failure ? failure : exercise_mesh(&world, bytes);
    if (failure) {
        fprintf(stderr, "%s\n", failure);
        abort();
    }
    free(bytes);
    return 0;
}
