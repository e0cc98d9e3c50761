/* How a player fits at a point: what it is stuck in, or what it presses on. */
#include "common/scenes.h"
#include "geometry.h"
#include "hull_mover.h"
#include "listings.h"
#include "playable/player.h"

#define MOST_CONTACTS 32u
/* Consoles print a position rounded, so what is this near counts as touching. */
#define TOUCHING_DISTANCE 1.0f

typedef struct fit {
    hull_overlap inside[MOST_CONTACTS], touching[MOST_CONTACTS];
    uint32_t inside_count, touching_count;
    bool fits, has_way_out;
    hull_vec3 free_position;
} fit;

static fit try_fit(const records *hull, hull_vec3 point, hull_shape shape)
{
    hull_scene *scene = scene_on_heap(hull->model_count);
    hull_scene_add_map(scene, hull->world);
    hull_query body = {.start = point,
                       .shape = shape,
                       .channel = {.blocks = HULL_MASK_PLAYER, .overlaps = HULL_MASK_ALL}};
    fit found = {0};
    hull_list inside = hull_scene_list_overlaps(scene, &body, found.inside, MOST_CONTACTS);
    found.inside_count = inside.count;
    found.fits = !inside.blocked;
    hull_mover freed = {0};
    found.has_way_out = hull_mover_place(scene, &(hull_mover_def){.shape = shape, .flying = true},
                                         &freed, point, NULL);
    found.free_position = freed.position;

    body.shape = grown_shape(shape, TOUCHING_DISTANCE);
    body.channel.overlaps = 0;
    uint32_t count = hull_scene_list_overlaps(scene, &body, found.touching, MOST_CONTACTS).count;
    for (uint32_t i = 0; i < count; i++) {
        bool is_inside = false;
        for (uint32_t k = 0; k < found.inside_count; k++)
            is_inside |= found.inside[k].solid == found.touching[i].solid;
        if (!is_inside)
            found.touching[found.touching_count++] = found.touching[i];
    }
    heap_free(scene);
    return found;
}

static void print_contact(output *out, const records *hull, const hull_overlap *contact)
{
    print_solid_title(out, hull, contact->solid);
    output_text(out, "\n      which it leaves along ");
    output_vec3(out, tidy_point(dvec_from(contact->direction)));
    output_char(out, '\n');
}

void print_fit(output *out, const records *hull, hull_vec3 point, hull_shape shape)
{
    fit found = try_fit(hull, point, shape);
    output_text(out, found.fits ? "A player fits there" : "A player is stuck there");
    if (!found.fits && found.has_way_out) {
        output_text(out, ", and would be free at ");
        output_vec3(out, tidy_point(dvec_from(found.free_position)));
    }
    output_text(out, found.inside_count + found.touching_count > 0 ? ":\n" : ".\n");
    for (uint32_t i = 0; i < found.inside_count; i++) {
        output_format(out, "  %.6g inside ", (double)found.inside[i].depth);
        print_contact(out, hull, &found.inside[i]);
    }
    for (uint32_t i = 0; i < found.touching_count; i++) {
        output_text(out, "  touching ");
        print_contact(out, hull, &found.touching[i]);
    }
}

static void json_contacts(json *writer, const char *key, const records *hull,
                          const hull_overlap *contacts, uint32_t count, bool has_depths)
{
    json_begin_array(writer, key);
    for (uint32_t i = 0; i < count; i++) {
        json_begin_object(writer, NULL);
        if (has_depths) {
            json_float(writer, "depth", contacts[i].depth);
            json_bool(writer, "blocks", contacts[i].blocks);
        }
        json_vec3(writer, "direction", tidy_point(dvec_from(contacts[i].direction)));
        json_solid_members(writer, hull, contacts[i].solid);
        json_end_object(writer);
    }
    json_end_array(writer);
}

void json_fit(json *writer, const records *hull, hull_vec3 point, hull_shape shape)
{
    fit found = try_fit(hull, point, shape);
    json_begin_object(writer, "player");
    json_bool(writer, "fits", found.fits);
    if (found.has_way_out)
        json_vec3(writer, "free_position", found.free_position);
    else
        json_null(writer, "free_position");
    json_contacts(writer, "inside", hull, found.inside, found.inside_count, true);
    json_contacts(writer, "touching", hull, found.touching, found.touching_count, false);
    json_end_object(writer);
}
