/* Meshes that entities name: a `_collision_mesh`, which must be read, or a prop's own model, which
 * the rules say should collide. */
#include "base/files.h"
#include "base/heap.h"
#include "base/text.h"
#include "convex_hull.h"
#include "reader.h"

#include <stdio.h>
#include <string.h>

enum {
    LISTED_REASONS = 3 /* In the warning about props that cannot be read. */
};

static bool is_obj(const char *path)
{
    return ends_ignoring_case(path, ".obj") || !strchr(path_base_name(path), '.');
}

static const char *read_obj(reader *job, uint32_t file, bool is_required, mesh *result)
{
    source_file source = sources_as_text(&job->sources, file);
    diagnostics own = {0};
    if (mesh_parse(source.text, source.size, file, is_required ? job->messages : &own, result))
        return NULL;
    if (is_required)
        return "";
    diagnostic_text reason;
    (void)snprintf(reason.bytes, sizeof reason.bytes, "on line %u, %.200s", own.items[0].place.line,
                   own.items[0].text);
    return heap_string(reason.bytes, strlen(reason.bytes));
}

/* An empty failure is one that has been reported. */
static loaded_mesh *load_mesh(reader *job, const map_key *pair, bool is_required)
{
    uint32_t file = seek_named_file(job, pair);
    loaded_mesh *loaded = loaded_file_at(job, file)->mesh;
    if (loaded)
        return loaded;
    loaded = loaded_file_at(job, file)->mesh = heap_zeros(1, sizeof *loaded);
    loaded->file = file;
    loaded->failure = job->sources.failures[file] ? job->sources.failures[file]
                      : is_obj(pair->value)       ? read_obj(job, file, is_required, &loaded->shape)
                                            : read_model_file(&job->sources, file, &loaded->shape);
    if (loaded->failure)
        return loaded;
    loaded->textures = materials_add_textures(&job->materials, &loaded->shape.materials);
    if (is_required && !loaded->shape.triangles)
        diagnose(job->messages, SEVERITY_WARNING, pair->place, "the mesh '%s' has no faces",
                 job->messages->sources[file].path);
    return loaded;
}

static void count_failure(reader *job, const char *reason, const map_key *pair)
{
    size_t i = 0;
    while (i < arrlenu(job->prop_failures) && i < LISTED_REASONS &&
           strcmp(job->prop_failures[i].reason, reason) != 0)
        i++;
    if (i == arrlenu(job->prop_failures))
        arrput(job->prop_failures, ((prop_failure){reason, pair, 0}));
    job->prop_failures[i].count++;
}

void warn_of_unread_props(reader *job)
{
    char *list = NULL;
    uint32_t total = 0;
    for (size_t i = 0; i < arrlenu(job->prop_failures); i++) {
        const prop_failure *failure = &job->prop_failures[i];
        char more[sizeof " and 4294967295 more"] = "";
        if (failure->count > 1)
            (void)snprintf(more, sizeof more, " and %u more", failure->count - 1);
        diagnostic_text item;
        (void)snprintf(
            item.bytes, sizeof item.bytes, "'%.80s'%s (%.150s)", failure->first->value, more,
            i == LISTED_REASONS && failure->count > 1 ? "for other reasons" : failure->reason);
        append_listed(&list, "; ", item.bytes);
        total += failure->count;
    }
    if (total > 0)
        diagnose(job->messages, SEVERITY_WARNING, job->prop_failures[0].first->place,
                 "%u prop%s that should collide cannot be read, and will not: %s", total,
                 total == 1 ? "" : "s", list);
}

static const material *mesh_material(reader *job, const loaded_mesh *source, uint32_t index,
                                     bool is_in_world)
{
    return material_of_surface(&job->materials, source->textures[index],
                               FACE_IN_MESH | (is_in_world ? FACE_IN_WORLD : 0),
                               (source_place){.file = source->file});
}

/* A mesh's first material is there for faces that have none, so it may be unused. */
static uint32_t first_used_material(const mesh *shape)
{
    return shape->triangles && shape->triangles[0].material == 0 ? 0 : 1;
}

static bool has_surface(reader *job, const loaded_mesh *source, prop_surface wanted)
{
    for (uint32_t i = first_used_material(&source->shape); i < source->shape.materials.count; i++)
        if (mesh_material(job, source, i, true)->meaning.surface == wanted)
            return true;
    return false;
}

/* If not, a map's hundreds of ornaments need not be read to find out. */
static bool can_mark_props(const reader *job)
{
    for (size_t kind = RULE_TOOL; kind <= RULE_TEXTURE; kind++)
        for (size_t i = 0; i < arrlenu(job->rules.rules[kind]); i++)
            if (job->rules.rules[kind][i].surface == PROP_SURFACE_ALWAYS)
                return true;
    return job->materials.shaders.marks_props;
}

/* An OBJ file is taken to have Y up, which a roll of 90 degrees makes Z. */
static transform read_up_axis(reader *job, const map_document *document, const map_entity *entity)
{
    const map_key *up = document_key(document, entity, "_collision_mesh_up");
    bool is_z_up = up && same_ignoring_case(up->value, "z");
    if (up && up->value[0] && !is_z_up && !same_ignoring_case(up->value, "y"))
        diagnose(job->messages, SEVERITY_ERROR, up->place, "'%s' should be y or z, not '%.60s'",
                 up->key, up->value);
    return transform_make(dvec(1, 1, 1), dvec(0, 0, is_z_up ? 0 : 90), dvec(0, 0, 0));
}

static transform read_mesh_transform(reader *job, const map_document *document,
                                     const map_entity *entity, const map_key *pair,
                                     severity concern)
{
    transform_keys keys = {"modelscale", "modelscale_vec", "angles", "angle", .matrix = "rotation"};
    transform placed = read_transform(job, document, entity, keys, concern);
    if (!is_obj(pair->value))
        return placed;
    transform upright = read_up_axis(job, document, entity);
    return transform_combine(&placed, &upright);
}

/* The key that names the model of a prop that may collide, or NULL. */
static const map_key *find_prop_key(reader *job, const map_document *document,
                                    const map_entity *entity, const class_settings *settings)
{
    if (settings->prop <= PROP_NONE || settings->treatment == TREAT_AS_OMITTED ||
        (settings->prop == PROP_MARKED && !can_mark_props(job)))
        return NULL;
    const map_key *pair =
        document_key(document, entity, settings->prop_key ? settings->prop_key : "model");
    if (pair && pair->value[0] != '\0')
        return pair;
    pair = document_key(document, entity, "classname");
    if (pair && settings->prop != PROP_MARKED)
        count_failure(job, "it names no model", pair);
    return NULL;
}

void link_mesh(reader *job, loaded_map *map, uint32_t index)
{
    const map_document *document = &map->document;
    const map_entity *entity = &document->entities[index];
    const map_key *pair = document_key(document, entity, "_collision_mesh");
    bool is_required = pair && pair->value[0] != '\0';
    if (!is_required && (index == map->world || entity->brush_count + entity->patch_count > 0))
        return;
    entity_meaning meaning = describe_entity(job, map, index);
    give_rule_notes(job, meaning.rules, entity->place);
    arrfree(meaning.rules);
    prop_shape shape = meaning.settings.prop;
    if (is_required && shape != PROP_CONVEX)
        shape = PROP_TRIANGLES;
    pair = is_required ? pair : find_prop_key(job, document, entity, &meaning.settings);
    if (!pair)
        return;

    loaded_mesh *source = load_mesh(job, pair, is_required);
    if (source->failure && source->failure[0] != '\0' && is_required)
        diagnose(job->messages, SEVERITY_ERROR, pair->place, "cannot read the mesh '%s': %s",
                 job->messages->sources[source->file].path, source->failure);
    else if (source->failure && source->failure[0] != '\0' && shape != PROP_MARKED)
        count_failure(job, source->failure, pair);
    if (source->failure || (shape == PROP_MARKED && !has_surface(job, source, PROP_SURFACE_ALWAYS)))
        return;
    entity_links *links = links_of(map, index);
    links->mesh = source;
    links->mesh_shape = shape;
    links->is_prop = !is_required;
    links->mesh_transform = read_mesh_transform(job, document, entity, pair,
                                                is_required ? SEVERITY_ERROR : SEVERITY_WARNING);
    if (shape == PROP_CONVEX)
        map->extent.brushes++;
    else
        map->extent.triangles += (double)arrlenu(source->shape.triangles);
}

/* What a material's triangles are like. One that does not collide has no contents. */
typedef struct prop_part {
    level_triangle prototype;
    render_state render;
} prop_part;

static prop_part *choose_surfaces(reader *job, const entity_links *links, const destination *to)
{
    const loaded_mesh *source = links->mesh;
    prop_surface wanted = links->mesh_shape == PROP_MARKED              ? PROP_SURFACE_ALWAYS
                          : has_surface(job, source, PROP_SURFACE_ONLY) ? PROP_SURFACE_ONLY
                                                                        : 0;
    prop_part *parts = heap_zeros(source->shape.materials.count, sizeof *parts);
    for (uint32_t i = first_used_material(&source->shape); i < source->shape.materials.count; i++) {
        const material *choice = mesh_material(job, source, i, to->model == 0);
        if (wanted && choice->meaning.surface != wanted)
            continue;
        parts[i].prototype =
            triangle_prototype(job, to, choice, (source_place){.file = source->file});
        parts[i].render = render_state_for(&choice->meaning, to, parts[i].prototype.contents);
    }
    return parts;
}

/* Leaves and the like are not part of the hull, unless there is nothing else. */
static void build_convex_hull(reader *job, loaded_mesh *source)
{
    const mesh *shape = &source->shape;
    bool has_own_surface = has_surface(job, source, PROP_SURFACE_ONLY);
    dvec3 *points = NULL;
    for (int takes_all = 0; takes_all < 2 && !points; takes_all++) {
        for (size_t i = 0; i < arrlenu(shape->triangles); i++) {
            const mesh_triangle *triangle = &shape->triangles[i];
            const face_meaning *face =
                &mesh_material(job, source, triangle->material, true)->meaning;
            if (!takes_all && (has_own_surface ? face->surface != PROP_SURFACE_ONLY
                                               : !(face->contents & ~HULL_CONTENTS_NONSOLID)))
                continue;
            if (!points)
                source->convex_material = triangle->material;
            for (int corner = 0; corner < 3; corner++)
                arrput(points, shape->points[triangle->corners[corner]]);
        }
    }
    source->convex_hull = enclose_points(points, arrlenu(points));
    source->has_convex_hull = true;
    arrfree(points);
}

static void add_convex_hull(reader *job, const loaded_mesh *source, const prop_part *part,
                            const transform *where)
{
    level *result = job->result;
    const level_triangle *prototype = &part->prototype;
    level_brush added = {(uint32_t)arrlenu(result->faces),
                         0,
                         prototype->contents,
                         prototype->model,
                         prototype->entity,
                         prototype->place};
    for (size_t i = 0; i < arrlenu(source->convex_hull); i++) {
        level_face face = {.surface = prototype->surface, .place = prototype->place};
        if (!transform_plane(where, source->convex_hull[i], &face.plane))
            continue;
        arrput(result->faces, face);
        added.face_count++;
        if (job->options->mesh)
            add_prop_face_attributes(job, part->render);
    }
    arrput(result->brushes, added);
}

static void add_triangles(reader *job, const mesh *shape, const prop_part *parts,
                          const transform *where)
{
    for (size_t i = 0; i < arrlenu(shape->triangles); i++) {
        const mesh_triangle *triangle = &shape->triangles[i];
        level_triangle added = parts[triangle->material].prototype;
        added.place.line = triangle->line;
        added.place.column = triangle->line > 0;
        for (int corner = 0; corner < 3; corner++)
            added.corners[corner] =
                transform_point(where, shape->points[triangle->corners[corner]]);
        if (added.contents == 0)
            continue;
        arrput(job->result->triangles, added);
        if (job->options->mesh)
            add_prop_triangle_attributes(job, parts[triangle->material].render,
                                         transform_mirrors(where));
    }
}

void add_mesh(reader *job, const entity_links *links, const destination *to, const transform *outer)
{
    loaded_mesh *source = links->mesh;
    transform where = transform_combine(outer, &links->mesh_transform);
    prop_part *parts = choose_surfaces(job, links, to);
    if (links->mesh_shape == PROP_CONVEX && !source->has_convex_hull)
        build_convex_hull(job, source);
    if (links->mesh_shape != PROP_CONVEX || !source->convex_hull)
        add_triangles(job, &source->shape, parts, &where);
    else if (parts[source->convex_material].prototype.contents != 0)
        add_convex_hull(job, source, &parts[source->convex_material], &where);
    heap_free(parts);
    job->result->mesh_count++;
}
