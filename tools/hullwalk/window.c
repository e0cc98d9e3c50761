#include "window.h"

#include "graphics.h"

#include <errno.h>
#include <stb/stb_image_write.h>
#include <string.h>

bool window_open(window *self, const char *title, int width, int height)
{
    /* Otherwise Ctrl+C only asks to quit, which a script that waits for a line never hears. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    self->handle =
        SDL_CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    self->context = self->handle ? SDL_GL_CreateContext(self->handle) : NULL;
    if (!self->context)
        return false;
    SDL_StopTextInput(); /* Keys are buttons here, and must not wake an input method. */
    SDL_GL_SetSwapInterval(1);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthFunc(GL_LEQUAL);
    return true;
}

void window_close(window *self)
{
    if (self->context)
        SDL_GL_DeleteContext(self->context);
    if (self->handle)
        SDL_DestroyWindow(self->handle);
    SDL_Quit();
}

bool window_can_be_seen(void)
{
    if (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0)
        return true;
    SDL_SetError("there is no display");
    return false;
}

void window_begin_frame(window *self)
{
    SDL_GL_GetDrawableSize(self->handle, &self->width, &self->height);
    glViewport(0, 0, self->width, self->height);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glClearColor(0.07f, 0.07f, 0.09f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

bool window_save_frame(const window *self, const char *path)
{
    uint8_t *pixels = SDL_malloc((size_t)self->width * (size_t)self->height * 3);
    if (!pixels) {
        SDL_OutOfMemory();
        return false;
    }
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, self->width, self->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(true);
    bool is_written = stbi_write_png(path, self->width, self->height, 3, pixels, 0);
    if (!is_written)
        SDL_SetError("cannot write %s: %s", path, strerror(errno));
    SDL_free(pixels);
    return is_written;
}

void window_toggle_fullscreen(window *self)
{
    bool is_full = SDL_GetWindowFlags(self->handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(self->handle, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}
