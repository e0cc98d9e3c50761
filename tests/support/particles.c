#include "particles.h"

#include "hull_space.h"

#define TICKS 600
#define TICK_SECONDS (1.0 / 60)
#define GRAVITY 800.0
#define BOUNCES_IN_A_TICK 4

typedef struct particle {
    hull_query line; /* Its last. */
    hull_hit hit;
    dvec3 velocity;
    double restitution; /* Zero slides. */
    uint32_t line_count;
    uint32_t stride; /* Lines from one that is examined to the next. */
} particle;

static void fly_for_a_tick(particle *flier, survey *tally, const hull_world *world)
{
    flier->velocity.z -= GRAVITY * TICK_SECONDS;
    double seconds = TICK_SECONDS;
    for (int bounce = 0; bounce < BOUNCES_IN_A_TICK; bounce++) {
        flier->line.start = flier->hit.position;
        flier->line.end =
            dvec_round(dvec_along(dvec_from(flier->line.start), flier->velocity, seconds));
        if (++flier->line_count % flier->stride == 0)
            flier->hit = survey_query(tally, &flier->line);
        else
            hull_trace(world, &flier->line, &flier->hit);
        if (!flier->hit.blocked || flier->hit.started_inside)
            return;
        dvec3 normal = dvec_from(flier->hit.normal);
        double into = dvec_dot(flier->velocity, normal);
        flier->velocity = dvec_along(flier->velocity, normal, -(1 + flier->restitution) * into);
        seconds *= 1 - flier->hit.fraction;
    }
}

static bool stays_in_the_open(particle flier, survey *tally, const hull_world *world)
{
    hull_model model;
    hull_get_model(world, 0, &model);
    for (int tick = 0; tick < TICKS; tick++) {
        fly_for_a_tick(&flier, tally, world);
        hull_vec3 at = flier.hit.position;
        if (flier.hit.started_inside || !hull_aabbs_touch(model.bounds, (hull_aabb){at, at}))
            return false;
    }
    hull_query last = flier.line;
    last.start = flier.hit.position;
    return !hull_overlaps(world, &last);
}

bool survey_particle(survey *tally, const hull_world *world, random_state *random, hull_shape shape,
                     hull_vec3 start)
{
    particle flier = {.line = {.shape = shape, .channel.blocks = HULL_MASK_SEAL},
                      .hit.position = start,
                      .stride = 256};
    flier.velocity = random_direction(random);
    flier.velocity = dvec_scale(flier.velocity, random_between(random, 100, 2000));
    flier.restitution = random_below(random, 4) / 3.0;
    flier.line_count = random_below(random, flier.stride);
    if (stays_in_the_open(flier, tally, world))
        return true;
    flier.stride = 1;
    return stays_in_the_open(flier, tally, world);
}
