/* A script only puts events in SDL's queue, so it takes the same path as real keys. Time passes in
 * whole ticks and only when a command says so, which makes every run the same. */
#include "script.h"

#include "captions.h"
#include "common/vectors.h"
#include "game/inspect.h"
#include "input.h"

#include <errno.h>
#include <stb/stb_ds.h>
#include <stdio.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define BLANKS " \t\r\n"
#define LARGEST_NUMBER 1e6f
#define ARRIVAL_DISTANCE 8.0f
#define BRAKING_DISTANCE 64.0f
#define GO_SECONDS 20
#define PATIENCE_MILLISECONDS 60000 /* For what takes real time. */

typedef struct arguments {
    const char *text; /* All of the line after the command. */
    float numbers[3];
    int count;
} arguments;

/* As in SDL, a command that fails leaves the reason with SDL_SetError. */
static bool fail(text_line why)
{
    SDL_SetError("%s", why.text);
    return false;
}

/* ---- Events and ticks ---- */

/* Real input belongs to a window, and a script's to none. */
static int is_not_real_input(void *user, SDL_Event *event)
{
    (void)user;
    bool is_input = event->type >= SDL_KEYDOWN && event->type <= SDL_MOUSEWHEEL;
    return !is_input || event->key.windowID == 0;
}

static void send_event(app *self, SDL_Event event)
{
    SDL_PushEvent(&event);
    handle_events(self);
}

static void send_key(app *self, SDL_EventType type, SDL_Scancode key)
{
    send_event(self, (SDL_Event){.key = {.type = type, .keysym.scancode = key}});
}

/* It counts as held for the next tick. */
static void tap_key(app *self, SDL_Scancode key)
{
    send_key(self, SDL_KEYDOWN, key);
    send_key(self, SDL_KEYUP, key);
}

static void send_motion(app *self, float right, float down)
{
    send_event(self, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION,
                                            .xrel = (Sint32)lroundf(right),
                                            .yrel = (Sint32)lroundf(down)}});
}

static void turn_to(app *self, float yaw, float pitch)
{
    const player *who = &self->game.player;
    send_motion(self, remainderf(who->yaw - yaw, 360) / self->options.sensitivity,
                (pitch - who->pitch) / self->options.sensitivity);
}

static void turn_along(app *self, hull_vec3 way)
{
    turn_to(self, atan2f(way.y, way.x) / DEGREE, atan2f(-way.z, hypotf(way.x, way.y)) / DEGREE);
}

static void tick(app *self)
{
    game_tick(&self->game, take_controls(&self->keys));
}

static void show_frame(app *self)
{
    app_draw(self, 1);
    SDL_GL_SwapWindow(self->window.handle);
}

/* ---- Commands ---- */

static bool send_named_key(app *self, SDL_EventType type, const char *name)
{
    SDL_Scancode key = SDL_GetScancodeFromName(name);
    if (key == SDL_SCANCODE_UNKNOWN)
        return fail(format_line("there is no key called '%s'", name));
    send_key(self, type, key);
    return true;
}

static bool run_press(app *self, const arguments *given)
{
    return send_named_key(self, SDL_KEYDOWN, given->text);
}

static bool run_release(app *self, const arguments *given)
{
    return send_named_key(self, SDL_KEYUP, given->text);
}

static bool run_tap(app *self, const arguments *given)
{
    return run_press(self, given) && run_release(self, given);
}

static bool run_click(app *self, const arguments *given)
{
    (void)given;
    send_event(self,
               (SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT}});
    return true;
}

static bool run_mouse(app *self, const arguments *given)
{
    send_motion(self, given->numbers[0], given->numbers[1]);
    return true;
}

static bool run_face(app *self, const arguments *given)
{
    turn_to(self, given->numbers[0], given->numbers[1]);
    return true;
}

static bool run_aim(app *self, const arguments *given)
{
    hull_vec3 point = {given->numbers[0], given->numbers[1], given->numbers[2]};
    turn_along(self, minus(point, player_eye(&self->game.player, 1)));
    return true;
}

static bool run_wait(app *self, const arguments *given)
{
    if (given->numbers[0] < 0)
        return fail(format_line("a wait cannot be negative"));
    for (long left = lroundf(given->numbers[0] / TICK); left > 0; left--)
        tick(self);
    show_frame(self);
    return true;
}

/* Steers by the mouse, and slows down towards the end so as not to slide past. */
static bool run_go(app *self, const arguments *given)
{
    const player *who = &self->game.player;
    hull_vec3 goal = {given->numbers[0], given->numbers[1], given->numbers[2]};
    for (long left = lroundf(GO_SECONDS / TICK); left > 0; left--) {
        hull_vec3 way = minus(goal, who->mover.position);
        way.z = given->count == 3 ? way.z : 0;
        if (length(way) <= ARRIVAL_DISTANCE) {
            show_frame(self);
            return true;
        }
        turn_along(self, way);
        tap_key(self, SDL_SCANCODE_W);
        if (length(way) < BRAKING_DISTANCE)
            tap_key(self, SDL_SCANCODE_RSHIFT);
        tick(self);
    }
    return fail(format_line("not there after %d s, but %s", GO_SECONDS, describe_player(who).text));
}

static bool run_reload(app *self, const arguments *given)
{
    (void)given;
    for (uint64_t end = SDL_GetTicks64() + PATIENCE_MILLISECONDS; !app_reload(self); SDL_Delay(5)) {
        if (SDL_GetTicks64() > end)
            return fail(format_line("no file was saved"));
    }
    return true;
}

static bool run_resize(app *self, const arguments *given)
{
    if (fminf(given->numbers[0], given->numbers[1]) < LEAST_WINDOW_SIZE ||
        fmaxf(given->numbers[0], given->numbers[1]) > MOST_WINDOW_SIZE)
        return fail(
            format_line("a size must be from %d to %d", LEAST_WINDOW_SIZE, MOST_WINDOW_SIZE));
    SDL_SetWindowSize(self->window.handle, (int)given->numbers[0], (int)given->numbers[1]);
    handle_events(self);
    show_frame(self); /* OpenGL's buffers take the new size at a swap. */
    return true;
}

static bool run_screenshot(app *self, const arguments *given)
{
    app_draw(self, 1);
    return window_save_frame(&self->window, given->text);
}

static bool run_print(app *self, const arguments *given)
{
    (void)given;
    caption *captions = write_captions(self);
    for (ptrdiff_t i = 0; i < arrlen(captions); i++) {
        const char *label = captions[i].label;
        if (label)
            printf("%-12s", label);
        puts(captions[i].line.text);
    }
    arrfree(captions);
    puts("");
    return fflush(stdout) == 0 || fail(format_line("cannot print: %s", strerror(errno)));
}

typedef struct command {
    const char *name;
    const char *takes;
    int least, most; /* How many numbers. Both are TEXT if it takes text. */
    bool (*run)(app *self, const arguments *given);
} command;

enum {
    TEXT = -1
};

static const command commands[] = {
    {"press", "KEY", TEXT, TEXT, run_press},
    {"release", "KEY", TEXT, TEXT, run_release},
    {"tap", "KEY", TEXT, TEXT, run_tap},
    {"click", "nothing", 0, 0, run_click},
    {"mouse", "RIGHT DOWN", 2, 2, run_mouse},
    {"face", "YAW [PITCH]", 1, 2, run_face},
    {"aim", "X Y Z", 3, 3, run_aim},
    {"go", "X Y [Z]", 2, 3, run_go},
    {"wait", "SECONDS", 1, 1, run_wait},
    {"reload", "nothing", 0, 0, run_reload},
    {"resize", "WIDTH HEIGHT", 2, 2, run_resize},
    {"screenshot", "FILE", TEXT, TEXT, run_screenshot},
    {"print", "nothing", 0, 0, run_print},
};

/* ---- Reading ---- */

static bool read_arguments(const command *wanted, char *text, arguments *given)
{
    *given = (arguments){.text = text};
    if (wanted->most == TEXT)
        return *text != '\0';
    for (char *word = strtok(text, BLANKS); word; word = strtok(NULL, BLANKS)) {
        if (given->count == wanted->most ||
            !read_number(word, -LARGEST_NUMBER, LARGEST_NUMBER, &given->numbers[given->count++]))
            return false;
    }
    return given->count >= wanted->least;
}

static bool run_line(app *self, char *line)
{
    for (size_t size = strlen(line); size > 0 && strchr(BLANKS, line[size - 1]); size--)
        line[size - 1] = '\0';
    char *name = line + strspn(line, BLANKS), *end = name + strcspn(name, BLANKS);
    char *rest = end + strspn(end, BLANKS);
    *end = '\0';
    if (*name == '\0' || *name == '#')
        return true;

    for (const command *known = commands; known < commands + SDL_arraysize(commands); known++) {
        if (strcmp(name, known->name) != 0)
            continue;
        arguments given;
        return read_arguments(known, rest, &given)
                   ? known->run(self, &given)
                   : fail(format_line("%s takes %s", name, known->takes));
    }
    return fail(format_line("there is no command '%s'", name));
}

bool run_script(app *self)
{
    const char *path = self->options.script;
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "r");
    if (!file) {
        fprintf(stderr, "%s\n", format_line("%s: error: %s", path, strerror(errno)).text);
        return false;
    }
    SDL_SetEventFilter(is_not_real_input, NULL);
    SDL_GL_SetSwapInterval(0);
    self->has_mouse = true;

    bool is_sound = true;
    unsigned number = 0;
    for (char line[4096]; is_sound && !self->wants_quit && fgets(line, sizeof line, file);) {
        number++;
        bool is_whole = strchr(line, '\n') || feof(file);
        size_t mark = strncmp(line, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
        is_sound =
            is_whole ? run_line(self, line + mark) : fail(format_line("the line is too long"));
    }
    if (ferror(file)) {
        number++;
        is_sound = fail(format_line("%s", strerror(errno)));
    }
    if (!is_sound)
        fprintf(stderr, "%s\n", format_line("%s:%u: error: %s", path, number, SDL_GetError()).text);
    if (file != stdin)
        fclose(file);
    return is_sound;
}
