#include "gltf_materials.h"

#include "canvas.h"
#include "mapcc/base/number.h"
#include "mapcc/base/text.h"

/* Of glass and water, whose own is not in the map. */
#define USUAL_OPACITY 0.5f

void gltf_materials_start(gltf_materials *materials, glb *file, const records *hull,
                          mapcc_paths textures)
{
    *materials =
        (gltf_materials){file, hull, .options = {.path = hull->path, .textures = textures}};
    sources_start(&materials->sources, "", 0, &materials->options, &materials->messages);
    finder_start(&materials->finder, &materials->sources);
    if (textures.count > 0)
        finder_add_wad_key(&materials->finder, value_of(hull, 0, "wad"), 0);
}

static const char *mime_type_of(const found_texture *found)
{
    if (found->format != TEXTURE_IMAGE || found->size < 2)
        return NULL;
    return memcmp(found->bytes, "\x89P", 2) == 0      ? "image/png"
           : memcmp(found->bytes, "\xFF\xD8", 2) == 0 ? "image/jpeg"
                                                      : NULL;
}

/* glTF takes PNG and JPEG as they are. Each is decoded even so, to find damage and holes. */
static void embed_image(gltf_materials *materials, const char *name, const found_texture *found,
                        gltf_image *image)
{
    const uint8_t *palette =
        found->format == TEXTURE_IMAGE ? NULL : find_palette(&materials->finder, found);
    if (found->format != TEXTURE_IMAGE && (!palette || !found->bytes)) {
        *(found->bytes ? &materials->no_palette_count : &materials->missing_count) += 1;
        return;
    }
    uint8_t *rgba = NULL;
    const char *fault = decode_texture(
        found, palette, found->format == TEXTURE_WAL || *path_base_name(name) == '{', &rgba);
    if (fault) {
        diagnose(&materials->messages, SEVERITY_ERROR, (source_place){.file = found->file},
                 "this texture is damaged: %s", fault);
        return;
    }
    size_t clear = 0, partial = 0;
    for (size_t i = 0; i < (size_t)found->width * found->height; i++) {
        clear += rgba[4 * i + 3] == 0;
        partial += rgba[4 * i + 3] > 0 && rgba[4 * i + 3] < UINT8_MAX;
    }
    image->has_holes = clear > 0;
    /* A cut-out may have soft edges. */
    image->is_translucent = partial > clear;
    const char *mime_type = mime_type_of(found);
    output png = {0};
    if (!mime_type)
        write_png(&png, rgba, found->width, found->height, 4, 4 * (size_t)found->width);
    image->texture =
        mime_type ? glb_add_image(materials->file, name, mime_type, found->bytes, found->size)
                  : glb_add_image(materials->file, name, "image/png", png.bytes, png.size);
    output_close(&png);
    heap_free(rgba);
}

static gltf_image image_of(gltf_materials *materials, const hull_mesh_group *group)
{
    const char *name = group->texture;
    uint32_t number = intern_add(&materials->image_names, name, strlen(name));
    if (number < arrlenu(materials->images))
        return materials->images[number];
    gltf_image image = {.texture = HULL_NONE};
    found_texture found;
    if (find_texture(&materials->finder, group->image, name, &found)) {
        image.width = found.width;
        image.height = found.height;
        embed_image(materials, name, &found, &image);
    } else {
        materials->missing_count++;
    }
    arrput(materials->images, image);
    return image;
}

/* What the map says, which the image's own alpha is multiplied by. */
static float opacity_of(const records *hull, const hull_mesh_group *group, gltf_image image)
{
    if (!(group->flags & HULL_MESH_SEE_THROUGH))
        return 1;
    uint32_t entity = hull->models[group->model].entity;
    double amount;
    if (number_read_list(value_of(hull, entity, "alpha"), &amount, 1) && amount > 0)
        return (float)dmin(amount, 1);
    /* Half-Life's mode 0 is plain, and mode 4 only has holes. */
    double mode = 0;
    number_read_list(value_of(hull, entity, "rendermode"), &mode, 1);
    if (mode != 0 && mode != 4 && number_read_list(value_of(hull, entity, "renderamt"), &amount, 1))
        return (float)dclamp(amount / UINT8_MAX, 0, 1);
    bool is_clear = group->contents & (HULL_CONTENTS_WINDOW | HULL_CONTENTS_WATER);
    return is_clear && !image.has_holes && !image.is_translucent ? USUAL_OPACITY : 1;
}

static const char *alpha_mode_of(const hull_mesh_group *group, gltf_image image, float opacity)
{
    if (!(group->flags & HULL_MESH_SEE_THROUGH))
        return "OPAQUE";
    return opacity < 1 || image.is_translucent ? "BLEND" : image.has_holes ? "MASK" : "OPAQUE";
}

static void add_material(glb *file, const hull_mesh_group *group, gltf_image image, float opacity)
{
    json *material = glb_begin(file, GLB_MATERIALS, NULL);
    json_string(material, "name", group->texture);
    json_begin_object(material, "pbrMetallicRoughness");
    json_count(material, "metallicFactor", 0);
    if (opacity < 1) {
        json_begin_array(material, "baseColorFactor");
        for (int i = 0; i < 4; i++)
            json_float(material, NULL, i < 3 ? 1 : opacity);
        json_end_array(material);
    }
    if (image.texture != HULL_NONE) {
        json_begin_object(material, "baseColorTexture");
        json_count(material, "index", image.texture);
        json_end_object(material);
    }
    json_end_object(material);
    json_string(material, "alphaMode", alpha_mode_of(group, image, opacity));
    json_bool(material, "doubleSided", group->flags & HULL_MESH_TWO_SIDED);
    json_begin_object(material, "extras");
    json_bool(material, "sky", group->flags & HULL_MESH_SKY);
    json_bool(material, "see_through", group->flags & HULL_MESH_SEE_THROUGH);
    json_bool(material, "prop", group->flags & HULL_MESH_PROP);
    json_count(material, "width", image.width ? image.width : group->width);
    json_count(material, "height", image.height ? image.height : group->height);
    json_end_object(material);
    json_end_object(material);
}

uint32_t gltf_material_of(gltf_materials *materials, const hull_mesh_group *group, float scales[2])
{
    gltf_image image = image_of(materials, group);
    bool rescales = (group->flags & HULL_MESH_SIZE_ASSUMED) && image.width > 0;
    scales[0] = rescales ? (float)group->width / (float)image.width : 1;
    scales[1] = rescales ? (float)group->height / (float)image.height : 1;
    float opacity = opacity_of(materials->hull, group, image);
    /* A hull holds each name once, so its place will do for it. */
    uint32_t key[] = {(uint32_t)(group->texture - materials->hull->strings),
                      group->flags & ~HULL_MESH_SIZE_ASSUMED, (uint32_t)(opacity * UINT16_MAX)};
    uint32_t number = intern_add(&materials->keys, key, sizeof key);
    if (number == materials->file->counts[GLB_MATERIALS])
        add_material(materials->file, group, image, opacity);
    return number;
}

static void note_count(const gltf_materials *materials, uint32_t count, const char *what)
{
    if (count == 0 || materials->options.textures.count == 0)
        return;
    output note = {.stream = stderr};
    output_escaped(&note, materials->hull->path);
    output_format(&note, ": note: %u of %u textures %s\n", count, materials->image_names.count,
                  what);
    output_close(&note);
}

bool gltf_materials_finish(gltf_materials *materials)
{
    const diagnostics *messages = &materials->messages;
    for (size_t i = 0; i < arrlenu(messages->items); i++)
        report_error(messages->sources[messages->items[i].place.file].path, "%s",
                     messages->items[i].text);
    if (messages->error_count > 0)
        return false;
    note_count(materials, materials->missing_count, "have no image, as none was found");
    note_count(materials, materials->no_palette_count,
               "have no image for want of a palette: gfx/palette.lmp or pics/colormap.pcx");
    return true;
}
