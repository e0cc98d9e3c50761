#include "carve.h"

#include "base/heap.h"
#include "base/number.h"
#include "base/text.h"
#include "level/conventions.h"
#include "level/material_table.h"
#include "level/read.h"
#include "linked_groups.h"
#include "rewrite.h"

#include <string.h>

typedef enum brush_fate {
    FATE_UNTOUCHED,
    FATE_PIVOT, /* An origin brush: carving it would move its entity. */
    FATE_CARVER,
    FATE_CARVED
} brush_fate;

typedef struct brush_state {
    brush_fate fate;
    dvec3 origin;
    carve_solid *pieces; /* stb_ds array. */
} brush_state;

typedef struct carving {
    const carve_options *options;
    diagnostics *messages;
    map_document document;
    source_set sources;
    rule_set rules;
    material_table materials;
    uint32_t *textures; /* The table's number for each of the document's. */
    carve_tools tools;
    brush_state *brushes; /* One for each of the document's. */
    carve_solid *carvers; /* stb_ds array. */
} carving;

static brush_meaning describe_carved_brush(carving *job, const map_brush *brush)
{
    return materials_of_brush(&job->materials, job->textures, brush, true);
}

static bool matches_any(mapcc_paths patterns, const char *text)
{
    for (size_t i = 0; i < patterns.count && text[0] != '\0'; i++)
        if (matches_pattern(patterns.paths[i], text))
            return true;
    return false;
}

static brush_fate first_fate(carving *job, const map_entity *entity, const map_brush *brush)
{
    const map_document *document = &job->document;
    const carve_options *options = job->options;
    if (describe_carved_brush(job, brush).role == ROLE_ORIGIN)
        return FATE_PIVOT;
    bool is_chosen =
        matches_any(options->classnames, document_value(document, entity, "classname")) ||
        matches_any(options->targetnames, document_value(document, entity, "targetname"));
    for (uint32_t i = 0; i < brush->face_count; i++) {
        const char *texture = intern_key(&document->textures, brush->faces[i].texture);
        is_chosen |= matches_any(options->textures, texture) ||
                     matches_any(options->textures, short_texture_name(texture));
    }
    return is_chosen ? FATE_CARVER : FATE_UNTOUCHED;
}

/* Doom 3 writes an entity's planes about its origin. */
static dvec3 origin_of_planes(const map_document *document, const map_entity *entity,
                              const map_brush *brush)
{
    dvec3 origin;
    bool is_relative =
        brush->face_count > 0 && brush->faces[0].dialect == FACE_BRUSH_DEF3 &&
        !same_ignoring_case(document_value(document, entity, "classname"), "worldspawn");
    return is_relative &&
                   number_read_list(document_value(document, entity, "origin"), origin.at, 3) == 3
               ? origin
               : dvec(0, 0, 0);
}

static bool shape_brush(carving *job, size_t index, carve_solid *solid)
{
    const map_brush *brush = &job->document.brushes[index];
    dvec3 origin = job->brushes[index].origin;
    carve_face *faces = NULL;
    for (uint32_t i = 0; i < brush->face_count; i++) {
        carve_face face = {brush->faces[i].plane, &brush->faces[i], .source_origin = origin};
        face.plane.distance += dvec_dot(face.plane.normal, origin);
        if (brush->faces[i].has_plane)
            arrput(faces, face);
    }
    bool is_solid = solid_from_faces(&job->tools, faces, arrlenu(faces), solid);
    arrfree(faces);
    return is_solid;
}

static void find_carvers(carving *job)
{
    const map_document *document = &job->document;
    job->brushes = heap_zeros(arrlenu(document->brushes), sizeof *job->brushes);
    for (size_t e = 0; e < arrlenu(document->entities); e++) {
        const map_entity *entity = &document->entities[e];
        for (size_t i = entity->first_brush; i < entity->first_brush + entity->brush_count; i++) {
            job->brushes[i].fate = first_fate(job, entity, &document->brushes[i]);
            job->brushes[i].origin = origin_of_planes(document, entity, &document->brushes[i]);
            carve_solid carver;
            if (job->brushes[i].fate != FATE_CARVER)
                continue;
            if (shape_brush(job, i, &carver))
                arrput(job->carvers, carver);
            else
                diagnose(job->messages, SEVERITY_ERROR, document->brushes[i].place,
                         "this brush is open, empty or flat, so it cannot carve");
        }
    }
    if (!job->carvers && job->messages->error_count == 0)
        diagnose(job->messages, SEVERITY_ERROR, (source_place){0},
                 "no brush has that classname, targetname or texture, so there is nothing to carve "
                 "with");
}

static void carve_brush(carving *job, size_t index)
{
    brush_state *state = &job->brushes[index];
    carve_solid whole;
    if (state->fate != FATE_UNTOUCHED || !shape_brush(job, index, &whole))
        return;
    arrput(state->pieces, whole);
    for (size_t i = 0; i < arrlenu(job->carvers); i++)
        if (solid_bounds_overlap(&whole, &job->carvers[i], 0) &&
            subtract_from_pieces(&job->tools, &state->pieces, &job->carvers[i]))
            state->fate = FATE_CARVED;
    if (state->fate == FATE_CARVED) {
        merge_pieces(&job->tools, &state->pieces);
        return;
    }
    solid_free(&state->pieces[0]);
    arrfree(state->pieces);
}

/* A piece may lose the one face that made its brush water or a hint. Every piece has a cut face,
 * so where faces disagree those take after the deciding one, and go first. */
static void write_pieces(carving *job, size_t index, map_rewrite *output)
{
    const map_brush *brush = &job->document.brushes[index];
    uint32_t decider = describe_carved_brush(job, brush).decider;
    const face_meaning *deciding = &brush_material(&job->materials, decider)->meaning;
    bool *may_lend = heap_array(brush->face_count, sizeof *may_lend);
    brush_style style = {brush, job->brushes[index].origin, may_lend, false};
    for (uint32_t i = 0; i < brush->face_count; i++) {
        const face_meaning *face = &brush_material(&job->materials, i)->meaning;
        may_lend[i] = brush->faces[i].has_plane && face->role == deciding->role &&
                      face->contents == deciding->contents &&
                      face->conversion == deciding->conversion;
        style.cut_faces_go_first |= !may_lend[i];
    }
    rewrite_brush(output, &style, job->brushes[index].pieces);
    heap_free(may_lend);
}

static bool is_removed(const carving *job, size_t index)
{
    const brush_state *state = &job->brushes[index];
    return state->fate == FATE_CARVER ? !job->options->keep_carvers
                                      : state->fate == FATE_CARVED && !state->pieces;
}

/* A brush entity with no brushes is an error in most games. The world stays, and so does an
 * editor's layer or group, which other entities may belong to. */
static bool is_emptied(const carving *job, const map_entity *entity)
{
    const map_document *document = &job->document;
    bool lost_any = false;
    for (size_t i = entity->first_brush; i < entity->first_brush + entity->brush_count; i++) {
        if (!is_removed(job, i) && job->brushes[i].fate != FATE_PIVOT)
            return false;
        lost_any |= is_removed(job, i);
    }
    return lost_any && entity->patch_count == 0 && !document_key(document, entity, "_tb_id") &&
           !same_ignoring_case(document_value(document, entity, "classname"), "worldspawn");
}

static const char **find_new_link_ids(carving *job)
{
    const map_document *document = &job->document;
    bool *is_changed = heap_zeros(arrlenu(document->entities), sizeof *is_changed);
    for (size_t e = 0; e < arrlenu(document->entities); e++) {
        const map_entity *entity = &document->entities[e];
        for (size_t i = entity->first_brush; i < entity->first_brush + entity->brush_count; i++)
            is_changed[e] |= is_removed(job, i) || job->brushes[i].fate == FATE_CARVED;
    }
    return unlink_changed_groups(document, is_changed, job->messages);
}

/* A key may stand anywhere among the brushes, and changes must come in the order of the text. */
static void write_entity(carving *job, const map_entity *entity, const char *link_id,
                         map_rewrite *output)
{
    const map_document *document = &job->document;
    const map_key *link = link_id ? document_key(document, entity, LINK_ID_KEY) : NULL;
    for (size_t i = entity->first_brush; i < entity->first_brush + entity->brush_count; i++) {
        if (link && link->span.offset < document->brushes[i].span.offset) {
            rewrite_key(output, link, link_id);
            link = NULL;
        }
        if (is_removed(job, i))
            rewrite_remove(output, document->brushes[i].span);
        else if (job->brushes[i].fate == FATE_CARVED)
            write_pieces(job, i, output);
    }
    if (link)
        rewrite_key(output, link, link_id);
}

static void write_map(carving *job, carved_map *result)
{
    const map_document *document = &job->document;
    const char **link_ids = find_new_link_ids(job);
    map_rewrite output = {.document = document};
    for (size_t e = 0; e < arrlenu(document->entities); e++) {
        if (is_emptied(job, &document->entities[e]))
            rewrite_remove(&output, document->entities[e].span);
        else
            write_entity(job, &document->entities[e], link_ids[e], &output);
    }
    rewrite_finish(&output);
    result->size = arrlenu(output.text);
    result->text = heap_string(output.text, result->size);
    arrfree(output.text);
}

bool carve_map(const char *text, size_t size, const carve_options *options, diagnostics *messages,
               carved_map *result)
{
    *result = (carved_map){0};
    mapcc_options reading = options_with_defaults(&options->reading);
    carving job = {.options = options, .messages = messages};
    job.tools.sliver = options->sliver > 0 ? options->sliver : CARVE_DEFAULT_SLIVER;
    sources_start(&job.sources, text, size, &reading, messages);
    if (!read_map_and_conventions(&job.sources, &job.document, &job.rules) ||
        !materials_start(&job.materials, &job.rules, &job.sources))
        return false;
    job.textures = materials_add_textures(&job.materials, &job.document.textures);
    if (job.document.text != text)
        diagnose(messages, SEVERITY_WARNING, (source_place){0},
                 "the map is in a wide encoding, and the carved one will be in UTF-8");
    find_carvers(&job);
    if (messages->error_count > 0)
        return false;
    result->carver_count = (uint32_t)arrlenu(job.carvers);
    for (size_t i = 0; i < arrlenu(job.document.brushes); i++) {
        carve_brush(&job, i);
        result->carved_count += job.brushes[i].fate == FATE_CARVED;
        result->piece_count += (uint32_t)arrlenu(job.brushes[i].pieces);
    }
    if (result->carved_count == 0)
        diagnose(messages, SEVERITY_WARNING, (source_place){0},
                 "the carvers reach into no other brush");
    write_map(&job, result);
    return true;
}
