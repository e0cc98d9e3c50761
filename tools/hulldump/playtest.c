#include "playtest.h"

#include "geometry.h"
#include "listings.h"

/* The most nodes to explore at full detail. A large Quake level needs 60,000 for the check, and a
 * quarter of that for a picture, whose cells are twice as wide. */
#define CHECK_EFFORT 1000000u
#define PICTURE_EFFORT 100000u

const char *const finding_names[] = {"escape", "trap", "unreached"};
const char *const finding_list_names[] = {"escapes", "traps", "unreached"};

static const struct {
    const char *name, *text;
} causes[] = {
    [CAUSE_FALL] = {"fall", "a player can fall for ever from here"},
    [CAUSE_SKY] = {"sky", "a player can get from here onto the sky box"},
    [CAUSE_CLIP_GAP] = {"clip_gap", "a player can get out through a gap in the clip"},
    [CAUSE_NO_WAY_OUT] = {"no_way_out", "a player can get in here, and neither get out nor die"},
    [CAUSE_NO_WAY_IN] = {"no_way_in", "no way leads to "},
    [CAUSE_NO_ROOM] = {"no_room", "a player does not fit at "},
};

colour finding_colour(finding_kind kind)
{
    const colour colours[] = {[FINDING_ESCAPE] = RGB(255, 84, 40),
                              [FINDING_TRAP] = RGB(200, 90, 255),
                              [FINDING_UNREACHED] = RGB(255, 236, 0)};
    return colours[kind];
}

playtest run_playtest(const records *hull, player who, bool wants_findings)
{
    playfield laid_out =
        lay_out_playfield(hull->world, hull->strings + hull->info->game, level_bounds(hull), who);
    uint32_t *spawns = list_spawns(hull);
    playtest test = {0};
    if (wants_findings) {
        test.graph = explore_playfield(laid_out, spawns, player_width(&who) / 2, CHECK_EFFORT);
        test.findings = list_findings(&test.graph);
    } else {
        test.graph = explore_playfield(laid_out, spawns, player_width(&who), PICTURE_EFFORT);
    }
    arrfree(spawns);
    for (finding *each = test.findings; each < test.findings + arrlenu(test.findings); each++) {
        if (each->solid == HULL_NONE && each->entity == HULL_NONE)
            each->solid = find_nearest_solid(hull, each->position);
    }
    return test;
}

size_t count_findings(const playtest *test, finding_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < arrlenu(test->findings); i++)
        count += test->findings[i].kind == kind;
    return count;
}

size_t finding_number(const playtest *test, const finding *found)
{
    const finding *first = found;
    while (first > test->findings && first[-1].kind == found->kind)
        first--;
    return (size_t)(found - first) + 1;
}

void print_finding_text(output *out, const records *hull, const finding *found)
{
    output_text(out, causes[found->cause].text);
    if (found->entity != HULL_NONE)
        print_entity_title(out, hull, found->entity);
}

char *point_file_name(const playtest *test, const finding *found)
{
    output name = {0};
    output_format(&name, "%s-%s-%u.pts", test->point_file_stem, finding_names[found->kind],
                  (unsigned)finding_number(test, found));
    char *copy = heap_string(name.bytes, name.size);
    output_close(&name);
    return copy;
}

/* Players' positions are a skin off every surface, which only clutters a report. */
static hull_vec3 rounded(hull_vec3 point)
{
    return (hull_vec3){roundf(point.x), roundf(point.y), roundf(point.z)};
}

void export_point_file(output *out, const finding *found)
{
    for (size_t i = 0; i < arrlenu(found->way); i++) {
        output_vec3(out, rounded(found->way[i]));
        output_char(out, '\n');
    }
}

static uint32_t entity_line(const records *hull, uint32_t index)
{
    hull_entity entity = {0};
    hull_get_entity(hull->world, index, &entity);
    return entity.source_line;
}

static void print_finding(output *out, const records *hull, const playtest *test,
                          const finding *found)
{
    output_format(out, "%s %u at ", finding_names[found->kind],
                  (unsigned)finding_number(test, found));
    output_vec3(out, rounded(found->position));
    output_text(out, ": ");
    print_finding_text(out, hull, found);
    if (found->entity != HULL_NONE) {
        output_format(out, ", line %u", entity_line(hull, found->entity));
    } else if (found->solid != HULL_NONE) {
        output_text(out, "\n  by ");
        print_solid_title(out, hull, found->solid);
    }
    if (test->point_file_stem) {
        output_text(out, "\n  the way there is in ");
        output_escaped(out, point_file_name(test, found));
    }
    output_char(out, '\n');
}

void print_playtest(output *out, const records *hull, const playtest *test)
{
    for (size_t i = 0; i < arrlenu(test->findings); i++)
        print_finding(out, hull, test, &test->findings[i]);
    output_format(out, "Explored %u spots, %g apart, from %u spawn point%s.\n",
                  (unsigned)arrlenu(test->graph.nodes), test->graph.spacing,
                  (unsigned)arrlenu(test->graph.spawns),
                  arrlenu(test->graph.spawns) == 1 ? "" : "s");
    for (finding_kind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        output_format(out, "%-10s %u\n", finding_list_names[kind],
                      (unsigned)count_findings(test, kind));
}

void json_way(json *writer, const finding *found)
{
    json_begin_array(writer, "way");
    for (size_t i = 0; i < arrlenu(found->way); i++)
        json_vec3(writer, NULL, tidy_point(dvec_from(found->way[i])));
    json_end_array(writer);
}

static void json_finding(json *writer, const records *hull, const playtest *test,
                         const finding *found)
{
    json_begin_object(writer, NULL);
    json_string(writer, "cause", causes[found->cause].name);
    json_vec3(writer, "position", found->position);
    json_bounds(writer, "bounds", found->bounds);
    if (found->entity != HULL_NONE) {
        json_count(writer, "entity", found->entity);
        json_string(writer, "classname", classname_of(hull, found->entity));
        json_string(writer, "source_file", "");
        json_count(writer, "source_line", entity_line(hull, found->entity));
    } else {
        hull_solid solid = {.source_file = "", .source_line = HULL_NONE};
        hull_get_solid(hull->world, found->solid, &solid);
        json_index(writer, "solid", found->solid);
        json_string(writer, "source_file", solid.source_file);
        json_index(writer, "source_line", solid.source_line);
    }
    json_string(writer, "point_file", test->point_file_stem ? point_file_name(test, found) : NULL);
    json_way(writer, found);
    json_end_object(writer);
}

void json_playtest(json *writer, const records *hull, const playtest *test)
{
    json_begin_object(writer, "playable");
    json_count(writer, "spawn_points", arrlenu(test->graph.spawns));
    json_count(writer, "spots", arrlenu(test->graph.nodes));
    json_double(writer, "spacing", test->graph.spacing);
    for (finding_kind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        json_begin_array(writer, finding_list_names[kind]);
        for (size_t i = 0; i < arrlenu(test->findings); i++) {
            if (test->findings[i].kind == kind)
                json_finding(writer, hull, test, &test->findings[i]);
        }
        json_end_array(writer);
    }
    json_end_object(writer);
}
