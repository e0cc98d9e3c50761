/* Applies the class rules to an entity: where its solids go, and what contents they end with. */
#include "base/heap.h"
#include "base/number.h"
#include "base/text.h"
#include "reader.h"

#include <string.h>

/* What the rules say of a class, before any entity's keys are looked at. */
struct class_entry {
    const rule **rules; /* stb_ds array: those whose patterns match, in the order to apply them. */
    bool is_named; /* By a pattern other than a lone star, in a rule that is not for the unknown. */
    entity_treatment treatment;
};

typedef struct subject {
    reader *job;
    const loaded_map *map;
    const map_entity *entity;
    const struct class_entry *entry;
} subject;

static const struct class_entry *find_class(reader *job, const char *classname)
{
    uint32_t number = intern_add(&job->class_names, classname, strlen(classname));
    if (number < arrlenu(job->classes))
        return &job->classes[number];
    struct class_entry entry = {.rules = NULL};
    const rule *rules = job->rules.rules[RULE_CLASS];
    for (int is_last = 0; is_last < 2; is_last++) {
        for (size_t i = 0; i < arrlenu(rules); i++) {
            const rule *item = &rules[i];
            if (item->is_last != is_last || !matches_any_pattern(item->patterns, classname))
                continue;
            arrput(entry.rules, item);
            entry.is_named |= strcmp(item->patterns[0], "*") != 0 && !rule_asks(item, IF_UNKNOWN);
            if (item->entity.treatment && !item->conditions)
                entry.treatment = item->entity.treatment;
        }
    }
    arrput(job->classes, entry);
    return &arrlast(job->classes);
}

static bool key_passes(const rule_condition *test, const map_key *pair)
{
    if (!pair)
        return false;
    if (test->patterns)
        return matches_any_pattern(test->patterns, pair->value);
    double number;
    if (test->bits)
        return number_read_list(pair->value, &number, 1) && fabs(number) <= UINT32_MAX &&
               ((uint32_t)(int64_t)number & test->bits);
    return is_switched_on(pair->value);
}

typedef struct texture_tally {
    const char *const *patterns;
    bool has_match, has_other;
} texture_tally;

/* Counts a face as a match or as some other texture. An undrawn solid one, such as skip, is
 * neither. One whose contents a "texture" rule has set never matches. */
static void tally_texture(const subject *asked, uint32_t texture, const face_meaning *face,
                          texture_tally *tally)
{
    if (!face->is_overridden &&
        matches_tool_name(tally->patterns, intern_key(&asked->map->document.textures, texture)))
        tally->has_match = true;
    else if (face->is_overridden || !(face->flags & HULL_SURFACE_NO_DRAW) ||
             (face->contents & ~HULL_CONTENTS_SOLID))
        tally->has_other = true;
}

static bool is_wholly_textured(const subject *asked, const char *const *patterns)
{
    const loaded_map *map = asked->map;
    material_table *materials = &asked->job->materials;
    texture_tally tally = {patterns, false, false};
    for (uint32_t i = 0; i < asked->entity->brush_count && !tally.has_other; i++) {
        const map_brush *brush = &map->document.brushes[asked->entity->first_brush + i];
        bool is_origin =
            materials_of_brush(materials, map->textures, brush, false).role == ROLE_ORIGIN;
        for (uint32_t f = 0; f < brush->face_count && !is_origin; f++)
            tally_texture(asked, brush->faces[f].texture, &brush_material(materials, f)->meaning,
                          &tally);
    }
    for (uint32_t i = 0; i < asked->entity->patch_count && !tally.has_other; i++) {
        const map_patch *patch = &map->document.patches[asked->entity->first_patch + i];
        const material *choice =
            material_of_surface(materials, map->textures[patch->texture], 0, patch->place);
        tally_texture(asked, patch->texture, &choice->meaning, &tally);
    }
    return tally.has_match && !tally.has_other;
}

static bool entity_passes(const subject *asked, const rule_condition *test)
{
    const map_document *document = &asked->map->document;
    uint32_t world = asked->map->world;
    switch (test->kind) {
    case IF_KEY:
        return key_passes(test, document_key(document, asked->entity, test->key));
    case IF_WORLD_KEY:
        return world != HULL_NONE &&
               key_passes(test, document_key(document, &document->entities[world], test->key));
    case IF_TEXTURED:
        return is_wholly_textured(asked, test->patterns);
    case IF_UNKNOWN:
        return !asked->entry->is_named && asked->entry->treatment != TREAT_AS_WORLD;
    default:
        return asked->entry->treatment ==
               (test->kind == IF_MODEL ? TREAT_AS_MODEL : TREAT_AS_WORLD);
    }
}

/* An "is" condition asks about one solid's contents, so it is left to apply_class_rule. */
static bool holds_for_entity(const subject *asked, const rule *item)
{
    for (size_t i = 0; i < arrlenu(item->conditions); i++) {
        const rule_condition *test = &item->conditions[i];
        if (test->kind != IF_IS && entity_passes(asked, test) == test->is_negated)
            return false;
    }
    return true;
}

static void override_settings(class_settings *sum, const class_settings *given)
{
    sum->treatment = given->treatment ? given->treatment : sum->treatment;
    sum->origin = given->origin ? given->origin : sum->origin;
    sum->model_key = given->model_key ? given->model_key : sum->model_key;
    sum->prop = given->prop ? given->prop : sum->prop;
    sum->draw = given->draw ? given->draw : sum->draw;
    sum->prop_key = given->prop_key ? given->prop_key : sum->prop_key;
    sum->pivot_key = given->pivot_key ? given->pivot_key : sum->pivot_key;
    /* To say where its solids go is to say that they join nothing else. */
    sum->join_key = given->join_key || given->treatment ? given->join_key : sum->join_key;
}

const char *class_of_entity(const loaded_map *map, uint32_t index)
{
    const map_entity *entity = &map->document.entities[index];
    if (!map->links[index] || !map->links[index]->external)
        return document_value(&map->document, entity, "classname");
    const char *classname = document_value(&map->document, entity, "_external_map_classname");
    return *classname ? classname : "func_group";
}

static entity_treatment usual_treatment(const loaded_map *map, uint32_t index)
{
    const map_entity *entity = &map->document.entities[index];
    /* A mesh on a point entity is scenery. */
    bool is_scenery = entity->brush_count + entity->patch_count == 0 && map->links[index] &&
                      !map->links[index]->external &&
                      !starts_ignoring_case(class_of_entity(map, index), "func_");
    return is_scenery ? TREAT_AS_WORLD : TREAT_AS_MODEL;
}

entity_meaning describe_entity(reader *job, const loaded_map *map, uint32_t index)
{
    const char *classname = index == map->world ? "worldspawn" : class_of_entity(map, index);
    subject asked = {job, map, &map->document.entities[index], find_class(job, classname)};
    entity_meaning meaning = {.is_known = asked.entry->is_named || asked.entry->treatment};
    bool is_emptied = false;
    for (size_t i = 0; i < arrlenu(asked.entry->rules); i++) {
        const rule *item = asked.entry->rules[i];
        if (!holds_for_entity(&asked, item))
            continue;
        arrput(meaning.rules, item);
        override_settings(&meaning.settings, &item->entity);
        meaning.origin_rule = item->entity.origin ? item : meaning.origin_rule;
        if (item->sets_contents && !rule_asks(item, IF_IS))
            is_emptied = item->contents == 0;
        is_emptied &= item->added_contents == 0;
    }
    entity_treatment *treatment = &meaning.settings.treatment;
    *treatment = is_emptied   ? TREAT_AS_OMITTED
                 : *treatment ? *treatment
                              : usual_treatment(map, index);
    if (index == map->world && *treatment == TREAT_AS_MODEL)
        *treatment = TREAT_AS_WORLD;
    return meaning;
}

uint32_t apply_class_rule(const rule *item, uint32_t contents)
{
    for (size_t i = 0; i < arrlenu(item->conditions); i++) {
        const rule_condition *test = &item->conditions[i];
        if (test->kind == IF_IS && ((contents & test->bits) != 0) == test->is_negated)
            return contents;
    }
    return (item->sets_contents ? item->contents : contents) | item->added_contents;
}

uint32_t final_contents(const entity_meaning *entity, const brush_meaning *solid)
{
    if (solid->role >= ROLE_HINT || (solid->contents | solid->added_contents) == 0)
        return 0;
    uint32_t contents = solid->contents;
    for (size_t i = 0; i < arrlenu(entity->rules); i++)
        contents = apply_class_rule(entity->rules[i], contents);
    return contents | solid->added_contents;
}

/* A rule that sets `origin` is passed over: settle_pivot gives its note, for each entity. */
void give_rule_notes(reader *job, const rule *const *rules, source_place place)
{
    for (size_t i = 0; i < arrlenu(rules); i++) {
        if (!rules[i]->note || rules[i]->entity.origin || job->noted_rules[rules[i]->number])
            continue;
        job->noted_rules[rules[i]->number] = true;
        diagnose(job->messages, SEVERITY_NOTE, place, "%s", rules[i]->note);
    }
}
