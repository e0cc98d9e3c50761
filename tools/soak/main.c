#include "soak.h"

#include "common/hull_file.h"
#include "common/tool.h"
#include "hull_space.h"

#include <inttypes.h>

static const char help[] =
    "Usage: soak FILE.hull [--ticks COUNT] [--seed NUMBER]\n"
    "\n"
    "Sends seeded bots running and jumping through a map. Fails if one is ever inside a solid,\n"
    "outside the closed space where it started, wedged, or stalled with its way open.\n"
    "\n"
    "  --ticks COUNT  moves of one bot, in all (500000)\n"
    "  --seed NUMBER  (1)\n";

static const char *const fault_names[SOAK_FAULT_KINDS] = {"inside", "outside", "wedged", "stalled"};

static void print_vec3(const char *label, hull_vec3 v)
{
    printf(" %s %.9g %.9g %.9g", label, (double)v.x, (double)v.y, (double)v.z);
}

static void print_fault(soak_fault fault, const soak_bot *before, const soak_bot *after,
                        float seconds)
{
    const hull_shape *shape = &before->def.shape;
    printf("%s: %s", fault_names[fault], shape->kind == HULL_SHAPE_BOX ? "box" : "capsule");
    print_vec3("from", shape->mins);
    print_vec3("to", shape->maxs);
    printf(" radius %.9g, %s", (double)shape->radius,
           before->def.flying ? "swimming" : (before->mover.grounded ? "walking" : "falling"));
    print_vec3("at", before->mover.position);
    print_vec3("with velocity", before->mover.velocity);
    printf(" for %.9g s,", (double)seconds);
    print_vec3("ended at", after->mover.position);
    printf("\n");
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
