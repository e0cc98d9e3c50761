/* One page that holds its viewer and its level. page/level.js is the other side. */
#include "exports.h"
#include "geometry.h"
#include "hull_space.h"
#include "hull_voxel.h"
#include "listings.h"
#include "mapcc/base/text.h"
#include "meshes.h"
#include "page.h"
#include "palette.h"

#include <ctype.h>

/* The numbers are little-endian, as every machine that can load a hull is. */
static void json_base64(json *writer, const char *key, const void *numbers, size_t count)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *bytes = numbers;
    size_t size = 4 * count;
    json_start_value(writer, key);
    output_char(writer->out, '"');
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? bytes[at + i] : 0u);
        for (size_t i = 0; i < 4; i++)
            output_char(writer->out,
                        (char)(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '='));
    }
    output_char(writer->out, '"');
}

static void json_floats(json *writer, const char *key, float *numbers)
{
    json_base64(writer, key, numbers, arrlenu(numbers));
    arrfree(numbers);
}

static void json_counts(json *writer, const char *key, uint32_t *numbers)
{
    json_base64(writer, key, numbers, arrlenu(numbers));
    arrfree(numbers);
}

static void write_kinds(json *writer, const records *hull)
{
    json_begin_array(writer, "kinds");
    for (size_t i = 0; i < arrlenu(hull->kinds); i++) {
        const solid_kind *kind = &hull->kinds[i];
        json_begin_object(writer, NULL);
        json_bit_names(writer, "names", &hull->contents_names, kind->contents);
        json_count(writer, "count", (uint64_t)kind->brush_count + kind->triangle_count);
        json_vec3(writer, "colour", dvec_round(contents_colour(kind->contents)));
        json_bool(writer, "opaque", kind->contents & OPAQUE_CONTENTS);
        json_bool(writer, "isLiquid", kind->contents & HULL_MASK_LIQUID);
        json_bool(writer, "isTrigger", kind->contents & HULL_CONTENTS_TRIGGER);
        json_bool(writer, "isSky", kind->contents & HULL_CONTENTS_SKY);
        json_bool(writer, "seals", kind->contents & HULL_MASK_SEAL);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_surfaces(json *writer, const records *hull)
{
    json_begin_array(writer, "surfaces");
    hull_surface surface;
    for (uint32_t i = 0; hull_get_surface(hull->world, i, &surface); i++) {
        json_begin_object(writer, NULL);
        json_string(writer, "texture", surface.texture);
        json_string(writer, "tag", surface.tag);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_entity(json *writer, const records *hull, uint32_t index)
{
    hull_entity entity = {0};
    hull_vec3 origin;
    hull_get_entity(hull->world, index, &entity);
    json_begin_object(writer, NULL);
    json_string(writer, "classname", entity.classname);
    json_count(writer, "line", entity.source_line);
    if (point_entity_origin(hull, index, &origin)) {
        json_vec3(writer, "origin", origin);
        json_float(writer, "yaw", entity_yaw(hull->world, index));
    }
    json_begin_array(writer, "keys");
    const char *key, *value;
    for (uint32_t i = 0; hull_get_key(hull->world, index, i, &key, &value); i++) {
        json_begin_array(writer, NULL);
        json_string(writer, NULL, key);
        json_string(writer, NULL, value);
        json_end_array(writer);
    }
    json_end_array(writer);
    json_end_object(writer);
}

static void write_entities(json *writer, const records *hull)
{
    json_begin_array(writer, "entities");
    for (uint32_t i = 0; i < hull->entity_count; i++)
        write_entity(writer, hull, i);
    json_end_array(writer);
    json_counts(writer, "spawns", list_spawns(hull));
}

/* A run of solids from one file shares an entry of "files". */
static void write_solids(json *writer, const interior *inside)
{
    const records *hull = inside->hull;
    uint32_t *numbers = NULL, file_count = 0;
    json_begin_array(writer, "files");
    for (uint32_t i = 0; i < hull->solid_count; i++) {
        const hull_file_solid *solid = &hull->solids[i];
        const hull_file_detail *detail = &hull->details[i];
        if (i == 0 || detail->source_file != detail[-1].source_file) {
            json_string(writer, NULL, hull->strings + detail->source_file);
            file_count++;
        }
        const uint32_t record[] = {(uint32_t)find_kind(hull, solid->contents),
                                   solid->model,
                                   file_count - 1,
                                   detail->source_line,
                                   detail->source_entity,
                                   solid->kind == HULL_SOLID_TRIANGLE,
                                   is_overhead(inside, i)};
        memcpy(arraddnptr(numbers, 7), record, sizeof record);
    }
    json_end_array(writer);
    json_counts(writer, "solids", numbers);
}

/* The page tells inside from outside by the stored planes, as --at does: the corners of a sliver
 * of a face are too close together to give its plane. A triangle has no inside, and gets none. */
static void write_sides(json *writer, const records *hull)
{
    float *planes = NULL, *touches = NULL;
    uint32_t *owners = NULL;
    solid_shape shape = {0};
    for (uint32_t i = 0; i < hull->solid_count; i++) {
        arrput(touches, hull->solids[i].touch);
        if (hull->solids[i].kind == HULL_SOLID_TRIANGLE)
            continue;
        shape_read_sides(&shape, hull, i);
        for (size_t k = 0; k < arrlenu(shape.sides) && !shape.sides[k].is_bevel; k++) {
            const solid_side *side = &shape.sides[k];
            for (int axis = 0; axis < 3; axis++)
                arrput(planes, (float)side->plane.normal.at[axis]);
            arrput(planes, (float)side->plane.distance);
            arrput(owners, i);
            arrput(owners, side->surface);
        }
    }
    shape_free(&shape);
    json_floats(writer, "sidePlanes", planes);
    json_counts(writer, "sideOwners", owners);
    json_floats(writer, "touches", touches);
}

static void write_bsp(json *writer, const records *hull)
{
    float *planes = NULL;
    uint32_t *children = NULL;
    for (uint32_t i = 0; i < hull->bsp_node_count; i++) {
        const hull_file_bsp_node *node = &hull->bsp_nodes[i];
        const hull_file_bsp_plane *split = &hull->bsp_planes[node->plane];
        memcpy(arraddnptr(planes, 3), split->normal, sizeof split->normal);
        arrput(planes, split->distance);
        memcpy(arraddnptr(children, 2), node->children, sizeof node->children);
    }
    json_floats(writer, "bspPlanes", planes);
    json_counts(writer, "bspChildren", children);
    json_begin_array(writer, "spacePlaces");
    hull_space space;
    for (uint32_t i = 0; hull_get_space(hull->world, i, &space); i++)
        json_string(writer, NULL, place_names[space.place]);
    json_end_array(writer);
}

static void write_leak(json *writer, const records *hull)
{
    hull_leak leak;
    if (!hull_get_leak(hull->world, &leak))
        return;
    json_begin_object(writer, "leak");
    json_count(writer, "entity", leak.entity);
    json_vec3(writer, "exit", leak.exit);
    json_leak_trail(writer, "trail", hull);
    json_end_object(writer);
}

static void write_findings(json *writer, const records *hull, const playtest *test)
{
    json_begin_array(writer, "findings");
    for (size_t i = 0; i < arrlenu(test->findings); i++) {
        const finding *found = &test->findings[i];
        output text = {0};
        print_finding_text(&text, hull, found);
        output_bytes(&text, ".", sizeof ".");
        text.bytes[0] = (char)toupper(text.bytes[0]);
        json_begin_object(writer, NULL);
        json_string(writer, "kind", finding_names[found->kind]);
        json_count(writer, "number", finding_number(test, found));
        json_string(writer, "text", text.bytes);
        json_vec3(writer, "colour", dvec_round(finding_colour(found->kind)));
        json_vec3(writer, "position", found->position);
        json_index(writer, "solid", found->solid);
        json_index(writer, "entity", found->entity);
        json_way(writer, found);
        json_end_object(writer);
        output_close(&text);
    }
    json_end_array(writer);
}

static void write_geometry(json *writer, const records *hull, const playtest *test)
{
    interior inside = explore_interior(hull, &test->graph);
    json_bounds(writer, "bounds", inside.bounds);
    write_solids(writer, &inside);
    json_floats(writer, "landmarks", mesh_landmarks(&inside));
    solid_mesh mesh = mesh_solids(&inside);
    json_floats(writer, "corners", mesh.corners);
    json_counts(writer, "faces", mesh.faces);
    json_counts(writer, "indices", mesh.indices);
    json_floats(writer, "treeBoxes", mesh_tree_boxes(hull));
    json_floats(writer, "cellEdges", mesh_bsp_cells(hull));
    json_floats(writer, "voxelFaces", mesh_voxels(&inside));
    hull_voxel_grid grid = {0};
    hull_get_voxel_grid(hull->world, &grid);
    json_float(writer, "voxelSize", grid.cell_size);
}

static void write_level(output *out, const records *hull, const playtest *test, const char *traces)
{
    json writer = {.out = out};
    json_begin_object(&writer, NULL);
    json_string(&writer, "name", path_base_name(hull->path));
    json_string(&writer, "game", hull->strings + hull->info->game);
    json_sealed(&writer, hull);
    json_vec3(&writer, "modelColour", dvec_round(MODEL_COLOUR));
    write_kinds(&writer, hull);
    write_surfaces(&writer, hull);
    write_entities(&writer, hull);
    json_models(&writer, hull);
    write_geometry(&writer, hull, test);
    write_sides(&writer, hull);
    write_bsp(&writer, hull);
    write_leak(&writer, hull);
    write_findings(&writer, hull, test);
    json_string(&writer, "traces", traces);
    json_end_object(&writer);
}

/* Copies the markup up to a marker, and returns what follows the marker. */
static const char *copy_up_to(output *out, const char *markup, const char *marker)
{
    const char *found = strstr(markup, marker);
    output_bytes(out, markup, (size_t)(found - markup));
    return found + strlen(marker);
}

void export_html(output *out, const records *hull, const playtest *test, const char *traces)
{
    const char *rest = copy_up_to(out, (const char *)page_markup, "@STYLE@");
    output_text(out, (const char *)page_style);
    rest = copy_up_to(out, rest, "@LEVEL@");
    write_level(out, hull, test, traces);
    rest = copy_up_to(out, rest, "@SCRIPT@");
    output_text(out, "\"use strict\";\n");
    output_text(out, (const char *)page_script);
    output_text(out, rest);
}
