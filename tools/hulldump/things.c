/* Entities, models, and one solid in full. */
#include "geometry.h"
#include "listings.h"

void print_entities(output *out, const records *hull)
{
    hull_entity entity;
    for (uint32_t i = 0; hull_get_entity(hull->world, i, &entity); i++) {
        print_entity_title(out, hull, i);
        output_format(out, ", line %u", entity.source_line);
        if (entity.model != HULL_NONE)
            output_format(out, ", model %u", entity.model);
        output_char(out, '\n');
        const char *key, *value;
        for (uint32_t k = 0; hull_get_key(hull->world, i, k, &key, &value); k++) {
            output_text(out, "  \"");
            output_escaped(out, key);
            output_text(out, "\" \"");
            output_escaped(out, value);
            output_text(out, "\"\n");
        }
    }
}

void json_entities(json *writer, const records *hull)
{
    json_begin_array(writer, "entity_list");
    hull_entity entity;
    for (uint32_t i = 0; hull_get_entity(hull->world, i, &entity); i++) {
        json_begin_object(writer, NULL);
        json_count(writer, "entity", i);
        json_string(writer, "classname", entity.classname);
        json_index(writer, "model", entity.model);
        json_count(writer, "source_line", entity.source_line);
        json_begin_object(writer, "keys");
        const char *key, *value;
        for (uint32_t k = 0; hull_get_key(hull->world, i, k, &key, &value); k++) {
            json_key(writer, key);
            json_string(writer, NULL, value);
        }
        json_end_object(writer);
        json_end_object(writer);
    }
    json_end_array(writer);
}

void print_models(output *out, const records *hull)
{
    hull_model model;
    for (uint32_t i = 0; hull_get_model(hull->world, i, &model); i++) {
        output_format(out, "model %u, of ", i);
        print_entity_title(out, hull, model.entity);
        output_format(out, "\n  solids    %u from %u: ", model.solid_count, model.first_solid);
        output_bit_names(out, &hull->contents_names, model.contents);
        output_text(out, "\n  bounds    ");
        print_bounds(out, placed_bounds(hull, i, model.bounds));
        output_text(out, "\n  origin    ");
        output_vec3(out, model.origin);
        output_char(out, '\n');
    }
}

void json_models(json *writer, const records *hull)
{
    json_begin_array(writer, "model_list");
    hull_model model;
    for (uint32_t i = 0; hull_get_model(hull->world, i, &model); i++) {
        json_begin_object(writer, NULL);
        json_count(writer, "model", i);
        json_count(writer, "entity", model.entity);
        json_string(writer, "classname", classname_of(hull, model.entity));
        json_count(writer, "first_solid", model.first_solid);
        json_count(writer, "solids", model.solid_count);
        json_count(writer, "nodes", hull->models[i].node_count);
        json_bit_names(writer, "contents", &hull->contents_names, model.contents);
        json_bounds(writer, "bounds", placed_bounds(hull, i, model.bounds));
        json_vec3(writer, "origin", model.origin);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void print_side(output *out, const records *hull, const solid_side *side)
{
    dvec3 normal = dvec_add(side->plane.normal, dvec(0, 0, 0)); /* Clears the sign of zeros. */
    output_format(out, "  %-7s %10.6f %10.6f %10.6f %14.4f", side->is_bevel ? "bevel" : "face",
                  normal.x, normal.y, normal.z, side->plane.distance + 0.0);
    hull_surface surface;
    if (!side->is_bevel && hull_get_surface(hull->world, side->surface, &surface)) {
        output_text(out, "  ");
        output_escaped(out, surface.texture);
        output_text(out, *surface.tag ? ", tag " : "");
        output_escaped(out, surface.tag);
        if (surface.flags != 0) {
            output_text(out, ", ");
            output_bit_names(out, &hull->flag_names, surface.flags);
        }
    }
    output_char(out, '\n');
}

void print_solid(output *out, const records *hull, uint32_t solid)
{
    solid_shape shape = {0};
    shape_build(&shape, hull, solid);
    print_solid_title(out, hull, solid);
    output_format(out, "\n  model   %u\n  bounds  ", hull->solids[solid].model);
    print_bounds(out, solid_bounds(hull, solid));
    output_format(out, "\n  %-7s %10s %10s %10s %14s  texture\n", "", "normal x", "y", "z",
                  "distance");
    for (size_t i = 0; i < arrlenu(shape.sides); i++)
        print_side(out, hull, &shape.sides[i]);
    for (size_t i = 0; i < arrlenu(shape.corners); i++) {
        output_text(out, "  corner  ");
        output_vec3(out, tidy_point(shape.corners[i]));
        output_char(out, '\n');
    }
    shape_free(&shape);
}

static void json_sides(json *writer, const records *hull, const solid_shape *shape, bool bevels)
{
    json_begin_array(writer, bevels ? "bevels" : "planes");
    for (size_t i = 0; i < arrlenu(shape->sides); i++) {
        const solid_side *side = &shape->sides[i];
        if (side->is_bevel != bevels)
            continue;
        json_begin_object(writer, NULL);
        json_vec3(writer, "normal", dvec_round(side->plane.normal));
        json_double(writer, "distance", side->plane.distance);
        hull_surface surface;
        if (hull_get_surface(hull->world, side->surface, &surface)) {
            json_string(writer, "texture", surface.texture);
            json_string(writer, "tag", surface.tag);
            json_bit_names(writer, "surface_flags", &hull->flag_names, surface.flags);
        }
        json_end_object(writer);
    }
    json_end_array(writer);
}

void json_solid(json *writer, const records *hull, uint32_t solid)
{
    solid_shape shape = {0};
    shape_build(&shape, hull, solid);
    json_begin_object(writer, "brush");
    json_solid_members(writer, hull, solid);
    json_sides(writer, hull, &shape, false);
    json_sides(writer, hull, &shape, true);
    json_begin_array(writer, "corners");
    for (size_t i = 0; i < arrlenu(shape.corners); i++)
        json_vec3(writer, NULL, tidy_point(shape.corners[i]));
    json_end_array(writer);
    json_end_object(writer);
    shape_free(&shape);
}

uint32_t find_solid_on_line(const records *hull, uint32_t line)
{
    uint32_t found = HULL_NONE;
    for (uint32_t i = 0; i < hull->solid_count; i++) {
        const hull_file_detail *detail = &hull->details[i];
        if (hull->strings[detail->source_file] == '\0' && detail->source_line <= line &&
            (found == HULL_NONE || detail->source_line > hull->details[found].source_line))
            found = i;
    }
    hull_entity entity;
    for (uint32_t i = 0; found != HULL_NONE && hull_get_entity(hull->world, i, &entity); i++) {
        if (entity.source_line > hull->details[found].source_line && entity.source_line <= line)
            return HULL_NONE;
    }
    return found;
}
