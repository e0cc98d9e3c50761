/* Works out what is drawn, what hides what, and where textures lie. */
#include "base/heap.h"
#include "base/number.h"
#include "base/text.h"
#include "parse/alignment.h"
#include "parse/input_limits.h"
#include "reader.h"

/* As in ericw-tools, in degrees. It keeps a right angle sharp. */
#define USUAL_SMOOTHING_ANGLE 89.0

/* A solid with no other contents is only a volume. */
#define INVISIBLE_CONTENTS                                                                         \
    (HULL_CONTENTS_TRIGGER | HULL_CONTENTS_MARKER | HULL_CONTENTS_LADDER |                         \
     HULL_CONTENTS_BOT_CLIP | HULL_CONTENTS_FOG)

static draw_style style_in_entity(const face_meaning *face, const destination *to)
{
    draw_style own = to->meaning.settings.draw;
    return own && face->draw != DRAW_NONE ? own : face->draw;
}

render_state render_state_for(const face_meaning *face, const destination *to, uint32_t contents)
{
    draw_style style = style_in_entity(face, to);
    bool is_sky = face->flags & HULL_SURFACE_SKY, is_liquid = contents & HULL_MASK_LIQUID;
    bool is_see_through =
        style == DRAW_SEE_THROUGH || is_liquid || (contents & HULL_CONTENTS_WINDOW);
    /* Quake 2's sky says no_draw too, as the game draws it in a way of its own. */
    return (render_state){
        .flags = (uint8_t)((is_sky ? HULL_MESH_SKY : 0) | (is_liquid ? HULL_MESH_TWO_SIDED : 0) |
                           (is_see_through ? HULL_MESH_SEE_THROUGH : 0)),
        .is_drawn = style != DRAW_NONE && (contents & ~INVISIBLE_CONTENTS) &&
                    (is_sky || face->draw == DRAW_OPAQUE || !(face->flags & HULL_SURFACE_NO_DRAW))};
}

static float as_coordinate(double value)
{
    return fabs(value) <= LIMIT_PLANE_NUMBER ? round_to_float(value) : 0;
}

static void set_alignment(face_attributes *face, texture_alignment alignment,
                          const transform *where)
{
    face->render.is_in_texels = alignment.is_in_texels;
    for (int i = 0; i < 2; i++) {
        dvec3 axis = transform_gradient(where, alignment.axes[i]);
        for (int k = 0; k < 3; k++)
            face->axes[i][k] = as_coordinate(axis.at[k]);
        face->offsets[i] = as_coordinate(alignment.offsets[i] - dvec_dot(axis, where->offset));
    }
}

face_attributes read_smoothing(const map_document *document, const map_entity *entity,
                               face_attributes inherited)
{
    double angle = 0, group = 0, sine, cosine;
    number_read_list(document_value(document, entity, "_phong_angle"), &angle, 1);
    number_read_list(document_value(document, entity, "_phong_group"), &group, 1);
    if (!(angle > 0) && !is_switched_on(document_value(document, entity, "_phong")))
        return inherited;
    hull_sin_cos(angle > 0 ? dmin(angle, 180) : USUAL_SMOOTHING_ANGLE, &sine, &cosine);
    return (face_attributes){.smoothing_threshold = (float)cosine,
                             .smoothing_group = (uint32_t)dclamp(group, 0, UINT32_MAX)};
}

void add_brush_attributes(reader *job, const loaded_map *map, const map_brush *brush,
                          const destination *to, const transform *where)
{
    level *result = job->result;
    const level_brush *added = &arrlast(result->brushes);
    arrsetlen(result->face_attributes, arrlenu(result->faces));
    face_attributes *attributes = &result->face_attributes[added->first_face];
    bool shows_through = false, has_body = false;
    for (uint32_t i = 0; i < added->face_count; i++) {
        uint32_t source = job->kept_faces[i];
        const face_meaning *face = &brush_material(&job->materials, source)->meaning;
        attributes[i] = to->smoothing;
        attributes[i].render = render_state_for(face, to, added->contents);
        if (attributes[i].render.is_drawn)
            set_alignment(&attributes[i], read_alignment(&map->document, &brush->faces[source]),
                          where);
        draw_style style = style_in_entity(face, to);
        shows_through |=
            style == DRAW_SEE_THROUGH ||
            (attributes[i].render.is_drawn && (attributes[i].render.flags & HULL_MESH_SEE_THROUGH));
        has_body |= style <= DRAW_OPAQUE;
    }
    for (uint32_t i = 0; i < added->face_count; i++)
        attributes[i].render.is_opaque =
            (added->contents & (HULL_CONTENTS_SOLID | HULL_CONTENTS_SKY)) && has_body &&
            !shows_through;
}

static render_state as_prop(render_state own)
{
    own.flags |= HULL_MESH_PROP | HULL_MESH_TWO_SIDED;
    own.is_in_texels = true;
    return own;
}

void add_prop_face_attributes(reader *job, render_state own)
{
    transform identity = transform_identity();
    face_attributes face = {as_prop(own), .smoothing_threshold = 1};
    set_alignment(&face, plain_alignment(arrlast(job->result->faces).plane.normal), &identity);
    arrput(job->result->face_attributes, face);
}

void add_prop_triangle_attributes(reader *job, render_state own, bool is_mirrored)
{
    const dvec3 *at = arrlast(job->result->triangles).corners;
    dvec3 normal = dvec_unit(dvec_cross(dvec_sub(at[1], at[0]), dvec_sub(at[2], at[0])));
    texture_alignment alignment = plain_alignment(normal);
    triangle_attributes triangle = {as_prop(own), .is_reversed = is_mirrored};
    for (int i = 0; i < 3; i++)
        triangle.corners[i] =
            (vertex_attributes){dvec_round_normal(dvec_scale(normal, is_mirrored ? -1 : 1)),
                                {as_coordinate(dvec_dot(alignment.axes[0], at[i])),
                                 as_coordinate(dvec_dot(alignment.axes[1], at[i]))}};
    arrput(job->result->triangle_attributes, triangle);
}
