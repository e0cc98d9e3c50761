#include "map_text.h"

#include "mapcc/base/files.h"
#include "src/file/format.h"

#include <check.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Points this near a plane are on it. Far above the rounding of a cross product. */
#define ON_PLANE 1e-9
/* How far apart the points that stand for a plane are put. */
#define POINT_SPREAD 256.0

void map_print(map_text *map, const char *format, ...)
{
    for (;;) {
        size_t room = map->capacity - map->size;
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(map->text ? map->text + map->size : NULL, room, format, arguments);
        va_end(arguments);
        if (length < 0)
            ck_abort_msg("cannot format \"%s\"", format);
        if ((size_t)length < room) {
            map->size += (size_t)length;
            return;
        }
        map->capacity = 2 * (map->size + (size_t)length) + 1024;
        map->text = realloc(map->text, map->capacity);
        ck_assert_ptr_nonnull(map->text);
    }
}

map_text map_begin(void)
{
    map_text map = {0};
    map_print(&map, "// Game: Quake\n// Format: Standard\n{\n");
    map_key(&map, "classname", "worldspawn");
    return map;
}

const char *map_end(map_text *map)
{
    map_print(map, "}\n");
    return map->text;
}

void map_free(map_text *map)
{
    free(map->text);
    *map = (map_text){0};
}

void map_key(map_text *map, const char *key, const char *value)
{
    map_print(map, "\"%s\" \"%s\"\n", key, value);
}

void map_entity(map_text *map, const char *classname)
{
    map_print(map, "}\n{\n");
    map_key(map, "classname", classname);
}

void map_point_entity(map_text *map, const char *classname, dvec3 origin)
{
    origin = dvec_add(origin, map->offset);
    map_entity(map, classname);
    map_print(map, "\"origin\" \"%.17g %.17g %.17g\"\n", origin.x, origin.y, origin.z);
}

void map_face(map_text *map, dvec3 a, dvec3 b, dvec3 c, const char *texture)
{
    const dvec3 points[3] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        dvec3 point = dvec_add(points[i], map->offset);
        map_print(map, "( %.17g %.17g %.17g ) ", point.x, point.y, point.z);
    }
    map_print(map, "%s 0 0 0 1 1\n", texture);
}

/* The face through `point`. One along an axis is written exactly. */
static void write_face_at(map_text *map, dvec3 point, dvec3 normal, const char *texture)
{
    dvec3 helper = dvec(0, 0, 0);
    helper.at[(dvec_main_axis(normal) + 1) % 3] = 1;
    dvec3 across = dvec_unit(dvec_cross(helper, normal));
    dvec3 along = dvec_unit(dvec_cross(normal, across));
    map_face(map, dvec_along(point, across, POINT_SPREAD), point,
             dvec_along(point, along, POINT_SPREAD), texture);
}

void map_textured_box(map_text *map, dvec3 mins, dvec3 maxs, const char *const textures[6])
{
    map_print(map, "{\n");
    for (int side = 0; side < 6; side++) {
        dvec3 normal = dvec(0, 0, 0);
        normal.at[side % 3] = side < 3 ? -1 : 1;
        write_face_at(map, side < 3 ? mins : maxs, normal, textures[side]);
    }
    map_print(map, "}\n");
}

void map_box(map_text *map, dvec3 mins, dvec3 maxs, const char *texture)
{
    const char *const textures[6] = {texture, texture, texture, texture, texture, texture};
    map_textured_box(map, mins, maxs, textures);
}

void map_room(map_text *map, dvec3 mins, dvec3 maxs, double thickness, const char *texture)
{
    dvec3 margin = dvec(thickness, thickness, thickness);
    for (int side = 0; side < 6; side++) {
        dvec3 low = dvec_sub(mins, margin);
        dvec3 high = dvec_add(maxs, margin);
        if (side < 3)
            high.at[side] = mins.at[side];
        else
            low.at[side - 3] = maxs.at[side - 3];
        map_box(map, low, high, texture);
    }
}

void map_brush_from_planes(map_text *map, const plane *planes, size_t count, const char *texture)
{
    map_print(map, "{\n");
    for (size_t i = 0; i < count; i++) {
        dvec3 normal = planes[i].normal;
        dvec3 nearest = dvec_scale(normal, planes[i].distance / dvec_dot(normal, normal));
        write_face_at(map, nearest, normal, texture);
    }
    map_print(map, "}\n");
}

/* A bit for each point on the plane through three of them, or zero if any lies in front. */
static uint64_t points_on_face(const dvec3 *points, size_t count, dvec3 a, dvec3 b, dvec3 c)
{
    dvec3 normal = dvec_cross(dvec_sub(a, b), dvec_sub(c, b));
    if (dvec_length(normal) < ON_PLANE)
        return 0;
    normal = dvec_unit(normal);
    uint64_t members = 0;
    for (size_t i = 0; i < count; i++) {
        double height = dvec_dot(normal, dvec_sub(points[i], b));
        if (height > ON_PLANE)
            return 0;
        if (height >= -ON_PLANE)
            members |= (uint64_t)1 << i;
    }
    return members;
}

void map_brush_from_points(map_text *map, const dvec3 *points, size_t count, const char *texture)
{
    enum {
        MAX_POINTS = 64,
        MAX_FACES = 2 * MAX_POINTS
    };
    ck_assert_uint_le(count, MAX_POINTS);
    uint64_t faces[MAX_FACES];
    size_t face_count = 0;

    map_print(map, "{\n");
    for (size_t a = 0; a < count; a++) {
        for (size_t pair = 0; pair < count * count; pair++) {
            size_t b = pair / count;
            size_t c = pair % count;
            if (b <= a || c <= a)
                continue;
            uint64_t members = points_on_face(points, count, points[a], points[b], points[c]);
            size_t seen = 0;
            while (seen < face_count && faces[seen] != members)
                seen++;
            if (members == 0 || seen < face_count)
                continue;
            ck_assert_uint_lt(face_count, MAX_FACES);
            faces[face_count++] = members;
            map_face(map, points[a], points[b], points[c], texture);
        }
    }
    map_print(map, "}\n");
}

void map_mesh(map_text *map, const dvec3 *corners, size_t corner_count, const uint32_t *indices,
              size_t triangle_count)
{
    map_text mesh = {0};
    for (size_t i = 0; i < corner_count; i++) {
        dvec3 corner = dvec_add(corners[i], map->offset);
        map_print(&mesh, "v %.17g %.17g %.17g\n", corner.x, corner.y, corner.z);
    }
    for (size_t i = 0; i < 3 * triangle_count; i++) {
        unsigned number = 1 + (unsigned)(indices ? indices[i] : i);
        map_print(&mesh, "%s %u%s", i % 3 == 0 ? "f" : "", number, i % 3 == 2 ? "\n" : "");
    }

    /* Named by what it holds, so that no test overwrites another's mesh. */
    char path[sizeof MAP_TEXT_FOLDER + 32];
    snprintf(path, sizeof path, MAP_TEXT_FOLDER "mesh_%08x.obj",
             (unsigned)hull_checksum(mesh.text, mesh.size));
    const char *failure = file_write_atomically(path, mesh.text, mesh.size);
    ck_assert_msg(!failure, "%s: %s", path, failure);
    map_free(&mesh);

    map_entity(map, "misc_model");
    map_key(map, "origin", "0 0 0");
    map_key(map, "_collision_mesh", path + sizeof MAP_TEXT_FOLDER - 1);
    map_key(map, "_collision_mesh_up", "z");
}
