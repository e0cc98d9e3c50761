/* resume LEVEL.hull FILE [TICK]
 * With TICK, plays from the start and saves to FILE at that tick. Without, restores from FILE.
 * Either way it then plays on, and prints a digest of all that happened from there. */
#include "game.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FURTHER_TICKS 10000

/* A save, and after it the game's own notes. */
static uint8_t file_memory[1 << 16];

static void require(bool holds, const char *problem)
{
    if (holds)
        return;
    fprintf(stderr, "resume: %s\n", problem);
    exit(EXIT_FAILURE);
}

static void require_ok(hull_save_status status)
{
    require(status == HULL_SAVE_OK, hull_save_status_text(status));
}

static size_t read_into(void *memory, size_t capacity, const char *path)
{
    FILE *stream = fopen(path, "rb");
    require(stream, "a file does not open");
    size_t size = fread(memory, 1, capacity, stream);
    fclose(stream);
    return size;
}

static void save_game(const game *play, const char *path)
{
    size_t size;
    require_ok(hull_save(&play->state, file_memory, sizeof file_memory, &size));
    FILE *stream = fopen(path, "wb");
    require(stream && fwrite(file_memory, size, 1, stream) &&
                fwrite(&play->notes, sizeof play->notes, 1, stream) && fclose(stream) == 0,
            "the save cannot be written");
}

static void restore_game(game *play, const char *path)
{
    size_t size = read_into(file_memory, sizeof file_memory, path);
    hull_save_info info;
    require_ok(hull_get_save_info(file_memory, size, &info));
    require_ok(hull_restore(&play->state, file_memory, size));
    require(size - info.size == sizeof play->notes, "the game's notes are missing");
    memcpy(&play->notes, file_memory + info.size, sizeof play->notes);
}

int main(int argc, char **argv)
{
    static uint64_t level[1 << 18];
    static game play;
    require(argc == 3 || argc == 4, "usage: resume LEVEL.hull FILE [TICK]");
    hull_world world;
    hull_status status = hull_load(&world, level, read_into(level, sizeof level, argv[1]));
    require(status == HULL_OK, hull_status_text(status));

    game_connect(&play, &world);
    if (argc == 4) {
        require(game_start(&play), "the level is not the sample");
        while (play.notes.tick < strtoull(argv[3], NULL, 10))
            game_tick(&play);
        save_game(&play, argv[2]);
    } else {
        restore_game(&play, argv[2]);
    }

    play.sum = digest_begin();
    play.tally = (game_tally){0};
    for (int tick = 0; tick < FURTHER_TICKS; tick++)
        game_tick(&play);
    game_tally tally = play.tally;
    printf("%016" PRIx64 " events %" PRIu32 " rides %" PRIu32 " on shapes %" PRIu32
           " added %" PRIu32 " removed %" PRIu32 "\n",
           play.sum.value, tally.events, tally.rides, tally.ticks_on_shapes, tally.additions,
           tally.removals);
    require(tally.events && tally.rides && tally.ticks_on_shapes && tally.additions &&
                tally.removals,
            "too little happened for the digest to prove anything");
    return EXIT_SUCCESS;
}
