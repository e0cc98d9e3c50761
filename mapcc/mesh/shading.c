#include "shading.h"

#include "base/heap.h"

/* Normals with a greater cosine are one. A side of a shape that is cut into several faces must
 * count only once towards a smooth normal, or the cuts would tilt it. */
#define SAME_SIDE 0.999999

enum {
    MOST_SMOOTHED_SIDES = 256 /* At one point, as at a cone's tip. Further ones are passed over. */
};

struct smooth_corner {
    uint32_t face;
    uint32_t earlier; /* At the same point, counting from 1. Zero ends the list. */
};

shading shading_start(const outlines *shapes, uint32_t model)
{
    shading shades = {.shapes = shapes,
                      .origin = dvec_load(shapes->input->solids->models[model].origin)};
    for (size_t i = 0; i < arrlenu(shapes->edges); i++) {
        const outline_edge *edge = &shapes->edges[i];
        uint32_t face = shapes->fragments[edge->owner].source.face;
        if (face == HULL_NONE || attributes_of_face(shapes->input, face)->smoothing_threshold >= 1)
            continue;
        if (!shades.latest)
            shades.latest = heap_zeros(arrlenu(shapes->points), sizeof *shades.latest);
        arrput(shades.corners, ((struct smooth_corner){face, shades.latest[edge->from]}));
        shades.latest[edge->from] = (uint32_t)arrlenu(shades.corners);
    }
    return shades;
}

void shading_free(shading *shades)
{
    heap_free(shades->latest);
    arrfree(shades->corners);
}

static dvec3 smooth_normal(const shading *shades, uint32_t face, uint32_t point)
{
    const mesh_input *input = shades->shapes->input;
    const face_attributes *own = attributes_of_face(input, face);
    dvec3 flat = input->solids->exact_faces[face].plane.normal, sum = dvec(0, 0, 0);
    dvec3 sides[MOST_SMOOTHED_SIDES];
    uint32_t count = 0, next = own->smoothing_threshold < 1 ? shades->latest[point] : 0;
    for (; next > 0 && count < MOST_SMOOTHED_SIDES; next = shades->corners[next - 1].earlier) {
        uint32_t other_face = shades->corners[next - 1].face;
        const face_attributes *other = attributes_of_face(input, other_face);
        dvec3 normal = input->solids->exact_faces[other_face].plane.normal;
        bool counts = other->smoothing_group == own->smoothing_group &&
                      dvec_dot(normal, flat) >=
                          dmax(own->smoothing_threshold, other->smoothing_threshold) * SAME_SIDE;
        for (uint32_t i = 0; i < count && counts; i++)
            counts = dvec_dot(sides[i], normal) < SAME_SIDE;
        if (counts) {
            sides[count++] = normal;
            sum = dvec_add(sum, normal);
        }
    }
    return dvec_dot(sum, flat) > 1 - SAME_SIDE ? dvec_unit(sum) : flat;
}

static vertex_attributes attributes_on_face(const shading *shades, uint32_t face, uint32_t point)
{
    const face_attributes *own = attributes_of_face(shades->shapes->input, face);
    dvec3 at = dvec_add(shades->shapes->points[point], shades->origin);
    vertex_attributes corner = {.normal = dvec_round_normal(smooth_normal(shades, face, point))};
    for (int i = 0; i < 2; i++)
        corner.coordinates[i] =
            round_to_float(dvec_dot(dvec_load(own->axes[i]), at) + own->offsets[i]);
    return corner;
}

/* A point that is not one of its corners is on an edge, where a neighbour has a corner. */
static vertex_attributes attributes_on_triangle(const mesh_input *input, uint32_t solid,
                                                dvec3 point)
{
    const vertex_attributes *corners =
        input->source->triangle_attributes[triangle_of_solid(input, solid)].corners;
    dvec3 spokes[3], normal = dvec(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        spokes[i] = dvec_sub(dvec_load(input->solids->solids[solid].triangle.corners[i]), point);
        if (dvec_reach(spokes[i]) <= input->weld_distance)
            return corners[i];
    }
    double total = 0, coordinates[2] = {0, 0};
    for (int i = 0; i < 3; i++) {
        double weight = dvec_length(dvec_cross(spokes[(i + 1) % 3], spokes[(i + 2) % 3]));
        total += weight;
        normal = dvec_along(normal, dvec_from(corners[i].normal), weight);
        for (int k = 0; k < 2; k++)
            coordinates[k] += weight * corners[i].coordinates[k];
    }
    if (total == 0)
        return corners[0];
    return (vertex_attributes){
        dvec_round_normal(dvec_unit(normal)),
        {round_to_float(coordinates[0] / total), round_to_float(coordinates[1] / total)}};
}

hull_mesh_vertex shade_point(const shading *shades, face_ref source, uint32_t point)
{
    const mesh_input *input = shades->shapes->input;
    dvec3 at = shades->shapes->points[point];
    vertex_attributes corner = source.face != HULL_NONE
                                   ? attributes_on_face(shades, source.face, point)
                                   : attributes_on_triangle(input, source.solid, at);
    if (dvec_reach(dvec_from(corner.normal)) == 0)
        corner.normal = dvec_round_normal(plane_of(input, source).normal);
    /* Adding zero makes a negative zero positive, so that vertices that are equal have the same
     * bits. */
    hull_mesh_vertex vertex = {dvec_round(dvec_add(at, dvec(0, 0, 0))), corner.normal,
                               corner.coordinates[0] + 0.0f, corner.coordinates[1] + 0.0f};
    if (render_state_of(input, source).is_in_texels) {
        const surface_image *surface = &input->source->surface_images[surface_of(input, source)];
        vertex.u = round_to_float((double)vertex.u / surface->width);
        vertex.v = round_to_float((double)vertex.v / surface->height);
    }
    return vertex;
}
