/* Solids as a Wavefront OBJ file: an object for each model and contents. */
#include "exports.h"
#include "geometry.h"

#include <ctype.h>

typedef struct obj_writer {
    output *out;
    const records *hull;
    const obj_options *options;
    solid_shape shape;
    uint64_t corner_count;
} obj_writer;

/* OBJ has no quoting, so a name keeps only what is safe in one word. */
static void write_name(output *out, const char *name)
{
    for (; *name; name++) {
        bool is_safe = (unsigned char)*name < 128 && isalnum((unsigned char)*name);
        output_char(out, (char)(is_safe ? *name : '_'));
    }
}

static void write_contents_name(const obj_writer *writer, uint32_t contents)
{
    for (uint32_t bit = 0; contents != 0; bit++, contents >>= 1) {
        if (contents & 1) {
            write_name(writer->out, writer->hull->contents_names.of[bit]);
            output_text(writer->out, contents > 1 ? "+" : "");
        }
    }
}

static void begin_group(const obj_writer *writer, uint32_t model, uint32_t contents)
{
    output_format(writer->out, "o model%u.", model);
    write_name(writer->out, classname_of(writer->hull, writer->hull->models[model].entity));
    output_char(writer->out, '.');
    write_contents_name(writer, contents);
    output_text(writer->out, "\nusemtl ");
    write_contents_name(writer, contents);
    output_char(writer->out, '\n');
}

static void write_solid(obj_writer *writer, uint32_t solid)
{
    output *out = writer->out;
    solid_shape *shape = &writer->shape;
    if (writer->options->is_grown)
        shape_build_grown(shape, writer->hull, solid, writer->options->box);
    else
        shape_build(shape, writer->hull, solid);

    output_format(out, "# solid %u, line %u\n", solid, writer->hull->details[solid].source_line);
    for (size_t i = 0; i < arrlenu(shape->corners); i++) {
        hull_vec3 corner = tidy_point(shape->corners[i]);
        output_text(out, "v ");
        output_vec3(out,
                    writer->options->z_is_up ? corner : (hull_vec3){corner.x, corner.z, -corner.y});
        output_char(out, '\n');
    }
    bool is_flat = arrlenu(shape->corners) == 3;
    for (size_t i = 0; i < (is_flat ? 1 : arrlenu(shape->faces)); i++) {
        const solid_face *face = &shape->faces[i];
        output_char(out, 'f');
        for (uint32_t k = 0; k < face->index_count; k++) {
            output_char(out, ' ');
            output_count(out, writer->corner_count + shape->indices[face->first_index + k] + 1);
        }
        output_char(out, '\n');
    }
    writer->corner_count += arrlenu(shape->corners);
}

static void write_group(obj_writer *writer, uint32_t model, uint32_t contents)
{
    const hull_file_model *record = &writer->hull->models[model];
    bool has_begun = false;
    for (uint32_t i = record->first_solid; i < record->first_solid + record->solid_count; i++) {
        if (writer->hull->solids[i].contents != contents)
            continue;
        if (!has_begun)
            begin_group(writer, model, contents);
        has_begun = true;
        write_solid(writer, i);
    }
}

void export_obj(output *out, const records *hull, const obj_options *options)
{
    output_text(out, options->z_is_up ? "# Collision solids, in map units, Z up.\n"
                                      : "# Collision solids, in map units, Y up: x z -y.\n");
    if (options->is_grown) {
        output_text(out, "# Grown by the box ");
        print_bounds(out, options->box);
        output_text(out, ": its origin cannot enter them.\n");
    }
    obj_writer writer = {.out = out, .hull = hull, .options = options};
    for (uint32_t model = 0; model < hull->model_count; model++) {
        for (size_t i = 0; i < arrlenu(hull->kinds); i++) {
            if (hull->kinds[i].contents & options->contents)
                write_group(&writer, model, hull->kinds[i].contents);
        }
    }
    shape_free(&writer.shape);
}
