#include "sketch.h"

#include <stb/stb_ds.h>

static const char vertex_shader[] = "layout(location = 0) in vec3 position;\n"
                                    "layout(location = 1) in vec4 colour;\n"
                                    "uniform mat4 to_clip;\n"
                                    "flat out vec4 paint;\n"
                                    "void main() {\n"
                                    "    paint = colour;\n"
                                    "    gl_Position = to_clip * vec4(position, 1);\n"
                                    "}\n";

static const char fragment_shader[] = "flat in vec4 paint;\n"
                                      "out vec4 pixel;\n"
                                      "void main() { pixel = paint; }\n";

bool sketch_init(sketch *self)
{
    *self = (sketch){.program = make_program(vertex_shader, fragment_shader)};
    glGenVertexArrays(1, &self->layout);
    glGenBuffers(1, &self->buffer);
    glBindVertexArray(self->layout);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    set_attribute(0, 3, sizeof(sketch_vertex), offsetof(sketch_vertex, position));
    set_attribute(1, 4, sizeof(sketch_vertex), offsetof(sketch_vertex, colour));
    return self->program != 0;
}

void sketch_line(sketch *self, hull_vec3 from, hull_vec3 to)
{
    sketch_vertex *ends = arraddnptr(self->lines, 2);
    ends[0] = (sketch_vertex){from, self->pen};
    ends[1] = (sketch_vertex){to, self->pen};
}

void sketch_triangle(sketch *self, hull_vec3 a, hull_vec3 b, hull_vec3 c)
{
    sketch_vertex *corners = arraddnptr(self->triangles, 3);
    corners[0] = (sketch_vertex){a, self->pen};
    corners[1] = (sketch_vertex){b, self->pen};
    corners[2] = (sketch_vertex){c, self->pen};
}

void sketch_rectangle(sketch *self, float left, float top, float right, float bottom)
{
    hull_vec3 first = {left, top, 0}, last = {right, bottom, 0};
    sketch_triangle(self, first, (hull_vec3){left, bottom, 0}, last);
    sketch_triangle(self, first, last, (hull_vec3){right, top, 0});
}

static void draw_vertices(GLenum kind, const sketch_vertex *vertices)
{
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(arrlenu(vertices) * sizeof *vertices), vertices,
                 GL_STREAM_DRAW);
    glDrawArrays(kind, 0, (GLsizei)arrlen(vertices));
}

void sketch_draw(sketch *self, matrix to_clip)
{
    glUseProgram(self->program);
    set_matrix(self->program, "to_clip", to_clip);
    glBindVertexArray(self->layout);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    draw_vertices(GL_TRIANGLES, self->triangles);
    draw_vertices(GL_LINES, self->lines);
    arrfree(self->triangles);
    arrfree(self->lines);
}
