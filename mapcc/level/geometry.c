/* Puts an entity's brushes, patches and meshes into the level, in world space, with contents. */
#include "base/heap.h"
#include "base/text.h"
#include "polytope.h"
#include "reader.h"
#include "src/file/format.h"

#include <string.h>

#define CLIP_CONTENTS                                                                              \
    (HULL_CONTENTS_PLAYER_CLIP | HULL_CONTENTS_MONSTER_CLIP | HULL_CONTENTS_SHOT_CLIP)

/* Pivots are rounded to this, which a float and the origin key's six decimals both hold exactly. */
#define PIVOT_GRID (1.0 / 64)

/* What the faces of a brush, taken in order, have said so far. */
typedef struct brush_vote {
    uint32_t contents, added_contents;
    face_role role;          /* Of the face that leads; neutral at first. */
    const map_face *leader;  /* The plain face that leads. */
    const map_face *dissent; /* The first that it overruled. */
} brush_vote;

static source_place face_place(const loaded_map *map, const map_face *face)
{
    return (source_place){map->file, face->line, face->column};
}

static material face_material(reader *job, const loaded_map *map, const map_face *face)
{
    return material_of_face(&job->materials, map->textures[face->texture], face,
                            face_place(map, face));
}

/* Quake has liquid and sky only in the world. */
static uint32_t contents_in_model(game_id game, const destination *to, material face)
{
    bool is_world_only = face.contents & (HULL_MASK_LIQUID | HULL_CONTENTS_SKY);
    return is_world_only && to->model != 0 && face.role == ROLE_PLAIN &&
                   (game == GAME_QUAKE || game == GAME_HEXEN2)
               ? HULL_CONTENTS_SOLID
               : face.contents;
}

static int quake3_rank(uint32_t contents)
{
    return contents & HULL_MASK_LIQUID    ? 4
           : contents & HULL_CONTENTS_FOG ? 3
           : contents & CLIP_CONTENTS     ? 2
                                          : !(contents & HULL_CONTENTS_SOLID);
}

static void count_plain_vote(game_id game, const map_face *face, uint32_t contents,
                             brush_vote *vote)
{
    /* In Quake 2 one see-through face makes a window of a solid brush. */
    uint32_t glazing = HULL_CONTENTS_SOLID | HULL_CONTENTS_WINDOW;
    if (game == GAME_QUAKE2 && (contents ^ vote->contents) == glazing)
        vote->contents = contents & HULL_CONTENTS_WINDOW ? contents : vote->contents;
    else if (game == GAME_DOOM3)
        vote->contents |= contents;
    else if (game == GAME_QUAKE3 && quake3_rank(contents) > quake3_rank(vote->contents))
        vote->contents = contents;
    else if (game != GAME_QUAKE3 && !vote->dissent)
        vote->dissent = face;
}

static void count_vote(game_id game, const map_face *face, material choice, brush_vote *vote)
{
    static const int precedence[] = {[ROLE_NEUTRAL] = 0,
                                     [ROLE_PLAIN] = 1,
                                     [ROLE_DECISIVE] = 2,
                                     [ROLE_HINT] = 3,
                                     [ROLE_ORIGIN] = 4};
    vote->added_contents |= choice.added_contents;
    if (precedence[choice.role] > precedence[vote->role]) {
        vote->role = choice.role;
        vote->contents = choice.contents;
        vote->leader = face;
        vote->dissent = NULL;
    } else if (choice.role == vote->role && choice.contents != vote->contents) {
        if (choice.role == ROLE_PLAIN)
            count_plain_vote(game, face, choice.contents, vote);
        else if (choice.role == ROLE_NEUTRAL)
            vote->contents |= choice.contents;
    }
}

/* Zero for a solid that is to be left out. */
static uint32_t final_contents(const destination *to, face_role role, uint32_t contents,
                               uint32_t added)
{
    const class_meaning *meaning = &to->meaning;
    if (role == ROLE_HINT || role == ROLE_ORIGIN || (contents | added) == 0)
        return 0;
    if (meaning->contents && !(contents & meaning->kept_contents))
        contents = meaning->contents;
    if (contents != HULL_CONTENTS_NONSOLID && role != ROLE_DECISIVE && !meaning->contents)
        contents &= ~HULL_CONTENTS_NONSOLID;
    return contents | added | meaning->added_contents;
}

static void warn_of_brush(reader *job, const loaded_map *map, const map_brush *brush,
                          const destination *to, const brush_vote *vote)
{
    const intern_table *textures = &map->document.textures;
    if (brush->face_count == 0)
        diagnose(job->messages, SEVERITY_WARNING, brush->place,
                 "this brush has no faces, and is dropped");
    else if (vote->role == ROLE_ORIGIN && to->model == 0 && map->file == 0)
        diagnose(job->messages, SEVERITY_WARNING, brush->place,
                 "this origin brush is part of the world, which has no pivot, and is dropped");
    else if (vote->dissent && !to->meaning.contents)
        diagnose(job->messages, SEVERITY_WARNING, face_place(map, vote->dissent),
                 "this face ('%s') has other contents than the one on line %u ('%s'), which "
                 "decides for the brush",
                 intern_key(textures, vote->dissent->texture), vote->leader->line,
                 intern_key(textures, vote->leader->texture));
}

static void add_brush(reader *job, const loaded_map *map, const map_brush *brush,
                      const destination *to, const placement *where)
{
    level *result = job->result;
    game_id game = job->materials.game;
    level_brush added = {.first_face = (uint32_t)arrlenu(result->faces),
                         .model = to->model,
                         .entity = to->entity,
                         .place = brush->place};
    arrsetcap(result->faces, (size_t)added.first_face + brush->face_count);
    brush_vote vote = {.role = ROLE_NEUTRAL};
    for (uint32_t i = 0; i < brush->face_count; i++) {
        const map_face *face = &brush->faces[i];
        level_face *copy = &result->faces[added.first_face + added.face_count];
        copy->place = face_place(map, face);
        copy->plane = face->plane;
        if (!face->has_plane || (where->moves && !place_plane(where, face->plane, &copy->plane))) {
            diagnose(job->messages, SEVERITY_WARNING, copy->place,
                     "this face gives no plane, as %s, and is dropped",
                     face->dialect == FACE_BRUSH_DEF3 ? "its normal is zero"
                                                      : "its three points are in a line");
            continue;
        }
        material choice = face_material(job, map, face);
        choice.contents = contents_in_model(game, to, choice);
        count_vote(game, face, choice, &vote);
        copy->surface = choice.surface;
        added.face_count++;
    }
    warn_of_brush(job, map, brush, to, &vote);
    added.contents = final_contents(to, vote.role, vote.contents, vote.added_contents);
    if (added.contents != 0) {
        arrsetlen(result->faces, (size_t)added.first_face + added.face_count);
        arrput(result->brushes, added);
    }
}

static level_triangle triangle_like(const reader *job, const destination *to, material choice,
                                    source_place place)
{
    uint32_t contents = contents_in_model(job->materials.game, to, choice);
    return (level_triangle){.surface = choice.surface,
                            .contents =
                                final_contents(to, choice.role, contents, choice.added_contents),
                            .model = to->model,
                            .entity = to->entity,
                            .place = place};
}

static void add_patch(reader *job, const loaded_map *map, const map_patch *patch,
                      const destination *to, const placement *where)
{
    material choice =
        material_of_face(&job->materials, map->textures[patch->texture], NULL, patch->place);
    patch_piece piece = {.model = triangle_like(job, to, choice, patch->place)};
    if (piece.model.contents == 0)
        return;
    const dvec3 *points = map->document.patch_points + patch->first_point;
    for (uint32_t a = 0; a + 2 < patch->list_count; a += 2) {
        for (uint32_t b = 0; b + 2 < patch->list_length; b += 2) {
            bool in_range = true;
            for (uint32_t i = 0; i < 9; i++) {
                dvec3 point =
                    place_point(where, points[(a + i / 3) * patch->list_length + b + i % 3]);
                piece.points[i / 3][i % 3] = point;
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

static void add_mesh(reader *job, const loaded_mesh *source, const destination *to,
                     const placement *where)
{
    const mesh *shape = &source->shape;
    level_triangle added = {.contents = 0};
    uint32_t current = INTERN_ABSENT;
    for (size_t i = 0; i < arrlenu(shape->triangles); i++) {
        const mesh_triangle *triangle = &shape->triangles[i];
        source_place place = {source->file, triangle->line, 1};
        if (triangle->material != current) {
            current = triangle->material;
            material choice =
                material_of_mesh(&job->materials, intern_key(&shape->materials, current), place);
            added = triangle_like(job, to, choice, place);
        }
        added.place = place;
        for (int corner = 0; corner < 3; corner++)
            added.corners[corner] = place_point(where, shape->points[triangle->corners[corner]]);
        if (added.contents != 0)
            arrput(job->result->triangles, added);
    }
    job->result->mesh_count++;
}

/* Doom 3 writes an entity's planes about its origin. */
static placement relative_placement(reader *job, const map_document *document,
                                    const map_entity *entity, const placement *outer)
{
    dvec3 origin = dvec(0, 0, 0);
    if ((document->dialects & 1u << FACE_BRUSH_DEF3) && entity->brush_count > 0 &&
        !same_ignoring_case(document_value(document, entity, "classname"), "worldspawn"))
        read_vector_key(job, document_key(document, entity, "origin"), 3, SEVERITY_ERROR, &origin);
    placement shift = placement_shift(origin);
    return shift.moves ? placement_combine(outer, &shift) : *outer;
}

void add_geometry(reader *job, const loaded_map *map, uint32_t index, const destination *to,
                  const placement *own, const placement *outer)
{
    const map_document *document = &map->document;
    const map_entity *entity = &document->entities[index];
    if (map->omitted[index] || strcmp(document_value(document, entity, "_omitbrushes"), "1") == 0)
        return;
    placement relative = relative_placement(job, document, entity, outer);
    for (uint32_t i = 0; i < entity->brush_count; i++) {
        const map_brush *brush = &document->brushes[entity->first_brush + i];
        bool is_relative = brush->face_count > 0 && brush->faces[0].dialect == FACE_BRUSH_DEF3;
        add_brush(job, map, brush, to, is_relative ? &relative : own);
    }
    for (uint32_t i = 0; i < entity->patch_count; i++)
        add_patch(job, map, &document->patches[entity->first_patch + i], to, own);

    const entity_links *links = map->links[index];
    if (links && links->mesh) {
        placement where = placement_combine(outer, &links->mesh_placement);
        add_mesh(job, links->mesh, to, &where);
    }
    if (links && links->external) {
        placement where = placement_combine(outer, &links->external_placement);
        for (uint32_t i = 0; i < arrlenu(links->external->document.entities); i++)
            add_geometry(job, links->external, i, to, &where, &where);
    }
}

static bool is_origin_brush(reader *job, const loaded_map *map, const map_brush *brush)
{
    for (uint32_t i = 0; i < brush->face_count; i++)
        if (brush->faces[i].dialect != FACE_BRUSH_DEF3 && brush->faces[i].has_plane &&
            face_material(job, map, &brush->faces[i]).role == ROLE_ORIGIN)
            return true;
    return false;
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
