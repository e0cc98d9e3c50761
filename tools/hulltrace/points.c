/* Questions about a point, and about the voxels. */
#include "hull_space.h"
#include "hull_voxel.h"
#include "tracer.h"

void run_contents(tracer *state, words *input)
{
    hull_query query = {.start = take_vec3(input, "the point")};
    if (!take_query_options(state, input, &query))
        return;
    if (state->current.object) {
        words_fail(input, NULL, "contents cannot be limited to one object; use overlaps");
        return;
    }
    uint32_t contents = asks_scene(state)
                            ? hull_scene_contents_at(state->scene, query.start)
                            : hull_contents_at(main_world(state), query.model, query.start);
    json_bit_names(&state->answer, "contents", &state->hulls[0]->contents, contents);
    json_count(&state->answer, "bits", contents);
}

void run_space(tracer *state, words *input)
{
    hull_vec3 point = take_vec3(input, "the point");
    if (!words_finish(input))
        return;
    json_string(&state->answer, "place", place_names[hull_place_at(main_world(state), point)]);
    json_index(&state->answer, "space", hull_space_at(main_world(state), point));
}

static void write_cell(json *writer, const char *key, hull_cell cell)
{
    json_begin_array(writer, key);
    json_double(writer, NULL, cell.x);
    json_double(writer, NULL, cell.y);
    json_double(writer, NULL, cell.z);
    json_end_array(writer);
}

static hull_voxel_grid require_grid(const tracer *state, words *input)
{
    hull_voxel_grid grid = {0};
    if (!hull_get_voxel_grid(main_world(state), &grid))
        words_fail(input, NULL, "the hull has no voxels; bake it with mapcc --voxels SIZE");
    return grid;
}

void run_voxel(tracer *state, words *input)
{
    hull_voxel_grid grid = require_grid(state, input);
    hull_vec3 point = take_vec3(input, "the point");
    if (!words_finish(input))
        return;
    hull_cell cell = {0};
    state->refused = !hull_cell_at(point, grid.cell_size, &cell);
    json_bool(&state->answer, "filled",
              !state->refused && hull_voxel_filled(main_world(state), cell));
    if (!state->refused)
        write_cell(&state->answer, "cell", cell);
}

void run_voxel_ray(tracer *state, words *input)
{
    require_grid(state, input);
    hull_voxel_ray ray = {0};
    ray.start = take_vec3(input, "the start point");
    ray.direction = take_vec3(input, "the direction");
    ray.range = take_float(input, "the range");
    if (!words_finish(input))
        return;

    json *answer = &state->answer;
    hull_voxel_hit hit;
    bool found = hull_voxel_cast(main_world(state), &ray, &hit);
    json_bool(answer, "hit", found);
    state->refused = hit.refused;
    if (!found)
        return;
    write_cell(answer, "cell", hit.cell);
    write_cell(answer, "before", hit.before);
    json_float(answer, "distance", hit.distance);
    json_vec3(answer, "end", hit.position);
    json_vec3(answer, "normal", hit.normal);
    json_bool(answer, "start_solid", hit.face == HULL_FACE_NONE);
    json_vec3(answer, "start", ray.start);
}
