/* The window and its OpenGL context. After a failure, SDL_GetError explains. */
#ifndef HULLWALK_WINDOW_H
#define HULLWALK_WINDOW_H

#include <SDL.h>
#include <stdbool.h>

typedef struct window {
    SDL_Window *handle;
    SDL_GLContext context;
    int width, height; /* In pixels, which on a dense display are more than the size asked for. */
} window;

bool window_open(window *self, const char *title, int width, int height);
void window_close(window *self);
/* With no display, SDL may draw off screen, which is of use only to a script. */
bool window_can_be_seen(void);

/* Notes the window's size, and clears it. */
void window_begin_frame(window *self);
/* Writes the frame that has been drawn, and not yet shown, as a PNG. */
bool window_save_frame(const window *self, const char *path);
void window_toggle_fullscreen(window *self);

#endif
