/* The mesh as binary glTF: a node for each entity, and if asked, one for each collision solid. */
#include "common/solid_geometry.h"
#include "exports.h"
#include "gltf_materials.h"

typedef struct gltf_writer {
    glb file;
    const records *hull;
    const gltf_options *options;
    gltf_materials materials;
    solid_geometry shape;
    float *numbers;    /* stb_ds array, for the accessor being made. */
    uint32_t *indices; /* The same. */
} gltf_writer;

static hull_vec3 to_gltf(const gltf_writer *writer, hull_vec3 point, double divisor)
{
    dvec3 turned =
        writer->options->z_is_up ? dvec_from(point) : dvec(point.x, point.z, 0.0 - point.y);
    return dvec_round(dvec(turned.x / divisor, turned.y / divisor, turned.z / divisor));
}

static void put_vector(gltf_writer *writer, hull_vec3 vector, double divisor)
{
    hull_vec3 turned = to_gltf(writer, vector, divisor);
    memcpy(arraddnptr(writer->numbers, 3), &turned, sizeof turned);
}

static uint32_t take_numbers(gltf_writer *writer, uint32_t width)
{
    uint32_t accessor = glb_add_floats(&writer->file, writer->numbers,
                                       (uint32_t)(arrlenu(writer->numbers) / width), width);
    arrclear(writer->numbers);
    return accessor;
}

static uint32_t take_indices(gltf_writer *writer)
{
    uint32_t accessor =
        glb_add_indices(&writer->file, writer->indices, (uint32_t)arrlenu(writer->indices));
    arrclear(writer->indices);
    return accessor;
}

static void add_primitive(gltf_writer *writer, json *mesh, const hull_mesh_group *group)
{
    const hull_mesh *baked = &writer->hull->file.mesh;
    const hull_mesh_vertex *vertices = baked->vertices + group->first_vertex;
    float scales[2];
    json_begin_object(mesh, NULL);
    json_count(mesh, "material", gltf_material_of(&writer->materials, group, scales));
    json_begin_object(mesh, "attributes");
    for (uint32_t i = 0; i < group->vertex_count; i++)
        put_vector(writer, vertices[i].position, writer->options->units_per_metre);
    json_count(mesh, "POSITION", take_numbers(writer, 3));
    for (uint32_t i = 0; i < group->vertex_count; i++)
        put_vector(writer, vertices[i].normal, 1);
    json_count(mesh, "NORMAL", take_numbers(writer, 3));
    for (uint32_t i = 0; i < group->vertex_count; i++) {
        arrput(writer->numbers, vertices[i].u * scales[0]);
        arrput(writer->numbers, vertices[i].v * scales[1]);
    }
    json_count(mesh, "TEXCOORD_0", take_numbers(writer, 2));
    json_end_object(mesh);
    for (uint32_t i = 0; i < group->index_count; i++)
        arrput(writer->indices, baked->indices[group->first_index + i] - group->first_vertex);
    json_count(mesh, "indices", take_indices(writer));
    json_end_object(mesh);
}

/* Returns HULL_NONE if the model draws nothing. */
static uint32_t add_model_mesh(gltf_writer *writer, uint32_t model, const char *name)
{
    const hull_mesh *baked = &writer->hull->file.mesh;
    uint32_t index, first = hull_first_mesh_group(baked, model),
                    end = hull_first_mesh_group(baked, model + 1);
    if (first == end)
        return HULL_NONE;
    json *mesh = glb_begin(&writer->file, GLB_MESHES, &index);
    json_string(mesh, "name", name);
    json_begin_array(mesh, "primitives");
    hull_mesh_group group;
    for (uint32_t i = first; i < end && hull_get_mesh_group(baked, i, &group); i++)
        add_primitive(writer, mesh, &group);
    json_end_array(mesh);
    json_end_object(mesh);
    return index;
}

static void put_solid(gltf_writer *writer, uint32_t solid)
{
    geometry_read_polygons(&writer->shape, writer->hull->world, solid);
    geometry_add_triangles(&writer->shape, (uint32_t)(arrlenu(writer->numbers) / 3),
                           &writer->indices);
    for (size_t i = 0; i < arrlenu(writer->shape.corners); i++)
        put_vector(writer, writer->shape.corners[i], writer->options->units_per_metre);
}

/* A node for what has been put. Godot makes a collision shape of one whose name ends like these. */
static void add_solid_node(gltf_writer *writer, uint32_t solid, uint32_t **children)
{
    const records *hull = writer->hull;
    uint32_t mesh_index, node_index;
    if (arrlenu(writer->indices) == 0) {
        arrclear(writer->numbers);
        return;
    }
    json *mesh = glb_begin(&writer->file, GLB_MESHES, &mesh_index);
    json_begin_array(mesh, "primitives");
    json_begin_object(mesh, NULL);
    json_begin_object(mesh, "attributes");
    json_count(mesh, "POSITION", take_numbers(writer, 3));
    json_end_object(mesh);
    json_count(mesh, "indices", take_indices(writer));
    json_end_object(mesh);
    json_end_array(mesh);
    json_end_object(mesh);

    char name[sizeof "triangles4294967295-convcolonly"];
    bool is_brush = hull->solids[solid].kind == HULL_SOLID_BRUSH;
    (void)snprintf(name, sizeof name, is_brush ? "brush%u-convcolonly" : "triangles%u-colonly",
                   solid);
    json *node = glb_begin(&writer->file, GLB_NODES, &node_index);
    json_string(node, "name", name);
    json_count(node, "mesh", mesh_index);
    json_begin_object(node, "extras");
    json_solid_members(node, hull, solid);
    json_end_object(node);
    json_end_object(node);
    arrput(*children, node_index);
}

/* Triangles that follow one another with the same contents share a node. */
static uint32_t *add_solid_nodes(gltf_writer *writer, const hull_file_model *model)
{
    const hull_file_solid *solids = writer->hull->solids;
    uint32_t *children = NULL, last = model->first_solid + model->solid_count;
    for (uint32_t first = model->first_solid, end; first < last; first = end) {
        for (end = first + 1; end < last && solids[first].kind == HULL_SOLID_TRIANGLE &&
                              solids[end].contents == solids[first].contents;)
            end++;
        for (uint32_t i = first; i < end && (solids[i].contents & writer->options->contents); i++)
            put_solid(writer, i);
        add_solid_node(writer, first, &children);
    }
    return children;
}

static void add_entity_node(gltf_writer *writer, uint32_t index)
{
    const records *hull = writer->hull;
    hull_entity entity;
    hull_get_entity(hull->world, index, &entity);
    const char *name = value_of(hull, index, "targetname");
    name = index == 0 ? "worldspawn" : *name ? name : entity.classname;
    hull_vec3 origin = {0};
    uint32_t mesh = HULL_NONE, *children = NULL, node_index;
    if (entity.model == HULL_NONE) {
        hull_entity_vec3(hull->world, index, "origin", &origin);
    } else {
        origin = dvec_round(dvec_load(hull->models[entity.model].origin));
        mesh = add_model_mesh(writer, entity.model, name);
        children = writer->options->has_solids
                       ? add_solid_nodes(writer, &hull->models[entity.model])
                       : NULL;
    }

    json *node = glb_begin(&writer->file, GLB_NODES, &node_index);
    arrput(writer->file.roots, node_index);
    json_string(node, "name", name);
    if (mesh != HULL_NONE)
        json_count(node, "mesh", mesh);
    origin = to_gltf(writer, origin, writer->options->units_per_metre);
    if (hull_is_finite(origin) && dvec_reach(dvec_from(origin)) > 0)
        json_vec3(node, "translation", origin);
    if (children) {
        json_begin_array(node, "children");
        for (size_t i = 0; i < arrlenu(children); i++)
            json_count(node, NULL, children[i]);
        json_end_array(node);
    }
    json_begin_object(node, "extras");
    const char *key, *value;
    for (uint32_t i = 0; hull_get_key(hull->world, index, i, &key, &value); i++) {
        json_key(node, key);
        json_string(node, NULL, value);
    }
    json_end_object(node);
    json_end_object(node);
    arrfree(children);
}

bool export_gltf(output *out, const records *hull, const gltf_options *options)
{
    if (!hull->file.mesh.is_baked)
        return report_error(hull->path, "it has no mesh; bake one with mapcc --mesh");
    gltf_writer writer = {.hull = hull, .options = options};
    gltf_materials_start(&writer.materials, &writer.file, hull, options->textures);
    for (uint32_t i = 0; i < hull->entity_count; i++)
        add_entity_node(&writer, i);
    bool fits = glb_finish(&writer.file, out) ||
                report_error(hull->path, "its glTF would be larger than 4 GB");
    return gltf_materials_finish(&writer.materials) && fits;
}
