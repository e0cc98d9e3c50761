/* hulldump --gltf, run as a user would and read back. */
#include "support/suite.h"
#include "support/texture_files.h"
#include "support/tool_runs.h"

#include <stdio.h>
#include <stdlib.h>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb/stb_image.h>

typedef struct glb_file {
    char *bytes, *json;
    const char *data;
} glb_file;

static void write_binary(const char *name, file_bytes file)
{
    ck_assert_pstr_eq(file_write_atomically(tools_path(name), file.bytes, file.size), NULL);
    free(file.bytes);
}

/* A slab, a door about (100, 200, 300), and a light with awkward text. */
static void bake_level(void)
{
    tools_use_folder("gltf");
    map_text map = map_begin();
    map_box(&map, dvec(0, 0, 0), dvec(64, 128, 32), "rock");
    map_entity(&map, "func_door");
    map_key(&map, "targetname", "gate");
    map_box(&map, dvec(96, 196, 296), dvec(104, 204, 304), "origin");
    map_box(&map, dvec(100, 200, 300), dvec(132, 232, 332), "{bars");
    map_point_entity(&map, "light", dvec(32, 64, 96));
    map_key(&map, "message", "caf\xE9\\\x1B");
    tools_bake("a.hull", &map, &(mapcc_options){.mesh = true});
}

static glb_file export_glb(const char *options)
{
    tool_run run = run_tools("hulldump a.hull --gltf a.glb %s", options);
    require(run.status == 0, "%s", run.errors);
    size_t size;
    glb_file file = {.bytes = read_test_file(tools_path("a.glb"), &size)};
    uint32_t header[5];
    memcpy(header, file.bytes, sizeof header);
    ck_assert(memcmp(file.bytes, "glTF\2\0\0\0", 8) == 0 && header[2] == size &&
              header[3] % 4 == 0);
    file.json = calloc((size_t)header[3] + 2, 1);
    ck_assert_ptr_nonnull(file.json);
    size_t length = header[3];
    while (file.bytes[sizeof header + length - 1] == ' ')
        length--;
    memcpy(file.json, file.bytes + sizeof header, length);
    file.json[length] = '\n';
    file.data = file.bytes + sizeof header + header[3] + 8;
    return file;
}

static void glb_free(glb_file *file)
{
    free(file->bytes);
    free(file->json);
}

/* A member of the item of a list whose index is at `index_path`. It lasts until the next call. */
static const char *path_through(const glb_file *file, const char *index_path, const char *list,
                                const char *member)
{
    static char path[128];
    int index = (int)json_number_at(file->json, index_path);
    (void)snprintf(path, sizeof path, "%s.%d.%s", list, index, member);
    return path;
}

static const char *bytes_of_view(const glb_file *file, const char *index_path)
{
    return file->data +
           (size_t)json_number_at(file->json,
                                  path_through(file, index_path, "bufferViews", "byteOffset"));
}

static float greatest_u(const glb_file *file)
{
    const char *pairs =
        bytes_of_view(file, path_through(file, "meshes.0.primitives.0.attributes.TEXCOORD_0",
                                         "accessors", "bufferView"));
    float most = 0, u;
    for (size_t i = 0; i < 24; i++) {
        memcpy(&u, pairs + 2 * i * sizeof u, sizeof u);
        most = u > most ? u : most;
    }
    return most;
}

START_TEST(entities_are_nodes_in_metres_with_y_up)
{
    bake_level();
    glb_file file = export_glb(_i ? "--up z --scale 1" : "");
    assert_json(file.json, "nodes.0.name", "\"worldspawn\"");
    assert_json(file.json, "nodes.0.translation", "");
    const char *positions = "meshes.0.primitives.0.attributes.POSITION";
    assert_vec3_eq(json_vec3_at(file.json, path_through(&file, positions, "accessors", "min")),
                   _i ? vec3(0, 0, 0) : vec3(0, 0, -4));
    assert_vec3_eq(json_vec3_at(file.json, path_through(&file, positions, "accessors", "max")),
                   _i ? vec3(64, 128, 32) : vec3(2, 1, 0));
    assert_json(file.json, "nodes.1.name", "\"gate\"");
    assert_vec3_eq(json_vec3_at(file.json, "nodes.1.translation"),
                   _i ? vec3(100, 200, 300) : vec3(3.125, 9.375, -6.25));
    assert_json(file.json, "nodes.2.extras.classname", "\"light\"");
    assert_json(file.json, "nodes.2.extras.message", "\"caf\\u00e9\\\\\\u001b\"");
    assert_json(file.json, "materials.1.name", "\"{bars\"");
    assert_json(file.json, "images", "");
    assert_near(greatest_u(&file), 2, 0);
    glb_free(&file);
}
END_TEST

static void assert_pixel(const glb_file *file, const char *view_path, int texel,
                         const uint8_t expected[4])
{
    int width, height, channels,
        size = (int)json_number_at(file->json,
                                   path_through(file, view_path, "bufferViews", "byteLength"));
    uint8_t *pixels = stbi_load_from_memory((const uint8_t *)bytes_of_view(file, view_path), size,
                                            &width, &height, &channels, 4);
    ck_assert(pixels && width == 32 && height == 16);
    ck_assert_mem_eq(pixels + 4 * (size_t)texel, expected, 4);
    stbi_image_free(pixels);
}

START_TEST(images_are_embedded_and_coordinates_follow_their_size)
{
    bake_level();
    write_binary("rock.tga", make_tga(32, 16));
    write_binary("a.wad", make_wad('3', "{BARS", 32, 16));
    glb_file file = export_glb("--textures . --textures a.wad");
    assert_near(greatest_u(&file), 4, 0);
    assert_pixel(&file, "images.0.bufferView", 0, (uint8_t[]){0, 0, 255, 255});
    assert_pixel(&file, "images.1.bufferView", 0, (uint8_t[]){0, 0, 0, 0});
    assert_pixel(&file, "images.1.bufferView", 1, (uint8_t[]){255, 0, 0, 255});
    assert_json(file.json, "materials.1.alphaMode", "\"MASK\"");
    glb_free(&file);

    write_binary("a.wad", make_wad('2', "rock", 32, 16));
    assert_holds(run_tools("hulldump a.hull --gltf a.glb --textures a.wad").errors,
                 "for want of a palette");
    ck_assert_int_eq(run_tools("printf %%768s >palette.lmp").status, 0);
    file = export_glb("--textures a.wad --textures .");
    assert_pixel(&file, "images.0.bufferView", 0, (uint8_t[]){' ', ' ', ' ', 255});
    glb_free(&file);
}
END_TEST

START_TEST(an_image_that_is_cut_anywhere_is_an_error)
{
    static const size_t losses[] = {1, 96, 1400};
    bake_level();
    file_bytes tga = make_tga(32, 16);
    tga.size -= losses[_i];
    write_binary("rock.tga", tga);
    assert_holds(run_tools("hulldump a.hull --gltf a.glb --textures .").errors,
                 "rock.tga: error: this texture is damaged: it is cut short");
}
END_TEST

START_TEST(water_and_translucent_entities_are_blended_and_only_walls_are_solids)
{
    tools_use_folder("gltf");
    map_text map = map_begin();
    map_box(&map, dvec(0, 0, 0), dvec(8, 8, 8), "*water");
    map_box(&map, dvec(16, 0, 0), dvec(24, 8, 8), "*lava");
    map_entity(&map, "func_wall");
    map_key(&map, "alpha", "0.25");
    map_box(&map, dvec(32, 0, 0), dvec(40, 8, 8), "rock");
    tools_bake("a.hull", &map, &(mapcc_options){.mesh = true});
    glb_file file = export_glb("--solids");
    assert_json(file.json, "materials.0.alphaMode", "\"BLEND\"");
    assert_json(file.json, "materials.1.alphaMode", "\"OPAQUE\"");
    assert_json(file.json, "materials.2.pbrMetallicRoughness.baseColorFactor.3", "0.25");
    assert_json(file.json, "nodes.0.name", "\"worldspawn\"");
    assert_json(file.json, "nodes.1.name", "\"brush2-convcolonly\"");
    glb_free(&file);
}
END_TEST

START_TEST(collision_solids_are_children_of_their_entities)
{
    bake_level();
    glb_file file = export_glb("--solids");
    assert_json(file.json, path_through(&file, "nodes.1.children.0", "nodes", "name"),
                "\"brush0-convcolonly\"");
    assert_json(file.json, "nodes.0.extras.contents", "[\"solid\"]");
    assert_json(file.json,
                path_through(&file, "meshes.1.primitives.0.indices", "accessors", "count"), "36");
    glb_free(&file);
    file = export_glb("--solids --contents water");
    assert_json(file.json, "nodes.0.name", "\"worldspawn\"");
    glb_free(&file);
}
END_TEST

START_TEST(what_cannot_be_exported_is_named_and_nothing_is_written)
{
    static const struct {
        const char *command, *words;
        int status;
    } rows[] = {
        {"mapcc -q a.map && hulldump a.hull --gltf a.glb",
         "a.hull: error: it has no mesh; bake one with mapcc --mesh", 1},
        {"hulldump a.hull --gltf a.glb --textures gone", "no folder 'gone'", 1},
        {"hulldump a.hull --png - >whole && head -c 200 whole >rock.png && hulldump a.hull --gltf "
         "a.glb --textures .",
         "rock.png: error: this texture is damaged", 1},
        {"cp a.map a.wad && hulldump a.hull --gltf a.glb --textures a.wad",
         "a.wad: error: this is not a WAD", 1},
        {"hulldump a.hull --solids", "--solids goes with --gltf", 2},
        {"hulldump a.hull --gltf a.glb --scale 0", "--scale must be", 2},
        {"mapcc a.map --textures .", "--textures goes with --mesh", 2},
    };
    bake_level();
    tools_write("a.map", "{\n\"classname\" \"worldspawn\"\n}\n");
    tool_run run = run_tools("%s", rows[_i].command);
    ck_assert_int_eq(run.status, rows[_i].status);
    assert_holds(run.errors, rows[_i].words);
    ck_assert_int_eq(file_examine(tools_path("a.glb")).kind, FILE_MISSING);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_of(
        "gltf", (const TTest *[]){
                    images_are_embedded_and_coordinates_follow_their_size,
                    collision_solids_are_children_of_their_entities,
                    water_and_translucent_entities_are_blended_and_only_walls_are_solids, NULL});
    suite_add_loop(suite, entities_are_nodes_in_metres_with_y_up, 2);
    suite_add_loop(suite, an_image_that_is_cut_anywhere_is_an_error, 3);
    suite_add_loop(suite, what_cannot_be_exported_is_named_and_nothing_is_written, 7);
    return suite;
}
