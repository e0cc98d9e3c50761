#include "exercise.h"

#include "hull_batch.h"
#include "hull_draw.h"
#include "hull_geometry.h"
#include "hull_mesh.h"
#include "hull_mover.h"
#include "hull_space.h"
#include "hull_tracker.h"
#include "hull_voxel.h"
#include "probes.h"
#include "src/file/format.h"

#include <float.h>
#include <stdalign.h>
#include <string.h>

#define LIST_CAPACITY 4
#define SCENE_CAPACITY 8
#define INDEX_CAPACITY 32

typedef struct exercise {
    const hull_world *world;
    hull_info info;
    random_state *random;
    const char *failure;
    volatile size_t characters; /* Keeps the reading of strings from being optimised away. */
} exercise;

void mend_checksum(void *bytes, size_t size)
{
    hull_file_header header;
    if (size < sizeof header)
        return;
    memcpy(&header, bytes, sizeof header);
    if (header.size < sizeof header || header.size > size)
        return;
    uint64_t checksum =
        hull_checksum((char *)bytes + HULL_CHECKSUM_START, header.size - HULL_CHECKSUM_START);
    header.checksum[0] = (uint32_t)checksum;
    header.checksum[1] = (uint32_t)(checksum >> 32);
    memcpy(bytes, &header, sizeof header);
}

static void expect(exercise *run, bool holds, const char *failure)
{
    if (!holds && !run->failure)
        run->failure = failure;
}

static bool is_index(uint32_t index, uint32_t count)
{
    return index < count || index == HULL_NONE;
}

static void read_entities(exercise *run)
{
    hull_entity entity;
    for (uint32_t i = 0; hull_get_entity(run->world, i, &entity); i++) {
        expect(run, is_index(entity.model, run->info.model_count), "an entity's model is no model");
        run->characters += strlen(entity.classname);
        const char *key, *value;
        for (uint32_t j = 0; hull_get_key(run->world, i, j, &key, &value); j++) {
            expect(run, hull_entity_value(run->world, i, key), "a key that is listed is not found");
            run->characters += hull_entity_vec3(run->world, i, key, &(hull_vec3){0});
            run->characters += hull_find_entity(run->world, i, key, value);
        }
    }
}

static void read_records(exercise *run)
{
    hull_model model;
    for (uint32_t i = 0; hull_get_model(run->world, i, &model); i++)
        expect(run,
               (uint64_t)model.first_solid + model.solid_count <= run->info.solid_count &&
                   is_index(model.entity, run->info.entity_count),
               "a model's solids or entity do not exist");
    hull_solid solid;
    for (uint32_t i = 0; hull_get_solid(run->world, i, &solid); i++)
        run->characters += strlen(solid.source_file);
    hull_surface surface;
    for (uint32_t i = 0; hull_get_surface(run->world, i, &surface); i++)
        run->characters += strlen(surface.texture) + strlen(surface.tag);
    run->characters += hull_find_profile(run->world, "player", &(hull_channel){0});

    hull_space space;
    for (uint32_t i = 0; hull_get_space(run->world, i, &space); i++)
        expect(run, is_index(space.first_entity, run->info.entity_count), "a space's entity");
    hull_leak leak;
    if (hull_get_leak(run->world, &leak))
        expect(run,
               !hull_is_sealed(run->world) && leak.trail_count >= 2 &&
                   isfinite(leak.trail[leak.trail_count - 1].z),
               "the leak's trail is not sound");
}

static void spoil_sometimes(random_state *random, float *number)
{
    static const float absurd[] = {0,     -0.0f,    FLT_TRUE_MIN, 1e-20f,   3e6f, -1e12f,
                                   1e30f, -FLT_MAX, FLT_MAX,      INFINITY, NAN};
    if (random_below(random, 64) == 0)
        *number = absurd[random_below(random, sizeof absurd / sizeof *absurd)];
}

static hull_vec3 spoiled(random_state *random, hull_vec3 v)
{
    spoil_sometimes(random, &v.x);
    spoil_sometimes(random, &v.y);
    spoil_sometimes(random, &v.z);
    return v;
}

static hull_query random_query(exercise *run)
{
    random_state *random = run->random;
    hull_solid solid = {0};
    hull_get_solid(run->world, random_below(random, run->info.solid_count), &solid);
    dvec3 target = random_point(random, dvec_from(solid.bounds.mins), dvec_from(solid.bounds.maxs));
    dvec3 heading = random_direction(random);

    hull_query query = {.model = solid.model, .channel.overlaps = HULL_MASK_ALL};
    query.channel.blocks = random_below(random, 4) ? HULL_MASK_ALL : HULL_MASK_LIQUID;
    query.shape = random_shape(random, (hull_shape_kind)random_below(random, SHAPE_KIND_COUNT));
    query.start = spoiled(random, dvec_round(dvec_along(target, heading, -128)));
    query.end = spoiled(random, dvec_round(dvec_along(target, heading, 32)));
    query.shape.from = spoiled(random, query.shape.from);
    query.shape.to = spoiled(random, query.shape.to);
    spoil_sometimes(random, &query.shape.radius);
    spoil_sometimes(random, &query.shape.rotation.w);
    return query;
}

static void check_hit(exercise *run, const hull_hit *hit)
{
    run->characters += strlen(hit->texture);
    expect(run, hit->fraction >= 0 && hit->fraction <= 1, "a fraction is not from 0 to 1");
    expect(run,
           is_index(hit->solid, run->info.solid_count) &&
               is_index(hit->surface, run->info.surface_count) &&
               is_index(hit->model, run->info.model_count) &&
               is_index(hit->entity, run->info.entity_count),
           "a hit names something that does not exist");
}

static void check_crossings(exercise *run, hull_list list, const hull_crossing *crossings)
{
    expect(run, list.count <= LIST_CAPACITY, "a list is longer than its buffer");
    for (uint32_t i = 0; i < list.count && !run->failure; i++) {
        check_hit(run, &crossings[i].entry);
        expect(run, is_index(crossings[i].exit_surface, run->info.surface_count), "an exit's face");
    }
}

static void query_world(exercise *run, const hull_query *query)
{
    hull_world world = *run->world;
    hull_set_path(&world, (hull_path)random_below(run->random, HULL_PATH_WASM + 1));
    hull_hit hits[3];
    hull_trace(&world, query, &hits[0]);
    hull_trace_many(&world, (hull_query[]){*query, *query}, &hits[1], 2);
    for (int i = 0; i < 3; i++)
        check_hit(run, &hits[i]);
    run->characters += hull_trace_any(&world, query);
    run->characters += hull_overlaps(&world, query);
    run->characters += hull_contents_at(&world, query->model, query->end);

    hull_crossing crossings[LIST_CAPACITY];
    hull_multi_mode mode = (hull_multi_mode)random_below(run->random, 2);
    check_crossings(run, hull_trace_multi(&world, query, mode, crossings, LIST_CAPACITY),
                    crossings);
    hull_query stuck = *query;
    stuck.start = query->end;
    hull_list_overlaps(&world, &stuck, (hull_overlap[LIST_CAPACITY]){0}, LIST_CAPACITY);
    hull_unstick(&world, &stuck, 16, &(hull_vec3){0});
}

static void query_scene(exercise *run, const hull_scene *scene, const hull_query *query)
{
    hull_hit hit;
    hull_scene_trace(scene, query, &hit);
    check_hit(run, &hit);
    hull_object_trace(scene, hit.object, query, &hit);
    check_hit(run, &hit);
    run->characters += hull_scene_trace_any(scene, query);
    run->characters += hull_scene_contents_at(scene, query->end);

    hull_crossing crossings[LIST_CAPACITY];
    hull_multi_mode mode = (hull_multi_mode)random_below(run->random, 2);
    check_crossings(run, hull_scene_trace_multi(scene, query, mode, crossings, LIST_CAPACITY),
                    crossings);
    hull_query stuck = *query;
    stuck.start = query->end;
    run->characters += hull_scene_overlaps(scene, &stuck);
    hull_scene_list_overlaps(scene, &stuck, (hull_overlap[LIST_CAPACITY]){0}, LIST_CAPACITY);
    hull_scene_unstick(scene, &stuck, 16, &(hull_vec3){0});
    hull_query other = random_query(run);
    hull_trace_pair(query, &other, &hit);
    check_hit(run, &hit);
}

static void query_spaces_and_voxels(exercise *run, const hull_query *query)
{
    expect(run,
           is_index(hull_space_at(run->world, query->start), hull_space_count(run->world)) &&
               hull_place_at(run->world, query->end) <= HULL_PLACE_POCKET,
           "a point is in a space or place that does not exist");

    hull_voxel_grid grid;
    hull_cell cell;
    if (hull_get_voxel_grid(run->world, &grid) && hull_cell_at(query->end, grid.cell_size, &cell))
        run->characters += hull_voxel_filled(run->world, cell);
    hull_voxel_ray ray = {.start = query->start, .range = 512};
    ray.direction = dvec_round(dvec_sub(dvec_from(query->end), dvec_from(query->start)));
    spoil_sometimes(run->random, &ray.range);
    hull_voxel_hit hit;
    if (hull_voxel_cast(run->world, &ray, &hit))
        expect(run, hull_voxel_filled(run->world, hit.cell), "a voxel that was hit is not filled");
}

static void read_shape(exercise *run, uint32_t solid)
{
    hull_solid_plane planes[LIST_CAPACITY];
    hull_face faces[LIST_CAPACITY];
    uint32_t indices[INDEX_CAPACITY];
    uint32_t plane_count = hull_get_planes(run->world, solid, planes, LIST_CAPACITY);
    uint32_t corner_count =
        hull_get_corners(run->world, solid, (hull_vec3[LIST_CAPACITY]){0}, LIST_CAPACITY);
    hull_face_counts counts =
        hull_get_faces(run->world, solid, faces, LIST_CAPACITY, indices, INDEX_CAPACITY);
    for (uint32_t i = 0; i < plane_count && i < LIST_CAPACITY; i++)
        expect(run, is_index(planes[i].surface, run->info.surface_count), "a plane's surface");
    for (uint32_t i = 0; i < counts.faces && i < LIST_CAPACITY; i++)
        expect(run,
               faces[i].plane < plane_count && faces[i].index_count >= 3 &&
                   faces[i].first_index + faces[i].index_count <= counts.indices,
               "a face's plane or indices do not exist");
    for (uint32_t i = 0; i < counts.indices && i < INDEX_CAPACITY; i++)
        expect(run, indices[i] < corner_count, "a face's corner does not exist");
}

static void query_shapes(exercise *run, const hull_query *query)
{
    read_shape(run, random_below(run->random, run->info.solid_count + 1));
    uint32_t solids[LIST_CAPACITY];
    uint32_t count = hull_list_solids(
        run->world, query->model, (hull_aabb){query->start, query->end}, 0, solids, LIST_CAPACITY);
    for (uint32_t i = 0; i < count && i < LIST_CAPACITY; i++)
        expect(run, solids[i] < run->info.solid_count, "a listed solid does not exist");
}

static void check_event(void *user, const hull_event *event)
{
    exercise *run = user;
    expect(run, is_index(event->surface, run->info.surface_count), "an event's surface");
}

static void count_line(void *user, const hull_line *line)
{
    ((exercise *)user)->characters += line->kind;
}

static void play_a_tick(exercise *run, const hull_scene *scene, const hull_query *query)
{
    hull_mover_def def = {.shape = query->shape};
    hull_mover mover = {0};
    mover.velocity = dvec_round(dvec_sub(dvec_from(query->end), dvec_from(query->start)));
    hull_mover_report report;
    hull_mover_place(scene, &def, &mover, query->start, NULL);
    hull_mover_move(scene, &def, &mover, 1, &report);
    for (uint32_t i = 0; i < report.contact_count; i++)
        check_hit(run, &report.contacts[i]);
    hull_mover_push(scene, &def, &mover, hull_scene_next(scene, 0), (hull_pose){.position.z = 8},
                    NULL);
    hull_mover_fits(scene, &def, &mover, hull_sphere(16), NULL);
    run->characters += hull_mover_water(scene, &def, &mover).level;

    hull_tracker_probe probe = {.shape = query->shape};
    hull_tracker tracker = {.contents = HULL_MASK_ALL, .probes = &probe, .probe_count = 1};
    hull_tracking tracking = {
        .scene = scene, .trackers = &tracker, .count = 1, .callback = check_event, .user = run};
    hull_tracker_place(&tracking, 0, (hull_pose){.position = query->start}, 0);
    tracker.pose.position = query->end;
    hull_tracking_update(&tracking, 1);
    hull_tracker_stop(&tracking, 0, 2);

    hull_request request = {.query = *query,
                            .kind = random_below(run->random, HULL_REQUEST_UNSTICK + 2)};
    hull_result result;
    hull_batch_run(
        &(hull_batch){.world = run->world, .requests = &request, .results = &result, .count = 1});

    hull_drawer drawer = {.line = count_line, .user = run};
    hull_aabb near = {query->end, query->end};
    hull_draw_nearby(&drawer, run->world, near, 0);
    hull_draw_scene(&drawer, scene, near, 0);
}

const char *exercise_world(const hull_world *world, random_state *random, int rounds)
{
    exercise run = {.world = world, .info = hull_get_info(world), .random = random};
    read_entities(&run);
    read_records(&run);

    alignas(64) char memory[HULL_SCENE_SIZE(SCENE_CAPACITY)];
    hull_scene *scene = hull_scene_init(memory, sizeof memory);
    hull_scene_add_map(scene, world);
    hull_scene_add(scene,
                   &(hull_object_def){.world = world, .pose.rotation = random_rotation(random)});
    hull_scene_add(scene, &(hull_object_def){.shape = random_query(&run).shape});

    for (int i = 0; i < rounds && !run.failure; i++) {
        hull_query query = random_query(&run);
        query_world(&run, &query);
        query_scene(&run, scene, &query);
        query_spaces_and_voxels(&run, &query);
        query_shapes(&run, &query);
        if (i % 4 == 0)
            play_a_tick(&run, scene, &query);
    }
    return run.failure;
}

const char *exercise_mesh(const hull_world *world, const void *bytes)
{
    exercise run = {.world = world, .info = hull_get_info(world)};
    hull_mesh mesh;
    hull_load_mesh(&mesh, world, bytes);
    hull_mesh_group group;
    for (uint32_t i = 0; hull_get_mesh_group(&mesh, i, &group); i++) {
        run.characters += strlen(group.texture) + strlen(group.image);
        expect(&run,
               group.model < run.info.model_count && group.surface < run.info.surface_count &&
                   hull_first_mesh_group(&mesh, group.model) <= i &&
                   hull_first_mesh_group(&mesh, group.model + 1) > i,
               "a mesh's group names something that does not exist");
        for (uint32_t k = 0; k < group.index_count; k++) {
            const hull_mesh_vertex *vertex = &mesh.vertices[mesh.indices[group.first_index + k]];
            expect(&run, isfinite(vertex->position.x) && isfinite(vertex->v),
                   "a mesh's vertex is not finite");
        }
    }
    return run.failure;
}

const char *exercise_scene(const hull_scene *scene, const hull_world *world, random_state *random,
                           int rounds)
{
    exercise run = {.world = world, .info = hull_get_info(world), .random = random};
    hull_object object = 0;
    for (int i = 0; i < rounds && !run.failure; i++) {
        hull_query query = random_query(&run);
        hull_aabb bounds;
        object = hull_scene_next(scene, object);
        if (hull_scene_get_bounds(scene, object, &bounds))
            query.end =
                dvec_round(random_point(random, dvec_from(bounds.mins), dvec_from(bounds.maxs)));
        query_scene(&run, scene, &query);
        if (i % 4 == 0)
            play_a_tick(&run, scene, &query);
    }
    return run.failure;
}
