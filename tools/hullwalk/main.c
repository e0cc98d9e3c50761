/* hullwalk: walks a map in a window, and compiles it again whenever it is saved.
 *
 * It is also an example of a game on the public API. The folder game/ is all that a game without a
 * window would need, and game/game.c is the place to start reading. */
#include "app.h"
#include "input.h"
#include "script.h"

/* After a longer stall the game drops the time, rather than race to catch up. */
#define LONGEST_FRAME 0.25
/* Where the display does not set the pace, as when the window is hidden, this does. */
#define SHORTEST_FRAME_MILLISECONDS 4
/* So that the editor has the machine while the mapper is in it. */
#define BACKGROUND_FRAME_MILLISECONDS 33

static double now_in_seconds(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static void rest_after_frame(const app *self, double started)
{
    bool has_focus = SDL_GetWindowFlags(self->window.handle) & SDL_WINDOW_INPUT_FOCUS;
    double wanted = has_focus ? SHORTEST_FRAME_MILLISECONDS : BACKGROUND_FRAME_MILLISECONDS;
    double left = wanted - 1000 * (now_in_seconds() - started);
    if (left > 0)
        SDL_Delay((Uint32)left);
}

/* The game runs in fixed ticks, and each frame is drawn part of the way between the last two. */
static void play(app *self)
{
    double last_frame = now_in_seconds(), unplayed = 0;
    while (!self->wants_quit) {
        double now = now_in_seconds();
        unplayed += SDL_min(now - last_frame, LONGEST_FRAME);
        last_frame = now;

        handle_events(self);
        app_reload(self);
        while (unplayed >= TICK) {
            game_tick(&self->game, take_controls(&self->keys));
            unplayed -= TICK;
        }
        app_draw(self, (float)(unplayed / TICK));
        SDL_GL_SwapWindow(self->window.handle);
        rest_after_frame(self, now);
    }
}

int main(int argc, char **argv)
{
    static app self;
    self.options = read_options(argc, argv);
    int status = app_start(&self);
    if (status == EXIT_SUCCESS && self.options.script)
        status = run_script(&self) ? EXIT_SUCCESS : EXIT_FAILURE;
    else if (status == EXIT_SUCCESS)
        play(&self);
    app_stop(&self);
    return status;
}
