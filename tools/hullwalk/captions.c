#include "captions.h"

#include "game/inspect.h"
#include "input.h"

#include <stb/stb_ds.h>

#define MOST_REMARKS 4

#define PLAIN ((colour){1, 1, 1, 1})
#define WARNING ((colour){1, 0.85f, 0.3f, 1})
#define ERROR ((colour){1, 0.35f, 0.3f, 1})

static void add(caption **list, panel where, colour ink, const char *label, text_line line)
{
    arrput(*list, ((caption){where, ink, label, line}));
}

static void add_messages(caption **list, const app *self)
{
    const mapcc_result *compiled = &self->game.map->compiled;
    if (self->loader.thread)
        add(list, PANEL_TOP, PLAIN, NULL, format_line("Compiling..."));
    if (self->is_stale)
        add(list, PANEL_TOP, ERROR, NULL,
            format_line("The compile failed. This is the last level that compiled."));
    if (!self->shows.messages)
        return;
    if (compiled->seal == MAPCC_LEAKS && !compiled->is_open_air)
        add(list, PANEL_TOP, WARNING, NULL, format_line("The level leaks: follow the red line."));
    ptrdiff_t count = arrlen(self->remarks);
    for (ptrdiff_t i = 0; i < count && i < MOST_REMARKS; i++)
        add(list, PANEL_TOP, self->remarks[i].severity == MAPCC_ERROR ? ERROR : WARNING, NULL,
            self->remarks[i].line);
    if (count > MOST_REMARKS)
        add(list, PANEL_TOP, PLAIN, NULL,
            format_line("The terminal has %td more.", count - MOST_REMARKS));
}

static void add_hit(caption **list, const app *self, const char *label, colour ink, hull_hit hit)
{
    if (!hit.object) {
        add(list, PANEL_BOTTOM, ink, label, format_line("nothing"));
        return;
    }
    description told = describe_hit(&self->game, self->options.compile.path, &hit);
    add(list, PANEL_BOTTOM, ink, label, told.solid);
    add(list, PANEL_BOTTOM, ink, "", told.entity);
}

caption *write_captions(const app *self)
{
    const game *played = &self->game;
    caption *list = NULL;
    add_messages(&list, self);
    for (const key_help *help = key_helps; self->shows.help && help->keys; help++)
        add(&list, PANEL_TOP, PLAIN, help->keys, format_line("%s", help->effect));

    if (played->notice.seconds_left > 0)
        add(&list, PANEL_MIDDLE, PLAIN, NULL, played->notice.line);
    if (!self->has_mouse)
        add(&list, PANEL_MIDDLE, PLAIN, NULL, format_line("Click to look around"));

    if (self->shows.aimed)
        add_hit(&list, self, "Crosshair", AIMED_COLOUR,
                find_aimed(played, app_shown_contents(self)));
    if (self->shows.blocker)
        add_hit(&list, self, "Blocked by", BLOCKER_COLOUR, played->player.blocker);
    add(&list, PANEL_BOTTOM, PLAIN, NULL, describe_player(&played->player));
    return list;
}
