#include "glb.h"

#include "mapcc/base/heap.h"
#include "src/base/vector.h"

/* OpenGL's numbers, which glTF uses. */
enum {
    NO_TARGET = 0,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963
};

enum {
    HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8
};

json *glb_begin(glb *file, glb_list list, uint32_t *index)
{
    json *writer = &file->writers[list];
    writer->out = &file->lists[list];
    if (index)
        *index = file->counts[list];
    file->counts[list]++;
    json_begin_object(writer, NULL);
    return writer;
}

static void pad_to_word(output *out, char filler)
{
    while (out->size % sizeof(uint32_t) != 0)
        output_char(out, filler);
}

static uint32_t add_view(glb *file, const void *bytes, size_t size, uint32_t target)
{
    uint32_t index;
    json *view = glb_begin(file, GLB_BUFFER_VIEWS, &index);
    json_count(view, "buffer", 0);
    json_count(view, "byteOffset", file->data.size);
    json_count(view, "byteLength", size);
    if (target != NO_TARGET)
        json_count(view, "target", target);
    json_end_object(view);
    output_bytes(&file->data, bytes, size);
    pad_to_word(&file->data, '\0');
    return index;
}

static json *begin_accessor(glb *file, uint32_t view, uint32_t component, uint32_t count,
                            uint32_t width, uint32_t *index)
{
    json *accessor = glb_begin(file, GLB_ACCESSORS, index);
    json_count(accessor, "bufferView", view);
    json_count(accessor, "componentType", component);
    json_count(accessor, "count", count);
    json_string(accessor, "type", width == 1 ? "SCALAR" : width == 2 ? "VEC2" : "VEC3");
    return accessor;
}

uint32_t glb_add_floats(glb *file, const float *numbers, uint32_t count, uint32_t width)
{
    uint32_t index,
        view = add_view(file, numbers, (size_t)count * width * sizeof *numbers, ARRAY_BUFFER);
    json *accessor = begin_accessor(file, view, FLOAT, count, width, &index);
    /* Positions must have their bounds. */
    if (width == 3) {
        dvec3 mins = dvec_load(numbers), maxs = mins;
        for (size_t i = 1; i < count; i++) {
            mins = dvec_min(mins, dvec_load(&numbers[3 * i]));
            maxs = dvec_max(maxs, dvec_load(&numbers[3 * i]));
        }
        json_vec3(accessor, "min", dvec_round(mins));
        json_vec3(accessor, "max", dvec_round(maxs));
    }
    json_end_object(accessor);
    return index;
}

uint32_t glb_add_indices(glb *file, const uint32_t *indices, uint32_t count)
{
    uint32_t index, view = add_view(file, indices, count * sizeof *indices, ELEMENT_ARRAY_BUFFER);
    json_end_object(begin_accessor(file, view, UNSIGNED_INT, count, 1, &index));
    return index;
}

uint32_t glb_add_image(glb *file, const char *name, const char *mime_type, const void *bytes,
                       size_t size)
{
    uint32_t index, view = add_view(file, bytes, size, NO_TARGET);
    json *image = glb_begin(file, GLB_IMAGES, &index);
    json_string(image, "name", name);
    json_string(image, "mimeType", mime_type);
    json_count(image, "bufferView", view);
    json_end_object(image);
    json *texture = glb_begin(file, GLB_TEXTURES, NULL);
    json_count(texture, "source", index);
    json_end_object(texture);
    return index;
}

/* glTF allows no empty list. */
static void write_document(glb *file, output *text)
{
    static const char *const names[GLB_LIST_COUNT] = {
        "nodes", "meshes", "materials", "textures", "images", "accessors", "bufferViews"};
    output_text(text,
                "{\"asset\":{\"version\":\"2.0\",\"generator\":\"hulldump " HULL_VERSION "\"},"
                "\"scene\":0,\"scenes\":[{\"nodes\":[");
    for (size_t i = 0; i < arrlenu(file->roots); i++)
        output_format(text, "%s%u", i > 0 ? "," : "", file->roots[i]);
    output_text(text, "]}]");
    for (size_t list = 0; list < GLB_LIST_COUNT; list++) {
        if (file->counts[list] == 0)
            continue;
        output_format(text, ",\"%s\":[", names[list]);
        output_bytes(text, file->lists[list].bytes, file->lists[list].size);
        output_char(text, ']');
        output_close(&file->lists[list]);
    }
    if (file->data.size > 0)
        output_format(text, ",\"buffers\":[{\"byteLength\":%llu}]",
                      (unsigned long long)file->data.size);
    output_char(text, '}');
    pad_to_word(text, ' ');
}

static void write_word(output *out, uint64_t value)
{
    output_bytes(out, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
}

static void write_chunk(output *out, const char type[4], const output *chunk)
{
    if (chunk->size == 0)
        return;
    write_word(out, chunk->size);
    output_bytes(out, type, 4);
    output_bytes(out, chunk->bytes, chunk->size);
}

bool glb_finish(glb *file, output *out)
{
    output text = {0};
    write_document(file, &text);
    uint64_t size = (uint64_t)HEADER_BYTES + CHUNK_HEADER_BYTES + text.size +
                    (file->data.size > 0 ? CHUNK_HEADER_BYTES + file->data.size : 0);
    if (size <= UINT32_MAX) {
        output_text(out, "glTF");
        write_word(out, 2);
        write_word(out, size);
        write_chunk(out, "JSON", &text);
        write_chunk(out, "BIN", &file->data);
    }
    output_close(&text);
    output_close(&file->data);
    return size <= UINT32_MAX;
}
