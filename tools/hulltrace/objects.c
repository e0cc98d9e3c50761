/* The scene, whose objects have names here. */
#include "common/scenes.h"
#include "tracer.h"

#include <ctype.h>

#define SPARE_OBJECTS 64u

loaded_hull *load_hull(tracer *state, const char *path, const char **problem)
{
    for (size_t i = 0; i < arrlenu(state->hulls); i++) {
        if (strcmp(state->hulls[i]->path, path) == 0)
            return state->hulls[i];
    }
    hull_file file;
    *problem = hull_file_read(&file, path);
    if (*problem)
        return NULL;
    loaded_hull *hull = heap_array(1, sizeof *hull);
    *hull = (loaded_hull){heap_string(path, strlen(path)), file, contents_names(&file.world)};
    arrput(state->hulls, hull);
    return hull;
}

static void name_object(tracer *state, hull_object object, const char *name)
{
    hull_object_def def;
    hull_scene_get(state->scene, object, &def);
    def.user = intern_add(&state->object_names, name, strlen(name));
    hull_scene_set(state->scene, object, &def);
    if (def.user == arrlenu(state->objects))
        arrput(state->objects, 0);
    state->objects[def.user] = object;
}

void open_scene(tracer *state, bool with_models)
{
    const hull_world *world = main_world(state);
    state->scene = scene_on_heap(hull_get_info(world).model_count + SPARE_OBJECTS);
    if (with_models)
        hull_scene_add_map(state->scene, world);
    else
        hull_scene_add(state->scene, &(hull_object_def){.world = world});

    hull_object_def def;
    for (hull_object object = 0; (object = hull_scene_next(state->scene, object)) != 0;) {
        hull_scene_get(state->scene, object, &def);
        char name[NUMBER_TEXT_BYTES];
        snprintf(name, sizeof name, "*%u", def.model);
        name_object(state, object, def.model == 0 ? "world" : name);
    }
}

static void make_room(tracer *state)
{
    hull_scene_info info = hull_scene_get_info(state->scene);
    size_t size = hull_scene_size(2 * info.capacity);
    if (info.count < info.capacity || size == 0)
        return;
    hull_scene *larger = hull_scene_copy(heap_array(size, 1), size, state->scene);
    heap_free(state->scene);
    state->scene = larger;
}

static hull_object object_named(tracer *state, const char *name)
{
    if (!state->scene && strcmp(name, "world") == 0)
        open_scene(state, false);
    uint32_t number = intern_find(&state->object_names, name, strlen(name));
    return number == INTERN_ABSENT ? 0 : state->objects[number];
}

hull_object find_object(tracer *state, words *input, const char *name)
{
    hull_object object = object_named(state, name);
    if (!object)
        words_fail(input, name, "there is no object named '%.40s'%s", name,
                   *name == '*' ? "; --scene places the map's models" : "");
    return object;
}

static const char *take_new_name(tracer *state, words *input)
{
    const char *name = take_word(input, "a name");
    if (isdigit((unsigned char)*name) || strpbrk(name, ",="))
        words_fail(input, name, "a name cannot start with a digit or hold ',' or '='");
    else if (object_named(state, name))
        words_fail(input, name, "there is already an object named '%.40s'", name);
    return name;
}

static hull_quat read_angles(words *input, char *list)
{
    const char *start = list;
    float angles[3] = {0};
    size_t count = 0;
    while (list && count < 3 && float_from_text(cut_item(&list), &angles[count]))
        count++;
    if (count < 3 || list)
        words_fail(input, start, "expected angles=PITCH,YAW,ROLL");
    return hull_quat_from_angles(angles[0], angles[1], angles[2]);
}

static void read_hull_option(tracer *state, words *input, const char *path, hull_object_def *def)
{
    const char *problem;
    const loaded_hull *hull = load_hull(state, path, &problem);
    if (hull)
        def->world = &hull->file.world;
    else
        words_fail(input, path, "%.100s: %s", path, problem);
}

static bool take_object_options(tracer *state, words *input, bool takes_hull, hull_object_def *def)
{
    for (char *key, *value; take_option(input, &key, &value);) {
        if (strcmp(key, "angles") == 0)
            def->pose.rotation = read_angles(input, value);
        else if (strcmp(key, "contents") == 0)
            def->contents = read_contents(state, input, value);
        else if (strcmp(key, "hull") == 0 && takes_hull)
            read_hull_option(state, input, value, def);
        else
            words_fail(input, key, "there is no option '%.40s' here", key);
    }
    return !words_failed(input);
}

static void answer_change(tracer *state, words *input, const char *name, bool was_made)
{
    if (was_made)
        json_bool(&state->answer, "ok", true);
    else
        words_fail(
            input, name,
            "an object needs a volume and finite numbers, and must lie within 1048576 units");
}

static void add_object(tracer *state, words *input, const char *name, const hull_object_def *def)
{
    if (!state->scene)
        open_scene(state, false);
    make_room(state);
    hull_object object = hull_scene_add(state->scene, def);
    if (object)
        name_object(state, object, name);
    answer_change(state, input, name, object != 0);
}

void run_place(tracer *state, words *input)
{
    const char *name = take_new_name(state, input);
    hull_object_def def = {.world = main_world(state)};
    def.model = take_count(input, "the model");
    const char *model_word = input->last;
    def.pose.position = take_vec3(input, "the position");
    if (!take_object_options(state, input, true, &def))
        return;
    uint32_t model_count = hull_get_info(def.world).model_count;
    if (def.model < model_count)
        add_object(state, input, name, &def);
    else
        words_fail(input, model_word, "expected a model from 0 to %u", model_count - 1);
}

void run_add(tracer *state, words *input)
{
    const char *name = take_new_name(state, input);
    hull_query placed = take_shape(input, take_word(input, "a shape"), false);
    hull_object_def def = {.shape = placed.shape, .pose.position = placed.start};
    if (take_object_options(state, input, false, &def))
        add_object(state, input, name, &def);
}

typedef struct named_def {
    const char *name;
    hull_object object;
    hull_object_def def;
} named_def;

static named_def take_object(tracer *state, words *input)
{
    named_def found = {.name = take_word(input, "an object's name")};
    found.object = find_object(state, input, found.name);
    if (found.object)
        hull_scene_get(state->scene, found.object, &found.def);
    return found;
}

void run_move(tracer *state, words *input)
{
    named_def it = take_object(state, input);
    it.def.pose.position = take_vec3(input, "the position");
    if (take_object_options(state, input, false, &it.def))
        answer_change(state, input, it.name, hull_scene_set(state->scene, it.object, &it.def));
}

void run_remove(tracer *state, words *input)
{
    named_def it = take_object(state, input);
    if (!words_finish(input))
        return;
    answer_change(state, input, it.name, hull_scene_remove(state->scene, it.object));
    state->objects[it.def.user] = 0;
}

static void set_disabled(tracer *state, words *input, bool disabled)
{
    named_def it = take_object(state, input);
    it.def.disabled = disabled;
    if (words_finish(input))
        answer_change(state, input, it.name, hull_scene_set(state->scene, it.object, &it.def));
}

void run_enable(tracer *state, words *input)
{
    set_disabled(state, input, false);
}

void run_disable(tracer *state, words *input)
{
    set_disabled(state, input, true);
}
