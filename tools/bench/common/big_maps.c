#include "big_maps.h"

#include "common/random.h"
#include "mapcc.h"
#include "mapcc/base/number.h"

static void write_numbers(output *out, dvec3 point)
{
    for (int axis = 0; axis < 3; axis++) {
        char text[NUMBER_TEXT_BYTES];
        if (axis > 0)
            output_char(out, ' ');
        output_bytes(out, text, number_write(point.at[axis], text));
    }
}

/* Writes the three numbers at `text`, moved. Returns what follows them, or `text` if there are
 * none. */
static const char *write_moved_point(output *out, const char *text, const char *end, dvec3 offset)
{
    dvec3 point;
    const char *at = text;
    for (int axis = 0; axis < 3 && at; axis++)
        at = number_read(at + strspn(at, " \t"), end, &point.at[axis]);
    if (!at)
        return text;
    output_bytes(out, text, strspn(text, " \t"));
    write_numbers(out, dvec_add(point, offset));
    return at;
}

static bool skip_prefix(const char **text, const char *prefix)
{
    bool has_it = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += has_it ? strlen(prefix) : 0;
    return has_it;
}

static void write_moved_line(output *out, const char *line, const char *end, dvec3 offset,
                             bool is_first_copy)
{
    static const char origin[] = "\"origin\" \"";
    line += strspn(line, " \t");
    if (!is_first_copy && skip_prefix(&line, "\"classname\" \"worldspawn\"")) {
        output_text(out, "\"classname\" \"func_group\"");
    } else if (skip_prefix(&line, origin)) {
        output_text(out, origin);
        line = write_moved_point(out, line, end, offset);
    }
    for (int point = 0; point < 3 && skip_prefix(&line, point == 0 ? "(" : " ) ("); point++) {
        output_text(out, point == 0 ? "(" : " ) (");
        line = write_moved_point(out, line, end, offset);
    }
    output_bytes(out, line, (size_t)(end - line));
    output_char(out, '\n');
}

/* In whole 256s, so that every copy lies alike on the grid. */
static float spacing_for(float low, float high)
{
    return 256 * (floorf((high - low) / 256) + 2);
}

bool find_tile_spacing(const char *text, size_t size, hull_vec3 *spacing)
{
    mapcc_result single;
    hull_world world;
    hull_model model = {0};
    bool compiled = mapcc_compile(text, size, &(mapcc_options){.no_bsp = true}, &single);
    hull_load(&world, single.bytes, single.size);
    hull_get_model(&world, 0, &model);
    mapcc_free(&single);
    hull_vec3 low = model.bounds.mins, high = model.bounds.maxs;
    *spacing = (hull_vec3){spacing_for(low.x, high.x), spacing_for(low.y, high.y),
                           spacing_for(low.z, high.z)};
    return compiled;
}

void write_tiled_map(output *out, const char *text, uint32_t copies, hull_vec3 spacing)
{
    uint32_t side = 1;
    while (side * side * side < copies)
        side++;
    const uint32_t middle = side / 2;
    for (uint32_t copy = 0; copy < copies; copy++) {
        const uint32_t column = copy % side, row = copy / side % side, layer = copy / side / side;
        dvec3 offset =
            dvec(spacing.x * ((double)column - middle), spacing.y * ((double)row - middle),
                 spacing.z * ((double)layer - middle));
        for (const char *line = text; *line; line += *line == '\n') {
            const char *end = line + strcspn(line, "\n");
            write_moved_line(out, line, end, offset, copy == 0);
            line = end;
        }
    }
}

/* The face through `point` whose normal is first x second. */
static void write_face(output *out, dvec3 point, dvec3 first, dvec3 second)
{
    const dvec3 points[3] = {dvec_add(point, first), point, dvec_add(point, second)};
    for (int i = 0; i < 3; i++) {
        output_text(out, "( ");
        write_numbers(out, points[i]);
        output_text(out, " ) ");
    }
    output_text(out, "stone 0 0 0 1 1\n");
}

/* The solid spanned by three right-handed edges from one corner. */
static void write_slab(output *out, dvec3 corner, dvec3 x, dvec3 y, dvec3 z)
{
    const dvec3 edges[3] = {x, y, z};
    output_text(out, "{\n");
    for (int i = 0; i < 3; i++) {
        write_face(out, corner, edges[(i + 2) % 3], edges[(i + 1) % 3]);
        write_face(out, dvec_add(corner, edges[i]), edges[(i + 1) % 3], edges[(i + 2) % 3]);
    }
    output_text(out, "}\n");
}

static void write_box(output *out, dvec3 corner, dvec3 size)
{
    write_slab(out, corner, dvec(size.x, 0, 0), dvec(0, size.y, 0), dvec(0, 0, size.z));
}

static void write_heap(output *out, uint32_t count)
{
    random_state random = {1};
    for (uint32_t i = 0; i < count; i++) {
        dvec3 corner = random_point(&random, dvec(-64, -64, -64), dvec(-32, -32, -32));
        write_box(out, corner, random_point(&random, dvec(64, 64, 64), dvec(128, 128, 128)));
    }
}

static void write_beams(output *out, uint32_t count)
{
    const uint32_t across = 128;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = i / across;
        write_slab(out, dvec(32.0 * (i % across), 32.0 * row, -4096), dvec(16, 0, 0),
                   dvec(0, 16, 0), dvec(8192, 8192, 8192));
    }
}

/* Faces tangent to a ball, on a spiral of golden angles. */
static void write_ball(output *out, uint32_t count)
{
    output_text(out, "{\n");
    for (uint32_t i = 0; i < count; i++) {
        dvec3 normal;
        hull_sin_cos(137.50776405 * i, &normal.y, &normal.x);
        double height = (2 * i + 1.0) / count - 1, width = sqrt(1 - height * height);
        normal = dvec(normal.x * width, normal.y * width, height);
        dvec3 first = dvec_scale(dvec_unit(dvec(-normal.y, normal.x, 0)), 256);
        write_face(out, dvec_scale(normal, 512), first, dvec_cross(normal, first));
    }
    output_text(out, "}\n");
}

static void write_littered_floor(output *out, uint32_t count)
{
    random_state random = {1};
    write_box(out, dvec(-16384, -16384, -64), dvec(32768, 32768, 64));
    for (uint32_t i = 1; i < count; i++)
        write_box(out, random_point(&random, dvec(-16000, -16000, 0), dvec(16000, 16000, 0)),
                  dvec(16, 16, 16));
}

const awkward_map awkward_maps[] = {{"brushes in one spot", write_heap, 50000},
                                    {"long diagonal beams", write_beams, 20000},
                                    {"faces on one brush", write_ball, 1000},
                                    {"things on a huge floor", write_littered_floor, 50000},
                                    {0}};

void write_awkward_map(output *out, const awkward_map *map, uint32_t count)
{
    output_text(out, "{\n\"classname\" \"worldspawn\"\n");
    map->write_brushes(out, count);
    output_text(out, "}\n{\n\"classname\" \"info_player_start\"\n\"origin\" \"0 -1024 256\"\n}\n");
}
