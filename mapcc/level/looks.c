/* Works out what is drawn, what hides what, and where textures lie. */
#include "base/heap.h"
#include "base/number.h"
#include "base/text.h"
#include "parse/alignment.h"
#include "parse/input_limits.h"
#include "reader.h"
#include "textures/finder.h"

#include <string.h>

/* As in ericw-tools, in degrees. It keeps a right angle sharp. */
#define USUAL_SMOOTHING_ANGLE 89.0

/* A solid with no other contents is only a volume. */
#define UNSEEN_CONTENTS                                                                            \
    (HULL_CONTENTS_TRIGGER | HULL_CONTENTS_MARKER | HULL_CONTENTS_LADDER |                         \
     HULL_CONTENTS_BOT_CLIP | HULL_CONTENTS_FOG)

enum {
    ASSUMED_TEXTURE_SIZE = 64
};

static draw_style style_in_entity(const face_meaning *face, const destination *to)
{
    draw_style own = to->meaning.settings.draw;
    return own && face->draw != DRAW_NONE ? own : face->draw;
}

look look_of(const face_meaning *face, const destination *to, uint32_t contents)
{
    draw_style style = style_in_entity(face, to);
    bool is_sky = face->flags & HULL_SURFACE_SKY, is_liquid = contents & HULL_MASK_LIQUID;
    bool is_see_through =
        style == DRAW_SEE_THROUGH || is_liquid || (contents & HULL_CONTENTS_WINDOW);
    /* Quake 2's sky says no_draw too, as the game draws it in a way of its own. */
    return (look){
        .flags = (uint8_t)((is_sky ? HULL_MESH_SKY : 0) | (is_liquid ? HULL_MESH_TWO_SIDED : 0) |
                           (is_see_through ? HULL_MESH_SEE_THROUGH : 0)),
        .is_drawn = style != DRAW_NONE && (contents & ~UNSEEN_CONTENTS) &&
                    (is_sky || face->draw == DRAW_OPAQUE || !(face->flags & HULL_SURFACE_NO_DRAW))};
}

static float as_coordinate(double value)
{
    return fabs(value) <= LIMIT_PLANE_NUMBER ? round_to_float(value) : 0;
}

static void set_alignment(face_look *face, texture_alignment alignment, const placement *where)
{
    face->look.is_in_texels = alignment.is_in_texels;
    for (int i = 0; i < 2; i++) {
        dvec3 axis = place_gradient(where, alignment.axes[i]);
        for (int k = 0; k < 3; k++)
            face->axes[i][k] = as_coordinate(axis.at[k]);
        face->offsets[i] = as_coordinate(alignment.offsets[i] - dvec_dot(axis, where->offset));
    }
}

face_look read_smoothing(const map_document *document, const map_entity *entity,
                         face_look inherited)
{
    double angle = 0, group = 0, sine, cosine;
    number_read_list(document_value(document, entity, "_phong_angle"), &angle, 1);
    number_read_list(document_value(document, entity, "_phong_group"), &group, 1);
    if (!(angle > 0) && !is_switched_on(document_value(document, entity, "_phong")))
        return inherited;
    hull_sin_cos(angle > 0 ? dmin(angle, 180) : USUAL_SMOOTHING_ANGLE, &sine, &cosine);
    return (face_look){.smoothing_threshold = (float)cosine,
                       .smoothing_group = (uint32_t)dclamp(group, 0, UINT32_MAX)};
}

void add_brush_looks(reader *job, const loaded_map *map, const map_brush *brush,
                     const destination *to, const placement *where)
{
    level *result = job->result;
    const level_brush *added = &arrlast(result->brushes);
    arrsetlen(result->face_looks, arrlenu(result->faces));
    face_look *looks = &result->face_looks[added->first_face];
    bool shows_through = false, has_body = false;
    for (uint32_t i = 0; i < added->face_count; i++) {
        uint32_t source = job->kept_faces[i];
        const face_meaning *face = &brush_material(&job->materials, source)->meaning;
        looks[i] = to->smoothing;
        looks[i].look = look_of(face, to, added->contents);
        if (looks[i].look.is_drawn)
            set_alignment(&looks[i], read_alignment(&map->document, &brush->faces[source]), where);
        draw_style style = style_in_entity(face, to);
        shows_through |= style == DRAW_SEE_THROUGH ||
                         (looks[i].look.is_drawn && (looks[i].look.flags & HULL_MESH_SEE_THROUGH));
        has_body |= style <= DRAW_OPAQUE;
    }
    for (uint32_t i = 0; i < added->face_count; i++)
        looks[i].look.is_opaque = (added->contents & (HULL_CONTENTS_SOLID | HULL_CONTENTS_SKY)) &&
                                  has_body && !shows_through;
}

static look look_of_prop(look own)
{
    own.flags |= HULL_MESH_PROP | HULL_MESH_TWO_SIDED;
    own.is_in_texels = true;
    return own;
}

void add_prop_face_look(reader *job, look own)
{
    placement unmoved = placement_shift(dvec(0, 0, 0));
    face_look face = {look_of_prop(own), .smoothing_threshold = 1};
    set_alignment(&face, plain_alignment(arrlast(job->result->faces).plane.normal), &unmoved);
    arrput(job->result->face_looks, face);
}

void add_prop_triangle_look(reader *job, look own, bool is_mirrored)
{
    const dvec3 *at = arrlast(job->result->triangles).corners;
    dvec3 normal = dvec_unit(dvec_cross(dvec_sub(at[1], at[0]), dvec_sub(at[2], at[0])));
    texture_alignment alignment = plain_alignment(normal);
    triangle_look triangle = {look_of_prop(own), .is_reversed = is_mirrored};
    for (int i = 0; i < 3; i++)
        triangle.corners[i] =
            (corner_look){dvec_round_normal(dvec_scale(normal, is_mirrored ? -1 : 1)),
                          {as_coordinate(dvec_dot(alignment.axes[0], at[i])),
                           as_coordinate(dvec_dot(alignment.axes[1], at[i]))}};
    arrput(job->result->triangle_looks, triangle);
}

typedef enum surface_use {
    USE_NONE,
    USE_IN_REPEATS,
    USE_IN_TEXELS
} surface_use;

static void note_use(surface_use *use, look own)
{
    surface_use own_use = own.is_in_texels ? USE_IN_TEXELS : USE_IN_REPEATS;
    if (own.is_drawn && !(own.flags & HULL_MESH_PROP) && own_use > *use)
        *use = own_use;
}

/* The main map's come first. */
static void add_wads_of_maps(const reader *job, texture_finder *finder)
{
    for (size_t i = 0; i < arrlenu(job->files); i++) {
        const loaded_map *map = job->files[i].map;
        if (!map || arrlenu(map->document.entities) == 0)
            continue;
        const map_entity *world = &map->document.entities[map->world == HULL_NONE ? 0 : map->world];
        finder_add_wad_key(finder, document_value(&map->document, world, "wad"), map->file);
    }
}

static void note_missing_textures(diagnostics *messages, const intern_table *names, const char *wad)
{
    if (names->count == 0 || messages->error_count > 0)
        return;
    diagnose(messages, SEVERITY_NOTE, (source_place){0},
             "%u texture%s, such as '%.80s', %s not found, and taken as 64 by 64; say where with "
             "--textures%s%.200s%s",
             names->count, names->count == 1 ? "" : "s", intern_key(names, 0),
             names->count == 1 ? "is" : "are", wad ? " (there is no '" : "", wad ? wad : "",
             wad ? "')" : "");
}

void measure_textures(reader *job)
{
    level *result = job->result;
    size_t count = arrlenu(job->materials.surfaces);
    surface_use *uses = heap_zeros(count, sizeof *uses);
    for (size_t i = 0; i < arrlenu(result->face_looks); i++)
        note_use(&uses[result->faces[i].surface], result->face_looks[i].look);
    for (size_t i = 0; i < arrlenu(result->triangle_looks); i++)
        note_use(&uses[result->triangles[i].surface], result->triangle_looks[i].look);

    texture_finder finder;
    finder_start(&finder, &job->sources);
    add_wads_of_maps(job, &finder);
    intern_table missing = {0};
    for (size_t i = 0; i < count; i++) {
        const char *texture = job->materials.surfaces[i].texture;
        surface_look surface = {shaders_find_image(&job->materials.shaders, texture),
                                ASSUMED_TEXTURE_SIZE, ASSUMED_TEXTURE_SIZE, false};
        found_texture found;
        if (uses[i] != USE_NONE && find_texture(&finder, surface.image, texture, &found))
            surface = (surface_look){surface.image, found.width, found.height, true};
        else if (uses[i] == USE_IN_TEXELS)
            intern_add(&missing, texture, strlen(texture));
        arrput(result->surface_looks, surface);
    }
    note_missing_textures(job->messages, &missing, finder.missing_wad);
}
