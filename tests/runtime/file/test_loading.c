/* A hull that is cut or damaged is refused with the reason, or else is safe to query. */
#include "src/file/format.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/checked_survey.h"
#include "support/exercise.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

/* A hull, and a copy of its bytes to damage. */
typedef struct patient {
    test_hull sound;
    uint8_t *bytes;
    size_t size;
} patient;

/* A little of everything that a file can hold. The first leaks and the second is sealed. */
static patient admit(int number)
{
    const dvec3 corners[] = {dvec(0, 0, 0), dvec(40, 8, 0), dvec(8, 40, 4), dvec(16, 16, 40)};
    map_text map = map_begin();
    map_brush_from_points(&map, corners, 4, "rock");
    map_room(&map, dvec(-64, -64, -64), dvec(64, 64, 64), 8, "wall");
    map_mesh(&map, corners + 1, 3, NULL, 1);
    map_point_entity(&map, "info_player_start", dvec(-32, -32, number == 0 ? 99 : 0));
    map_entity(&map, "func_group");
    map_box(&map, dvec(-60, 0, 0), dvec(-50, 8, 8), "*water");
    map_entity(&map, "func_door");
    map_brush_from_points(&map, corners, 4, "wood");

    mapcc_options options = {.threads = 1, .voxel_size = 32};
    patient file = {.sound = bake_text(map_end(&map), &options)};
    map_free(&map);
    file.size = file.sound.baked.size;
    file.bytes = malloc(file.size);
    memcpy(file.bytes, file.sound.baked.bytes, file.size);
    return file;
}

static void discharge(patient *file)
{
    free(file->bytes);
    test_hull_free(&file->sound);
}

static void assert_empty(const hull_world *world)
{
    hull_hit hit;
    require(hull_get_info(world).solid_count == 0 &&
                !hull_trace(world, &(hull_query){.start = {0, 0, 999}}, &hit),
            "a refused world is not empty");
}

/* Loads the damaged bytes with a right checksum, and then undoes the damage. */
static hull_status diagnosis(patient *file)
{
    hull_world world;
    mend_checksum(file->bytes, file->size);
    hull_status status = hull_load(&world, file->bytes, file->size);
    memcpy(file->bytes, file->sound.baked.bytes, file->size);
    return status;
}

static hull_file_section *section_of(const patient *file, uint32_t id)
{
    hull_file_section *section = (hull_file_section *)(file->bytes + sizeof(hull_file_header));
    while (section->id != id)
        section++;
    return section;
}

#define FIRST(file, type, name)                                                                    \
    ((type *)((file).bytes + section_of(&(file), HULL_SECTION_##name)->offset))

#define assert_damage(file, damage, status)                                                        \
    do {                                                                                           \
        damage;                                                                                    \
        hull_status found = diagnosis(&(file));                                                    \
        require(found == (status), "%s gives \"%s\"", #damage, hull_status_text(found));           \
    } while (0)

START_TEST(every_truncation_is_refused)
{
    patient file = admit(0);
    for (size_t size = 1; size < file.size; size++) {
        /* A block of just that size lets a sanitizer see any read past it. */
        void *cut = malloc(size);
        memcpy(cut, file.bytes, size);
        hull_world world;
        require(hull_load(&world, cut, size) == HULL_ERROR_TRUNCATED, "%u bytes", (unsigned)size);
        assert_empty(&world);

        /* Nor does it help to say that the file was always this short. */
        if (size >= sizeof(hull_file_header)) {
            ((hull_file_header *)cut)->size = (uint32_t)size;
            mend_checksum(cut, size);
            require(hull_load(&world, cut, size) != HULL_OK || file.bytes[size] == 0,
                    "%u bytes load", (unsigned)size);
        }
        free(cut);
    }
    discharge(&file);
}
END_TEST

START_TEST(a_flipped_bit_anywhere_is_refused)
{
    patient file = admit(0);
    for (size_t i = 0; i < file.size; i++) {
        hull_world world;
        file.bytes[i] ^= (uint8_t)(1 << i % 7);
        hull_status status = hull_load(&world, file.bytes, file.size);
        file.bytes[i] ^= (uint8_t)(1 << i % 7);
        require(i < offsetof(hull_file_header, checksum) ? status != HULL_OK
                                                         : status == HULL_ERROR_CHECKSUM,
                "byte %u gives \"%s\"", (unsigned)i, hull_status_text(status));
        assert_empty(&world);
    }
    discharge(&file);
}
END_TEST

START_TEST(bytes_may_be_followed_by_others_and_need_only_align_to_four)
{
    patient file = admit(0);
    uint8_t *archive = calloc(file.size + 64, 1);
    hull_query shot = {.start = {16, 16, 60}, .end = {16, 16, -60}};
    hull_hit expected = trace_on_every_path(&file.sound.world, &shot);
    hull_world world;
    for (size_t offset = 0; offset < 16; offset++) {
        memcpy(archive + offset, file.bytes, file.size);
        hull_status status = hull_load(&world, archive + offset, file.size + 32);
        ck_assert_int_eq(status, offset % 4 ? HULL_ERROR_MISALIGNED : HULL_OK);
        hull_hit hit = trace_on_every_path(&world, &shot);
        ck_assert(hits_identical(&hit, &expected) == (status == HULL_OK));
    }
    ck_assert_int_eq(hull_load(&world, NULL, 0), HULL_ERROR_NOT_A_HULL);
    ck_assert_int_eq(hull_load(&world, "{\n\"classname\"", 13), HULL_ERROR_NOT_A_HULL);
    assert_empty(&world);
    free(archive);
    discharge(&file);
}
END_TEST

START_TEST(damage_to_the_layout_is_named)
{
    patient file = admit(0);
    hull_file_header *header = (hull_file_header *)file.bytes;
    hull_file_section *keys = section_of(&file, HULL_SECTION_KEYS);
    assert_damage(file, header->version++, HULL_ERROR_NEWER_FORMAT);
    assert_damage(file, header->section_count = 0x0CCCCCCD, HULL_ERROR_BAD_SECTION);
    assert_damage(file, header->section_count = 0, HULL_ERROR_BAD_SECTION);
    assert_damage(file, keys->offset += 4, HULL_ERROR_BAD_SECTION);
    assert_damage(file, keys->offset = 0, HULL_ERROR_BAD_SECTION);
    assert_damage(file, keys->count = 0x20000000, HULL_ERROR_BAD_SECTION);
    assert_damage(file, keys->record_size /= 2, HULL_ERROR_BAD_SECTION);
    discharge(&file);
}
END_TEST

START_TEST(unknown_section_is_skipped_unless_required)
{
    patient file = admit(0);
    hull_file_header *header = (hull_file_header *)file.bytes;
    hull_file_section *table = (hull_file_section *)(header + 1);
    /* Make room for one more entry in the table, by moving every section along. */
    size_t shift = HULL_SECTION_ALIGNMENT;
    size_t first = table[0].offset;
    uint8_t *longer = calloc(file.size + shift, 1);
    for (uint32_t i = 0; i < header->section_count; i++)
        table[i].offset += (uint32_t)shift;
    header->size += (uint32_t)shift;
    header->section_count++;
    memcpy(longer, header, sizeof *header);
    memcpy(longer + sizeof *header + sizeof *table, table, first - sizeof *header);
    memcpy(longer + first + shift, file.bytes + first, file.size - first);

    for (uint32_t flags = 0; flags <= HULL_SECTION_REQUIRED; flags++) {
        hull_file_section novel = {.id = 1000, .flags = flags, .offset = table[0].offset};
        memcpy(longer + sizeof *header, &novel, sizeof novel);
        mend_checksum(longer, header->size);
        hull_world world;
        ck_assert_int_eq(hull_load(&world, longer, header->size),
                         flags ? HULL_ERROR_NEWER_FORMAT : HULL_OK);
    }
    free(longer);
    discharge(&file);
}
END_TEST

START_TEST(damage_to_a_record_is_named)
{
    patient file = admit(0);
    hull_file_solid *solid = FIRST(file, hull_file_solid, SOLIDS);
    hull_file_node *root = FIRST(file, hull_file_node, NODES);
    assert_damage(file, (void)0, HULL_OK);
    assert_damage(file, FIRST(file, hull_file_key, KEYS)->value = 99999, HULL_ERROR_BAD_INDEX);
    assert_damage(file, FIRST(file, hull_file_entity, ENTITIES)->model = 2, HULL_ERROR_BAD_INDEX);
    assert_damage(file, FIRST(file, hull_file_edge, EDGES)->corners[1] = 4, HULL_ERROR_BAD_INDEX);
    assert_damage(file, solid->brush.sweep_blocks = 9999, HULL_ERROR_BAD_INDEX);
    assert_damage(file, solid->brush.side_surfaces[5] = 99, HULL_ERROR_BAD_INDEX);
    assert_damage(file, solid->brush.maxs[1] = NAN, HULL_ERROR_BAD_NUMBER);
    assert_damage(file, FIRST(file, hull_file_info, INFO)->tolerance = 0, HULL_ERROR_BAD_NUMBER);
    assert_damage(file, FIRST(file, hull_file_planes, PLANES)->normal[2][0] = INFINITY,
                  HULL_ERROR_BAD_NUMBER);
    assert_damage(file, root->bounds[0][0][0] = NAN, HULL_ERROR_BAD_NUMBER);
    assert_damage(file, root->children[0] = 0, HULL_ERROR_BAD_TREE);
    assert_damage(file, root->children[0] = HULL_CHILD_SOLID | 99, HULL_ERROR_BAD_TREE);
    discharge(&file);

    for (int status = HULL_ERROR_NOT_A_HULL; status <= HULL_ERROR_BAD_TREE; status++)
        ck_assert_str_ne(hull_status_text((hull_status)status),
                         hull_status_text((hull_status)(status + 1)));
}
END_TEST

START_TEST(damage_to_a_pack_is_named)
{
    patient file = admit(0);
    hull_file_pack *pack = FIRST(file, hull_file_pack, PACKS);
    hull_file_packed *packed = FIRST(file, hull_file_packed, PACKED);
    hull_file_model *models = FIRST(file, hull_file_model, MODELS);
    uint32_t *leaf = FIRST(file, hull_file_node, NODES)->children;
    while (*leaf != (HULL_CHILD_SOLID | HULL_PACKED))
        leaf++;
    assert_damage(file, pack->count = 0, HULL_ERROR_BAD_INDEX);
    assert_damage(file, pack->count = 2, HULL_ERROR_BAD_INDEX);
    assert_damage(file, pack->count = 9, HULL_ERROR_BAD_INDEX);
    assert_damage(file, pack->numbers[0]++, HULL_ERROR_BAD_INDEX);
    assert_damage(file, pack->surfaces[0] = 99, HULL_ERROR_BAD_INDEX);
    assert_damage(file, pack->source_entity = 99, HULL_ERROR_BAD_INDEX);
    assert_damage(file, pack->source_file = 99999, HULL_ERROR_BAD_INDEX);
    assert_damage(file, packed->place = 1, HULL_ERROR_BAD_INDEX);
    assert_damage(file, packed->place = HULL_PACK_WIDTH, HULL_ERROR_BAD_INDEX);
    assert_damage(file, models[0].first_packed = 1, HULL_ERROR_BAD_INDEX);
    assert_damage(file, models[1].first_packed = 2, HULL_ERROR_BAD_INDEX);
    assert_damage(file, pack->corners[2][2][7] = NAN, HULL_ERROR_BAD_NUMBER);
    assert_damage(file, pack->touch[0] = 0, HULL_ERROR_BAD_NUMBER);
    assert_damage(file, *leaf += 1, HULL_ERROR_BAD_TREE);
    assert_damage(file, *leaf += HULL_PACK_WIDTH, HULL_ERROR_BAD_TREE);
    discharge(&file);
}
END_TEST

START_TEST(any_damaged_word_is_refused_or_harmless)
{
    patient file = admit(_i);
    random_state random = test_random(_i);
    size_t refused = 0, loaded = 0;
    for (size_t i = 0; i < test_effort(file.size / 4); i++) {
        uint32_t *word = (uint32_t *)file.bytes + i % (file.size / 4);
        uint32_t kept = *word;
        const uint32_t damages[] = {
            0, kept + 1, kept - 1, kept ^ 0x80000000, kept + 0x10000, 0x49000000, UINT32_MAX};
        *word = damages[random_below(&random, 7)];
        mend_checksum(file.bytes, file.size);

        hull_world world;
        bool loads = hull_load(&world, file.bytes, file.size) == HULL_OK;
        const char *failure = loads ? exercise_world(&world, &random, 2) : NULL;
        require(!failure, "with word %u as %#x, %s", (unsigned)(i % (file.size / 4)),
                (unsigned)*word, failure);
        loaded += loads;
        refused += !loads;
        *word = kept;
    }
    ck_assert_uint_gt(refused, 100);
    ck_assert_uint_gt(loaded, 100);
    discharge(&file);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {every_truncation_is_refused,
                                  a_flipped_bit_anywhere_is_refused,
                                  bytes_may_be_followed_by_others_and_need_only_align_to_four,
                                  damage_to_the_layout_is_named,
                                  unknown_section_is_skipped_unless_required,
                                  damage_to_a_record_is_named,
                                  damage_to_a_pack_is_named,
                                  NULL};
    Suite *suite = suite_of("loading", tests);
    suite_add_loop(suite, any_damaged_word_is_refused_or_harmless, 2);
    return suite;
}
