/* The files that hulldump writes. Each is made in memory, so that it can be saved in one piece. */
#ifndef HULLDUMP_EXPORTS_H
#define HULLDUMP_EXPORTS_H

#include "mapcc.h"
#include "playtest.h"

#define LEAST_PICTURE_SIZE 16
#define MOST_PICTURE_SIZE 8192

typedef struct camera {
    dvec3 eye;
    double pitch, yaw; /* Quake's angles: a positive pitch looks down. */
} camera;

typedef enum picture_kind {
    PICTURE_PLAN,
    PICTURE_VIEW,
    PICTURE_OVERVIEW
} picture_kind;

typedef struct picture_options {
    picture_kind kind;
    camera camera;     /* An overview uses only its angles. */
    int width, height; /* With the legend. Zero suits the level. */
    bool shows_cost;
    uint32_t contents; /* What to draw. */
    float below;       /* A plan shows no floor above this. */
    bool has_region;
    hull_aabb region; /* Of a plan, in X and Y. */
} picture_options;

typedef struct obj_options {
    uint32_t contents;
    bool is_grown, z_is_up;
    hull_aabb box;
} obj_options;

typedef struct gltf_options {
    mapcc_paths textures;
    double units_per_metre;
    bool z_is_up, has_solids;
    uint32_t contents; /* Of the solids. */
} gltf_options;

void export_png(output *out, const records *hull, const playtest *test,
                const picture_options *options);
void export_obj(output *out, const records *hull, const obj_options *options);
/* Returns false after printing why. */
bool export_gltf(output *out, const records *hull, const gltf_options *options);
/* `traces` is hulltrace's output, or empty. */
void export_html(output *out, const records *hull, const playtest *test, const char *traces);

#endif
