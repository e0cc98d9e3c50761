/* Shapes, from a line and back to JSON. */
#include "tracer.h"

static hull_shape take_point(words *input)
{
    (void)input;
    return (hull_shape){0};
}

static hull_shape take_box(words *input)
{
    hull_vec3 mins = take_vec3(input, "the box's mins");
    return hull_box(mins, take_vec3(input, "the box's maxs"));
}

static hull_shape take_oriented_box(words *input)
{
    hull_shape box = take_box(input);
    hull_vec3 angles = take_vec3(input, "the pitch, yaw and roll");
    return hull_oriented_box(box.mins, box.maxs,
                             hull_quat_from_angles(angles.x, angles.y, angles.z));
}

static hull_shape take_sphere(words *input)
{
    return hull_sphere(take_float(input, "the radius"));
}

static hull_shape take_capsule(words *input)
{
    float radius = take_float(input, "the radius");
    return hull_capsule(radius, take_float(input, "the height"));
}

static hull_shape take_oriented_capsule(words *input)
{
    float radius = take_float(input, "the radius");
    hull_vec3 from = take_vec3(input, "the first cap's centre");
    return hull_capsule_between(from, take_vec3(input, "the second cap's centre"), radius);
}

typedef hull_shape size_reader(words *input);

static size_reader *find_size_reader(const char *name)
{
    static const struct {
        const char *name;
        size_reader *take;
    } shapes[] = {
        {"line", take_point},
        {"box", take_box},
        {"sphere", take_sphere},
        {"capsule", take_capsule},
        {"oriented-box", take_oriented_box},
        {"oriented-capsule", take_oriented_capsule},
        {"point", take_point},
    };
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        if (strcmp(name, shapes[i].name) == 0)
            return shapes[i].take;
    }
    return NULL;
}

bool is_shape_name(const char *word)
{
    return find_size_reader(word) != NULL;
}

hull_query take_shape(words *input, const char *name, bool moves)
{
    hull_query query = {0};
    size_reader *take_size = find_size_reader(name);
    if (!take_size) {
        words_fail(input, name,
                   "expected line, point, box, sphere, capsule, oriented-box or oriented-capsule, "
                   "not '%.40s'",
                   name);
        return query;
    }
    query.start = take_vec3(input, moves ? "the start point" : "the position");
    query.end = moves ? take_vec3(input, "the end point") : query.start;
    query.shape = take_size(input);
    return query;
}

static void write_rotation(json *writer, hull_quat rotation)
{
    const float parts[] = {rotation.x, rotation.y, rotation.z, rotation.w};
    json_begin_array(writer, "rotation");
    for (size_t i = 0; i < 4; i++)
        json_float(writer, NULL, parts[i]);
    json_end_array(writer);
}

void write_shape(json *writer, const hull_shape *shape)
{
    if (shape->kind == HULL_SHAPE_POINT)
        return;
    json_begin_object(writer, "shape");
    if (shape->kind == HULL_SHAPE_SPHERE || shape->kind == HULL_SHAPE_CAPSULE) {
        json_float(writer, "radius", shape->radius);
    } else {
        json_vec3(writer, "mins", shape->mins);
        json_vec3(writer, "maxs", shape->maxs);
    }
    if (shape->kind == HULL_SHAPE_CAPSULE) {
        json_vec3(writer, "from", shape->from);
        json_vec3(writer, "to", shape->to);
    }
    if (shape->kind == HULL_SHAPE_ORIENTED_BOX)
        write_rotation(writer, shape->rotation);
    json_end_object(writer);
}
