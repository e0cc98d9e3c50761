#include "graphics.h"

#include "common/vectors.h"

#include <SDL.h>

/* Nearer than any wall can come to the eye, even at the corner of a wide view. */
#define NEAR_PLANE 3.0f

matrix matrix_of_pose(hull_pose pose)
{
    hull_pose turn = {.rotation = pose.rotation};
    hull_vec3 x = hull_pose_to_world(turn, (hull_vec3){1, 0, 0});
    hull_vec3 y = hull_pose_to_world(turn, (hull_vec3){0, 1, 0});
    hull_vec3 z = hull_pose_to_world(turn, UP), at = pose.position;
    return (matrix){
        {{x.x, x.y, x.z, 0}, {y.x, y.y, y.z, 0}, {z.x, z.y, z.z, 0}, {at.x, at.y, at.z, 1}}};
}

matrix matrix_of_view(hull_vec3 eye, float pitch, float yaw, float field_of_view, float aspect)
{
    float zoom = 4.0f / 3 / tanf(field_of_view * DEGREE / 2);
    hull_vec3 forward = hull_direction_from_angles(pitch, yaw);
    hull_vec3 rows[4] = {times(hull_direction_from_angles(0, yaw - 90), zoom / aspect),
                         times(hull_direction_from_angles(pitch - 90, yaw), zoom), forward,
                         forward};
    matrix made;
    for (int row = 0; row < 4; row++) {
        made.at[0][row] = rows[row].x;
        made.at[1][row] = rows[row].y;
        made.at[2][row] = rows[row].z;
        made.at[3][row] = -dot(rows[row], eye);
    }
    made.at[3][2] -= 2 * NEAR_PLANE; /* The far plane is at infinity. */
    return made;
}

matrix matrix_of_page(float width, float height)
{
    return (matrix){{{2 / width, 0, 0, 0}, {0, -2 / height, 0, 0}, {0}, {-1, 1, 0, 1}}};
}

static void attach_shader(GLuint program, GLenum stage, const char *source)
{
    const char *parts[] = {"#version 330 core\n", source};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); /* It lasts as long as the program. */
}

GLuint make_program(const char *vertex_source, const char *fragment_source)
{
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_source);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (is_linked)
        return program;
    char log[512] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    SDL_SetError("a shader was refused: %s", log);
    return 0;
}

void set_matrix(GLuint program, const char *name, matrix value)
{
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, value.at[0]);
}

const void *buffer_offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr) */
}

void set_attribute(GLuint location, GLint count, size_t vertex_size, size_t offset)
{
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, GL_FLOAT, GL_FALSE, (GLsizei)vertex_size,
                          buffer_offset(offset));
}
