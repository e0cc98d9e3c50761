/* --explain: goes through the rules once more for one solid, and says what each did. */
#include "base/heap.h"
#include "parse/scanner.h"
#include "reader.h"

typedef struct explanation {
    reader *job;
    const loaded_map *map;
    const map_entity *entity;
    entity_meaning meaning;
    bool *is_cited; /* By rule.number. */
} explanation;

static text_span find_line(const map_document *document, uint32_t line)
{
    scanner in = scan_start(document->text, document->size, 0, NULL);
    while (in.line < line && in.at < in.end)
        scan_next_line(&in);
    const char *start = in.at;
    scan_to_line_end(&in);
    return (text_span){(uint32_t)(start - document->text), (uint32_t)(in.at - start)};
}

static bool reaches(text_span span, text_span line)
{
    return span.offset + span.length > line.offset;
}

static void cite(explanation *told, const rule *item, source_place place, const char *what,
                 const char *name)
{
    if (told->is_cited[item->number])
        return;
    if (item->file)
        diagnose(told->job->messages, SEVERITY_NOTE, place, "the %s '%.200s' meets %s:%u: %s", what,
                 name, item->file, item->line, item->text);
    else
        diagnose(told->job->messages, SEVERITY_NOTE, place,
                 "the %s '%.200s' meets a built-in rule: %s", what, name, item->text);
    told->is_cited[item->number] = true;
}

static void cite_face(explanation *told, const face_meaning *face, uint32_t texture,
                      source_place place, bool leads)
{
    const char *name = intern_key(&told->map->document.textures, texture);
    if (leads && !face->reasons)
        diagnose(told->job->messages, SEVERITY_NOTE, place,
                 "the texture '%.200s' decides, and no rule makes it other than solid", name);
    for (size_t i = 0; i < arrlenu(face->reasons); i++)
        cite(told, face->reasons[i], place, "texture", name);
}

/* `contents` is NULL for an entity with no solid of its own. */
static void cite_class(explanation *told, const uint32_t *contents)
{
    const char *name =
        class_of_entity(told->map, (uint32_t)(told->entity - told->map->document.entities));
    uint32_t before = contents ? *contents : HULL_CONTENTS_SOLID;
    for (size_t i = 0; i < arrlenu(told->meaning.rules); i++) {
        const rule *item = told->meaning.rules[i];
        uint32_t after = apply_class_rule(item, before);
        if (after != before || item->entity.treatment || (item->entity.prop && !contents))
            cite(told, item, told->entity->place, "class", name);
        before = after;
    }
}

static void give_verdict(const explanation *told, const char *what, const brush_meaning *solid,
                         source_place place)
{
    reader *job = told->job;
    entity_treatment treatment = told->meaning.settings.treatment;
    uint32_t contents = treatment == TREAT_AS_OMITTED ? 0 : final_contents(&told->meaning, solid);
    if (contents == 0)
        diagnose(job->messages, SEVERITY_NOTE, place, "as %s, this %s %s", job->rules.name, what,
                 solid->role == ROLE_ORIGIN ? "marks a pivot" : "is left out");
    else
        diagnose(job->messages, SEVERITY_NOTE, place, "as %s, this %s is %s, in %s",
                 job->rules.name, what, rules_name_contents(&job->rules, contents),
                 treatment == TREAT_AS_WORLD ? "the world" : "its entity's model");
}

static bool joins_world(const explanation *told)
{
    return told->meaning.settings.treatment == TREAT_AS_WORLD;
}

static void explain_brush(explanation *told, const map_brush *brush)
{
    material_table *materials = &told->job->materials;
    brush_meaning solid =
        materials_of_brush(materials, told->map->textures, brush, joins_world(told));
    give_verdict(told, "brush", &solid, brush->place);
    for (uint32_t i = 0; i < brush->face_count; i++) {
        const face_meaning *meaning = &brush_material(materials, i)->meaning;
        const map_face *face = &brush->faces[i];
        bool is_joined = materials->rules->joins_faces && solid.role == ROLE_PLAIN;
        if (i == solid.leader || i == solid.decider || meaning->added_contents ||
            (is_joined && meaning->role == ROLE_PLAIN))
            cite_face(told, meaning, face->texture, (source_place){0, face->line, face->column},
                      i == solid.leader && solid.contents == meaning->contents);
    }
    cite_class(told, &solid.contents);
}

static void explain_patch(explanation *told, const map_patch *patch)
{
    const face_meaning *face =
        &material_of_surface(&told->job->materials, told->map->textures[patch->texture],
                             joins_world(told) ? FACE_IN_WORLD : 0, patch->place)
             ->meaning;
    brush_meaning solid = describe_brush(&told->job->rules, &face, 1);
    give_verdict(told, "patch", &solid, patch->place);
    cite_face(told, face, patch->texture, patch->place, true);
    cite_class(told, &solid.contents);
}

/* A line among the keys, or between solids, stands for the solid that comes next. */
static void explain_entity(explanation *told, text_span line, bool has_links)
{
    const map_document *document = &told->map->document;
    const map_brush *brush = NULL;
    const map_patch *patch = NULL;
    for (uint32_t i = 0; i < told->entity->brush_count && !(brush && reaches(brush->span, line));
         i++)
        brush = &document->brushes[told->entity->first_brush + i];
    for (uint32_t i = 0; i < told->entity->patch_count && !(patch && reaches(patch->span, line));
         i++)
        patch = &document->patches[told->entity->first_patch + i];
    if (patch &&
        (!brush || (reaches(patch->span, line) &&
                    (!reaches(brush->span, line) || patch->span.offset < brush->span.offset)))) {
        explain_patch(told, patch);
    } else if (brush) {
        explain_brush(told, brush);
    } else {
        diagnose(told->job->messages, SEVERITY_NOTE, told->entity->place,
                 "as %s, this entity has %s", told->job->rules.name,
                 has_links ? "only the solids of the file that it names" : "no solids");
        cite_class(told, NULL);
    }
}

void explain_line(reader *job, const loaded_map *map, uint32_t line)
{
    const map_document *document = &map->document;
    text_span span = find_line(document, line);
    uint32_t index = 0;
    while (index < arrlenu(document->entities) && !reaches(document->entities[index].span, span))
        index++;
    if (index == arrlenu(document->entities)) {
        diagnose(job->messages, SEVERITY_WARNING, (source_place){0},
                 "line %u is past the last entity, so there is nothing to explain", line);
        return;
    }
    const map_entity *entity = &document->entities[index];
    if (omits_solids(map, index)) {
        diagnose(job->messages, SEVERITY_NOTE, entity->place,
                 "this entity's solids are left out by %s",
                 map->omitted[index] ? "its layer" : "its _omitbrushes key");
        return;
    }
    explanation told = {job, map, entity, describe_entity(job, map, index),
                        heap_zeros(job->rules.rule_count, sizeof(bool))};
    explain_entity(&told, span, map->links[index] != NULL);
}
