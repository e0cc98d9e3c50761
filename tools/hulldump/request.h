/* hulldump's command line, read. */
#ifndef HULLDUMP_REQUEST_H
#define HULLDUMP_REQUEST_H

#include "exports.h"

/* A path is NULL, and a number HULL_NONE, unless it was given. */
typedef struct request {
    const char *path;
    bool as_json, only_check;
    bool wants_summary, wants_entities, wants_models, wants_tree, wants_bsp, wants_point;
    uint32_t model, solid, line;
    hull_vec3 point;
    const char *other_path;

    bool wants_findings, has_player, has_jump, has_gravity;
    player player;
    bool fails_on[FINDING_KIND_COUNT];
    const char *point_file_stem;

    const char *png_path, *obj_path, *gltf_path, *html_path, *traces_path;
    const char *contents; /* Its names depend on the hull. */
    uint32_t spawn;       /* From 1. */
    bool has_angles;
    picture_options picture;
    obj_options obj;
    gltf_options gltf;
} request;

extern const char hulldump_help[];

request read_request(command_line *line);

/* The pictures and the page need to know where a player can go, to tell floors from roofs. */
static inline bool needs_playtest(const request *asked)
{
    return asked->wants_findings || asked->png_path || asked->html_path;
}

#endif
