/* What all drawing shares: OpenGL 3.3, colours, matrices and shaders. */
#ifndef HULLWALK_GRAPHICS_H
#define HULLWALK_GRAPHICS_H

#include "hull_scene.h"

#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>

typedef struct colour {
    float red, green, blue, alpha;
} colour;

/* By columns, as OpenGL takes it. */
typedef struct matrix {
    float at[4][4];
} matrix;

typedef struct camera {
    hull_vec3 eye;
    matrix to_clip; /* From world space. */
    float blend;    /* How far the frame is between the last two ticks. */
} camera;

matrix matrix_of_pose(hull_pose pose);
/* From world space to clip space. `field_of_view` is across a window of 4 by 3. */
matrix matrix_of_view(hull_vec3 eye, float pitch, float yaw, float field_of_view, float aspect);
/* From a page of this size, whose origin is at the top left, to clip space. */
matrix matrix_of_page(float width, float height);

/* Returns zero after a failure, which SDL_GetError explains. */
GLuint make_program(const char *vertex_source, const char *fragment_source);
void set_matrix(GLuint program, const char *name, matrix value);
/* Says that an attribute is `count` floats, `offset` bytes into each vertex of the bound buffer. */
void set_attribute(GLuint location, GLint count, size_t vertex_size, size_t offset);

/* A byte offset into a buffer, as the pointer that OpenGL asks for. */
const void *buffer_offset(size_t bytes);

#endif
