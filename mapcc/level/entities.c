/* Decides what becomes of each entity: part of the world, a model of its own, or only keys. */
#include "base/heap.h"
#include "base/number.h"
#include "base/text.h"
#include "reader.h"

#include <stdio.h>
#include <string.h>

enum {
    /* The "skin" of Half-Life's func_water. */
    HALFLIFE_SLIME = -4,
    HALFLIFE_LAVA = -5
};

typedef struct entity_pass {
    reader *job;
    const loaded_map *map;
    uint32_t world;       /* In the document, or HULL_NONE. */
    bool merges_groups;   /* Doom 3 does so only when asked. */
    intern_table targets; /* Made when first needed. */
    uint32_t *target_entities;
} entity_pass;

static class_meaning game_meaning(const entity_pass *pass, const map_entity *entity,
                                  const char *classname)
{
    const map_document *document = &pass->map->document;
    game_id game = pass->job->materials.game;
    class_meaning meaning = class_meaning_in(game, classname);
    if (!pass->merges_groups && same_ignoring_case(classname, "func_group") &&
        !document_key(document, entity, "_tb_type"))
        meaning.treatment = TREAT_AS_MODEL;
    double skin;
    if (game == GAME_HALFLIFE && meaning.contents == HULL_CONTENTS_WATER &&
        number_read_list(document_value(document, entity, "skin"), &skin, 1))
        meaning.contents = skin == HALFLIFE_SLIME  ? HULL_CONTENTS_SLIME
                           : skin == HALFLIFE_LAVA ? HULL_CONTENTS_LAVA
                                                   : HULL_CONTENTS_WATER;
    return meaning;
}

static class_meaning entity_meaning(const entity_pass *pass, uint32_t index, const char *classname)
{
    const map_entity *entity = &pass->map->document.entities[index];
    const entity_links *links = pass->map->links[index];
    class_meaning meaning = game_meaning(pass, entity, classname);
    rule sum = rules_match(pass->job->rules.classes, classname, classname);
    if (sum.sets_contents)
        meaning = (class_meaning){meaning.treatment, sum.contents, 0, 0};
    meaning.added_contents = sum.added_contents;
    if (sum.treatment != TREAT_AS_USUAL)
        meaning.treatment = sum.treatment;
    if (sum.sets_contents && (sum.contents | sum.added_contents) == 0)
        meaning.treatment = TREAT_AS_OMITTED;

    /* A mesh on a point entity is scenery. */
    bool is_scenery = entity->brush_count == 0 && entity->patch_count == 0 && links &&
                      !links->external && !starts_ignoring_case(classname, "func_");
    if (meaning.treatment == TREAT_AS_USUAL)
        meaning.treatment = is_scenery ? TREAT_AS_WORLD : TREAT_AS_MODEL;
    if (index == pass->world && meaning.treatment == TREAT_AS_MODEL)
        meaning.treatment = TREAT_AS_WORLD;
    return meaning;
}

static const map_entity *find_target(entity_pass *pass, const char *name)
{
    const map_document *document = &pass->map->document;
    if (!pass->target_entities) {
        pass->target_entities = heap_array(arrlenu(document->entities), sizeof(uint32_t));
        for (uint32_t i = (uint32_t)arrlenu(document->entities); i-- > 0;) {
            const char *own = document_value(document, &document->entities[i], "targetname");
            pass->target_entities[intern_add(&pass->targets, own, strlen(own))] = i;
        }
    }
    uint32_t found = *name ? intern_find(&pass->targets, name, strlen(name)) : INTERN_ABSENT;
    return found == INTERN_ABSENT ? NULL : &document->entities[pass->target_entities[found]];
}

static void set_origin(reader *job, level_entity *entity, dvec3 origin)
{
    char text[3 * NUMBER_TEXT_BYTES];
    size_t length = 0;
    for (int axis = 0; axis < 3; axis++) {
        length += number_write(origin.at[axis], text + length);
        text[length++] = axis < 2 ? ' ' : '\0';
    }
    set_key(job, entity, "origin", text);
    entity->origin = origin;
}

/* Sets the entity's origin to its model's pivot, and returns how its brushes move. */
static placement settle_pivot(entity_pass *pass, const map_entity *from, const char *classname,
                              level_entity *to)
{
    reader *job = pass->job;
    const map_document *document = &pass->map->document;
    bool is_quake = job->materials.game == GAME_QUAKE || job->materials.game == GAME_HEXEN2;
    const map_entity *target = is_quake && starts_ignoring_case(classname, "rotate_")
                                   ? find_target(pass, document_value(document, from, "target"))
                                   : NULL;
    dvec3 pivot;
    if (find_pivot(job, pass->map, from, &pivot) ||
        (target && read_vector_key(job, document_key(document, target, "origin"), 3,
                                   SEVERITY_WARNING, &pivot))) {
        set_origin(job, to, pivot);
    } else if (is_quake && from->brush_count > 0 && dvec_reach(to->origin) > 0) {
        diagnose(job->messages, SEVERITY_NOTE, document_key(document, from, "origin")->place,
                 "with no origin brush, this key moves the entity's brushes, as it does in Quake");
        return placement_shift(to->origin);
    }
    return placement_shift(dvec(0, 0, 0));
}

static size_t solid_count(const reader *job)
{
    return arrlenu(job->result->brushes) + arrlenu(job->result->triangles) + arrlenu(job->pieces);
}

static void add_model(entity_pass *pass, uint32_t index, const char *classname, destination *to,
                      level_entity *entity)
{
    reader *job = pass->job;
    const map_entity *from = &pass->map->document.entities[index];
    to->model = (uint32_t)arrlenu(job->result->models);
    placement own = settle_pivot(pass, from, classname, entity);
    placement unmoved = placement_shift(dvec(0, 0, 0));
    size_t solids_before = solid_count(job);
    add_geometry(job, pass->map, index, to, &own, &unmoved);
    if (solid_count(job) == solids_before)
        return;
    entity->model = to->model;
    arrput(job->result->models, ((level_model){to->entity, entity->origin}));

    const char *named = document_value(&pass->map->document, from, "model");
    if (job->materials.game != GAME_DOOM3 && (named[0] == '\0' || named[0] == '*')) {
        char name[NUMBER_TEXT_BYTES];
        (void)snprintf(name, sizeof name, "*%u", to->model);
        set_key(job, entity, "model", name);
    }
}

static void add_solids(entity_pass *pass, uint32_t index, level_entity *entity)
{
    reader *job = pass->job;
    const map_document *document = &pass->map->document;
    const map_entity *from = &document->entities[index];
    const char *classname = document_value(document, from, "classname");
    if (pass->map->links[index] && pass->map->links[index]->external) {
        classname = document_value(document, from, "_external_map_classname");
        classname = *classname ? classname : "func_group";
        set_key(job, entity, "classname", classname);
    }
    destination to = {.entity = (uint32_t)arrlenu(job->result->entities),
                      .meaning = entity_meaning(pass, index, classname)};
    placement unmoved = placement_shift(dvec(0, 0, 0));
    if (to.meaning.treatment == TREAT_AS_WORLD)
        add_geometry(job, pass->map, index, &to, &unmoved, &unmoved);
    else if (to.meaning.treatment == TREAT_AS_MODEL)
        add_model(pass, index, classname, &to, entity);
}

static void add_entity(entity_pass *pass, uint32_t index)
{
    reader *job = pass->job;
    const map_document *document = &pass->map->document;
    const map_entity *from = &document->entities[index];
    bool is_world = index == pass->world;
    level_entity entity = {.model = is_world ? 0 : HULL_NONE, .place = from->place};
    copy_keys(job, document, from, &entity);
    bool has_origin = read_vector_key(job, document_key(document, from, "origin"), 3,
                                      SEVERITY_WARNING, &entity.origin);
    bool has_solids = from->brush_count > 0 || from->patch_count > 0 || pass->map->links[index];
    entity.is_point = has_origin && !has_solids && !is_world;

    const char *classname = document_value(document, from, "classname");
    if (!is_world && same_ignoring_case(classname, "worldspawn"))
        diagnose(job->messages, SEVERITY_WARNING, from->place,
                 "this is a second worldspawn; its brushes join the first's");
    else if (!*classname && (has_solids || is_world))
        diagnose(job->messages, SEVERITY_WARNING, from->place,
                 "this entity has no classname, and is taken as %s",
                 is_world ? "the world" : "a model of its own");
    if (has_solids)
        add_solids(pass, index, &entity);
    arrput(job->result->entities, entity);
}

static uint32_t find_world(const map_document *document)
{
    for (uint32_t i = 0; i < arrlenu(document->entities); i++)
        if (same_ignoring_case(document_value(document, &document->entities[i], "classname"),
                               "worldspawn"))
            return i;
    return *document_value(document, &document->entities[0], "classname") ? HULL_NONE : 0;
}

static void add_empty_world(reader *job, source_place place)
{
    diagnose(job->messages, SEVERITY_WARNING, place,
             "the map has no worldspawn, so an empty one is put first");
    level_entity world = {.model = 0, .place = place};
    set_key(job, &world, "classname", "worldspawn");
    arrput(job->result->entities, world);
}

void add_entities(reader *job, const loaded_map *map)
{
    const map_document *document = &map->document;
    entity_pass pass = {.job = job, .map = map, .world = find_world(document)};
    const map_entity *first = &document->entities[pass.world == HULL_NONE ? 0 : pass.world];
    const char *merges = document_value(document, first, "movefuncgroups");
    pass.merges_groups = job->materials.game != GAME_DOOM3 || (*merges && strcmp(merges, "0") != 0);

    arrput(job->result->models, ((level_model){0, dvec(0, 0, 0)}));
    if (pass.world == HULL_NONE)
        add_empty_world(job, first->place);
    else
        add_entity(&pass, pass.world);
    for (uint32_t i = 0; i < arrlenu(document->entities); i++)
        if (i != pass.world && !map->omitted[i])
            add_entity(&pass, i);
}
