/* Hits, overlaps and ground as JSON. */
#include "tracer.h"

/* The fields that say what was hit, which hits, overlaps and ground all have. */
typedef struct hit_ids {
    hull_object object;
    uint32_t solid, model, entity, contents;
} hit_ids;

/* The numbers in a result belong to the hull that the object came from. */
static const loaded_hull *write_object(tracer *state, hull_object object)
{
    hull_object_def def = {0};
    if (state->scene) {
        bool exists = hull_scene_get(state->scene, object, &def);
        json_string(&state->answer, "object",
                    exists ? intern_key(&state->object_names, (uint32_t)def.user) : NULL);
    }
    for (size_t i = 1; i < arrlenu(state->hulls); i++) {
        if (def.world == &state->hulls[i]->file.world)
            return state->hulls[i];
    }
    return state->hulls[0];
}

static const hull_world *write_ids(tracer *state, hit_ids ids)
{
    json *answer = &state->answer;
    const loaded_hull *hull = write_object(state, ids.object);
    const hull_world *world = &hull->file.world;
    json_bit_names(answer, "contents", &hull->contents, ids.contents);
    json_index(answer, "solid", ids.solid);
    json_index(answer, "model", ids.model);
    json_index(answer, "entity", ids.entity);

    hull_solid solid;
    bool has_source = hull_get_solid(world, ids.solid, &solid);
    json_index(answer, "source_line", has_source ? solid.source_line : HULL_NONE);
    if (has_source && *solid.source_file != '\0')
        json_string(answer, "source_file", solid.source_file);
    return world;
}

void write_hit(tracer *state, const hull_hit *hit)
{
    json *answer = &state->answer;
    json_bool(answer, "hit", hit->blocked);
    json_float(answer, "fraction", hit->fraction);
    json_vec3(answer, "end", hit->position);
    json_vec3(answer, "normal", hit->normal);
    json_bool(answer, "start_solid", hit->started_inside);
    json_vec3(answer, "point", hit->point);
    json_string(answer, "texture", hit->texture);
    const hull_world *world = write_ids(
        state, (hit_ids){hit->object, hit->solid, hit->model, hit->entity, hit->contents});

    hull_surface surface;
    if (hull_get_surface(world, hit->surface, &surface) && *surface.tag != '\0')
        json_string(answer, "tag", surface.tag);
    if (hit->surface_flags != 0)
        json_bit_names(answer, "surface_flags", &state->surface_flags, hit->surface_flags);
}

void write_ground(tracer *state, const hull_ground *ground)
{
    json *answer = &state->answer;
    json_begin_object(answer, "ground");
    json_vec3(answer, "normal", ground->normal);
    json_vec3(answer, "point", ground->point);
    json_bool(answer, "perched", ground->perched);
    json_string(answer, "texture", ground->texture);
    hull_object_def def = {0};
    hull_scene_get(state->scene, ground->object, &def);
    write_ids(state, (hit_ids){ground->object, ground->solid, def.world ? def.model : HULL_NONE,
                               ground->entity, ground->contents});
    json_end_object(answer);
}

void write_crossing(tracer *state, const hull_crossing *crossing)
{
    json *answer = &state->answer;
    json_begin_object(answer, NULL);
    write_hit(state, &crossing->entry);
    json_float(answer, "exit_fraction", crossing->exit_fraction);
    json_vec3(answer, "exit", crossing->exit_position);
    json_vec3(answer, "exit_normal", crossing->exit_normal);
    json_float(answer, "clear_fraction", crossing->clear_fraction);
    json_bool(answer, "end_solid", crossing->ended_inside);
    json_end_object(answer);
}

void write_overlap(tracer *state, const hull_overlap *overlap)
{
    json *answer = &state->answer;
    json_begin_object(answer, NULL);
    json_bool(answer, "blocks", overlap->blocks);
    json_float(answer, "depth", overlap->depth);
    json_vec3(answer, "direction", overlap->direction);
    write_ids(state, (hit_ids){overlap->object, overlap->solid, overlap->model, overlap->entity,
                               overlap->contents});
    json_end_object(answer);
}
