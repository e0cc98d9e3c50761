/* The compiler has already sought each texture for its size, and lists the files that it found as
 * dependencies. Choosing among those gives the very image that the coordinates were made for. */
#include "images.h"

#include <SDL.h>
#include <stb/stb_ds.h>
#include <stb/stb_image.h>

static bool is_image_suffix(const char *suffix)
{
    static const char *const suffixes[] = {".png", ".tga", ".jpg", ".jpeg", ".bmp"};
    for (size_t i = 0; i < SDL_arraysize(suffixes); i++) {
        if (SDL_strcasecmp(suffix, suffixes[i]) == 0)
            return true;
    }
    return false;
}

/* Whether `path` is FOLDER/NAME.png or the like. In a file's name, a liquid's '*' is '#'. */
static bool is_image_of(const char *path, const char *name)
{
    const char *suffix = SDL_strrchr(path, '.');
    size_t size = SDL_strlen(name);
    if (!suffix || (size_t)(suffix - path) <= size || !is_image_suffix(suffix))
        return false;
    const char *stem = suffix - size;
    for (size_t i = 0; i < size; i++) {
        int wanted = name[i] == '*' ? '#' : (unsigned char)name[i];
        if (SDL_tolower((unsigned char)stem[i]) != SDL_tolower(wanted))
            return false;
    }
    return stem[-1] == '/';
}

/* The shortest path wins, so that "wall" does not get the image of "castle/wall". */
static const char *find_file(const mapcc_result *compiled, const char *name)
{
    static const char folder[] = "textures/";
    if (SDL_strncasecmp(name, folder, sizeof folder - 1) == 0)
        name += sizeof folder - 1;
    const char *best = NULL;
    for (size_t i = 0; i < compiled->dependency_count; i++) {
        const char *path = compiled->dependencies[i].path;
        if (compiled->dependencies[i].found && is_image_of(path, name) &&
            (!best || SDL_strlen(path) < SDL_strlen(best)))
            best = path;
    }
    return best;
}

static uint32_t load_once(image_set *set, const char *path)
{
    for (uint32_t i = 0; i < arrlenu(set->images); i++) {
        if (set->images[i].path == path)
            return i;
    }
    image made = {.path = path};
    made.pixels = stbi_load(path, &made.width, &made.height, NULL, STBI_rgb_alpha);
    made.fault = made.pixels ? NULL : stbi_failure_reason();
    arrput(set->images, made);
    return (uint32_t)arrlen(set->images) - 1;
}

image_set load_images(const baked_level *map)
{
    image_set set = {0};
    hull_mesh_group group;
    for (uint32_t i = 0; hull_get_mesh_group(&map->mesh, i, &group); i++) {
        const char *path = find_file(&map->compiled, group.image);
        if (!path)
            path = find_file(&map->compiled, group.texture);
        bool is_found = path && !(group.flags & HULL_MESH_SIZE_ASSUMED);
        uint32_t index = is_found ? load_once(&set, path) : HULL_NONE;
        arrput(set.of_group, index);
    }
    return set;
}

void image_set_free(image_set *set)
{
    for (ptrdiff_t i = 0; i < arrlen(set->images); i++)
        stbi_image_free(set->images[i].pixels);
    arrfree(set->images);
    arrfree(set->of_group);
}
