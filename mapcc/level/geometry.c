/* Puts an entity's brushes and patches into the level, in world space, with contents. */
#include "base/heap.h"
#include "base/text.h"
#include "polytope.h"
#include "reader.h"
#include "src/file/format.h"

#include <string.h>

/* Pivots are rounded to this, which a float and the origin key's six decimals both hold exactly. */
#define PIVOT_GRID (1.0 / 64)

static source_place face_place(const loaded_map *map, const map_face *face)
{
    return (source_place){map->file, face->line, face->column};
}

static bool has_own_contents(const entity_meaning *entity)
{
    for (size_t i = 0; i < arrlenu(entity->rules); i++)
        if (entity->rules[i]->sets_contents)
            return true;
    return false;
}

static void warn_of_brush(reader *job, const loaded_map *map, const map_brush *brush,
                          const destination *to, const brush_meaning *meaning)
{
    if (brush->face_count == 0)
        diagnose(job->messages, SEVERITY_WARNING, brush->place,
                 "this brush has no faces, and is dropped");
    else if (meaning->role == ROLE_ORIGIN && to->model == 0 && map->file == 0)
        diagnose(job->messages, to->entity == 0 ? SEVERITY_WARNING : SEVERITY_NOTE, brush->place,
                 "this origin brush is part of the world, which has no pivot, and is dropped");
    if (meaning->dissent == HULL_NONE || has_own_contents(&to->meaning))
        return;
    const map_face *dissent = &brush->faces[meaning->dissent],
                   *leader = &brush->faces[meaning->leader];
    const intern_table *textures = &map->document.textures;
    diagnose(job->messages, SEVERITY_WARNING, face_place(map, dissent),
             "this face ('%s') has other contents than the one on line %u ('%s'), which "
             "decides for the brush",
             intern_key(textures, dissent->texture), leader->line,
             intern_key(textures, leader->texture));
}

/* Returns false if it is left out. */
static bool add_brush(reader *job, const loaded_map *map, const map_brush *brush,
                      const destination *to, const transform *where)
{
    level *result = job->result;
    brush_meaning meaning =
        materials_of_brush(&job->materials, map->textures, brush, to->model == 0);
    level_brush added = {.first_face = (uint32_t)arrlenu(result->faces),
                         .contents = final_contents(&to->meaning, &meaning),
                         .model = to->model,
                         .entity = to->entity,
                         .place = brush->place};
    arrsetcap(result->faces, (size_t)added.first_face + brush->face_count);
    arrsetlen(job->kept_faces, brush->face_count);
    for (uint32_t i = 0; i < brush->face_count; i++) {
        const map_face *face = &brush->faces[i];
        level_face *copy = &result->faces[added.first_face + added.face_count];
        copy->place = face_place(map, face);
        copy->plane = face->plane;
        if (!face->has_plane ||
            (where->moves && !transform_plane(where, face->plane, &copy->plane))) {
            diagnose(job->messages, SEVERITY_WARNING, copy->place,
                     "this face gives no plane, as %s, and is dropped",
                     face->dialect == FACE_BRUSH_DEF3 ? "its normal is zero"
                                                      : "its three points are in a line");
            continue;
        }
        const material *choice = brush_material(&job->materials, i);
        copy->surface = choice->surface;
        if (i == meaning.decider)
            give_rule_notes(job, choice->meaning.reasons, copy->place);
        job->kept_faces[added.face_count++] = i;
    }
    warn_of_brush(job, map, brush, to, &meaning);
    if (added.contents != 0) {
        arrsetlen(result->faces, (size_t)added.first_face + added.face_count);
        arrput(result->brushes, added);
    }
    return added.contents != 0;
}

level_triangle triangle_prototype(reader *job, const destination *to, const material *choice,
                                  source_place place)
{
    const face_meaning *face = &choice->meaning;
    brush_meaning meaning = describe_brush(&job->rules, &face, 1);
    give_rule_notes(job, face->reasons, place);
    return (level_triangle){.surface = choice->surface,
                            .contents = final_contents(&to->meaning, &meaning),
                            .model = to->model,
                            .entity = to->entity,
                            .place = place};
}

static void add_patch(reader *job, const loaded_map *map, const map_patch *patch,
                      const destination *to, const transform *where)
{
    const material *choice = material_of_surface(&job->materials, map->textures[patch->texture],
                                                 to->model == 0 ? FACE_IN_WORLD : 0, patch->place);
    patch_piece piece = {.prototype = triangle_prototype(job, to, choice, patch->place)};
    if (piece.prototype.contents == 0)
        return;
    piece.render = render_state_for(&choice->meaning, to, piece.prototype.contents);
    piece.is_mirrored = transform_mirrors(where);
    const patch_point *points = map->document.patch_points + patch->first_point;
    for (uint32_t a = 0; a + 2 < patch->list_count; a += 2) {
        for (uint32_t b = 0; b + 2 < patch->list_length; b += 2) {
            bool in_range = true;
            for (uint32_t i = 0; i < 9; i++) {
                const patch_point *given = &points[(a + i / 3) * patch->list_length + b + i % 3];
                dvec3 point = transform_point(where, given->position);
                piece.points[i / 3][i % 3] = point;
                for (int k = 0; k < 2; k++)
                    piece.coordinates[i / 3][i % 3][k] = (float)given->coordinates[k];
                in_range &= dvec_reach(point) <= 2 * HULL_MAX_RANGE;
            }
            if (!in_range) {
                diagnose(job->messages, SEVERITY_ERROR, patch->place,
                         "this patch reaches past the limit of 1048576 units from the origin");
                return;
            }
            arrput(job->pieces, piece);
        }
    }
    job->result->patch_count++;
}

/* Doom 3 writes an entity's planes about its origin. */
static transform relative_transform(reader *job, const map_document *document,
                                    const map_entity *entity, const transform *outer)
{
    dvec3 origin = dvec(0, 0, 0);
    if ((document->dialects & 1u << FACE_BRUSH_DEF3) && entity->brush_count > 0 &&
        !same_ignoring_case(document_value(document, entity, "classname"), "worldspawn"))
        read_vector_key(job, document_key(document, entity, "origin"), 3, SEVERITY_ERROR, &origin);
    transform shift = transform_translation(origin);
    return shift.moves ? transform_combine(outer, &shift) : *outer;
}

bool omits_solids(const loaded_map *map, uint32_t index)
{
    const map_entity *entity = &map->document.entities[index];
    return map->omitted[index] ||
           strcmp(document_value(&map->document, entity, "_omitbrushes"), "1") == 0;
}

void add_geometry(reader *job, const loaded_map *map, uint32_t index, const destination *owner,
                  const transform *own, const transform *outer)
{
    const map_document *document = &map->document;
    const map_entity *entity = &document->entities[index];
    if (omits_solids(map, index))
        return;
    destination smoothed = *owner;
    const destination *to = &smoothed;
    if (job->options->mesh)
        smoothed.smoothing = read_smoothing(document, entity, owner->smoothing);
    transform relative = relative_transform(job, document, entity, outer);
    for (uint32_t i = 0; i < entity->brush_count; i++) {
        const map_brush *brush = &document->brushes[entity->first_brush + i];
        bool is_relative = brush->face_count > 0 && brush->faces[0].dialect == FACE_BRUSH_DEF3;
        /* Only the planes are relative: a texture lies where it does in the editor. */
        if (add_brush(job, map, brush, to, is_relative ? &relative : own) && job->options->mesh)
            add_brush_attributes(job, map, brush, to, is_relative ? outer : own);
    }
    for (uint32_t i = 0; i < entity->patch_count; i++)
        add_patch(job, map, &document->patches[entity->first_patch + i], to, own);

    const entity_links *links = map->links[index];
    if (links && links->mesh)
        add_mesh(job, links, to, outer);
    if (links && links->external) {
        transform where = transform_combine(outer, &links->external_transform);
        for (uint32_t i = 0; i < arrlenu(links->external->document.entities); i++)
            add_geometry(job, links->external, i, to, &where, &where);
    }
}

static bool is_origin_brush(reader *job, const loaded_map *map, const map_brush *brush)
{
    return brush->face_count > 0 && brush->faces[0].dialect != FACE_BRUSH_DEF3 &&
           materials_of_brush(&job->materials, map->textures, brush, false).role == ROLE_ORIGIN;
}

static bool find_centre(const map_brush *brush, dvec3 *centre)
{
    plane *planes = heap_array(brush->face_count, sizeof *planes);
    uint32_t count = 0;
    for (uint32_t i = 0; i < brush->face_count; i++)
        if (brush->faces[i].has_plane)
            planes[count++] = brush->faces[i].plane;
    polytope shape = {0};
    bool is_solid = polytope_build(&shape, planes, count) == POLYTOPE_OK;
    for (int axis = 0; axis < 3 && is_solid; axis++) {
        double middle = (shape.mins.at[axis] + shape.maxs.at[axis]) / 2;
        centre->at[axis] = floor(middle / PIVOT_GRID + 0.5) * PIVOT_GRID;
    }
    polytope_free(&shape);
    heap_free(planes);
    return is_solid;
}

bool find_pivot(reader *job, const loaded_map *map, const map_entity *entity, dvec3 *pivot)
{
    bool found = false;
    for (uint32_t i = 0; i < entity->brush_count; i++) {
        const map_brush *brush = &map->document.brushes[entity->first_brush + i];
        if (!is_origin_brush(job, map, brush))
            continue;
        const char *fault = found                        ? "is not its entity's first"
                            : !find_centre(brush, pivot) ? "is open, empty or flat"
                                                         : NULL;
        if (fault)
            diagnose(job->messages, SEVERITY_WARNING, brush->place,
                     "this origin brush %s, and is dropped", fault);
        found |= !fault;
    }
    return found;
}
