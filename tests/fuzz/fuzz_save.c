/* Restores any bytes as a save, with the checksum made right, and then plays the game. */
#include "harness.h"
#include "support/suspect_save.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static game_hulls *hulls;
    if (!hulls)
        hulls = game_hulls_load();
    /* One byte in, so that nothing is aligned. */
    char *memory = malloc(size + 1);
    if (!memory)
        return 0;
    memcpy(memory + 1, data, size);
    save_trial trial = try_suspect_save(hulls, (file_bytes){memory + 1, size});
    fuzz_require(!trial.failure, trial.failure);
    free(memory);
    return 0;
}
