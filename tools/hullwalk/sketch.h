/* Collects lines and triangles of plain colour, and draws them together. */
#ifndef HULLWALK_SKETCH_H
#define HULLWALK_SKETCH_H

#include "graphics.h"

typedef struct sketch_vertex {
    hull_vec3 position;
    colour colour;
} sketch_vertex;

typedef struct sketch {
    GLuint program, layout, buffer;
    sketch_vertex *triangles, *lines; /* stb_ds arrays. */
    colour pen;                       /* For what is added next. */
} sketch;

/* Returns false after a failure, which SDL_GetError explains. */
bool sketch_init(sketch *self);

void sketch_line(sketch *self, hull_vec3 from, hull_vec3 to);
void sketch_triangle(sketch *self, hull_vec3 a, hull_vec3 b, hull_vec3 c);
void sketch_rectangle(sketch *self, float left, float top, float right, float bottom);

/* Draws the triangles in the order given and then the lines, and forgets them. */
void sketch_draw(sketch *self, matrix to_clip);

#endif
