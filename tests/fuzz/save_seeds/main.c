/* write_save_seeds FOLDER
 * Saves the sample game, whole and in parts, for the fuzzer to start from. */
#include "support/saved_game.h"

#include <stdlib.h>

static bool write_seed(const char *folder, const char *name, hull_state state)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.save", folder, name);
    file_bytes save = save_to_heap(&state);
    const char *problem =
        save.bytes ? file_write_atomically(path, save.bytes, save.size) : "it cannot be saved";
    if (problem)
        fprintf(stderr, "%s: %s\n", path, problem);
    free(save.bytes);
    return !problem;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("Usage: write_save_seeds FOLDER\n", stderr);
        return EXIT_FAILURE;
    }
    game_hulls *hulls = game_hulls_load();
    saved_game *game = game_open_sample(hulls);
    hull_state scene = {.worlds = game->worlds, .world_count = GAME_HULL_COUNT};
    hull_state rider = scene;
    scene.scene = game->state.scene;
    rider.movers = &game->movers[MOVER_ON_LIFT];
    rider.mover_count = 1;
    bool written = write_seed(argv[1], "whole", game->state) &&
                   write_seed(argv[1], "scene", scene) && write_seed(argv[1], "rider", rider) &&
                   write_seed(argv[1], "trackers", (hull_state){.tracking = &game->tracking});
    game_close(game);
    game_hulls_free(hulls);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
