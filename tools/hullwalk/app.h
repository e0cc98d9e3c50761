/* All that the program holds, and the steps of a frame. main.c takes those steps by the clock, and
 * script.c by a script. */
#ifndef HULLWALK_APP_H
#define HULLWALK_APP_H

#include "game/game.h"
#include "loader.h"
#include "options.h"
#include "scenery.h"
#include "sketch.h"
#include "window.h"

/* What is shown besides the level. */
typedef struct toggles {
    bool help, messages, clip, triggers, aimed, blocker;
} toggles;

typedef struct keyboard {
    bool is_held[SDL_NUM_SCANCODES];
    bool was_pressed[SDL_NUM_SCANCODES]; /* Since the last tick, so that a quick tap counts. */
} keyboard;

typedef struct app {
    options options;
    game game;
    loader loader;
    remark *remarks; /* Of the last compile. */
    bool is_stale;   /* That compile failed, so the level is an older one. */

    window window;
    scenery scenery;
    sketch sketch;
    toggles shows;

    keyboard keys;
    bool has_mouse;
    bool wants_quit;
} app;

/* Compiles the map and opens the window. Returns an exit status. Stop it either way. */
int app_start(app *self);
void app_stop(app *self);

/* Takes up a compile that has finished, and returns whether there was one. */
bool app_reload(app *self);

/* Draws a frame, but does not yet show it. `blend` is how far it is between the last two ticks. */
void app_draw(app *self, float blend);

/* The contents of the volumes that are toggled on. */
uint32_t app_shown_contents(const app *self);

#endif
