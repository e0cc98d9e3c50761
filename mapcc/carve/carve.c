#include "carve.h"

#include "base/heap.h"
#include "base/number.h"
#include "base/text.h"
#include "level/material_table.h"
#include "level/read.h"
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
    carve_tools tools;
    brush_state *brushes; /* One for each of the document's. */
    carve_solid *carvers; /* stb_ds array. */
} carving;

static material face_material(carving *job, const map_face *face)
{
    const char *name = intern_key(&job->document.textures, face->texture);
    return material_of_face(&job->materials, materials_add_texture(&job->materials, name), face,
                            (source_place){0, face->line, face->column});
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
    bool is_chosen =
        matches_any(options->classnames, document_value(document, entity, "classname")) ||
        matches_any(options->targetnames, document_value(document, entity, "targetname"));
    for (uint32_t i = 0; i < brush->face_count; i++) {
        const char *texture = intern_key(&document->textures, brush->faces[i].texture);
        if (face_material(job, &brush->faces[i]).role == ROLE_ORIGIN)
            return FATE_PIVOT;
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

/* The face with the most say in its brush's contents, or the first of them. */
static int say_in_contents(game_id game, material face)
{
    if (face.role != ROLE_PLAIN)
        return face.role == ROLE_NEUTRAL ? 0 : face.role == ROLE_DECISIVE ? 5 : 6;
    if (game != GAME_QUAKE3 || (face.contents & HULL_CONTENTS_SOLID))
        return 1;
    return face.contents & (HULL_MASK_LIQUID | HULL_CONTENTS_FOG) ? 4 : face.contents ? 3 : 2;
}

/* A piece may lose the one face that made its brush water or a hint. Every piece has a cut face,
 * so where faces disagree those take after the deciding one, and go first. */
static void write_pieces(carving *job, size_t index, map_rewrite *output)
{
    const map_brush *brush = &job->document.brushes[index];
    material deciding = {0};
    int most_say = -1;
    for (uint32_t i = 0; i < brush->face_count; i++) {
        material face = face_material(job, &brush->faces[i]);
        if (brush->faces[i].has_plane && say_in_contents(job->materials.game, face) > most_say) {
            deciding = face;
            most_say = say_in_contents(job->materials.game, face);
        }
    }
    bool *may_lend = heap_array(brush->face_count, sizeof *may_lend);
    brush_style style = {brush, job->brushes[index].origin, may_lend, false};
    for (uint32_t i = 0; i < brush->face_count; i++) {
        material face = face_material(job, &brush->faces[i]);
        may_lend[i] = brush->faces[i].has_plane && face.role == deciding.role &&
                      face.contents == deciding.contents;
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

static void write_map(carving *job, carved_map *result)
{
    const map_document *document = &job->document;
    map_rewrite output = {.document = document};
    for (size_t e = 0; e < arrlenu(document->entities); e++) {
        const map_entity *entity = &document->entities[e];
        if (is_emptied(job, entity)) {
            rewrite_remove(&output, entity->span);
            continue;
        }
        for (size_t i = entity->first_brush; i < entity->first_brush + entity->brush_count; i++) {
            if (is_removed(job, i))
                rewrite_remove(&output, document->brushes[i].span);
            else if (job->brushes[i].fate == FATE_CARVED)
                write_pieces(job, i, &output);
        }
    }
    rewrite_finish(&output);
    result->size = arrlenu(output.text);
    result->text = heap_string(output.text, result->size);
    arrfree(output.text);
}

/* Parses the map, and finds out what its textures mean. */
static bool read_map(carving *job, const mapcc_options *reading)
{
    diagnostics *messages = job->messages;
    uint32_t file = reading->rules_path
                        ? sources_require(&job->sources, reading->rules_path, "rules file")
                        : HULL_NONE;
    if (file != HULL_NONE)
        rules_parse(messages->sources[file].text, messages->sources[file].size, file, messages,
                    &job->rules);
    source_file map = messages->sources[0];
    if (!document_parse(map.text, map.size, 0, reading->threads, messages, &job->document) ||
        messages->error_count > 0)
        return false;
    game_id game = job->rules.game;
    if (!(reading->game && game_from_name(reading->game, &game)) && !job->rules.names_game)
        game = detect_game(&job->document, messages);
    return materials_start(&job->materials, game, &job->rules, &job->sources);
}

bool carve_map(const char *text, size_t size, const carve_options *options, diagnostics *messages,
               carved_map *result)
{
    *result = (carved_map){0};
    mapcc_options reading = options_with_defaults(&options->reading);
    carving job = {.options = options, .messages = messages};
    job.tools.sliver = options->sliver > 0 ? options->sliver : CARVE_DEFAULT_SLIVER;
    sources_start(&job.sources, text, size, &reading, messages);
    if (!read_map(&job, &reading))
        return false;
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
