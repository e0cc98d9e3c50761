/* What hulltrace keeps from line to line, and its commands. Lists are stb_ds arrays. */
#ifndef HULLTRACE_TRACER_H
#define HULLTRACE_TRACER_H

#include "common/hull_file.h"
#include "common/names.h"
#include "common/tool.h"
#include "hull_mover.h"
#include "mapcc/base/heap.h"
#include "mapcc/base/intern.h"
#include "words.h"

/* What options change: for one query, or after `set` for all. */
typedef struct settings {
    hull_channel line_channel, shape_channel;
    uint32_t *ignored_entities;
    hull_object *ignored_objects;
    uint32_t model;     /* HULL_NONE asks the scene, or the world if there is none. */
    hull_object object; /* Asks only this one. */
    uint32_t most_hits;
    float unstick_distance;
    hull_path path;
} settings;

/* A hull stays in place, since the scene points to it. */
typedef struct loaded_hull {
    const char *path;
    hull_file file;
    bit_names contents;
} loaded_hull;

/* At which ticks of a walk the level velocity is set. */
typedef enum steering {
    STEER_ALWAYS,
    STEER_ON_GROUND,
    STEER_ONCE
} steering;

/* The mover, and how it is run. Its shape is a point until one is placed. */
typedef struct walker {
    hull_mover_def def;
    hull_mover mover;
    settings chosen;
    float rate, gravity;
    steering steering;
} walker;

typedef struct tracer {
    loaded_hull **hulls;       /* The first is the command line's. */
    hull_scene *scene;         /* NULL until something is placed. */
    intern_table object_names; /* An object's `user` is the number of its name. */
    hull_object *objects;      /* For each name: its object, or zero if that was removed. */
    settings defaults, current;
    walker walker;
    hull_filter filter;
    hull_crossing *crossings;
    hull_overlap *overlaps;
    bit_names surface_flags;
    json answer;
    bool refused; /* The runtime refused this line's query. */
} tracer;

static inline const hull_world *main_world(const tracer *state)
{
    return &state->hulls[0]->file.world;
}

static inline bool asks_scene(const tracer *state)
{
    return state->scene && state->current.model == HULL_NONE;
}

/* A command reads the rest of its line. Unless that fails, it adds members to the answer. */
typedef void command(tracer *state, words *input);

/* settings.c */
settings default_settings(const hull_world *world);
void apply_option(tracer *state, words *input, settings *target, const char *key, char *value);
/* Each keeps its own lists. */
void copy_settings(settings *to, const settings *from);
/* Gives a query the channel, filter and model of state->current. */
void apply_settings(tracer *state, hull_query *query);
/* Reads the options at the end of a line into state->current and `query`. Returns whether the line
 * was good. */
bool take_query_options(tracer *state, words *input, hull_query *query);
uint32_t read_contents(const tracer *state, words *input, const char *text);
command run_set;

/* shapes.c */
bool is_shape_name(const char *word);
/* Reads a start, an end if the shape `moves`, and the size that goes with its name. */
hull_query take_shape(words *input, const char *name, bool moves);
void write_shape(json *writer, const hull_shape *shape);

/* queries.c */
void run_trace(tracer *state, words *input, const char *shape_name);
command run_any, run_multi, run_through, run_pair, run_inside, run_overlaps, run_unstick;

/* points.c */
command run_contents, run_space, run_voxel, run_voxel_ray;

/* objects.c */
/* Returns NULL, with the reason in `problem`, if the file cannot be used. */
loaded_hull *load_hull(tracer *state, const char *path, const char **problem);
/* The scene starts with the world alone, or with every model where it was drawn. */
void open_scene(tracer *state, bool with_models);
hull_object find_object(tracer *state, words *input, const char *name);
command run_place, run_add, run_move, run_remove, run_enable, run_disable;

/* mover.c */
command run_mover, run_walk;

/* answers.c */
void write_hit(tracer *state, const hull_hit *hit);
void write_ground(tracer *state, const hull_ground *ground);
void write_crossing(tracer *state, const hull_crossing *crossing);
void write_overlap(tracer *state, const hull_overlap *overlap);

#endif
