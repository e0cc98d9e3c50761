/* hulldump: what a baked hull holds, as text, JSON, pictures, meshes or a page. */
#include "listings.h"
#include "mapcc/base/files.h"
#include "request.h"

#include <stdlib.h>

/* Above a spawn point's origin, as in Quake. */
#define EYE_HEIGHT 22
#define LARGEST_TRACES_FILE ((size_t)256 << 20)

static bool check_number(const records *hull, const char *noun, uint32_t number, uint32_t first,
                         uint32_t count)
{
    if (number == HULL_NONE || number - first < count)
        return true;
    if (count == 0)
        report_error(hull->path, "there is no %s in it", noun);
    else
        report_error(hull->path, "there is no %s %u; they run from %u to %u", noun, number, first,
                     first + count - 1);
    return false;
}

static bool place_at_spawn(const records *hull, request *asked)
{
    uint32_t *spawns = list_spawns(hull);
    if (!check_number(hull, "spawn point", asked->spawn, 1, (uint32_t)arrlenu(spawns)))
        return false;
    uint32_t entity = spawns[asked->spawn - 1];
    hull_vec3 origin = {0};
    point_entity_origin(hull, entity, &origin);
    asked->picture.camera.eye = dvec_add(dvec_from(origin), dvec(0, 0, EYE_HEIGHT));
    if (!asked->has_angles)
        asked->picture.camera.yaw = entity_yaw(hull->world, entity);
    return true;
}

/* Settles what depends on the hull, before anything is written. */
static bool resolve(const command_line *line, const records *hull, request *asked)
{
    uint32_t contents = HULL_MASK_ALL;
    const char *unknown =
        asked->contents ? contents_from_text(&hull->contents_names, asked->contents, &contents)
                        : NULL;
    if (unknown)
        usage_error(line, "--contents: no contents are named '%.*s'", (int)strcspn(unknown, ",+"),
                    unknown);
    asked->picture.contents = asked->obj.contents = contents;
    /* An importer makes a wall of every solid, so triggers and liquids must be asked for. */
    asked->gltf.contents = asked->contents ? contents : HULL_MASK_PLAYER;

    if (asked->line != HULL_NONE) {
        asked->solid = find_solid_on_line(hull, asked->line);
        if (asked->solid == HULL_NONE) {
            report_error(hull->path, "no solid in it was drawn on line %u", asked->line);
            return false;
        }
    }
    if (asked->wants_findings && !list_spawns(hull))
        return report_error(hull->path,
                            "--playable needs a spawn point, such as info_player_start");
    if (!asked->has_gravity)
        asked->player.gravity = level_gravity(hull->world);
    if (!asked->has_jump)
        asked->player.jump *= USUAL_GRAVITY / asked->player.gravity;
    if (asked->model == HULL_NONE)
        asked->model = 0;
    return check_number(hull, "solid", asked->solid, 0, hull->solid_count) &&
           check_number(hull, "model", asked->model, 0, hull->model_count) &&
           (asked->spawn == HULL_NONE || place_at_spawn(hull, asked));
}

static void print_listings(output *out, const records *hull, const records *other,
                           const playtest *test, const request *asked)
{
    if (asked->wants_summary)
        print_summary(out, hull);
    if (asked->wants_entities)
        print_entities(out, hull);
    if (asked->wants_models)
        print_models(out, hull);
    if (asked->solid != HULL_NONE)
        print_solid(out, hull, asked->solid);
    if (asked->wants_tree)
        print_tree(out, hull, asked->model);
    if (asked->wants_bsp)
        print_bsp(out, hull);
    if (asked->wants_point)
        print_surroundings(out, hull, asked->point);
    if (asked->wants_point && asked->has_player)
        print_fit(out, hull, asked->point, asked->player.shape);
    if (asked->wants_findings)
        print_playtest(out, hull, test);
    if (asked->other_path)
        print_differences(out, hull, other);
}

static void json_listings(output *out, const records *hull, const records *other,
                          const playtest *test, const request *asked)
{
    json writer = {.out = out};
    json_begin_object(&writer, NULL);
    json_summary(&writer, hull);
    if (asked->wants_entities)
        json_entities(&writer, hull);
    if (asked->wants_models)
        json_models(&writer, hull);
    if (asked->solid != HULL_NONE)
        json_solid(&writer, hull, asked->solid);
    if (asked->wants_tree)
        json_tree(&writer, hull, asked->model);
    if (asked->wants_bsp)
        json_bsp(&writer, hull);
    if (asked->wants_point)
        json_surroundings(&writer, hull, asked->point,
                          asked->has_player ? &asked->player.shape : NULL);
    if (asked->wants_findings)
        json_playtest(&writer, hull, test);
    if (asked->other_path)
        json_differences(&writer, hull, other);
    json_end_object(&writer);
    json_end_line(&writer);
}

/* Closes `made`. */
static bool save(const char *path, output *made)
{
    const char *problem = NULL;
    if (strcmp(path, "-") == 0)
        made->stream = stdout;
    else
        problem = file_write_atomically(path, made->bytes, made->size);
    if (problem)
        report_error(path, "cannot write it: %s", problem);
    output_close(made);
    return !problem;
}

static bool save_page(const records *hull, const playtest *test, const request *asked)
{
    file_bytes traces = {0};
    const char *path = asked->traces_path, *problem = NULL;
    if (path)
        problem = strcmp(path, "-") == 0 ? file_read_stream(stdin, LARGEST_TRACES_FILE, &traces)
                                         : file_read(path, LARGEST_TRACES_FILE, &traces);
    if (problem) {
        report_error(path, "cannot read it: %s", problem);
        return false;
    }
    output made = {0};
    export_html(&made, hull, test, traces.bytes ? traces.bytes : "");
    free(traces.bytes);
    return save(asked->html_path, &made);
}

static bool save_point_files(const records *hull, const playtest *test)
{
    bool saved = true;
    for (size_t i = 0; i < arrlenu(test->findings) && saved; i++) {
        const char *path = point_file_name(test, &test->findings[i]);
        const char *refusal = file_check_output(path, &hull->path, 1);
        if (refusal)
            return report_error(path, "%s", refusal);
        output made = {0};
        export_point_file(&made, &test->findings[i]);
        saved = save(path, &made);
    }
    return saved;
}

static bool save_files(const records *hull, const playtest *test, const request *asked)
{
    output made = {0};
    bool saved = true;
    if (asked->png_path) {
        export_png(&made, hull, test, &asked->picture);
        saved &= save(asked->png_path, &made);
    }
    if (asked->obj_path) {
        export_obj(&made, hull, &asked->obj);
        saved &= save(asked->obj_path, &made);
    }
    if (asked->gltf_path) {
        saved &= export_gltf(&made, hull, &asked->gltf) && save(asked->gltf_path, &made);
        output_close(&made);
    }
    if (asked->html_path)
        saved &= save_page(hull, test, asked);
    if (asked->point_file_stem)
        saved &= save_point_files(hull, test);
    return saved;
}

static int check(const request *asked)
{
    hull_file file;
    const char *problem = hull_file_read(&file, asked->path);
    if (problem)
        report_error(asked->path, "%s", problem);
    output out = {.stream = stdout};
    if (asked->as_json) {
        json writer = {.out = &out};
        json_begin_object(&writer, NULL);
        json_bool(&writer, "valid", !problem);
        json_string(&writer, "error", problem);
        json_end_object(&writer);
        json_end_line(&writer);
    } else if (!problem) {
        output_escaped(&out, asked->path);
        output_text(&out, ": valid\n");
    }
    output_close(&out);
    return problem ? STATUS_BAD_INPUT : STATUS_DONE;
}

static int judge_findings(const records *hull, const playtest *test, const request *asked)
{
    int status = STATUS_DONE;
    for (finding_kind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        size_t count = count_findings(test, kind);
        if (asked->fails_on[kind] && count > 0) {
            report_error(hull->path, "--playable found %u %s", (unsigned)count,
                         (count == 1 ? finding_names : finding_list_names)[kind]);
            status = STATUS_FINDINGS;
        }
    }
    return status;
}

static int run(command_line *line)
{
    request asked = read_request(line);
    if (asked.only_check)
        return check(&asked);
    records hull, other;
    if (!records_open(&hull, asked.path) || !resolve(line, &hull, &asked) ||
        (asked.other_path && !records_open(&other, asked.other_path)))
        return STATUS_BAD_INPUT;

    playtest test = {0};
    if (needs_playtest(&asked))
        test = run_playtest(&hull, asked.player, asked.wants_findings);
    test.point_file_stem = asked.point_file_stem;

    /* The files come first, since a reader that closes the pipe ends the program. */
    if (!save_files(&hull, &test, &asked))
        return STATUS_BAD_INPUT;
    output out = {.stream = stdout};
    if (asked.as_json)
        json_listings(&out, &hull, &other, &test, &asked);
    else
        print_listings(&out, &hull, &other, &test, &asked);
    output_close(&out);
    return judge_findings(&hull, &test, &asked);
}

int main(int argc, char **argv)
{
    return tool_main("hulldump", hulldump_help, argc, argv, run);
}
