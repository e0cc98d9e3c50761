/* A game's use of the runtime, from start to end. A scripted player walks through maps/sample.map,
 * opens a door, rides a lift, fires a trigger and shoots. It needs only src/ and the C library. */
#include "hull_mover.h"
#include "hull_tracker.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TICK (1.0f / 60)
#define GRAVITY 800.0f
#define RUN_SPEED 320.0f
#define MAX_OBJECTS 64

/* A door or a lift: a brush model that slides up to a height once it is set going. */
typedef struct slider {
    const char *name;
    hull_object object;
    float top, speed;
    bool moving;
} slider;

typedef struct game {
    hull_world world;
    hull_scene *scene;
    hull_mover_def player_def;
    hull_mover player;
    hull_tracker_probe player_probe;
    hull_tracker tracker;
    hull_tracking tracking;
    slider door, lift;
    double time;
} game;

static void *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *bytes = length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length + 1) : NULL;
    if (bytes)
        *size = fread(bytes, 1, (size_t)length, file);
    fclose(file);
    return bytes;
}

/* Finds the first entity of a class, and sets its model `lowered` below where it was drawn. */
static slider make_slider(game *g, const char *classname, float lowered, float travel)
{
    uint32_t entity = hull_find_entity(&g->world, 0, "classname", classname);
    slider made = {classname, hull_scene_find_entity(g->scene, &g->world, entity), 0, 100, false};
    hull_entity_numbers(&g->world, entity, "speed", &made.speed, 1);
    hull_pose pose = {0};
    hull_scene_get_pose(g->scene, made.object, &pose);
    pose.position.z -= lowered;
    hull_scene_move(g->scene, made.object, pose);
    made.top = pose.position.z + travel;
    return made;
}

static void move_slider(game *g, slider *thing)
{
    hull_pose from;
    if (!thing->moving || !hull_scene_get_pose(g->scene, thing->object, &from) ||
        from.position.z == thing->top)
        return;
    hull_pose to = from;
    to.position.z += thing->speed * TICK;
    if (to.position.z > thing->top)
        to.position.z = thing->top;
    hull_scene_move(g->scene, thing->object, to);
    if (!hull_mover_push(g->scene, &g->player_def, &g->player, thing->object, from, NULL))
        hull_scene_move(g->scene, thing->object, from); /* It waits, rather than crush. */
    else if (to.position.z == thing->top)
        printf("%5.2f s  the %s is at the top\n", g->time, thing->name);
}

static void on_trigger(void *user, const hull_event *event)
{
    game *g = user;
    if (hull_entity_value(&g->world, event->thing.entity, "target")) {
        printf("%5.2f s  a trigger opens the door\n", event->time);
        g->door.moving = true;
    } else {
        printf("%5.2f s  a trigger fires: entity %u\n", event->time, (unsigned)event->thing.entity);
    }
}

/* Things move first, then the player, and then the triggers hear of it. */
static void tick(game *g, float speed_x, float speed_y)
{
    g->time += TICK;
    move_slider(g, &g->door);
    move_slider(g, &g->lift);
    g->player.velocity = (hull_vec3){speed_x, speed_y, g->player.velocity.z - GRAVITY * TICK};
    hull_mover_move(g->scene, &g->player_def, &g->player, TICK, NULL);
    g->tracker.pose.position = g->player.position;
    hull_tracking_update(&g->tracking, g->time);
}

/* Gives up after ten seconds. */
static bool walk_to(game *g, float x, float y)
{
    for (double until = g->time + 10; g->time < until;) {
        float east = x - g->player.position.x;
        float north = y - g->player.position.y;
        float distance = sqrtf(east * east + north * north);
        if (distance < 0.125f)
            return true;
        float speed = fminf(RUN_SPEED, distance / TICK);
        tick(g, east / distance * speed, north / distance * speed);
    }
    return false;
}

static bool ride_lift(game *g)
{
    if (g->player.ground.object != g->lift.object)
        return false;
    printf("%5.2f s  the player steps onto the lift\n", g->time);
    g->lift.moving = true;
    for (double until = g->time + 1.5; g->time < until;)
        tick(g, 0, 0);
    return true;
}

static bool shoot(const game *g, hull_vec3 target)
{
    hull_query shot = {.start = g->player.position, .end = target};
    shot.start.z += 22;
    hull_hit hit;
    if (!hull_scene_trace(g->scene, &shot, &hit))
        return false;
    printf("%5.2f s  a shot hits surface %u at (%.0f, %.0f, %.0f)\n", g->time,
           (unsigned)hit.surface, (double)hit.point.x, (double)hit.point.y, (double)hit.point.z);
    return true;
}

static bool spawn(game *g)
{
    hull_vec3 origin;
    uint32_t start = hull_find_entity(&g->world, 0, "classname", "info_player_start");
    g->player_def.shape = hull_box((hull_vec3){-16, -16, -24}, (hull_vec3){16, 16, 32});
    if (!hull_entity_vec3(&g->world, start, "origin", &origin) ||
        !hull_mover_place(g->scene, &g->player_def, &g->player, origin, NULL))
        return false;
    printf("%5.2f s  the player spawns\n", g->time);

    g->player_probe.shape = g->player_def.shape;
    g->tracker = (hull_tracker){.probes = &g->player_probe, .probe_count = 1, .skips_ends = true};
    g->tracking = (hull_tracking){
        .scene = g->scene, .trackers = &g->tracker, .count = 1, .callback = on_trigger, .user = g};
    return hull_tracker_place(&g->tracking, 0, (hull_pose){.position = origin}, g->time);
}

static bool play(game *g)
{
    static uint64_t scene_memory[HULL_SCENE_SIZE(MAX_OBJECTS) / sizeof(uint64_t)];
    g->scene = hull_scene_init(scene_memory, sizeof scene_memory);
    if (!hull_scene_add_map(g->scene, &g->world))
        return false;
    g->door = make_slider(g, "func_door", 0, 128);
    g->lift = make_slider(g, "func_plat", 152, 152);
    return spawn(g) && walk_to(g, 0, -224) && walk_to(g, 336, -224) && walk_to(g, 336, 112) &&
           ride_lift(g) && walk_to(g, 336, 240) && shoot(g, (hull_vec3){-2000, 240, 206});
}

int main(int argc, char **argv)
{
    if (argc != 2 || argv[1][0] == '-') {
        fputs("Usage: example SAMPLE.hull\nPlays the sample level, baked by mapcc.\n", stderr);
        return 2;
    }
    size_t size = 0;
    void *bytes = read_file(argv[1], &size);
    if (!bytes) {
        perror(argv[1]);
        return 1;
    }
    static game g;
    hull_status status = hull_load(&g.world, bytes, size);
    bool finished = status == HULL_OK && play(&g);
    if (!finished)
        fprintf(stderr, "%s: error: %s\n", argv[1],
                status == HULL_OK ? "the script is lost: is this the sample level?"
                                  : hull_status_text(status));
    free(bytes);
    return finished ? 0 : 1;
}
