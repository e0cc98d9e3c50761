#include "playfield.h"

#include "common/scenes.h"
#include "mapcc/base/heap.h"

/* Less than a door's width and a storey's headroom, so that no place to get off is passed over. */
#define STATION_SPACING 48.0
#define MOST_STATIONS_A_LEG 128
/* How far from an item's origin a player picks it up: to each side, and above. */
#define ITEM_REACH 24.0f
#define ITEM_HEIGHT 32.0f

/* The objects of each scene, as stb_ds arrays. */
typedef struct layout {
    playfield *made;
    const char *game;
    hull_object_def *fixed, *stations, *sensors;
} layout;

/* A model's stations, while they are added. */
typedef struct path {
    hull_object_def model;
    size_t first;
} path;

static void add_station(layout *plan, const path *along, dvec3 offset)
{
    playfield *made = plan->made;
    hull_object_def def = along->model;
    def.pose.position = dvec_round(dvec_add(dvec_from(def.pose.position), offset));
    def.contents = STATION_CONTENTS;
    def.user = arrlenu(made->stations);
    station added = {def.pose.position, {HULL_NONE, HULL_NONE}, false};
    if (def.user > along->first) {
        added.links[0] = (uint32_t)def.user - 1;
        arrlast(made->stations).links[1] = (uint32_t)def.user;
    }
    arrput(made->stations, added);
    arrput(plan->stations, def);
}

/* Goes on from the path's last station. */
static void add_leg(layout *plan, const path *along, hull_vec3 to)
{
    dvec3 from = dvec_sub(dvec_from(arrlast(plan->made->stations).position),
                          dvec_from(along->model.pose.position));
    dvec3 leg = dvec_sub(dvec_from(to), from);
    int count = (int)dmin(floor(dvec_length(leg) / STATION_SPACING + 0.99), MOST_STATIONS_A_LEG);
    for (int i = 1; i <= count; i++)
        add_station(plan, along, dvec_along(from, leg, (double)i / count));
}

static void add_train_path(layout *plan, const path *along, uint32_t train)
{
    const hull_world *world = plan->made->world;
    uint32_t stop = find_target(world, train, 0);
    hull_vec3 start =
        stop == HULL_NONE ? (hull_vec3){0} : train_offset(world, train, stop, plan->game);
    add_station(plan, along, dvec_from(start));
    bool *is_passed = heap_zeros(hull_get_info(world).entity_count, sizeof(bool));
    while (stop != HULL_NONE && !is_passed[stop]) {
        is_passed[stop] = true;
        stop = find_target(world, stop, 0);
        if (stop != HULL_NONE)
            add_leg(plan, along, train_offset(world, train, stop, plan->game));
    }
    heap_free(is_passed);
}

static void mark_bottom(station *stations, size_t count)
{
    station *bottom = stations;
    for (station *each = stations; each < stations + count; each++) {
        if (hypotf(each->position.x - stations->position.x,
                   each->position.y - stations->position.y) > 1)
            return;
        if (each->position.z < bottom->position.z)
            bottom = each;
    }
    bottom->is_bottom = count > 1;
}

static void add_platform(layout *plan, hull_object_def model, uint32_t entity,
                         const mechanism *does)
{
    path along = {model, arrlenu(plan->made->stations)};
    if (does->kind == MECHANISM_TRAIN) {
        add_train_path(plan, &along, entity);
    } else {
        add_station(plan, &along, dvec_from(does->rest));
        add_leg(plan, &along, does->via);
        add_leg(plan, &along, does->far);
    }
    if (!does->may_be_absent)
        mark_bottom(plan->made->stations + along.first,
                    arrlenu(plan->made->stations) - along.first);
}

static void add_sensor(layout *plan, hull_object_def def, playfield_sensor sensor)
{
    def.contents = HULL_CONTENTS_TRIGGER;
    def.user = arrlenu(plan->made->sensors);
    arrput(plan->made->sensors, sensor);
    arrput(plan->sensors, def);
}

static void add_trigger(layout *plan, hull_object_def def, uint32_t entity, const mechanism *does)
{
    dvec3 ends = dvec_add(dvec_from(does->bounds.mins), dvec_from(does->bounds.maxs));
    add_sensor(plan, def,
               (playfield_sensor){entity, *does, dvec_round(dvec_scale(ends, 0.5)),
                                  does->kind == MECHANISM_EXIT});
}

/* Some games drop an item to the floor and some leave it hanging, so it counts all the way down. */
static void add_item(layout *plan, uint32_t entity, hull_vec3 origin)
{
    hull_query drop = {.start = origin,
                       .end = {origin.x, origin.y, plan->made->bounds.mins.z},
                       .channel.blocks = HULL_MASK_PLAYER};
    hull_hit hit;
    float bottom = hull_scene_trace(plan->made->fixed, &drop, &hit) ? hit.position.z : origin.z;
    hull_vec3 mins = {origin.x - ITEM_REACH, origin.y - ITEM_REACH, fminf(bottom, origin.z)};
    hull_vec3 maxs = {origin.x + ITEM_REACH, origin.y + ITEM_REACH, origin.z + ITEM_HEIGHT};
    add_sensor(plan, (hull_object_def){.shape = hull_box(mins, maxs)},
               (playfield_sensor){.entity = entity, .position = origin, .is_goal = true});
}

static void add_entity(layout *plan, uint32_t index)
{
    playfield *made = plan->made;
    mechanism does = read_mechanism(made->world, index, plan->game, made->player.gravity);
    hull_entity entity;
    hull_model model;
    hull_get_entity(made->world, index, &entity);
    if (!hull_get_model(made->world, entity.model, &model)) {
        hull_object_def def = {.shape = hull_box(does.bounds.mins, does.bounds.maxs)};
        if (does.kind != MECHANISM_NONE)
            add_trigger(plan, def, index, &does);
        return;
    }

    hull_object_def def = {
        .world = made->world, .model = entity.model, .pose.position = model.origin};
    bool is_sensor = does.kind == MECHANISM_TELEPORTER || does.kind == MECHANISM_PUSHER ||
                     does.kind == MECHANISM_HURT || does.kind == MECHANISM_EXIT;
    bool stays =
        !does.may_be_absent && (does.kind == MECHANISM_NONE || does.kind == MECHANISM_BUTTON);
    made->contents |= model.contents;
    if (is_sensor)
        add_trigger(plan, def, index, &does);
    else if (!stays && model.contents & HULL_MASK_PLAYER)
        add_platform(plan, def, index, &does);
    else if (model.contents & (HULL_MASK_PLAYER | HULL_MASK_LIQUID | HULL_CONTENTS_LADDER))
        arrput(plan->fixed, def);
}

static hull_scene *make_scene(const hull_object_def *defs)
{
    hull_scene *scene = scene_on_heap((uint32_t)arrlenu(defs));
    for (size_t i = 0; i < arrlenu(defs); i++)
        hull_scene_add(scene, &defs[i]);
    return scene;
}

playfield lay_out_playfield(const hull_world *world, const char *game, hull_aabb bounds, player who)
{
    playfield made = {.world = world, .player = who, .bounds = bounds};
    /* A gap of exactly the player's size lets it in only by the luck of rounding. */
    made.player.shape = grown_shape(who.shape, hull_get_info(world).skin);
    layout plan = {.made = &made, .game = game};
    for (uint32_t i = 0; i < hull_get_info(world).entity_count; i++)
        add_entity(&plan, i);
    hull_surface surface;
    for (uint32_t i = 0; hull_get_surface(world, i, &surface); i++)
        made.surface_flags |= surface.flags;

    made.fixed = make_scene(plan.fixed);
    hull_vec3 origin;
    for (uint32_t i = 0; i < hull_get_info(world).entity_count; i++) {
        if (is_item(world, i) && hull_entity_vec3(world, i, "origin", &origin))
            add_item(&plan, i, origin);
    }
    arrappend(plan.fixed, plan.stations);
    made.with_platforms = make_scene(plan.fixed);
    made.sensor_scene = make_scene(plan.sensors);
    arrfree(plan.fixed);
    arrfree(plan.stations);
    arrfree(plan.sensors);
    return made;
}

uint32_t index_of_object(const hull_scene *scene, hull_object object)
{
    hull_object_def def = {0};
    hull_scene_get(scene, object, &def);
    return (uint32_t)def.user;
}
