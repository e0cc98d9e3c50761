#include "loader.h"

#include <errno.h>
#include <stb/stb_ds.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define MILLISECONDS_BETWEEN_LOOKS 100

/* A message of hullwalk's own, in the compiler's format. */
static void add_remark(build *made, mapcc_severity severity, const char *path, const char *text)
{
    const char *kind = severity == MAPCC_ERROR ? "error" : "warning";
    remark added = {format_line("%s: %s: %s", path, kind, text), severity};
    fprintf(stderr, "%s\n", added.line.text);
    arrput(made->remarks, added);
}

/* The terminal gets them all. The window gets the first line of the worst. */
static void report_messages(build *made, const mapcc_result *compiled)
{
    mapcc_severity least = compiled->error_count > 0 ? MAPCC_ERROR : MAPCC_WARNING;
    for (size_t i = 0; i < compiled->message_count; i++) {
        mapcc_message message = compiled->messages[i];
        char text[4096];
        mapcc_format_message(&message, text, sizeof text);
        fputs(text, stderr);
        if (message.severity < least)
            continue;
        remark added = {format_line("%.*s", (int)strcspn(text, "\n"), text),
                        (mapcc_severity)message.severity};
        arrput(made->remarks, added);
    }
}

static void add_images(build *made)
{
    made->images = load_images(made->map);
    for (ptrdiff_t i = 0; i < arrlen(made->images.images); i++) {
        const image *one = &made->images.images[i];
        if (!one->pixels)
            add_remark(made, MAPCC_WARNING, one->path,
                       format_line("this image cannot be decoded: %s", one->fault).text);
    }
}

/* Returns NULL, with the reason in errno. SDL2 would take a folder for a file, and crash on it. */
static char *read_map(const char *path, size_t *size)
{
    struct stat facts;
    if (stat(path, &facts) == 0 && S_ISDIR(facts.st_mode)) {
        errno = EISDIR;
        return NULL;
    }
    return SDL_LoadFile(path, size);
}

build loader_build(loader *self)
{
    const char *path = self->options.path;
    uint64_t started = SDL_GetTicks64();
    build made = {0};

    /* Watching starts before reading, so that a save during the compile is not missed. */
    watch_add(&self->watched, path);
    size_t size;
    char *text = read_map(path, &size);
    baked_level *map = text ? level_compile(text, size, self->options) : NULL;
    if (!map)
        add_remark(&made, MAPCC_ERROR, path, text ? "out of memory" : strerror(errno));
    SDL_free(text);
    if (!map)
        return made;

    for (size_t i = 0; i < map->compiled.dependency_count; i++)
        watch_add(&self->watched, map->compiled.dependencies[i].path);
    report_messages(&made, &map->compiled);
    if (map->failure) {
        if (map->compiled.error_count == 0)
            add_remark(&made, MAPCC_ERROR, path, map->failure);
        made.is_misused = map->compiled.status == MAPCC_BAD_OPTIONS;
        level_free(map);
        return made;
    }
    made.map = map;
    add_images(&made);
    made.elapsed = SDL_GetTicks64() - started;
    return made;
}

void build_free(build *made)
{
    image_set_free(&made->images);
    level_free(made->map);
    arrfree(made->remarks);
}

static int build_in_background(void *user)
{
    loader *self = user;
    self->made = loader_build(self);
    SDL_AtomicSet(&self->is_done, true);
    return 0;
}

static bool sees_save(loader *self)
{
    if (SDL_GetTicks64() < self->next_look)
        return false;
    bool is_saved = watch_poll(&self->watched);
    self->next_look = SDL_GetTicks64() + MILLISECONDS_BETWEEN_LOOKS;
    return is_saved;
}

static build finish(loader *self)
{
    SDL_WaitThread(self->thread, NULL);
    self->thread = NULL;
    SDL_AtomicSet(&self->is_done, false);
    return self->made;
}

bool loader_poll(loader *self, build *made)
{
    if (SDL_AtomicGet(&self->is_done)) {
        *made = finish(self);
        return true;
    }
    if (self->thread || !sees_save(self))
        return false;
    self->thread = SDL_CreateThread(build_in_background, "compile", self);
    if (self->thread)
        return false;
    *made = (build){0};
    add_remark(made, MAPCC_ERROR, self->options.path, SDL_GetError());
    return true;
}

void loader_free(loader *self)
{
    if (self->thread) {
        build unwanted = finish(self);
        build_free(&unwanted);
    }
    watch_free(&self->watched);
}
