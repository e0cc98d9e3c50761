#include "input.h"

#include <unistd.h>

const key_help key_helps[] = {
    {"W A S D", "move, slowly with Shift"},
    {"Space, Ctrl", "jump and crouch, or go up and down"},
    {"E, click", "use or shoot"},
    {"F", "fly, through walls"},
    {"K", "box or capsule"},
    {"C, T", "show clip, triggers"},
    {"X", "show what is under the crosshair"},
    {"B", "show what last blocked you"},
    {"M, H", "show messages, these keys"},
    {"R, N", "respawn, next spawn point"},
    {"F5", "reset every entity"},
    {"F11, F12", "full screen, screenshot"},
    {"Esc", "free the mouse, then quit"},
    {0},
};

static void take_screenshot(app *self)
{
    text_line name;
    unsigned number = 1;
    do
        name = format_line("hullwalk-%u.png", number++);
    while (access(name.text, F_OK) == 0);
    app_draw(self, 1);
    bool is_saved = window_save_frame(&self->window, name.text);
    notify(&self->game.notice,
           is_saved ? format_line("Saved %s", name.text) : format_line("%s", SDL_GetError()));
}

/* A script leaves the real pointer alone. */
static void hold_mouse(app *self, bool is_held)
{
    self->has_mouse = is_held;
    if (!self->options.script)
        SDL_SetRelativeMouseMode(is_held ? SDL_TRUE : SDL_FALSE);
}

static void press(app *self, SDL_Scancode key)
{
    self->keys.is_held[key] = self->keys.was_pressed[key] = true;
    switch (key) {
    case SDL_SCANCODE_E:
        game_use(&self->game);
        break;
    case SDL_SCANCODE_F:
        game_toggle_flying(&self->game);
        break;
    case SDL_SCANCODE_K:
        game_toggle_shape(&self->game);
        break;
    case SDL_SCANCODE_C:
        self->shows.clip ^= true;
        break;
    case SDL_SCANCODE_T:
        self->shows.triggers ^= true;
        break;
    case SDL_SCANCODE_X:
        self->shows.aimed ^= true;
        break;
    case SDL_SCANCODE_B:
        self->shows.blocker ^= true;
        break;
    case SDL_SCANCODE_M:
        self->shows.messages ^= true;
        break;
    case SDL_SCANCODE_H:
        self->shows.help ^= true;
        break;
    case SDL_SCANCODE_R:
        game_respawn(&self->game);
        break;
    case SDL_SCANCODE_N:
        game_next_spawn(&self->game);
        break;
    case SDL_SCANCODE_F5:
        game_reset_entities(&self->game);
        break;
    case SDL_SCANCODE_F11:
        window_toggle_fullscreen(&self->window);
        break;
    case SDL_SCANCODE_F12:
        take_screenshot(self);
        break;
    case SDL_SCANCODE_ESCAPE:
        self->wants_quit = !self->has_mouse;
        hold_mouse(self, false);
        break;
    default:
        break;
    }
}

static void handle_event(app *self, const SDL_Event *event)
{
    float sensitivity = self->options.sensitivity;
    switch (event->type) {
    case SDL_KEYDOWN:
        /* Alt+Tab and the like are meant for the desktop. */
        if (!event->key.repeat && !(event->key.keysym.mod & (KMOD_ALT | KMOD_GUI)))
            press(self, event->key.keysym.scancode);
        break;
    case SDL_KEYUP:
        self->keys.is_held[event->key.keysym.scancode] = false;
        break;
    case SDL_MOUSEMOTION:
        if (self->has_mouse)
            player_turn(&self->game.player, (float)event->motion.yrel * sensitivity,
                        (float)-event->motion.xrel * sensitivity);
        break;
    case SDL_MOUSEBUTTONDOWN:
        if (!self->has_mouse)
            hold_mouse(self, true);
        else if (event->button.button == SDL_BUTTON_LEFT)
            game_use(&self->game);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST && !self->options.script)
            hold_mouse(self, false);
        break;
    case SDL_QUIT:
        self->wants_quit = true;
        break;
    default:
        break;
    }
}

void handle_events(app *self)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        handle_event(self, &event);
}

static bool is_either_down(const keyboard *keys, SDL_Scancode a, SDL_Scancode b)
{
    return keys->is_held[a] || keys->was_pressed[a] || keys->is_held[b] || keys->was_pressed[b];
}

controls take_controls(keyboard *keys)
{
    controls asked = {
        .forward = (float)is_either_down(keys, SDL_SCANCODE_W, SDL_SCANCODE_UP) -
                   (float)is_either_down(keys, SDL_SCANCODE_S, SDL_SCANCODE_DOWN),
        .right = (float)is_either_down(keys, SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) -
                 (float)is_either_down(keys, SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
        .jump = is_either_down(keys, SDL_SCANCODE_SPACE, SDL_SCANCODE_KP_0),
        .crouch = is_either_down(keys, SDL_SCANCODE_LCTRL, SDL_SCANCODE_RCTRL),
        .slow = is_either_down(keys, SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT),
    };
    SDL_zeroa(keys->was_pressed);
    return asked;
}
