#include "records.h"

#include "unpack.h"

size_t find_kind(const records *hull, uint32_t contents)
{
    size_t low = 0, high = arrlenu(hull->kinds);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (hull->kinds[middle].contents < contents)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void count_kinds(records *hull)
{
    for (uint32_t i = 0; i < hull->solid_count; i++) {
        solid_kind first = {.contents = hull->solids[i].contents};
        size_t at = find_kind(hull, first.contents);
        if (at == arrlenu(hull->kinds) || hull->kinds[at].contents != first.contents) {
            arrput(hull->kinds, first);
            memmove(&hull->kinds[at + 1], &hull->kinds[at],
                    (arrlenu(hull->kinds) - 1 - at) * sizeof first);
            hull->kinds[at] = first;
        }
        if (hull->solids[i].kind == HULL_SOLID_TRIANGLE)
            hull->kinds[at].triangle_count++;
        else
            hull->kinds[at].brush_count++;
    }
}

bool records_open(records *hull, const char *path)
{
    *hull = (records){.path = path, .world = &hull->file.world};
    if (!hull_file_open(&hull->file, path))
        return false;
    const void *const *sections = hull->world->sections;
    hull->strings = sections[HULL_SECTION_STRINGS];
    hull->info = sections[HULL_SECTION_INFO];

    hull->blocks = sections[HULL_SECTION_PLANES];
    hull->surfaces = sections[HULL_SECTION_SURFACES];
    hull->bsp_nodes = sections[HULL_SECTION_BSP_NODES];
    hull->bsp_planes = sections[HULL_SECTION_BSP_PLANES];
    hull->bsp_node_count = hull->world->counts[HULL_SECTION_BSP_NODES];

    hull_info info = hull_get_info(hull->world);
    hull->entity_count = info.entity_count;
    hull->model_count = info.model_count;
    hull->solid_count = info.solid_count;
    hull->surface_count = info.surface_count;
    hull->contents_names = contents_names(hull->world);
    hull->flag_names = surface_flag_names();
    unpack_solids(hull);
    count_kinds(hull);
    return true;
}

const char *texture_of(const records *hull, uint32_t surface)
{
    return surface < hull->surface_count ? hull->strings + hull->surfaces[surface].texture : "";
}

hull_aabb lane_bounds(const hull_file_node *node, uint32_t lane)
{
    float ends[2][3];
    for (int i = 0; i < 6; i++)
        ends[i / 3][i % 3] = node->bounds[i % 3][i / 3][lane];
    return hull_stored_bounds(ends[0], ends[1]);
}

hull_aabb placed_bounds(const records *hull, uint32_t model, hull_aabb bounds)
{
    dvec3 origin = dvec_load(hull->models[model].origin);
    return (hull_aabb){dvec_round(dvec_add(dvec_from(bounds.mins), origin)),
                       dvec_round(dvec_add(dvec_from(bounds.maxs), origin))};
}

hull_aabb solid_bounds(const records *hull, uint32_t solid)
{
    hull_solid found = {0};
    hull_get_solid(hull->world, solid, &found);
    return placed_bounds(hull, found.model, found.bounds);
}

hull_aabb level_bounds(const records *hull)
{
    hull_aabb all = {0};
    bool is_first = true;
    for (uint32_t i = 0; i < hull->model_count; i++) {
        const hull_file_model *model = &hull->models[i];
        if (model->solid_count == 0)
            continue;
        hull_aabb own = placed_bounds(hull, i, hull_stored_bounds(model->mins, model->maxs));
        if (is_first)
            all = own;
        all.mins = dvec_round(dvec_min(dvec_from(all.mins), dvec_from(own.mins)));
        all.maxs = dvec_round(dvec_max(dvec_from(all.maxs), dvec_from(own.maxs)));
        is_first = false;
    }
    return all;
}

const char *value_of(const records *hull, uint32_t entity, const char *key)
{
    const char *value = hull_entity_value(hull->world, entity, key);
    return value ? value : "";
}

const char *classname_of(const records *hull, uint32_t entity)
{
    return value_of(hull, entity, "classname");
}

bool point_entity_origin(const records *hull, uint32_t entity, hull_vec3 *origin)
{
    hull_entity found;
    return hull_get_entity(hull->world, entity, &found) && found.model == HULL_NONE &&
           hull_entity_vec3(hull->world, entity, "origin", origin);
}

uint32_t *list_spawns(const records *hull)
{
    uint32_t *spawns = NULL;
    hull_vec3 origin;
    for (int rank = 1; rank <= LAST_SPAWN_RANK; rank++) {
        for (uint32_t i = 0; i < hull->entity_count; i++) {
            if (spawn_rank(hull->world, i) == rank && point_entity_origin(hull, i, &origin))
                arrput(spawns, i);
        }
    }
    return spawns;
}

void print_bounds(output *out, hull_aabb bounds)
{
    output_char(out, '(');
    output_vec3(out, bounds.mins);
    output_text(out, ") to (");
    output_vec3(out, bounds.maxs);
    output_char(out, ')');
}

void print_entity_title(output *out, const records *hull, uint32_t entity)
{
    output_format(out, "entity %u ", entity);
    output_escaped(out, classname_of(hull, entity));
    const char *name = value_of(hull, entity, "targetname");
    if (*name != '\0') {
        output_text(out, " \"");
        output_escaped(out, name);
        output_char(out, '"');
    }
}

void print_source(output *out, const records *hull, uint32_t solid)
{
    const char *file = hull->strings + hull->details[solid].source_file;
    output_format(out, "line %u%s", hull->details[solid].source_line, *file ? " of " : "");
    output_escaped(out, file);
}

static const char *solid_noun(const records *hull, uint32_t solid)
{
    return hull->solids[solid].kind == HULL_SOLID_TRIANGLE ? "triangle" : "brush";
}

void print_solid_title(output *out, const records *hull, uint32_t solid)
{
    output_format(out, "%s %u, ", solid_noun(hull, solid), solid);
    print_source(out, hull, solid);
    output_text(out, ": ");
    output_bit_names(out, &hull->contents_names, hull->solids[solid].contents);
    output_text(out, ", in ");
    print_entity_title(out, hull, hull->details[solid].source_entity);
}

void json_solid_members(json *writer, const records *hull, uint32_t solid)
{
    const hull_file_solid *record = &hull->solids[solid];
    const hull_file_detail *detail = &hull->details[solid];
    json_count(writer, "solid", solid);
    json_string(writer, "kind", solid_noun(hull, solid));
    json_bit_names(writer, "contents", &hull->contents_names, record->contents);
    json_count(writer, "model", record->model);
    json_count(writer, "entity", record->entity);
    json_string(writer, "classname", classname_of(hull, record->entity));
    json_string(writer, "source_file", hull->strings + detail->source_file);
    json_count(writer, "source_line", detail->source_line);
    json_count(writer, "source_entity", detail->source_entity);
    json_bounds(writer, "bounds", solid_bounds(hull, solid));
}
