#include "request.h"

#include "mapcc/base/files.h"

#define OVERVIEW_PITCH 55
#define OVERVIEW_YAW 65

const char hulldump_help[] =
    "Usage: hulldump FILE.hull [options]\n"
    "Shows what a baked hull holds. With no option, prints a summary.\n"
    "\n"
    "Listings:\n"
    "  --json               print one JSON object: the summary, and any listings\n"
    "  --summary            the summary, as well as other listings\n"
    "  --entities           every entity and its keys\n"
    "  --models             every model\n"
    "  --brush N            solid N, with its planes, bevels, corners and source line\n"
    "  --line N             the same for the solid drawn on line N of the .map\n"
    "  --tree [--model N]   the AABB tree of the world, or of model N\n"
    "  --bsp                the BSP and its spaces\n"
    "  --at X Y Z           what is at and nearest to a point, and where it was drawn\n"
    "  --diff OTHER.hull    what is added, removed and changed in OTHER\n"
    "  --check              only validate the file\n"
    "\n"
    "Files ('-' is standard output):\n"
    "  --png FILE           a picture made by traces; by default a floor plan\n"
    "    --region X0 Y0 X1 Y1   only this part of the plan\n"
    "    --overview             the whole level in perspective, with its ceilings cut away\n"
    "    --spawn N              the view from spawn point N, as the plan numbers them\n"
    "    --from X Y Z           the view from a position\n"
    "    --angles PITCH YAW     where a view looks; a positive pitch is down\n"
    "    --below Z              leave out what is above this height\n"
    "    --colour contents|cost colour by contents, or by the work that a trace takes\n"
    "    --size WIDTH HEIGHT    in pixels\n"
    "  --obj FILE           the solids for Blender, by model and contents\n"
    "    --grow MINX MINY MINZ MAXX MAXY MAXZ   grown to where this box's origin cannot go\n"
    "    --up y|z               y suits Blender's default import; z keeps the map's numbers\n"
    "  --contents LIST      for --png and --obj: only these, such as solid,water or all,-trigger\n"
    "  --html FILE          one page to fly through, which works offline\n"
    "    --traces FILE          with hulltrace's output drawn in it\n"
    "\n"
    "  --help, --version\n"
    "\n"
    "Exit status: 0 done, 1 a bad file or a failed write, 2 wrong usage.\n";

static bool read_listing_option(arguments *line, request *asked)
{
    if (argument_is(line, "--summary")) {
        asked->wants_summary = true;
    } else if (argument_is(line, "--entities")) {
        asked->wants_entities = true;
    } else if (argument_is(line, "--models")) {
        asked->wants_models = true;
    } else if (argument_is(line, "--tree")) {
        asked->wants_tree = true;
    } else if (argument_is(line, "--bsp")) {
        asked->wants_bsp = true;
    } else if (argument_is(line, "--model")) {
        asked->model = argument_count(line, 0, HULL_NONE - 1);
    } else if (argument_is(line, "--brush") || argument_is(line, "--solid")) {
        asked->solid = argument_count(line, 0, HULL_NONE - 1);
    } else if (argument_is(line, "--line")) {
        asked->line = argument_count(line, 1, HULL_NONE - 1);
    } else if (argument_is(line, "--at")) {
        asked->wants_point = true;
        asked->point = argument_vec3(line);
    } else if (argument_is(line, "--diff")) {
        asked->other_path = argument_text(line);
    } else {
        return false;
    }
    return true;
}

static hull_aabb read_region(arguments *line)
{
    dvec3 corners[2] = {0};
    for (int i = 0; i < 4; i++)
        corners[i / 2].at[i % 2] = argument_float(line);
    dvec3 size = dvec_sub(corners[1], corners[0]);
    if (fabs(size.x) < 1 || fabs(size.y) < 1 || dvec_reach(size) > 4 * HULL_MAX_RANGE)
        usage_error(line, "--region must be from 1 to %.0f units across", 4.0 * HULL_MAX_RANGE);
    return (hull_aabb){dvec_round(dvec_min(corners[0], corners[1])),
                       dvec_round(dvec_max(corners[0], corners[1]))};
}

static void choose_view(const arguments *line, picture_options *picture, picture_kind kind)
{
    if (picture->kind != PICTURE_PLAN)
        usage_error(line, "give only one of --overview, --spawn and --from");
    picture->kind = kind;
}

static bool read_picture_option(arguments *line, request *asked)
{
    static const char *const colourings[] = {"contents", "cost", NULL};
    picture_options *picture = &asked->picture;
    if (argument_is(line, "--region")) {
        picture->has_region = true;
        picture->region = read_region(line);
    } else if (argument_is(line, "--overview")) {
        choose_view(line, picture, PICTURE_OVERVIEW);
    } else if (argument_is(line, "--spawn")) {
        choose_view(line, picture, PICTURE_VIEW);
        asked->spawn = argument_count(line, 1, HULL_NONE - 1);
    } else if (argument_is(line, "--from")) {
        choose_view(line, picture, PICTURE_VIEW);
        picture->camera.eye = dvec_from(argument_vec3(line));
    } else if (argument_is(line, "--angles")) {
        asked->has_angles = true;
        picture->camera.pitch = argument_float(line);
        picture->camera.yaw = argument_float(line);
    } else if (argument_is(line, "--below")) {
        picture->below = argument_float(line);
    } else if (argument_is(line, "--colour") || argument_is(line, "--color")) {
        picture->shows_cost = argument_choice(line, colourings) == 1;
    } else if (argument_is(line, "--size")) {
        picture->width = (int)argument_count(line, LEAST_PICTURE_SIZE, MOST_PICTURE_SIZE);
        picture->height = (int)argument_count(line, LEAST_PICTURE_SIZE, MOST_PICTURE_SIZE);
    } else {
        return false;
    }
    return true;
}

static bool read_obj_option(arguments *line, obj_options *obj)
{
    static const char *const axes[] = {"y", "z", NULL};
    if (argument_is(line, "--grow")) {
        obj->is_grown = true;
        obj->box.mins = argument_vec3(line);
        obj->box.maxs = argument_vec3(line);
        dvec3 mins = dvec_from(obj->box.mins), maxs = dvec_from(obj->box.maxs);
        if (!hull_point_in_aabb(obj->box.mins, obj->box) ||
            dmax(dvec_reach(mins), dvec_reach(maxs)) > HULL_MAX_RANGE)
            usage_error(line, "--grow needs mins no greater than maxs, within %.0f units",
                        (double)HULL_MAX_RANGE);
    } else if (argument_is(line, "--up")) {
        obj->z_is_up = argument_choice(line, axes) == 1;
    } else {
        return false;
    }
    return true;
}

static void read_other_option(arguments *line, request *asked)
{
    if (argument_is(line, "--json"))
        asked->as_json = true;
    else if (argument_is(line, "--check"))
        asked->only_check = true;
    else if (argument_is(line, "--png"))
        asked->png_path = argument_text(line);
    else if (argument_is(line, "--obj"))
        asked->obj_path = argument_text(line);
    else if (argument_is(line, "--html"))
        asked->html_path = argument_text(line);
    else if (argument_is(line, "--traces"))
        asked->traces_path = argument_text(line);
    else if (argument_is(line, "--contents"))
        asked->contents = argument_text(line);
    else
        argument_take_file(line, &asked->path);
}

static void check_partners(const arguments *line, const request *asked)
{
    const picture_options *picture = &asked->picture;
    if (!asked->path)
        usage_error(line, "no hull file was given");
    if (asked->model != HULL_NONE && !asked->wants_tree)
        usage_error(line, "--model goes with --tree");
    if (asked->solid != HULL_NONE && asked->line != HULL_NONE)
        usage_error(line, "give only one of --brush and --line");
    if (asked->traces_path && !asked->html_path)
        usage_error(line, "--traces goes with --html");
    if (asked->contents && !asked->png_path && !asked->obj_path)
        usage_error(line, "--contents goes with --png or --obj");
    if (asked->has_angles && picture->kind == PICTURE_PLAN)
        usage_error(line, "--angles goes with --overview, --spawn or --from");
    if (picture->has_region && picture->kind != PICTURE_PLAN)
        usage_error(line, "--region is only for a floor plan");
}

/* Returns how many files are to be written. */
static int check_outputs(const arguments *line, const request *asked, bool prints)
{
    const char *outputs[] = {asked->png_path, asked->obj_path, asked->html_path};
    const char *inputs[] = {asked->path, asked->other_path, asked->traces_path};
    int count = 0;
    for (int i = 0; i < 3; i++) {
        if (!outputs[i])
            continue;
        count++;
        if (prints && strcmp(outputs[i], "-") == 0)
            usage_error(line, "standard output cannot take both a file and a listing");
        const char *refusal = file_check_output(outputs[i], inputs, sizeof inputs / sizeof *inputs);
        if (refusal)
            usage_error(line, "%s: %s", outputs[i], refusal);
        for (int k = 0; k < i; k++)
            if (outputs[k] && strcmp(outputs[k], outputs[i]) == 0)
                usage_error(line, "%s is given for two outputs", outputs[i]);
    }
    return count;
}

request read_request(arguments *line)
{
    request asked = {.model = HULL_NONE, .solid = HULL_NONE, .line = HULL_NONE, .spawn = HULL_NONE};
    asked.picture.below = INFINITY;
    const char *picture_option = NULL, *obj_option = NULL;
    bool lists = false;
    while (arguments_next(line)) {
        const char *option = line->current;
        if (read_listing_option(line, &asked))
            lists = true;
        else if (read_picture_option(line, &asked))
            picture_option = option;
        else if (read_obj_option(line, &asked.obj))
            obj_option = option;
        else
            read_other_option(line, &asked);
    }
    if (picture_option && !asked.png_path)
        usage_error(line, "%s goes with --png", picture_option);
    if (obj_option && !asked.obj_path)
        usage_error(line, "%s goes with --obj", obj_option);
    check_partners(line, &asked);
    bool does_more = check_outputs(line, &asked, lists || asked.as_json) > 0 || lists;
    if (asked.only_check && does_more)
        usage_error(line, "--check goes with no other option but --json");

    asked.wants_summary |= !does_more;
    if (asked.picture.kind == PICTURE_OVERVIEW && !asked.has_angles)
        asked.picture.camera = (camera){.pitch = OVERVIEW_PITCH, .yaw = OVERVIEW_YAW};
    return asked;
}
