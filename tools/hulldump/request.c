#include "request.h"

#include "mapcc/base/files.h"

#define OVERVIEW_PITCH 55
#define OVERVIEW_YAW 65
#define USUAL_UNITS_PER_METRE 32
#define LEAST_PLAYER_SIZE 0.25f
#define MOST_PLAYER_SIZE 4096.0f
#define MOST_PLAYER_RATE 65536.0f
/* The greatest number that cannot be taken for "not given". */
#define LAST_INDEX (HULL_NONE - 1)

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
    "  --playable           where a player can get out, be trapped, or not get to\n"
    "    --pts NAME             write the way to each as NAME-trap-1.pts and so on\n"
    "    --fail-on KIND         exit 3 on escapes, traps, unreached or any; may be repeated\n"
    "  --diff OTHER.hull    what is added, removed and changed in OTHER\n"
    "  --check              only validate the file\n"
    "\n"
    "The player, for --playable, --at, --png and --html (default: Quake's):\n"
    "  --player             with --at: how the player fits there; --box and --capsule imply it\n"
    "  --box MINX MINY MINZ MAXX MAXY MAXZ   its shape (-16 -16 -24 16 16 32)\n"
    "  --capsule RADIUS HEIGHT   or an upright capsule, about its middle\n"
    "  --step H, --jump H   the highest ledge that it walks up (18) and jumps onto (45 at\n"
    "                       a gravity of 800, and higher at less)\n"
    "  --speed N, --gravity N   how fast it runs (320) and falls (the map's, or 800)\n"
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
    "  --gltf FILE.glb      the mesh that mapcc --mesh baked, for Blender, Godot or three.js\n"
    "    --textures PATH        embed images from this folder or WAD; may be repeated\n"
    "    --scale N              map units to the metre (default: 32)\n"
    "    --solids               add the collision solids\n"
    "  --up y|z             for --obj and --gltf: y suits importers; z keeps the map's axes\n"
    "  --contents LIST      for --png, --obj and --solids: only these, such as all,-trigger\n"
    "  --html FILE          one page to fly through, which works offline\n"
    "    --traces FILE          with hulltrace's output drawn in it\n"
    "\n"
    "  --help, --version\n"
    "\n"
    "Exit status: 0 done, 1 a bad file or a failed write, 2 wrong usage, 3 --fail-on found one.\n";

static void read_point(command_line *line, void *context)
{
    request *asked = context;
    asked->wants_point = true;
    asked->point = option_vec3(line);
}

static void read_region(command_line *line, void *context)
{
    request *asked = context;
    dvec3 corners[2] = {0};
    for (int i = 0; i < 4; i++)
        corners[i / 2].at[i % 2] = option_float(line);
    dvec3 size = dvec_sub(corners[1], corners[0]);
    if (fabs(size.x) < 1 || fabs(size.y) < 1 || dvec_reach(size) > 4 * HULL_MAX_RANGE)
        usage_error(line, "--region must be from 1 to %.0f units across", 4.0 * HULL_MAX_RANGE);
    asked->picture.has_region = true;
    asked->picture.region = (hull_aabb){dvec_round(dvec_min(corners[0], corners[1])),
                                        dvec_round(dvec_max(corners[0], corners[1]))};
}

static void choose_view(const command_line *line, request *asked, picture_kind kind)
{
    if (asked->picture.kind != PICTURE_PLAN)
        usage_error(line, "give only one of --overview, --spawn and --from");
    asked->picture.kind = kind;
}

static void read_overview(command_line *line, void *context)
{
    choose_view(line, context, PICTURE_OVERVIEW);
}

static void read_spawn(command_line *line, void *context)
{
    request *asked = context;
    choose_view(line, asked, PICTURE_VIEW);
    asked->spawn = option_count(line, 1, LAST_INDEX);
}

static void read_eye(command_line *line, void *context)
{
    request *asked = context;
    choose_view(line, asked, PICTURE_VIEW);
    asked->picture.camera.eye = dvec_from(option_vec3(line));
}

static void read_angles(command_line *line, void *context)
{
    request *asked = context;
    asked->has_angles = true;
    asked->picture.camera.pitch = option_float(line);
    asked->picture.camera.yaw = option_float(line);
}

static void read_below(command_line *line, void *context)
{
    request *asked = context;
    asked->picture.below = option_float(line);
}

static void read_colour(command_line *line, void *context)
{
    request *asked = context;
    static const char *const colourings[] = {"contents", "cost", NULL};
    asked->picture.shows_cost = option_choice(line, colourings) == 1;
}

static void read_size(command_line *line, void *context)
{
    request *asked = context;
    asked->picture.width = (int)option_count(line, LEAST_PICTURE_SIZE, MOST_PICTURE_SIZE);
    asked->picture.height = (int)option_count(line, LEAST_PICTURE_SIZE, MOST_PICTURE_SIZE);
}

static void read_growth(command_line *line, void *context)
{
    request *asked = context;
    obj_options *obj = &asked->obj;
    obj->is_grown = true;
    obj->box.mins = option_vec3(line);
    obj->box.maxs = option_vec3(line);
    dvec3 mins = dvec_from(obj->box.mins), maxs = dvec_from(obj->box.maxs);
    if (!hull_point_in_aabb(obj->box.mins, obj->box) ||
        dmax(dvec_reach(mins), dvec_reach(maxs)) > HULL_MAX_RANGE)
        usage_error(line, "--grow needs mins no greater than maxs, within %.0f units",
                    (double)HULL_MAX_RANGE);
}

static void read_up(command_line *line, void *context)
{
    request *asked = context;
    static const char *const axes[] = {"y", "z", NULL};
    asked->obj.z_is_up = asked->gltf.z_is_up = option_choice(line, axes) == 1;
}

static float option_between(command_line *line, float least, float most)
{
    float value = option_float(line);
    if (value < least || value > most)
        usage_error(line, "%s must be from %.7g to %.7g", line->option, (double)least,
                    (double)most);
    return value;
}

static void read_scale(command_line *line, void *context)
{
    request *asked = context;
    asked->gltf.units_per_metre = option_between(line, 1e-3f, 1e6f);
}

static void read_box(command_line *line, void *context)
{
    request *asked = context;
    hull_vec3 mins = option_vec3(line), maxs = option_vec3(line);
    for (int axis = 0; axis < 3; axis++) {
        double low = dvec_from(mins).at[axis], high = dvec_from(maxs).at[axis];
        if (high - low < LEAST_PLAYER_SIZE || dmax(-low, high) > MOST_PLAYER_SIZE)
            usage_error(line, "--box needs maxs at least %g above mins, and both within %g",
                        (double)LEAST_PLAYER_SIZE, (double)MOST_PLAYER_SIZE);
    }
    asked->has_player = true;
    asked->player.shape = hull_box(mins, maxs);
}

static void read_capsule(command_line *line, void *context)
{
    request *asked = context;
    float radius = option_between(line, LEAST_PLAYER_SIZE / 2, MOST_PLAYER_SIZE);
    asked->has_player = true;
    asked->player.shape =
        hull_capsule(radius, option_between(line, 2 * radius, 2 * MOST_PLAYER_SIZE));
}

static void read_step(command_line *line, void *context)
{
    ((request *)context)->player.step = option_between(line, 0, MOST_PLAYER_SIZE);
}

static void read_jump(command_line *line, void *context)
{
    ((request *)context)->player.jump = option_between(line, 0, MOST_PLAYER_SIZE);
}

static void read_speed(command_line *line, void *context)
{
    ((request *)context)->player.speed = option_between(line, LEAST_PLAYER_SIZE, MOST_PLAYER_RATE);
}

static void read_gravity(command_line *line, void *context)
{
    ((request *)context)->player.gravity =
        option_between(line, LEAST_PLAYER_SIZE, MOST_PLAYER_RATE);
}

static void read_failure(command_line *line, void *context)
{
    request *asked = context;
    static const char *const choices[] = {"escapes", "traps", "unreached", "any", NULL};
    size_t chosen = option_choice(line, choices);
    for (size_t kind = 0; kind < FINDING_KIND_COUNT; kind++)
        asked->fails_on[kind] |= chosen == kind || chosen == FINDING_KIND_COUNT;
}

static void check_partners(const command_line *line, const request *asked)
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
    if (asked->contents && !asked->png_path && !asked->obj_path && !asked->gltf.has_solids)
        usage_error(line, "--contents goes with --png, --obj or --solids");
    if (asked->has_angles && picture->kind == PICTURE_PLAN)
        usage_error(line, "--angles goes with --overview, --spawn or --from");
    if (picture->has_region && picture->kind != PICTURE_PLAN)
        usage_error(line, "--region is only for a floor plan");
}

/* Returns how many files are to be written. */
static int check_outputs(const command_line *line, const request *asked, bool prints)
{
    const char *outputs[] = {asked->png_path, asked->obj_path, asked->gltf_path, asked->html_path};
    const char *inputs[] = {asked->path, asked->other_path, asked->traces_path};
    int count = 0;
    for (size_t i = 0; i < sizeof outputs / sizeof *outputs; i++) {
        if (!outputs[i])
            continue;
        count++;
        if (prints && strcmp(outputs[i], "-") == 0)
            usage_error(line, "standard output cannot take both a file and a listing");
        const char *refusal = file_check_output(outputs[i], inputs, sizeof inputs / sizeof *inputs);
        if (refusal)
            usage_error(line, "%s: %s", outputs[i], refusal);
        for (size_t k = 0; k < i; k++)
            if (outputs[k] && strcmp(outputs[k], outputs[i]) == 0)
                usage_error(line, "%s is given for two outputs", outputs[i]);
    }
    return count;
}

request read_request(command_line *line)
{
    request asked = {.model = HULL_NONE, .solid = HULL_NONE, .line = HULL_NONE, .spawn = HULL_NONE};
    asked.picture.below = INFINITY;
    asked.gltf.units_per_metre = USUAL_UNITS_PER_METRE;
    asked.player = quake_player();
    const char **textures = NULL;
    /* The last option given of each kind. */
    const char *listing = NULL, *picture_option = NULL, *obj_option = NULL, *gltf_option = NULL,
               *up_option = NULL, *findings_option = NULL, *shape_option = NULL,
               *move_option = NULL;
    const option_rule rules[] = {
        {"summary", .flag = &asked.wants_summary, .spelling = &listing},
        {"entities", .flag = &asked.wants_entities, .spelling = &listing},
        {"models", .flag = &asked.wants_models, .spelling = &listing},
        {"tree", .flag = &asked.wants_tree, .spelling = &listing},
        {"bsp", .flag = &asked.wants_bsp, .spelling = &listing},
        {"model", .count = &asked.model, .most = LAST_INDEX, .spelling = &listing},
        {"brush", .count = &asked.solid, .most = LAST_INDEX, .spelling = &listing},
        {"solid", .count = &asked.solid, .most = LAST_INDEX, .spelling = &listing},
        {"line", .count = &asked.line, .least = 1, .most = LAST_INDEX, .spelling = &listing},
        {"at", .read = read_point, .spelling = &listing},
        {"diff", .text = &asked.other_path, .spelling = &listing},

        {"playable", .flag = &asked.wants_findings, .spelling = &listing},
        {"pts", .text = &asked.point_file_stem, .spelling = &findings_option},
        {"fail-on", .read = read_failure, .spelling = &findings_option},
        {"player", .flag = &asked.has_player, .spelling = &shape_option},
        {"box", .read = read_box, .spelling = &shape_option},
        {"capsule", .read = read_capsule, .spelling = &shape_option},
        {"step", .read = read_step, .spelling = &move_option},
        {"jump", .flag = &asked.has_jump, .read = read_jump, .spelling = &move_option},
        {"speed", .read = read_speed, .spelling = &move_option},
        {"gravity", .flag = &asked.has_gravity, .read = read_gravity, .spelling = &move_option},

        {"region", .read = read_region, .spelling = &picture_option},
        {"overview", .read = read_overview, .spelling = &picture_option},
        {"spawn", .read = read_spawn, .spelling = &picture_option},
        {"from", .read = read_eye, .spelling = &picture_option},
        {"angles", .read = read_angles, .spelling = &picture_option},
        {"below", .read = read_below, .spelling = &picture_option},
        {"colour", .read = read_colour, .spelling = &picture_option},
        {"color", .read = read_colour, .spelling = &picture_option},
        {"size", .read = read_size, .spelling = &picture_option},

        {"grow", .read = read_growth, .spelling = &obj_option},
        {"up", .read = read_up, .spelling = &up_option},
        {"textures", .list = &textures, .spelling = &gltf_option},
        {"scale", .read = read_scale, .spelling = &gltf_option},
        {"solids", .flag = &asked.gltf.has_solids, .spelling = &gltf_option},

        {"json", .flag = &asked.as_json},
        {"check", .flag = &asked.only_check},
        {"png", .text = &asked.png_path},
        {"obj", .text = &asked.obj_path},
        {"gltf", .text = &asked.gltf_path},
        {"html", .text = &asked.html_path},
        {"traces", .text = &asked.traces_path},
        {"contents", .text = &asked.contents},
        {0},
    };
    asked.path = tool_read_options_and_file(line, rules, &asked);
    if (picture_option && !asked.png_path)
        usage_error(line, "%s goes with --png", picture_option);
    if (obj_option && !asked.obj_path)
        usage_error(line, "%s goes with --obj", obj_option);
    if (gltf_option && !asked.gltf_path)
        usage_error(line, "%s goes with --gltf", gltf_option);
    if (up_option && !asked.obj_path && !asked.gltf_path)
        usage_error(line, "--up goes with --obj or --gltf");
    if (findings_option && !asked.wants_findings)
        usage_error(line, "%s goes with --playable", findings_option);
    if (shape_option && !needs_playtest(&asked) && !asked.wants_point)
        usage_error(line, "%s goes with --playable, --at, --png or --html", shape_option);
    if (move_option && !needs_playtest(&asked))
        usage_error(line, "%s goes with --playable, --png or --html", move_option);
    asked.gltf.textures = (mapcc_paths){textures, arrlenu(textures)};
    check_partners(line, &asked);
    bool does_more = check_outputs(line, &asked, listing || asked.as_json) > 0 || listing;
    if (asked.only_check && does_more)
        usage_error(line, "--check goes with no other option but --json");

    asked.wants_summary |= !does_more;
    if (asked.picture.kind == PICTURE_OVERVIEW && !asked.has_angles)
        asked.picture.camera = (camera){.pitch = OVERVIEW_PITCH, .yaw = OVERVIEW_YAW};
    return asked;
}
