#include "app.h"

#include "captions.h"
#include "game/inspect.h"
#include "guides.h"
#include "overlay.h"

#include <stb/stb_ds.h>
#include <stdio.h>

static void take_build(app *self, build made)
{
    arrfree(self->remarks);
    self->remarks = made.remarks;
    self->shows.messages = true;
    self->game.notice = (notice){0};
    self->is_stale = !made.map;
    if (self->is_stale)
        return;
    scenery_upload(&self->scenery, &made.map->mesh, &made.images);
    image_set_free(&made.images);
    notify(&self->game.notice, format_line("Compiled in %.2f s", (double)made.elapsed / 1000));
    game_set_level(&self->game, made.map);
}

static bool open_window(app *self)
{
    text_line title = format_line("%s - hullwalk", self->options.compile.path);
    if (window_open(&self->window, title.text, self->options.width, self->options.height) &&
        (self->options.script || window_can_be_seen()) && scenery_init(&self->scenery) &&
        sketch_init(&self->sketch))
        return true;
    fprintf(stderr, "hullwalk: error: cannot open a window with OpenGL 3.3: %s\n", SDL_GetError());
    return false;
}

int app_start(app *self)
{
    self->loader.options = self->options.compile;
    self->game.skill = self->options.skill;
    self->game.player.is_capsule = self->options.is_capsule;
    self->shows.help = !self->options.script;

    build first = loader_build(&self->loader);
    if (!first.map || !open_window(self)) {
        build_free(&first);
        return first.is_misused ? EXIT_USAGE : EXIT_FAILURE;
    }
    take_build(self, first);
    return EXIT_SUCCESS;
}

void app_stop(app *self)
{
    if (self->window.context)
        scenery_free(&self->scenery);
    loader_free(&self->loader);
    window_close(&self->window);
    game_free(&self->game);
    arrfree(self->remarks);
    options_free(&self->options);
}

bool app_reload(app *self)
{
    build made;
    if (!loader_poll(&self->loader, &made))
        return false;
    take_build(self, made);
    return true;
}

uint32_t app_shown_contents(const app *self)
{
    return (self->shows.clip ? CLIP_CONTENTS : 0) | (self->shows.triggers ? TRIGGER_CONTENTS : 0);
}

static void draw_guides(app *self, const camera *view)
{
    const game *played = &self->game;
    sketch_volumes(&self->sketch, played, app_shown_contents(self), view->blend);
    sketch_leak(&self->sketch, &played->map->compiled);
    sketch_draw(&self->sketch, view->to_clip);

    /* Outlines show through walls, as a brush is mostly buried in others. */
    glDisable(GL_DEPTH_TEST);
    if (self->shows.aimed) {
        hull_hit aimed = find_aimed(played, app_shown_contents(self));
        self->sketch.pen = AIMED_COLOUR;
        sketch_hit(&self->sketch, played, &aimed, view->blend);
    }
    if (self->shows.blocker) {
        self->sketch.pen = BLOCKER_COLOUR;
        sketch_hit(&self->sketch, played, &played->player.blocker, view->blend);
    }
    sketch_draw(&self->sketch, view->to_clip);
}

static void tint_under_water(app *self, hull_vec3 eye)
{
    uint32_t contents = hull_scene_contents_at(self->game.map->scene, eye);
    if (!(contents & HULL_MASK_LIQUID))
        return;
    self->sketch.pen = liquid_colour(contents);
    self->sketch.pen.alpha /= 2;
    sketch_rectangle(&self->sketch, 0, 0, 1, 1);
    sketch_draw(&self->sketch, matrix_of_page(1, 1));
}

void app_draw(app *self, float blend)
{
    window_begin_frame(&self->window);
    const player *who = &self->game.player;
    float aspect = (float)self->window.width / (float)self->window.height;
    camera view = {.eye = player_eye(who, blend), .blend = blend};
    view.to_clip =
        matrix_of_view(view.eye, who->pitch, who->yaw, self->options.field_of_view, aspect);

    scenery_draw(&self->scenery, &self->game, &view);
    draw_guides(self, &view);
    tint_under_water(self, view.eye);

    caption *captions = write_captions(self);
    draw_overlay(&self->sketch, captions, self->window.width, self->window.height);
    arrfree(captions);
}
