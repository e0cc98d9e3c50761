#include "scenery.h"

#include <math.h>
#include <stb/stb_ds.h>

typedef enum look {
    LOOK_PATTERN,
    LOOK_IMAGE,
    LOOK_SKY
} look;

static const char vertex_shader[] = "layout(location = 0) in vec3 position;\n"
                                    "layout(location = 1) in vec3 normal;\n"
                                    "layout(location = 2) in vec2 uv;\n"
                                    "uniform mat4 to_world, to_clip;\n"
                                    "uniform vec3 eye;\n"
                                    "out vec3 local, local_normal, world_normal, from_eye;\n"
                                    "out vec2 texel;\n"
                                    "void main() {\n"
                                    "    vec4 world = to_world * vec4(position, 1);\n"
                                    "    local = position;\n"
                                    "    local_normal = normal;\n"
                                    "    world_normal = mat3(to_world) * normal;\n"
                                    "    from_eye = world.xyz - eye;\n"
                                    "    texel = uv;\n"
                                    "    gl_Position = to_clip * world;\n"
                                    "}\n";

/* The pattern is a chequer of 32 units with a line every 128. It is laid along the model's axes, so
 * it shows true sizes whatever the texture's scale. There are no lights: a face's shade depends on
 * which way it faces, and on how far off it is. */
static const char fragment_shader[] =
    "const int LOOK_IMAGE = 1, LOOK_SKY = 2;\n"
    "uniform int look;\n"
    "uniform vec4 tint;\n"
    "uniform sampler2D image;\n"
    "in vec3 local, local_normal, world_normal, from_eye;\n"
    "in vec2 texel;\n"
    "out vec4 pixel;\n"
    "float pattern() {\n"
    "    vec3 n = abs(local_normal) * vec3(1.01, 1, 1.02);\n"
    "    vec2 at = n.z > max(n.x, n.y) ? local.xy : n.x > n.y ? local.yz : local.xz;\n"
    "    vec2 blur = fwidth(at) + 1e-4;\n"
    "    vec2 side = clamp((abs(mod(at - 16, 64) - 32) - 16) * 2 / blur, -1, 1);\n"
    "    vec2 line = clamp(1 - (64 - abs(mod(at, 128) - 64)) / blur, 0, 1);\n"
    "    float fade = clamp(1 - max(blur.x, blur.y) / 24, 0, 1);\n"
    "    return 0.9 + fade * (0.1 * side.x * side.y - 0.25 * max(line.x, line.y));\n"
    "}\n"
    "void main() {\n"
    "    if (look == LOOK_SKY) {\n"
    "        float height = abs(normalize(from_eye).z);\n"
    "        pixel = vec4(mix(vec3(0.7, 0.8, 0.92), vec3(0.25, 0.45, 0.8), height), 1);\n"
    "        return;\n"
    "    }\n"
    "    pixel = tint * (look == LOOK_IMAGE ? texture(image, texel) : vec4(vec3(pattern()), 1));\n"
    "    vec3 n = normalize(gl_FrontFacing ? world_normal : -world_normal);\n"
    "    float shade = 0.76 + dot(n, vec3(0.12, 0.05, 0.22));\n"
    "    pixel.rgb *= shade * (0.6 + 0.45 / (1 + length(from_eye) / 700));\n"
    "}\n";

bool scenery_init(scenery *self)
{
    *self = (scenery){.program = make_program(vertex_shader, fragment_shader)};
    glGenVertexArrays(1, &self->layout);
    glGenBuffers(1, &self->vertices);
    glGenBuffers(1, &self->indices);
    glBindVertexArray(self->layout);
    glBindBuffer(GL_ARRAY_BUFFER, self->vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->indices);
    set_attribute(0, 3, sizeof(hull_mesh_vertex), offsetof(hull_mesh_vertex, position));
    set_attribute(1, 3, sizeof(hull_mesh_vertex), offsetof(hull_mesh_vertex, normal));
    set_attribute(2, 2, sizeof(hull_mesh_vertex), offsetof(hull_mesh_vertex, u));
    return self->program != 0;
}

static GLuint make_texture(const image *source)
{
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (!source->pixels || source->width > largest || source->height > largest)
        return 0;
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, source->width, source->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, source->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

static void free_textures(scenery *self)
{
    glDeleteTextures((GLsizei)arrlen(self->textures), self->textures);
    arrfree(self->textures);
    arrfree(self->of_group);
}

void scenery_upload(scenery *self, const hull_mesh *mesh, const image_set *images)
{
    /* Both buffers go up straight from the hull. */
    glBindVertexArray(self->layout);
    glBindBuffer(GL_ARRAY_BUFFER, self->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertex_count * sizeof *mesh->vertices),
                 mesh->vertices, GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->index_count * sizeof *mesh->indices),
                 mesh->indices, GL_STATIC_DRAW);

    free_textures(self);
    for (ptrdiff_t i = 0; i < arrlen(images->images); i++)
        arrput(self->textures, make_texture(&images->images[i]));
    for (uint32_t i = 0; i < mesh->group_count; i++) {
        uint32_t index = images->of_group[i];
        arrput(self->of_group, index < arrlenu(self->textures) ? self->textures[index] : 0);
    }
}

colour liquid_colour(uint32_t contents)
{
    if (contents & HULL_CONTENTS_LAVA)
        return (colour){1, 0.35f, 0.05f, 0.85f};
    if (contents & HULL_CONTENTS_SLIME)
        return (colour){0.35f, 0.8f, 0.15f, 0.6f};
    return (colour){0.15f, 0.45f, 0.95f, 0.6f};
}

/* Each name has a pale hue of its own, so that a change of texture shows. Models are stronger. */
static colour pattern_colour(const hull_mesh_group *group)
{
    if (group->contents & HULL_MASK_LIQUID)
        return liquid_colour(group->contents);
    float hue = (float)(stbds_hash_string((char *)group->texture, 0) % 628) / 100;
    float strength = group->model == 0 ? 0.07f : 0.25f, grey = 1 - strength;
    return (colour){grey + strength * cosf(hue), grey + strength * cosf(hue + 2.1f),
                    grey + strength * cosf(hue + 4.2f),
                    group->flags & HULL_MESH_SEE_THROUGH ? 0.45f : 1};
}

/* An image that is see-through has holes, unless it is of a liquid or a pane of glass. */
static colour image_colour(const hull_mesh_group *group)
{
    bool is_clear = group->flags & HULL_MESH_SEE_THROUGH &&
                    group->contents & (HULL_MASK_LIQUID | HULL_CONTENTS_WINDOW);
    return (colour){1, 1, 1, is_clear ? 0.7f : 1};
}

static void draw_group(const scenery *self, const hull_mesh_group *group, GLuint texture)
{
    look chosen = texture ? LOOK_IMAGE : LOOK_PATTERN;
    colour tint = texture ? image_colour(group) : pattern_colour(group);
    glUniform1i(glGetUniformLocation(self->program, "look"),
                (GLint)(group->flags & HULL_MESH_SKY ? LOOK_SKY : chosen));
    glUniform4f(glGetUniformLocation(self->program, "tint"), tint.red, tint.green, tint.blue,
                tint.alpha);
    glBindTexture(GL_TEXTURE_2D, texture);
    if (group->flags & HULL_MESH_TWO_SIDED)
        glDisable(GL_CULL_FACE);
    else
        glEnable(GL_CULL_FACE);
    glDrawElements(GL_TRIANGLES, (GLsizei)group->index_count, GL_UNSIGNED_INT,
                   buffer_offset(group->first_index * sizeof(uint32_t)));
}

/* Draws the groups that are see-through, or those that are not, each at its object's pose. */
static void draw_pass(const scenery *self, const game *played, float blend, bool see_through)
{
    const baked_level *map = played->map;
    hull_object_def def;
    for (hull_object object = hull_scene_next(map->scene, 0);
         hull_scene_get(map->scene, object, &def); object = hull_scene_next(map->scene, object)) {
        if (def.disabled || !def.world)
            continue;
        hull_pose pose = entity_pose(&played->entities.all[def.user], blend);
        set_matrix(self->program, "to_world", matrix_of_pose(pose));
        hull_mesh_group group;
        uint32_t i = hull_first_mesh_group(&map->mesh, def.model);
        for (; hull_get_mesh_group(&map->mesh, i, &group) && group.model == def.model; i++) {
            if ((bool)(group.flags & HULL_MESH_SEE_THROUGH) == see_through)
                draw_group(self, &group, self->of_group[i]);
        }
    }
}

void scenery_draw(const scenery *self, const game *played, const camera *view)
{
    glUseProgram(self->program);
    glBindVertexArray(self->layout);
    set_matrix(self->program, "to_clip", view->to_clip);
    glUniform3f(glGetUniformLocation(self->program, "eye"), view->eye.x, view->eye.y, view->eye.z);

    /* Pushed back a little, so that a volume or a line in the plane of a face is drawn over it. */
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);
    glDisable(GL_BLEND);
    draw_pass(self, played, view->blend, false);

    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw_pass(self, played, view->blend, true);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_CULL_FACE);
}

/* The rest goes with the OpenGL context. */
void scenery_free(scenery *self)
{
    free_textures(self);
}
