/* Decides what becomes of each entity: part of the world, a model of its own, or only keys. */
#include "base/heap.h"
#include "base/number.h"
#include "base/text.h"
#include "reader.h"

#include <stdio.h>
#include <string.h>

enum {
    LISTED_CLASSES = 16 /* In the note about unknown ones. */
};

typedef struct entity_pass {
    reader *job;
    const loaded_map *map;
    intern_table targets; /* Made when first needed. */
    uint32_t *target_entities;
    uint32_t *first_joined; /* For each entity: see entity_links. NULL if no mesh joins any. */
    intern_table unknown_classes; /* That were taken as solid. */
    source_place first_unknown;
} entity_pass;

/* The entity whose targetname is this one's value for `key`, or HULL_NONE. `key` may be NULL. */
static uint32_t find_target(entity_pass *pass, const map_entity *entity, const char *key)
{
    const map_document *document = &pass->map->document;
    const char *name = key ? document_value(document, entity, key) : "";
    if (!*name)
        return HULL_NONE;
    if (!pass->target_entities) {
        pass->target_entities = heap_array(arrlenu(document->entities), sizeof(uint32_t));
        for (uint32_t i = (uint32_t)arrlenu(document->entities); i-- > 0;) {
            const char *own = document_value(document, &document->entities[i], "targetname");
            pass->target_entities[intern_add(&pass->targets, own, strlen(own))] = i;
        }
    }
    uint32_t found = intern_find(&pass->targets, name, strlen(name));
    return found == INTERN_ABSENT ? HULL_NONE : pass->target_entities[found];
}

static bool is_brush_model(entity_pass *pass, uint32_t index)
{
    const map_entity *entity = &pass->map->document.entities[index];
    if (pass->map->omitted[index] || entity->brush_count + entity->patch_count == 0)
        return false;
    entity_meaning meaning = describe_entity(pass->job, pass->map, index);
    arrfree(meaning.rules);
    return meaning.settings.treatment == TREAT_AS_MODEL;
}

/* Backwards, so that each list comes out in file order. */
static void list_joined_meshes(entity_pass *pass)
{
    const map_document *document = &pass->map->document;
    size_t count = arrlenu(document->entities);
    for (uint32_t i = (uint32_t)count; i-- > 0;) {
        entity_links *links = pass->map->links[i];
        const map_entity *entity = &document->entities[i];
        if (!links || !links->is_prop)
            continue;
        entity_meaning meaning = describe_entity(pass->job, pass->map, i);
        arrfree(meaning.rules);
        uint32_t target = find_target(pass, entity, meaning.settings.join_key);
        if (meaning.settings.treatment == TREAT_AS_OMITTED || target == HULL_NONE ||
            !is_brush_model(pass, target))
            continue;
        if (!pass->first_joined)
            pass->first_joined =
                memset(heap_array(count, sizeof(uint32_t)), 0xFF, count * sizeof(uint32_t));
        links->is_joined = true;
        links->next_joined = pass->first_joined[target];
        pass->first_joined[target] = i;
    }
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
static transform settle_pivot(entity_pass *pass, const map_entity *from,
                              const entity_meaning *meaning, level_entity *to)
{
    reader *job = pass->job;
    const map_document *document = &pass->map->document;
    uint32_t target = find_target(pass, from, meaning->settings.pivot_key);
    dvec3 pivot;
    if (find_pivot(job, pass->map, from, &pivot) ||
        (target != HULL_NONE &&
         read_vector_key(job, document_key(document, &document->entities[target], "origin"), 3,
                         SEVERITY_WARNING, &pivot))) {
        set_origin(job, to, pivot);
    } else if (meaning->origin_rule && from->brush_count > 0 && dvec_reach(to->origin) > 0) {
        if (meaning->origin_rule->note)
            diagnose(job->messages, SEVERITY_NOTE, document_key(document, from, "origin")->place,
                     "%s", meaning->origin_rule->note);
        if (meaning->settings.origin == ORIGIN_MOVES)
            return transform_translation(to->origin);
    }
    return transform_identity();
}

static size_t solid_count(const reader *job)
{
    return arrlenu(job->result->brushes) + arrlenu(job->result->triangles) + arrlenu(job->pieces);
}

/* They keep the contents that their own class gives them. */
static void add_joined_meshes(entity_pass *pass, uint32_t index, const destination *owner)
{
    transform identity = transform_identity();
    for (uint32_t i = pass->first_joined ? pass->first_joined[index] : HULL_NONE; i != HULL_NONE;
         i = pass->map->links[i]->next_joined) {
        destination to = {owner->entity, owner->model,
                          .meaning = describe_entity(pass->job, pass->map, i)};
        add_mesh(pass->job, pass->map->links[i], &to, &identity);
        arrfree(to.meaning.rules);
    }
}

static void add_model(entity_pass *pass, uint32_t index, destination *to, level_entity *entity)
{
    reader *job = pass->job;
    const map_entity *from = &pass->map->document.entities[index];
    to->model = (uint32_t)arrlenu(job->result->models);
    transform own = settle_pivot(pass, from, &to->meaning, entity);
    transform identity = transform_identity();
    size_t solids_before = solid_count(job);
    add_geometry(job, pass->map, index, to, &own, &identity);
    add_joined_meshes(pass, index, to);
    if (solid_count(job) == solids_before)
        return;
    entity->model = to->model;
    arrput(job->result->models, ((level_model){to->entity, entity->origin}));

    const char *named = document_value(&pass->map->document, from, "model");
    if (to->meaning.settings.model_key != MODEL_KEY_UNTOUCHED &&
        (named[0] == '\0' || named[0] == '*')) {
        char name[NUMBER_TEXT_BYTES];
        (void)snprintf(name, sizeof name, "*%u", to->model);
        set_key(job, entity, "model", name);
    }
}

static void list_if_solid(entity_pass *pass, const char *classname, source_place place,
                          size_t first_brush)
{
    const level_brush *brushes = pass->job->result->brushes;
    for (size_t i = first_brush; i < arrlenu(brushes); i++) {
        if (!(brushes[i].contents & (HULL_CONTENTS_SOLID | HULL_CONTENTS_WINDOW)))
            continue;
        if (pass->unknown_classes.count == 0)
            pass->first_unknown = place;
        intern_add(&pass->unknown_classes, classname, strlen(classname));
        return;
    }
}

static void add_solids(entity_pass *pass, uint32_t index, level_entity *entity)
{
    reader *job = pass->job;
    const entity_links *links = pass->map->links[index];
    if (links && links->is_joined)
        return;
    const char *classname = class_of_entity(pass->map, index);
    if (links && links->external)
        set_key(job, entity, "classname", classname);
    destination to = {.entity = (uint32_t)arrlenu(job->result->entities),
                      .meaning = describe_entity(job, pass->map, index),
                      .smoothing.smoothing_threshold = 1};
    give_rule_notes(job, to.meaning.rules, entity->place);
    size_t first_brush = arrlenu(job->result->brushes);
    if (to.meaning.settings.treatment == TREAT_AS_WORLD) {
        transform identity = transform_identity();
        add_geometry(job, pass->map, index, &to, &identity, &identity);
    } else if (to.meaning.settings.treatment == TREAT_AS_MODEL) {
        add_model(pass, index, &to, entity);
        if (!to.meaning.is_known && *classname)
            list_if_solid(pass, classname, entity->place, first_brush);
    }
    arrfree(to.meaning.rules);
}

static void add_entity(entity_pass *pass, uint32_t index)
{
    reader *job = pass->job;
    const map_document *document = &pass->map->document;
    const map_entity *from = &document->entities[index];
    bool is_world = index == pass->map->world;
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

static void add_empty_world(reader *job, source_place place)
{
    diagnose(job->messages, SEVERITY_WARNING, place,
             "the map has no worldspawn, so an empty one is put first");
    level_entity world = {.model = 0, .place = place};
    set_key(job, &world, "classname", "worldspawn");
    arrput(job->result->entities, world);
}

static void note_unknown_classes(const entity_pass *pass)
{
    uint32_t count = pass->unknown_classes.count;
    char *list = NULL;
    for (uint32_t i = 0; i < count && i < LISTED_CLASSES; i++) {
        const char *name = intern_key(&pass->unknown_classes, i);
        const size_t longest = 48; /* So that the whole list fits in a message. */
        append_listed(&list, ", ",
                      heap_string(name, strlen(name) < longest ? strlen(name) : longest));
    }
    if (count > LISTED_CLASSES)
        append_listed(&list, " ", "and more");
    if (count > 0)
        diagnose(pass->job->messages, SEVERITY_NOTE, pass->first_unknown,
                 "%u brush class%s not known, and taken as solid: %s; a rules file (--rules) says "
                 "what a class is",
                 count, count == 1 ? " is" : "es are", list);
}

static bool world_blocks_anything(const reader *job)
{
    const level *result = job->result;
    uint32_t contents = 0;
    for (size_t i = 0; i < arrlenu(result->brushes); i++)
        contents |= result->brushes[i].model == 0 ? result->brushes[i].contents : 0;
    for (size_t i = 0; i < arrlenu(result->triangles); i++)
        contents |= result->triangles[i].model == 0 ? result->triangles[i].contents : 0;
    for (size_t i = 0; i < arrlenu(job->pieces); i++)
        contents |= job->pieces[i].prototype.model == 0 ? job->pieces[i].prototype.contents : 0;
    return contents & (HULL_MASK_PLAYER | HULL_CONTENTS_MONSTER_CLIP | HULL_CONTENTS_SHOT_CLIP);
}

void add_entities(reader *job, const loaded_map *map)
{
    const map_document *document = &map->document;
    entity_pass pass = {.job = job, .map = map};
    list_joined_meshes(&pass);
    arrput(job->result->models, ((level_model){0, dvec(0, 0, 0)}));
    if (map->world == HULL_NONE)
        add_empty_world(job, document->entities[0].place);
    else
        add_entity(&pass, map->world);
    for (uint32_t i = 0; i < arrlenu(document->entities); i++)
        if (i != map->world && !map->omitted[i])
            add_entity(&pass, i);

    note_unknown_classes(&pass);
    if (!world_blocks_anything(job) && arrlenu(job->result->models) > 1)
        diagnose(job->messages, SEVERITY_NOTE, job->result->entities[0].place,
                 "the world is empty, as all that blocks is in entities, so hull_trace alone hits "
                 "nothing; put the models in a scene, or merge their classes in a rules file");
}
