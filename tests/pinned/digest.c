#include "digest.h"

#include <string.h>

#define FNV_OFFSET 0xCBF29CE484222325u
#define FNV_PRIME 0x100000001B3u

digest digest_begin(void)
{
    return (digest){FNV_OFFSET};
}

void digest_bytes(digest *sum, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        sum->value = (sum->value ^ ((const uint8_t *)bytes)[i]) * FNV_PRIME;
}

void digest_number(digest *sum, uint64_t number)
{
    digest_bytes(sum, &number, sizeof number);
}

static void digest_float(digest *sum, float number)
{
    digest_bytes(sum, &number, sizeof number);
}

void digest_vec3(digest *sum, hull_vec3 vector)
{
    digest_bytes(sum, &vector, sizeof vector);
}

void digest_hit(digest *sum, const hull_hit *hit)
{
    digest_float(sum, hit->fraction);
    digest_vec3(sum, hit->position);
    digest_vec3(sum, hit->point);
    digest_vec3(sum, hit->normal);
    const uint64_t numbers[] = {hit->contents,       hit->surface_flags, hit->surface, hit->solid,
                                hit->model,          hit->entity,        hit->object,  hit->blocked,
                                hit->started_inside, hit->refused};
    digest_bytes(sum, numbers, sizeof numbers);
    digest_bytes(sum, hit->texture, strlen(hit->texture) + 1);
}

static void digest_list(digest *sum, hull_list list)
{
    const uint32_t numbers[] = {list.count, list.truncated, list.blocked, list.refused};
    digest_bytes(sum, numbers, sizeof numbers);
}

void digest_crossings(digest *sum, hull_list list, const hull_crossing *crossings)
{
    digest_list(sum, list);
    for (const hull_crossing *crossing = crossings; crossing < crossings + list.count; crossing++) {
        digest_hit(sum, &crossing->entry);
        digest_float(sum, crossing->exit_fraction);
        digest_vec3(sum, crossing->exit_position);
        digest_vec3(sum, crossing->exit_normal);
        digest_number(sum, crossing->exit_surface);
        digest_float(sum, crossing->clear_fraction);
        digest_number(sum, crossing->ended_inside);
    }
}

void digest_overlaps(digest *sum, hull_list list, const hull_overlap *overlaps)
{
    digest_list(sum, list);
    for (const hull_overlap *overlap = overlaps; overlap < overlaps + list.count; overlap++) {
        digest_vec3(sum, overlap->direction);
        digest_float(sum, overlap->depth);
        const uint64_t numbers[] = {overlap->object, overlap->solid,    overlap->model,
                                    overlap->entity, overlap->contents, overlap->blocks};
        digest_bytes(sum, numbers, sizeof numbers);
    }
}

void digest_mover(digest *sum, const hull_mover *mover, const hull_mover_report *report)
{
    digest_vec3(sum, mover->position);
    digest_vec3(sum, mover->velocity);
    digest_vec3(sum, mover->ground.normal);
    digest_vec3(sum, mover->ground.point);
    digest_vec3(sum, report->carried);
    digest_float(sum, report->stepped);
    digest_float(sum, report->stepped_down);
    digest_float(sum, report->landing_speed);
    const uint64_t numbers[] = {mover->grounded, mover->ground.object, report->landed,
                                report->crushed, report->refused,      report->contact_count};
    digest_bytes(sum, numbers, sizeof numbers);
    for (uint32_t i = 0; i < report->contact_count; i++)
        digest_hit(sum, &report->contacts[i]);
}
