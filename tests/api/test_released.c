/* The released API, which every later release keeps: programs have been built against it. Add to
 * these lists at a release, and never change a line. A break stops this file from building. */
#include "hull.h"
#include "hull_batch.h"
#include "hull_draw.h"
#include "hull_geometry.h"
#include "hull_job.h"
#include "hull_mesh.h"
#include "hull_mover.h"
#include "hull_pool.h"
#include "hull_save.h"
#include "hull_scene.h"
#include "hull_space.h"
#include "hull_tracker.h"
#include "hull_voxel.h"
#include "hull_y_up.h"
#include "mapcc.h"
#include "support/suite.h"

/* Some fields are pointers, and some arguments of the macros are parts of a type. */
/* NOLINTBEGIN(bugprone-sizeof-expression,bugprone-macro-parentheses) */

/* ---- Sizes, alignments and offsets, where pointers take eight bytes ---- */

#define STRUCT(type, size, alignment)                                                              \
    _Static_assert(                                                                                \
        sizeof(void *) != 8 || (sizeof(type) == (size) && _Alignof(type) == (alignment)), #type)
#define FIELD(type, field, offset, size)                                                           \
    _Static_assert(sizeof(void *) != 8 ||                                                          \
                       (offsetof(type, field) == (offset) && sizeof((type *)0)->field == (size)),  \
                   #field)

STRUCT(hull_vec3, 12, 4);
FIELD(hull_vec3, x, 0, 4);
FIELD(hull_vec3, y, 4, 4);
FIELD(hull_vec3, z, 8, 4);

STRUCT(hull_quat, 16, 4);
FIELD(hull_quat, x, 0, 4);
FIELD(hull_quat, y, 4, 4);
FIELD(hull_quat, z, 8, 4);
FIELD(hull_quat, w, 12, 4);

STRUCT(hull_aabb, 24, 4);
FIELD(hull_aabb, mins, 0, 12);
FIELD(hull_aabb, maxs, 12, 12);

STRUCT(hull_world, 512, 8);

STRUCT(hull_shape, 56, 4);
FIELD(hull_shape, kind, 0, 4);
FIELD(hull_shape, radius, 4, 4);
FIELD(hull_shape, mins, 8, 12);
FIELD(hull_shape, from, 8, 12);
FIELD(hull_shape, maxs, 20, 12);
FIELD(hull_shape, to, 20, 12);
FIELD(hull_shape, rotation, 32, 16);

STRUCT(hull_channel, 8, 4);
FIELD(hull_channel, blocks, 0, 4);
FIELD(hull_channel, overlaps, 4, 4);

STRUCT(hull_candidate, 40, 8);
FIELD(hull_candidate, object, 0, 8);
FIELD(hull_candidate, solid, 8, 4);
FIELD(hull_candidate, model, 12, 4);
FIELD(hull_candidate, entity, 16, 4);
FIELD(hull_candidate, contents, 20, 4);
FIELD(hull_candidate, response, 24, 4);

STRUCT(hull_filter, 64, 8);
FIELD(hull_filter, ignored_entities, 0, 8);
FIELD(hull_filter, ignored_entity_count, 8, 8);
FIELD(hull_filter, ignored_objects, 16, 8);
FIELD(hull_filter, ignored_object_count, 24, 8);
FIELD(hull_filter, callback, 32, 8);
FIELD(hull_filter, user, 40, 8);

STRUCT(hull_query, 112, 8);
FIELD(hull_query, start, 0, 12);
FIELD(hull_query, end, 12, 12);
FIELD(hull_query, channel, 24, 8);
FIELD(hull_query, shape, 32, 56);
FIELD(hull_query, filter, 88, 8);
FIELD(hull_query, model, 96, 4);

STRUCT(hull_hit, 96, 8);
FIELD(hull_hit, fraction, 0, 4);
FIELD(hull_hit, position, 4, 12);
FIELD(hull_hit, point, 16, 12);
FIELD(hull_hit, normal, 28, 12);
FIELD(hull_hit, contents, 40, 4);
FIELD(hull_hit, surface_flags, 44, 4);
FIELD(hull_hit, surface, 48, 4);
FIELD(hull_hit, solid, 52, 4);
FIELD(hull_hit, model, 56, 4);
FIELD(hull_hit, entity, 60, 4);
FIELD(hull_hit, object, 64, 8);
FIELD(hull_hit, texture, 72, 8);
FIELD(hull_hit, blocked, 80, 1);
FIELD(hull_hit, started_inside, 81, 1);
FIELD(hull_hit, refused, 82, 1);

STRUCT(hull_list, 16, 4);
FIELD(hull_list, count, 0, 4);
FIELD(hull_list, truncated, 4, 1);
FIELD(hull_list, blocked, 5, 1);
FIELD(hull_list, refused, 6, 1);

STRUCT(hull_crossing, 160, 8);
FIELD(hull_crossing, entry, 0, 96);
FIELD(hull_crossing, exit_fraction, 96, 4);
FIELD(hull_crossing, exit_position, 100, 12);
FIELD(hull_crossing, exit_normal, 112, 12);
FIELD(hull_crossing, exit_surface, 124, 4);
FIELD(hull_crossing, clear_fraction, 128, 4);
FIELD(hull_crossing, ended_inside, 132, 1);

STRUCT(hull_overlap, 56, 8);
FIELD(hull_overlap, object, 0, 8);
FIELD(hull_overlap, direction, 8, 12);
FIELD(hull_overlap, depth, 20, 4);
FIELD(hull_overlap, solid, 24, 4);
FIELD(hull_overlap, model, 28, 4);
FIELD(hull_overlap, entity, 32, 4);
FIELD(hull_overlap, contents, 36, 4);
FIELD(hull_overlap, blocks, 40, 1);

STRUCT(hull_info, 64, 4);
FIELD(hull_info, entity_count, 0, 4);
FIELD(hull_info, model_count, 4, 4);
FIELD(hull_info, solid_count, 8, 4);
FIELD(hull_info, surface_count, 12, 4);
FIELD(hull_info, tolerance, 16, 4);
FIELD(hull_info, skin, 20, 4);

STRUCT(hull_entity, 40, 8);
FIELD(hull_entity, classname, 0, 8);
FIELD(hull_entity, key_count, 8, 4);
FIELD(hull_entity, model, 12, 4);
FIELD(hull_entity, source_line, 16, 4);

STRUCT(hull_model, 80, 4);
FIELD(hull_model, bounds, 0, 24);
FIELD(hull_model, origin, 24, 12);
FIELD(hull_model, entity, 36, 4);
FIELD(hull_model, first_solid, 40, 4);
FIELD(hull_model, solid_count, 44, 4);
FIELD(hull_model, contents, 48, 4);

STRUCT(hull_solid, 72, 8);
FIELD(hull_solid, source_file, 0, 8);
FIELD(hull_solid, source_line, 8, 4);
FIELD(hull_solid, source_entity, 12, 4);
FIELD(hull_solid, bounds, 16, 24);
FIELD(hull_solid, contents, 40, 4);
FIELD(hull_solid, model, 44, 4);
FIELD(hull_solid, entity, 48, 4);
FIELD(hull_solid, is_triangle, 52, 1);

STRUCT(hull_surface, 32, 8);
FIELD(hull_surface, texture, 0, 8);
FIELD(hull_surface, tag, 8, 8);
FIELD(hull_surface, flags, 16, 4);

STRUCT(hull_pose, 28, 4);
FIELD(hull_pose, position, 0, 12);
FIELD(hull_pose, rotation, 12, 16);

STRUCT(hull_scene_info, 64, 8);
FIELD(hull_scene_info, revision, 0, 8);
FIELD(hull_scene_info, size, 8, 8);
FIELD(hull_scene_info, count, 16, 4);
FIELD(hull_scene_info, capacity, 20, 4);
FIELD(hull_scene_info, tolerance, 24, 4);
FIELD(hull_scene_info, skin, 28, 4);

STRUCT(hull_object_def, 144, 8);
FIELD(hull_object_def, world, 0, 8);
FIELD(hull_object_def, model, 8, 4);
FIELD(hull_object_def, contents, 12, 4);
FIELD(hull_object_def, shape, 16, 56);
FIELD(hull_object_def, pose, 72, 28);
FIELD(hull_object_def, user, 104, 8);
FIELD(hull_object_def, disabled, 112, 1);

STRUCT(hull_job, 64, 8);
FIELD(hull_job, run, 0, 8);
FIELD(hull_job, context, 8, 8);
FIELD(hull_job, count, 16, 8);
FIELD(hull_job, scene, 24, 8);

STRUCT(hull_request, 144, 8);
FIELD(hull_request, query, 0, 112);
FIELD(hull_request, crossings, 112, 8);
FIELD(hull_request, overlaps, 112, 8);
FIELD(hull_request, capacity, 120, 4);
FIELD(hull_request, kind, 124, 4);
FIELD(hull_request, mode, 128, 4);
FIELD(hull_request, max_distance, 132, 4);

STRUCT(hull_result, 104, 8);
FIELD(hull_result, hit, 0, 96);
FIELD(hull_result, list, 0, 16);
FIELD(hull_result, contents, 0, 4);
FIELD(hull_result, position, 0, 12);
FIELD(hull_result, answer, 96, 1);
FIELD(hull_result, unknown_kind, 97, 1);

STRUCT(hull_batch, 64, 8);
FIELD(hull_batch, world, 0, 8);
FIELD(hull_batch, scene, 8, 8);
FIELD(hull_batch, requests, 16, 8);
FIELD(hull_batch, results, 24, 8);
FIELD(hull_batch, count, 32, 8);

STRUCT(hull_line, 48, 4);
FIELD(hull_line, from, 0, 12);
FIELD(hull_line, to, 12, 12);
FIELD(hull_line, kind, 24, 4);
FIELD(hull_line, contents, 28, 4);

STRUCT(hull_drawer, 48, 8);
FIELD(hull_drawer, line, 0, 8);
FIELD(hull_drawer, user, 8, 8);
FIELD(hull_drawer, mark_size, 16, 4);

STRUCT(hull_mover_def, 128, 8);
FIELD(hull_mover_def, shape, 0, 56);
FIELD(hull_mover_def, channel, 56, 8);
FIELD(hull_mover_def, filter, 64, 8);
FIELD(hull_mover_def, self, 72, 8);
FIELD(hull_mover_def, step_height, 80, 4);
FIELD(hull_mover_def, snap_distance, 84, 4);
FIELD(hull_mover_def, max_unstick, 88, 4);
FIELD(hull_mover_def, min_ground_z, 92, 4);
FIELD(hull_mover_def, flying, 96, 1);
FIELD(hull_mover_def, steps_in_air, 97, 1);
FIELD(hull_mover_def, lands_while_rising, 98, 1);
FIELD(hull_mover_def, keeps_slope_velocity, 99, 1);
FIELD(hull_mover_def, steep_is_wall, 100, 1);
FIELD(hull_mover_def, launch_speed, 104, 4);

STRUCT(hull_ground, 144, 8);
FIELD(hull_ground, object, 0, 8);
FIELD(hull_ground, texture, 8, 8);
FIELD(hull_ground, normal, 16, 12);
FIELD(hull_ground, point, 28, 12);
FIELD(hull_ground, velocity, 40, 12);
FIELD(hull_ground, pushed, 52, 12);
FIELD(hull_ground, pose, 64, 28);
FIELD(hull_ground, footing, 92, 4);
FIELD(hull_ground, contents, 96, 4);
FIELD(hull_ground, surface_flags, 100, 4);
FIELD(hull_ground, surface, 104, 4);
FIELD(hull_ground, solid, 108, 4);
FIELD(hull_ground, entity, 112, 4);
FIELD(hull_ground, perched, 116, 1);
FIELD(hull_ground, climb, 128, 4);

STRUCT(hull_mover, 200, 8);
FIELD(hull_mover, position, 0, 12);
FIELD(hull_mover, velocity, 12, 12);
FIELD(hull_mover, ground, 24, 144);
FIELD(hull_mover, grounded, 168, 1);

STRUCT(hull_mover_report, 856, 8);
FIELD(hull_mover_report, contacts, 0, 768);
FIELD(hull_mover_report, crusher, 768, 8);
FIELD(hull_mover_report, carried, 776, 12);
FIELD(hull_mover_report, turned, 788, 16);
FIELD(hull_mover_report, stepped, 804, 4);
FIELD(hull_mover_report, landing_speed, 808, 4);
FIELD(hull_mover_report, contact_count, 812, 4);
FIELD(hull_mover_report, truncated, 816, 1);
FIELD(hull_mover_report, landed, 817, 1);
FIELD(hull_mover_report, crushed, 818, 1);
FIELD(hull_mover_report, refused, 819, 1);
FIELD(hull_mover_report, stepped_down, 820, 4);

STRUCT(hull_mover_member, 304, 8);
FIELD(hull_mover_member, def, 0, 8);
FIELD(hull_mover_member, mover, 8, 8);
FIELD(hull_mover_member, report, 16, 8);

STRUCT(hull_water, 32, 4);
FIELD(hull_water, level, 0, 4);
FIELD(hull_water, contents, 4, 4);

STRUCT(hull_space, 64, 4);
FIELD(hull_space, bounds, 0, 24);
FIELD(hull_space, place, 24, 4);
FIELD(hull_space, first_entity, 28, 4);
FIELD(hull_space, entity_count, 32, 4);

STRUCT(hull_leak, 48, 8);
FIELD(hull_leak, trail, 0, 8);
FIELD(hull_leak, trail_count, 8, 4);
FIELD(hull_leak, entity, 12, 4);
FIELD(hull_leak, exit, 16, 12);

STRUCT(hull_thing, 48, 8);
FIELD(hull_thing, object, 0, 8);
FIELD(hull_thing, user, 8, 8);
FIELD(hull_thing, entity, 16, 4);
FIELD(hull_thing, model, 20, 4);
FIELD(hull_thing, solid, 24, 4);
FIELD(hull_thing, contents, 28, 4);

STRUCT(hull_event, 112, 8);
FIELD(hull_event, thing, 0, 48);
FIELD(hull_event, time, 48, 8);
FIELD(hull_event, kind, 56, 4);
FIELD(hull_event, cause, 60, 4);
FIELD(hull_event, tracker, 64, 4);
FIELD(hull_event, probe, 68, 4);
FIELD(hull_event, position, 72, 12);
FIELD(hull_event, normal, 84, 12);
FIELD(hull_event, surface, 96, 4);

STRUCT(hull_tracker_probe, 72, 4);
FIELD(hull_tracker_probe, offset, 0, 12);
FIELD(hull_tracker_probe, shape, 12, 56);

STRUCT(hull_tracker, 984, 8);
FIELD(hull_tracker, pose, 0, 28);
FIELD(hull_tracker, contents, 28, 4);
FIELD(hull_tracker, probes, 32, 8);
FIELD(hull_tracker, filter, 40, 8);
FIELD(hull_tracker, self, 48, 8);
FIELD(hull_tracker, user, 56, 8);
FIELD(hull_tracker, probe_count, 64, 4);
FIELD(hull_tracker, rate, 68, 4);
FIELD(hull_tracker, skips_ends, 72, 1);
FIELD(hull_tracker, by_solid, 73, 1);
FIELD(hull_tracker, swept_pose, 104, 28);
FIELD(hull_tracker, thing_count, 132, 4);
FIELD(hull_tracker, swept_time, 136, 8);
FIELD(hull_tracker, things, 144, 768);
FIELD(hull_tracker, active, 912, 1);
FIELD(hull_tracker, crowded, 913, 1);
FIELD(hull_tracker, refused, 914, 1);
FIELD(hull_tracker, stage, 915, 1);
FIELD(hull_tracker, held_events, 916, 4);

STRUCT(hull_motion, 112, 8);
FIELD(hull_motion, object, 0, 8);
FIELD(hull_motion, time, 8, 8);
FIELD(hull_motion, from, 16, 28);
FIELD(hull_motion, to, 44, 28);
FIELD(hull_motion, bounds, 72, 24);
FIELD(hull_motion, contents, 96, 4);

STRUCT(hull_tracking, 128, 8);
FIELD(hull_tracking, scene, 0, 8);
FIELD(hull_tracking, trackers, 8, 8);
FIELD(hull_tracking, count, 16, 8);
FIELD(hull_tracking, callback, 24, 8);
FIELD(hull_tracking, user, 32, 8);
FIELD(hull_tracking, motions, 40, 8);
FIELD(hull_tracking, motion_count, 48, 8);
FIELD(hull_tracking, budget, 56, 8);
FIELD(hull_tracking, events, 64, 8);
FIELD(hull_tracking, events_each, 72, 8);
FIELD(hull_tracking, turn, 80, 8);
FIELD(hull_tracking, time, 88, 8);

STRUCT(hull_state, 128, 8);
FIELD(hull_state, worlds, 0, 8);
FIELD(hull_state, world_count, 8, 8);
FIELD(hull_state, scene, 16, 8);
FIELD(hull_state, movers, 24, 8);
FIELD(hull_state, mover_count, 32, 8);
FIELD(hull_state, tracking, 40, 8);

STRUCT(hull_save_info, 64, 8);
FIELD(hull_save_info, size, 0, 8);
FIELD(hull_save_info, scene_size, 8, 8);
FIELD(hull_save_info, mover_count, 16, 8);
FIELD(hull_save_info, tracker_count, 24, 8);

STRUCT(hull_cell, 12, 4);
FIELD(hull_cell, x, 0, 4);
FIELD(hull_cell, y, 4, 4);
FIELD(hull_cell, z, 8, 4);

STRUCT(hull_voxel_grid, 64, 8);
FIELD(hull_voxel_grid, filled_count, 0, 8);
FIELD(hull_voxel_grid, cell_size, 8, 4);
FIELD(hull_voxel_grid, contents, 12, 4);
FIELD(hull_voxel_grid, mins, 16, 12);
FIELD(hull_voxel_grid, maxs, 28, 12);

STRUCT(hull_voxel_ray, 48, 4);
FIELD(hull_voxel_ray, start, 0, 12);
FIELD(hull_voxel_ray, direction, 12, 12);
FIELD(hull_voxel_ray, range, 24, 4);
FIELD(hull_voxel_ray, cell_size, 28, 4);

STRUCT(hull_voxel_hit, 72, 4);
FIELD(hull_voxel_hit, cell, 0, 12);
FIELD(hull_voxel_hit, before, 12, 12);
FIELD(hull_voxel_hit, face, 24, 4);
FIELD(hull_voxel_hit, normal, 28, 12);
FIELD(hull_voxel_hit, distance, 40, 4);
FIELD(hull_voxel_hit, position, 44, 12);
FIELD(hull_voxel_hit, refused, 56, 1);

STRUCT(hull_voxel_walk, 144, 8);
FIELD(hull_voxel_walk, start, 0, 24);
FIELD(hull_voxel_walk, direction, 24, 24);
FIELD(hull_voxel_walk, crossings, 48, 24);
FIELD(hull_voxel_walk, cell_size, 72, 8);
FIELD(hull_voxel_walk, length, 80, 8);
FIELD(hull_voxel_walk, range, 88, 8);
FIELD(hull_voxel_walk, cell, 96, 12);
FIELD(hull_voxel_walk, stage, 108, 4);

STRUCT(hull_solid_plane, 32, 4);
FIELD(hull_solid_plane, normal, 0, 12);
FIELD(hull_solid_plane, distance, 12, 4);
FIELD(hull_solid_plane, surface, 16, 4);
FIELD(hull_solid_plane, is_bevel, 20, 1);

STRUCT(hull_face, 32, 4);
FIELD(hull_face, first_index, 0, 4);
FIELD(hull_face, index_count, 4, 4);
FIELD(hull_face, plane, 8, 4);
FIELD(hull_face, surface, 12, 4);

STRUCT(hull_face_counts, 8, 4);
FIELD(hull_face_counts, faces, 0, 4);
FIELD(hull_face_counts, indices, 4, 4);

STRUCT(hull_mesh_vertex, 32, 4);
FIELD(hull_mesh_vertex, position, 0, 12);
FIELD(hull_mesh_vertex, normal, 12, 12);
FIELD(hull_mesh_vertex, u, 24, 4);
FIELD(hull_mesh_vertex, v, 28, 4);

STRUCT(hull_mesh, 96, 8);
FIELD(hull_mesh, vertices, 0, 8);
FIELD(hull_mesh, indices, 8, 8);
FIELD(hull_mesh, vertex_count, 16, 4);
FIELD(hull_mesh, index_count, 20, 4);
FIELD(hull_mesh, group_count, 24, 4);
FIELD(hull_mesh, is_baked, 28, 1);

STRUCT(hull_mesh_group, 112, 8);
FIELD(hull_mesh_group, texture, 0, 8);
FIELD(hull_mesh_group, image, 8, 8);
FIELD(hull_mesh_group, first_index, 16, 4);
FIELD(hull_mesh_group, index_count, 20, 4);
FIELD(hull_mesh_group, first_vertex, 24, 4);
FIELD(hull_mesh_group, vertex_count, 28, 4);
FIELD(hull_mesh_group, bounds, 32, 24);
FIELD(hull_mesh_group, model, 56, 4);
FIELD(hull_mesh_group, surface, 60, 4);
FIELD(hull_mesh_group, contents, 64, 4);
FIELD(hull_mesh_group, flags, 68, 4);
FIELD(hull_mesh_group, width, 72, 4);
FIELD(hull_mesh_group, height, 76, 4);

STRUCT(mapcc_paths, 16, 8);
FIELD(mapcc_paths, paths, 0, 8);
FIELD(mapcc_paths, count, 8, 8);

STRUCT(mapcc_options, 248, 8);
FIELD(mapcc_options, path, 0, 8);
FIELD(mapcc_options, game, 8, 8);
FIELD(mapcc_options, rules_path, 16, 8);
FIELD(mapcc_options, shaders, 24, 16);
FIELD(mapcc_options, wal_folders, 40, 16);
FIELD(mapcc_options, search_folders, 56, 16);
FIELD(mapcc_options, read_file, 72, 8);
FIELD(mapcc_options, progress, 80, 8);
FIELD(mapcc_options, user, 88, 8);
FIELD(mapcc_options, memory_limit, 96, 8);
FIELD(mapcc_options, threads, 104, 4);
FIELD(mapcc_options, patch_error, 108, 4);
FIELD(mapcc_options, voxel_size, 112, 4);
FIELD(mapcc_options, no_bsp, 116, 1);
FIELD(mapcc_options, leak_is_error, 117, 1);
FIELD(mapcc_options, strict, 118, 1);
FIELD(mapcc_options, keep_omitted_layers, 119, 1);
FIELD(mapcc_options, read_model, 120, 8);
FIELD(mapcc_options, explain_line, 128, 4);
FIELD(mapcc_options, mesh, 132, 1);
FIELD(mapcc_options, textures, 136, 16);

STRUCT(mapcc_message, 64, 8);
FIELD(mapcc_message, path, 0, 8);
FIELD(mapcc_message, text, 8, 8);
FIELD(mapcc_message, excerpt, 16, 8);
FIELD(mapcc_message, line, 24, 4);
FIELD(mapcc_message, column, 28, 4);
FIELD(mapcc_message, excerpt_column, 32, 4);
FIELD(mapcc_message, severity, 36, 4);

STRUCT(mapcc_dependency, 24, 8);
FIELD(mapcc_dependency, path, 0, 8);
FIELD(mapcc_dependency, found, 8, 1);

STRUCT(mapcc_result, 256, 8);
FIELD(mapcc_result, bytes, 0, 8);
FIELD(mapcc_result, size, 8, 8);
FIELD(mapcc_result, game, 16, 8);
FIELD(mapcc_result, messages, 24, 8);
FIELD(mapcc_result, message_count, 32, 8);
FIELD(mapcc_result, dependencies, 40, 8);
FIELD(mapcc_result, dependency_count, 48, 8);
FIELD(mapcc_result, leak_trail, 56, 8);
FIELD(mapcc_result, leak_trail_count, 64, 8);
FIELD(mapcc_result, peak_memory, 72, 8);
FIELD(mapcc_result, status, 80, 4);
FIELD(mapcc_result, seal, 84, 4);
FIELD(mapcc_result, error_count, 88, 4);
FIELD(mapcc_result, warning_count, 92, 4);
FIELD(mapcc_result, entity_count, 96, 4);
FIELD(mapcc_result, model_count, 100, 4);
FIELD(mapcc_result, brush_count, 104, 4);
FIELD(mapcc_result, patch_count, 108, 4);
FIELD(mapcc_result, mesh_count, 112, 4);
FIELD(mapcc_result, triangle_count, 116, 4);
FIELD(mapcc_result, storage, 120, 8);
FIELD(mapcc_result, is_open_air, 128, 1);

/* ---- Constants ---- */

#define VALUE(name, value) _Static_assert((name) == (value), #name)

VALUE(HULL_OK, 0);
VALUE(HULL_ERROR_NOT_A_HULL, 1);
VALUE(HULL_ERROR_TRUNCATED, 2);
VALUE(HULL_ERROR_NEWER_FORMAT, 3);
VALUE(HULL_ERROR_CHECKSUM, 4);
VALUE(HULL_ERROR_MISALIGNED, 5);
VALUE(HULL_ERROR_BAD_SECTION, 6);
VALUE(HULL_ERROR_BAD_INDEX, 7);
VALUE(HULL_ERROR_BAD_NUMBER, 8);
VALUE(HULL_ERROR_BAD_TREE, 9);
VALUE(HULL_PATH_PORTABLE, 0);
VALUE(HULL_PATH_SSE2, 1);
VALUE(HULL_PATH_AVX2, 2);
VALUE(HULL_PATH_NEON, 3);
VALUE(HULL_PATH_WASM, 4);
VALUE(HULL_SHAPE_POINT, 0);
VALUE(HULL_SHAPE_BOX, 1);
VALUE(HULL_SHAPE_SPHERE, 2);
VALUE(HULL_SHAPE_CAPSULE, 3);
VALUE(HULL_SHAPE_ORIENTED_BOX, 4);
VALUE(HULL_IGNORE, 0);
VALUE(HULL_OVERLAP, 1);
VALUE(HULL_BLOCK, 2);
VALUE(HULL_MULTI_UNTIL_BLOCKED, 0);
VALUE(HULL_MULTI_WHOLE_PATH, 1);
VALUE(HULL_REQUEST_TRACE, 0);
VALUE(HULL_REQUEST_TRACE_ANY, 1);
VALUE(HULL_REQUEST_TRACE_MULTI, 2);
VALUE(HULL_REQUEST_CONTENTS, 3);
VALUE(HULL_REQUEST_OVERLAPS, 4);
VALUE(HULL_REQUEST_LIST_OVERLAPS, 5);
VALUE(HULL_REQUEST_UNSTICK, 6);
VALUE(HULL_LINE_SHAPE, 0);
VALUE(HULL_LINE_PATH, 1);
VALUE(HULL_LINE_BLOCKED_PATH, 2);
VALUE(HULL_LINE_HIT, 3);
VALUE(HULL_LINE_NORMAL, 4);
VALUE(HULL_LINE_SOLID, 5);
VALUE(HULL_WATER_NONE, 0);
VALUE(HULL_WATER_FEET, 1);
VALUE(HULL_WATER_WAIST, 2);
VALUE(HULL_WATER_EYES, 3);
VALUE(HULL_JOB_UNKNOWN, 0);
VALUE(HULL_JOB_PENDING, 1);
VALUE(HULL_JOB_DONE, 2);
VALUE(HULL_JOB_CANCELLED, 3);
VALUE(HULL_JOB_OUTDATED, 4);
VALUE(HULL_PLACE_UNKNOWN, 0);
VALUE(HULL_PLACE_SOLID, 1);
VALUE(HULL_PLACE_LEVEL, 2);
VALUE(HULL_PLACE_OUTSIDE, 3);
VALUE(HULL_PLACE_POCKET, 4);
VALUE(HULL_EVENT_BEGIN, 0);
VALUE(HULL_EVENT_END, 1);
VALUE(HULL_CAUSE_MOVE, 0);
VALUE(HULL_CAUSE_PLACE, 1);
VALUE(HULL_CAUSE_STOP, 2);
VALUE(HULL_CAUSE_REMOVAL, 3);
VALUE(HULL_FACE_NONE, 0);
VALUE(HULL_FACE_MIN_X, 1);
VALUE(HULL_FACE_MIN_Y, 2);
VALUE(HULL_FACE_MIN_Z, 3);
VALUE(HULL_FACE_MAX_X, 4);
VALUE(HULL_FACE_MAX_Y, 5);
VALUE(HULL_FACE_MAX_Z, 6);
VALUE(MAPCC_NOTE, 0);
VALUE(MAPCC_WARNING, 1);
VALUE(MAPCC_ERROR, 2);
VALUE(MAPCC_OK, 0);
VALUE(MAPCC_BAD_INPUT, 1);
VALUE(MAPCC_BAD_OPTIONS, 2);
VALUE(MAPCC_OUT_OF_MEMORY, 3);
VALUE(MAPCC_SEAL_UNKNOWN, 0);
VALUE(MAPCC_SEALED, 1);
VALUE(MAPCC_LEAKS, 2);
VALUE(HULL_CONTENTS_SOLID, 0x1u);
VALUE(HULL_CONTENTS_WINDOW, 0x2u);
VALUE(HULL_CONTENTS_SKY, 0x4u);
VALUE(HULL_CONTENTS_PLAYER_CLIP, 0x8u);
VALUE(HULL_CONTENTS_MONSTER_CLIP, 0x10u);
VALUE(HULL_CONTENTS_SHOT_CLIP, 0x20u);
VALUE(HULL_CONTENTS_WATER, 0x40u);
VALUE(HULL_CONTENTS_SLIME, 0x80u);
VALUE(HULL_CONTENTS_LAVA, 0x100u);
VALUE(HULL_CONTENTS_TRIGGER, 0x200u);
VALUE(HULL_CONTENTS_NONSOLID, 0x400u);
VALUE(HULL_CONTENTS_FOG, 0x800u);
VALUE(HULL_CONTENTS_LADDER, 0x1000u);
VALUE(HULL_CONTENTS_BOT_CLIP, 0x2000u);
VALUE(HULL_CONTENTS_MARKER, 0x4000u);
VALUE(HULL_CONTENTS_BODY, 0x8000u);
VALUE(HULL_CONTENTS_NOTHING, 0x10000u);
VALUE(HULL_CONTENTS_USER(0), 0x100000u);
VALUE(HULL_CONTENTS_USER(5), 0x2000000u);
VALUE(HULL_MASK_ALL, 0xFFFFFFFFu);
VALUE(HULL_MASK_LIQUID, 0x1C0u);
VALUE(HULL_MASK_SIGHT, 0x1u);
VALUE(HULL_MASK_CAMERA, 0x7u);
VALUE(HULL_MASK_PLAYER, 0x800Fu);
VALUE(HULL_MASK_MONSTER, 0x8017u);
VALUE(HULL_MASK_SHOT, 0x8023u);
VALUE(HULL_SURFACE_SKY, 0x1u);
VALUE(HULL_SURFACE_SLICK, 0x2u);
VALUE(HULL_SURFACE_LADDER, 0x4u);
VALUE(HULL_SURFACE_NO_DRAW, 0x8u);
VALUE(HULL_SURFACE_NO_IMPACT, 0x10u);
VALUE(HULL_SURFACE_NO_DAMAGE, 0x20u);
VALUE(HULL_SURFACE_METAL, 0x40u);
VALUE(HULL_SURFACE_CURRENT(0), 0x100u);
VALUE(HULL_SURFACE_CURRENT(5), 0x2000u);
VALUE(HULL_NONE, 0xFFFFFFFFu);
VALUE(HULL_MOVER_MAX_CONTACTS, 0x8u);
VALUE(HULL_POOL_MAX_WORKERS, 0x40u);
VALUE(HULL_POOL_MAX_JOBS, 0x100000u);
VALUE(HULL_POOL_LEAST_STACK, 0x80000u);
VALUE(HULL_POOL_SIZE(0), 2048);
VALUE(HULL_POOL_SIZE(5), 3008);
VALUE(HULL_SCENE_MAX_OBJECTS, 0x1000000u);
VALUE(HULL_SCENE_SIZE(0), 256);
VALUE(HULL_SCENE_SIZE(5), 1536);
VALUE(HULL_MASK_SEAL, 0x27u);
VALUE(HULL_SPACE_OUTSIDE, 0x0u);
VALUE(HULL_TRACKER_MAX_THINGS, 0x10u);
VALUE(HULL_MAX_CELL, 0x10000000u);
VALUE(HULL_SAVE_OK, 0);
VALUE(HULL_SAVE_NOT_A_SAVE, 1);
VALUE(HULL_SAVE_TRUNCATED, 2);
VALUE(HULL_SAVE_NEWER_FORMAT, 3);
VALUE(HULL_SAVE_CHECKSUM, 4);
VALUE(HULL_SAVE_BAD_VALUE, 5);
VALUE(HULL_SAVE_MISSING_HULL, 6);
VALUE(HULL_SAVE_OTHER_PARTS, 7);
VALUE(HULL_SAVE_SMALL_BUFFER, 8);
VALUE(HULL_SAVE_SMALL_SCENE, 9);
VALUE(HULL_SAVE_MID_UPDATE, 10);
VALUE(HULL_SAVE_TOO_LARGE, 11);
VALUE(HULL_MESH_SKY, 0x1u);
VALUE(HULL_MESH_SEE_THROUGH, 0x2u);
VALUE(HULL_MESH_TWO_SIDED, 0x4u);
VALUE(HULL_MESH_PROP, 0x8u);
VALUE(HULL_MESH_SIZE_ASSUMED, 0x10u);
VALUE(HULL_UNITS_PER_METRE, 32);

/* ---- Functions ---- */

typedef void any_function(void);

#define FUNCTION(result, name, parameters)                                                         \
    _Generic(&(name), result(*) parameters : (any_function *)(name))

static any_function *const functions[] = {
    FUNCTION(uint32_t, hull_version, (void)),
    FUNCTION(bool, hull_point_in_aabb, (hull_vec3, hull_aabb)),
    FUNCTION(bool, hull_aabbs_touch, (hull_aabb, hull_aabb)),
    FUNCTION(bool, hull_line_hits_aabb, (hull_vec3, hull_vec3, hull_aabb, float *, hull_vec3 *)),
    FUNCTION(bool, hull_moving_aabb_hits_aabb,
             (hull_aabb, hull_vec3, hull_aabb, float *, hull_vec3 *)),
    FUNCTION(hull_status, hull_load, (hull_world *, const void *, size_t)),
    FUNCTION(const char *, hull_status_text, (hull_status)),
    FUNCTION(hull_path, hull_get_path, (const hull_world *)),
    FUNCTION(bool, hull_set_path, (hull_world *, hull_path)),
    FUNCTION(hull_shape, hull_box, (hull_vec3, hull_vec3)),
    FUNCTION(hull_shape, hull_oriented_box, (hull_vec3, hull_vec3, hull_quat)),
    FUNCTION(hull_shape, hull_sphere, (float)),
    FUNCTION(hull_shape, hull_capsule, (float, float)),
    FUNCTION(hull_shape, hull_capsule_between, (hull_vec3, hull_vec3, float)),
    FUNCTION(hull_quat, hull_quat_from_angles, (float, float, float)),
    FUNCTION(hull_channel, hull_default_channel, (uint32_t)),
    FUNCTION(hull_channel, hull_channel_with, (hull_channel, uint32_t, hull_response)),
    FUNCTION(bool, hull_find_profile, (const hull_world *, const char *, hull_channel *)),
    FUNCTION(bool, hull_trace, (const hull_world *, const hull_query *, hull_hit *)),
    FUNCTION(bool, hull_trace_any, (const hull_world *, const hull_query *)),
    FUNCTION(void, hull_trace_many, (const hull_world *, const hull_query *, hull_hit *, size_t)),
    FUNCTION(uint32_t, hull_contents_at, (const hull_world *, uint32_t, hull_vec3)),
    FUNCTION(bool, hull_overlaps, (const hull_world *, const hull_query *)),
    FUNCTION(hull_list, hull_trace_multi,
             (const hull_world *, const hull_query *, hull_multi_mode, hull_crossing *, uint32_t)),
    FUNCTION(hull_list, hull_list_overlaps,
             (const hull_world *, const hull_query *, hull_overlap *, uint32_t)),
    FUNCTION(bool, hull_unstick, (const hull_world *, const hull_query *, float, hull_vec3 *)),
    FUNCTION(hull_info, hull_get_info, (const hull_world *)),
    FUNCTION(bool, hull_get_entity, (const hull_world *, uint32_t, hull_entity *)),
    FUNCTION(bool, hull_get_model, (const hull_world *, uint32_t, hull_model *)),
    FUNCTION(bool, hull_get_solid, (const hull_world *, uint32_t, hull_solid *)),
    FUNCTION(bool, hull_get_surface, (const hull_world *, uint32_t, hull_surface *)),
    FUNCTION(bool, hull_get_key,
             (const hull_world *, uint32_t, uint32_t, const char **, const char **)),
    FUNCTION(const char *, hull_entity_value, (const hull_world *, uint32_t, const char *)),
    FUNCTION(bool, hull_entity_numbers,
             (const hull_world *, uint32_t, const char *, float *, uint32_t)),
    FUNCTION(bool, hull_entity_vec3, (const hull_world *, uint32_t, const char *, hull_vec3 *)),
    FUNCTION(uint32_t, hull_find_entity,
             (const hull_world *, uint32_t, const char *, const char *)),
    FUNCTION(hull_vec3, hull_pose_to_world, (hull_pose, hull_vec3)),
    FUNCTION(hull_vec3, hull_pose_to_local, (hull_pose, hull_vec3)),
    FUNCTION(hull_vec3, hull_pose_carry, (hull_pose, hull_pose, hull_vec3)),
    FUNCTION(size_t, hull_scene_size, (uint32_t)),
    FUNCTION(hull_scene *, hull_scene_init, (void *, size_t)),
    FUNCTION(hull_scene *, hull_scene_copy, (void *, size_t, const hull_scene *)),
    FUNCTION(hull_scene_info, hull_scene_get_info, (const hull_scene *)),
    FUNCTION(hull_object, hull_scene_add, (hull_scene *, const hull_object_def *)),
    FUNCTION(bool, hull_scene_add_map, (hull_scene *, const hull_world *)),
    FUNCTION(bool, hull_scene_has, (const hull_scene *, hull_object)),
    FUNCTION(bool, hull_scene_get, (const hull_scene *, hull_object, hull_object_def *)),
    FUNCTION(bool, hull_scene_get_pose, (const hull_scene *, hull_object, hull_pose *)),
    FUNCTION(bool, hull_scene_get_bounds, (const hull_scene *, hull_object, hull_aabb *)),
    FUNCTION(bool, hull_scene_move, (hull_scene *, hull_object, hull_pose)),
    FUNCTION(bool, hull_scene_set, (hull_scene *, hull_object, const hull_object_def *)),
    FUNCTION(bool, hull_scene_remove, (hull_scene *, hull_object)),
    FUNCTION(hull_object, hull_scene_next, (const hull_scene *, hull_object)),
    FUNCTION(hull_object, hull_scene_find_entity,
             (const hull_scene *, const hull_world *, uint32_t)),
    FUNCTION(hull_list, hull_scene_list_objects,
             (const hull_scene *, hull_aabb, uint32_t, hull_object *, uint32_t)),
    FUNCTION(bool, hull_scene_trace, (const hull_scene *, const hull_query *, hull_hit *)),
    FUNCTION(bool, hull_scene_trace_any, (const hull_scene *, const hull_query *)),
    FUNCTION(hull_list, hull_scene_trace_multi,
             (const hull_scene *, const hull_query *, hull_multi_mode, hull_crossing *, uint32_t)),
    FUNCTION(uint32_t, hull_scene_contents_at, (const hull_scene *, hull_vec3)),
    FUNCTION(bool, hull_scene_overlaps, (const hull_scene *, const hull_query *)),
    FUNCTION(hull_list, hull_scene_list_overlaps,
             (const hull_scene *, const hull_query *, hull_overlap *, uint32_t)),
    FUNCTION(bool, hull_scene_unstick,
             (const hull_scene *, const hull_query *, float, hull_vec3 *)),
    FUNCTION(bool, hull_object_trace,
             (const hull_scene *, hull_object, const hull_query *, hull_hit *)),
    FUNCTION(hull_list, hull_object_trace_multi,
             (const hull_scene *, hull_object, const hull_query *, hull_multi_mode, hull_crossing *,
              uint32_t)),
    FUNCTION(bool, hull_object_overlaps, (const hull_scene *, hull_object, const hull_query *)),
    FUNCTION(hull_list, hull_object_list_overlaps,
             (const hull_scene *, hull_object, const hull_query *, hull_overlap *, uint32_t)),
    FUNCTION(bool, hull_trace_pair, (const hull_query *, const hull_query *, hull_hit *)),
    FUNCTION(void, hull_batch_run, (const hull_batch *)),
    FUNCTION(hull_job, hull_batch_job, (const hull_batch *)),
    FUNCTION(void, hull_draw_shape, (const hull_drawer *, hull_shape, hull_vec3)),
    FUNCTION(void, hull_draw_hit, (const hull_drawer *, const hull_hit *)),
    FUNCTION(void, hull_draw_trace, (const hull_drawer *, const hull_query *, const hull_hit *)),
    FUNCTION(void, hull_draw_solid, (const hull_drawer *, const hull_world *, uint32_t, hull_pose)),
    FUNCTION(void, hull_draw_nearby,
             (const hull_drawer *, const hull_world *, hull_aabb, uint32_t)),
    FUNCTION(void, hull_draw_scene, (const hull_drawer *, const hull_scene *, hull_aabb, uint32_t)),
    FUNCTION(
        bool, hull_mover_place,
        (const hull_scene *, const hull_mover_def *, hull_mover *, hull_vec3, hull_mover_report *)),
    FUNCTION(
        bool, hull_mover_move,
        (const hull_scene *, const hull_mover_def *, hull_mover *, float, hull_mover_report *)),
    FUNCTION(bool, hull_mover_push_group,
             (hull_scene *, hull_mover_member *, size_t, hull_object, hull_pose)),
    FUNCTION(bool, hull_mover_push,
             (const hull_scene *, const hull_mover_def *, hull_mover *, hull_object, hull_pose,
              hull_mover_report *)),
    FUNCTION(
        bool, hull_mover_fits,
        (const hull_scene *, const hull_mover_def *, const hull_mover *, hull_shape, hull_vec3 *)),
    FUNCTION(hull_water, hull_mover_water,
             (const hull_scene *, const hull_mover_def *, const hull_mover *)),
    FUNCTION(hull_pool *, hull_pool_start, (void *, size_t, uint32_t)),
    FUNCTION(void, hull_pool_stop, (hull_pool *)),
    FUNCTION(hull_ticket, hull_pool_submit, (hull_pool *, hull_job, hull_job_callback *, void *)),
    FUNCTION(hull_job_status, hull_pool_poll, (hull_pool *, hull_ticket)),
    FUNCTION(hull_job_status, hull_pool_wait, (hull_pool *, hull_ticket)),
    FUNCTION(size_t, hull_pool_deliver, (hull_pool *)),
    FUNCTION(void, hull_pool_finish, (hull_pool *)),
    FUNCTION(bool, hull_pool_cancel, (hull_pool *, hull_ticket)),
    FUNCTION(hull_place, hull_place_at, (const hull_world *, hull_vec3)),
    FUNCTION(uint32_t, hull_space_at, (const hull_world *, hull_vec3)),
    FUNCTION(uint32_t, hull_space_count, (const hull_world *)),
    FUNCTION(bool, hull_get_space, (const hull_world *, uint32_t, hull_space *)),
    FUNCTION(bool, hull_is_sealed, (const hull_world *)),
    FUNCTION(bool, hull_get_leak, (const hull_world *, hull_leak *)),
    FUNCTION(bool, hull_scene_move_tracked,
             (hull_scene *, hull_object, hull_pose, double, hull_motion *)),
    FUNCTION(bool, hull_tracker_update, (const hull_tracking *, size_t, double)),
    FUNCTION(bool, hull_tracker_place, (const hull_tracking *, size_t, hull_pose, double)),
    FUNCTION(bool, hull_tracker_stop, (const hull_tracking *, size_t, double)),
    FUNCTION(size_t, hull_tracking_update, (hull_tracking *, double)),
    FUNCTION(hull_job, hull_tracking_begin, (hull_tracking *, double)),
    FUNCTION(size_t, hull_tracking_finish, (hull_tracking *)),
    FUNCTION(const char *, hull_save_status_text, (hull_save_status)),
    FUNCTION(size_t, hull_save_size, (const hull_state *)),
    FUNCTION(hull_save_status, hull_save, (const hull_state *, void *, size_t, size_t *)),
    FUNCTION(hull_save_status, hull_get_save_info, (const void *, size_t, hull_save_info *)),
    FUNCTION(hull_save_status, hull_restore, (const hull_state *, const void *, size_t)),
    FUNCTION(bool, hull_cell_at, (hull_vec3, float, hull_cell *)),
    FUNCTION(bool, hull_get_voxel_grid, (const hull_world *, hull_voxel_grid *)),
    FUNCTION(bool, hull_voxel_filled, (const hull_world *, hull_cell)),
    FUNCTION(hull_vec3, hull_direction_from_angles, (float, float)),
    FUNCTION(bool, hull_voxel_cast, (const hull_world *, const hull_voxel_ray *, hull_voxel_hit *)),
    FUNCTION(bool, hull_voxel_cast_custom,
             (const hull_voxel_ray *, bool (*)(void *, hull_cell), void *, hull_voxel_hit *)),
    FUNCTION(bool, hull_voxel_walk_begin, (hull_voxel_walk *, const hull_voxel_ray *)),
    FUNCTION(bool, hull_voxel_walk_next, (hull_voxel_walk *, hull_voxel_hit *)),
    FUNCTION(bool, mapcc_compile, (const char *, size_t, const mapcc_options *, mapcc_result *)),
    FUNCTION(void, mapcc_free, (mapcc_result *)),
    FUNCTION(size_t, mapcc_format_message, (const mapcc_message *, char *, size_t)),
    FUNCTION(hull_vec3, hull_vec, (float, float, float)),
    FUNCTION(hull_query, hull_query_between, (hull_vec3, hull_vec3)),
    FUNCTION(uint32_t, hull_list_solids,
             (const hull_world *, uint32_t, hull_aabb, uint32_t, uint32_t *, uint32_t)),
    FUNCTION(uint32_t, hull_get_planes,
             (const hull_world *, uint32_t, hull_solid_plane *, uint32_t)),
    FUNCTION(uint32_t, hull_get_corners, (const hull_world *, uint32_t, hull_vec3 *, uint32_t)),
    FUNCTION(hull_face_counts, hull_get_faces,
             (const hull_world *, uint32_t, hull_face *, uint32_t, uint32_t *, uint32_t)),
    FUNCTION(hull_status, hull_load_mesh, (hull_mesh *, const hull_world *, const void *)),
    FUNCTION(bool, hull_get_mesh_group, (const hull_mesh *, uint32_t, hull_mesh_group *)),
    FUNCTION(uint32_t, hull_first_mesh_group, (const hull_mesh *, uint32_t)),
    FUNCTION(float, hull_from_metres, (float)),
    FUNCTION(float, hull_to_metres, (float)),
    FUNCTION(hull_vec3, hull_direction_from_y_up, (hull_vec3)),
    FUNCTION(hull_vec3, hull_direction_to_y_up, (hull_vec3)),
    FUNCTION(hull_vec3, hull_vec3_from_y_up, (hull_vec3)),
    FUNCTION(hull_vec3, hull_vec3_to_y_up, (hull_vec3)),
    FUNCTION(hull_quat, hull_quat_from_y_up, (hull_quat)),
    FUNCTION(hull_quat, hull_quat_to_y_up, (hull_quat)),
    FUNCTION(hull_pose, hull_pose_from_y_up, (hull_pose)),
    FUNCTION(hull_pose, hull_pose_to_y_up, (hull_pose)),
    FUNCTION(hull_aabb, hull_aabb_from_y_up, (hull_aabb)),
    FUNCTION(hull_aabb, hull_aabb_to_y_up, (hull_aabb)),
    FUNCTION(hull_shape, hull_shape_from_y_up, (hull_shape)),
    FUNCTION(hull_shape, hull_capsule_from_y_up, (float, float)),
    FUNCTION(hull_hit, hull_hit_to_y_up, (hull_hit)),
    FUNCTION(bool, mapcc_model_add_triangles,
             (mapcc_model *, const char *, const hull_vec3 *, size_t)),
    FUNCTION(bool, mapcc_model_read_file, (mapcc_model *, const char *, const void **, size_t *)),
};

/* NOLINTEND(bugprone-sizeof-expression,bugprone-macro-parentheses) */

START_TEST(every_released_function_links_with_its_type)
{
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        ck_assert(functions[i] != NULL);
}
END_TEST

START_TEST(values_that_need_a_running_program_are_as_released)
{
    ck_assert_uint_eq(hull_scene_size(5), HULL_SCENE_SIZE(5));
    ck_assert_float_eq(MAPCC_DEFAULT_PATCH_ERROR, 1.0f);
    ck_assert_float_eq(MAPCC_LEAST_PATCH_ERROR, 0.01f);
    ck_assert_uint_eq(hull_version() / 10000, 1);
    ck_assert_uint_eq((hull_channel)HULL_ZERO.overlaps, 0);
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("released API",
                    (const TTest *[]){every_released_function_links_with_its_type,
                                      values_that_need_a_running_program_are_as_released, NULL});
}
