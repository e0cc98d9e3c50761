#include "soak.h"

#include "common/hull_file.h"
#include "common/tool.h"
#include "hull_space.h"

#include <inttypes.h>

static const char help[] =
    "Usage: soak FILE.hull [--ticks COUNT] [--seed NUMBER]\n"
    "\n"
    "Sends seeded bots running and jumping through a map. Fails if one is ever inside a solid,\n"
    "outside the closed space where it started, wedged, stalled with its way open, balked by a\n"
    "step that it could climb, restless in a corner, or thrown further than it was going. Prints\n"
    "each fault as lines for hulltrace.\n"
    "\n"
    "  --ticks COUNT  moves of one bot, in all (500000)\n"
    "  --seed NUMBER  (1)\n";

static const char *const fault_names[SOAK_FAULT_KINDS] = {"inside", "outside",  "wedged", "stalled",
                                                          "balked", "restless", "thrown"};

static void print_vec3(hull_vec3 v)
{
    printf(" %.9g %.9g %.9g", (double)v.x, (double)v.y, (double)v.z);
}

static void print_switch(const char *key, bool is_on)
{
    if (is_on)
        printf(" %s=true", key);
}

/* As lines for hulltrace, which replay the tick unless a machine had a part in it. */
static void print_fault(soak_fault fault, const soak_bot *before, const soak_bot *after,
                        float seconds)
{
    const hull_mover_def *def = &before->def;
    printf("# %s, heading", fault_names[fault]);
    print_vec3(dvec_round(before->heading));
    printf(", %s, ended at", before->mover.grounded ? "walking" : "in the air");
    print_vec3(after->mover.position);
    printf("\nmover %s", def->shape.kind == HULL_SHAPE_BOX ? "box" : "oriented-capsule");
    print_vec3(before->mover.position);
    if (def->shape.kind != HULL_SHAPE_BOX)
        printf(" %.9g", (double)def->shape.radius);
    print_vec3(def->shape.mins);
    print_vec3(def->shape.maxs);
    printf(" rate=%.0f step_height=%g", 1.0 / seconds, (double)def->step_height);
    print_switch("flying", def->flying);
    print_switch("steps_in_air", def->steps_in_air);
    print_switch("lands_while_rising", def->lands_while_rising);
    print_switch("keeps_slope_velocity", def->keeps_slope_velocity);
    print_switch("steep_is_wall", def->steep_is_wall);
    hull_vec3 velocity = before->mover.velocity;
    printf("\nwalk %.9g %.9g 1 vz=%.9g\n", (double)velocity.x, (double)velocity.y,
           (double)velocity.z);
}

static int run(command_line *line)
{
    uint32_t ticks = 500000, seed = 1;
    const option_rule rules[] = {{"ticks", .count = &ticks, .least = 1, .most = UINT32_MAX},
                                 {"seed", .count = &seed, .most = UINT32_MAX},
                                 {0}};
    const char *path = tool_read_options_and_file(line, rules, NULL);
    if (!path)
        usage_error(line, "no hull file given");
    hull_file file;
    if (!hull_file_open(&file, path))
        return STATUS_BAD_INPUT;
    if (!hull_is_sealed(&file.world))
        puts("The map is not known to be sealed, so a bot that falls out is no fault.");

    soak_options options = {.ticks = ticks, .seed = seed, .on_fault = print_fault};
    soak_counts counts;
    if (!soak_run(&file.world, &options, &counts)) {
        report_error(path, "there is no room for a bot");
        return STATUS_BAD_INPUT;
    }
    printf("%" PRIu64 " ticks, %" PRIu64 " spawns, %" PRIu64 " jumps, %" PRIu64 " steps, %" PRIu64
           " contacts, %" PRIu64 " pushes, %" PRIu64 " crushes",
           counts.ticks, counts.spawns, counts.jumps, counts.steps, counts.contacts, counts.pushes,
           counts.crushes);
    uint64_t faults = 0;
    for (int kind = 0; kind < SOAK_FAULT_KINDS; kind++) {
        printf("%s %" PRIu64 " %s", kind ? "," : ":", counts.faults[kind], fault_names[kind]);
        faults += counts.faults[kind];
    }
    printf("\n");
    return faults ? STATUS_BAD_INPUT : STATUS_DONE;
}

int main(int argc, char **argv)
{
    return tool_main("soak", help, argc, argv, run);
}
