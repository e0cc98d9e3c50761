/* The compiler's side of mapcc_options.read_model. The callback runs another library's code, which
 * running out of memory must not unwind, so each call back into the compiler catches that itself.
 */
#include "base/heap.h"
#include "parse/input_limits.h"
#include "reader.h"

#include <string.h>

struct mapcc_model {
    source_set *sources;
    heap *memory;
    mesh *result;
    const char *failure;
    bool is_out_of_memory;
};

typedef struct model_call {
    mapcc_model *model;
    const char *name; /* Of a material or a file. */
    const hull_vec3 *corners;
    size_t count;
    uint32_t file;
} model_call;

static bool run_call(void (*work)(void *context), model_call *call)
{
    mapcc_model *model = call->model;
    model->is_out_of_memory = model->is_out_of_memory || !heap_run(model->memory, work, call);
    return !model->is_out_of_memory;
}

static void copy_triangles(void *context)
{
    const model_call *call = context;
    mesh *result = call->model->result;
    size_t length = strlen(call->name);
    mesh_triangle triangle = {
        .material = intern_add(&result->materials, call->name,
                               length < LIMIT_NAME_BYTES ? length : LIMIT_NAME_BYTES)};
    for (size_t i = 0; i < 3 * call->count; i++) {
        dvec3 point = dvec_from(call->corners[i]);
        for (int axis = 0; axis < 3; axis++)
            if (!(fabs(point.at[axis]) <= LIMIT_PLANE_NUMBER))
                call->model->failure = "it has a corner that is not a finite number within 1e12";
        triangle.corners[i % 3] = (uint32_t)arrlenu(result->points);
        arrput(result->points, point);
        if (i % 3 == 2)
            arrput(result->triangles, triangle);
    }
}

bool mapcc_model_add_triangles(mapcc_model *model, const char *texture, const hull_vec3 *corners,
                               size_t count)
{
    if (!model->is_out_of_memory && count > LIMIT_TRIANGLES - arrlenu(model->result->triangles))
        model->failure = "it has more than the limit of 8388608 triangles";
    model_call call = {model, texture ? texture : "", corners, count, 0};
    return !model->failure && (count == 0 || run_call(copy_triangles, &call)) && !model->failure;
}

static void read_companion(void *context)
{
    model_call *call = context;
    call->file = sources_read(call->model->sources, call->name);
}

bool mapcc_model_read_file(mapcc_model *model, const char *path, const void **bytes, size_t *size)
{
    model_call call = {.model = model, .name = path};
    if (!run_call(read_companion, &call))
        return false;
    *bytes = model->sources->messages->sources[call.file].text;
    *size = model->sources->messages->sources[call.file].size;
    return *bytes != NULL;
}

const char *read_model_file(source_set *sources, uint32_t file, mesh *result)
{
    const mapcc_options *options = sources->options;
    if (!options->read_model)
        return "only OBJ is read by a mapcc that has no model reader, such as Assimp";
    intern_add(&result->materials, "", 0);
    mapcc_model model = {sources, heap_current(), result, NULL, false};
    source_file source = sources->messages->sources[file];
    const char *failure =
        options->read_model(options->user, source.path, source.text, source.size, &model);
    if (model.is_out_of_memory)
        heap_exhausted();
    if (model.failure || !failure)
        return model.failure;
    return failure[0] != '\0' ? heap_string(failure, strlen(failure)) : "its reader failed";
}
