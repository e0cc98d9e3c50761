/* What the plan and the views share: a trace for each pixel, and then the same colouring, outlines
 * and legend. */
#ifndef HULLDUMP_PICTURE_H
#define HULLDUMP_PICTURE_H

#include "canvas.h"
#include "exports.h"
#include "interior.h"

#define UNREACHED_LIGHT 0.52f

/* What one pixel's trace found. */
typedef struct sample {
    hull_vec3 point, normal;
    uint32_t solid; /* HULL_NONE where there is no surface. */
    float light;    /* Multiplies the surface's colour. */
    uint32_t cost;
    /* The volumes in front of the surface, and how much of it they let through. */
    hull_vec3 tint;
    float clearness;
    uint32_t volumes;  /* Their contents. */
    bool is_unreached; /* In a plan: no player gets to this floor. */
    bool is_wall;      /* In a plan: solid, with no floor. */
    bool has_below;    /* In a plan: a reached floor lies hidden under this one. */
} sample;

typedef struct picture {
    const records *hull;
    const picture_options *options;
    const playtest *test;
    interior inside;
    canvas area; /* Without the legend. */
    sample *samples;
    double pixel_size; /* In a plan, map units; in a view, the same at a distance of 1. */
    dvec3 corner;      /* In a plan, the map's position at the top left. */
    dvec3 eye, forward, right, up;
    bool is_cut_away;  /* The eye is outside the level. */
    bool *is_overhead; /* For each solid: an overview leaves it out. */
    bool has_hidden_floors, has_unreached_floors, has_models; /* These are for the legend. */
    uint32_t seen_contents;
} picture;

static inline sample *sample_at(const picture *image, int x, int y)
{
    return &image->samples[(size_t)y * (size_t)image->area.width + (size_t)x];
}

/* From above, height tells floors apart; from within, it would only distract. */
static inline bool shows_heights(const picture *image)
{
    return image->options->kind == PICTURE_PLAN || image->is_cut_away;
}

/* Volumes are added from the nearest. */
void tint_sample(sample *target, colour tint, double opacity);

/* The part of the map that a plan takes in. */
hull_aabb shown_bounds(const picture *image);

void aim_plan(picture *image);
sample sample_plan(const picture *image, int x, int y);
void paint_plan_grid(const picture *image);

void aim_view(picture *image);
sample sample_view(const picture *image, int x, int y);

/* The numbers at the two ends of a ramp of colours. */
typedef struct value_range {
    double low, high;
} value_range;

typedef struct marker_kind {
    const char *name;
    colour paint;
    double radius;
} marker_kind;

/* Draws spawn points, items, monsters, the leak and findings. Returns a stb_ds array of those seen.
 */
marker_kind *paint_markers(const picture *image);
void paint_legend(const picture *image, const canvas *panel, value_range range,
                  const marker_kind *markers);

#endif
