/* What was added, removed and changed between two hulls. */
#include "listings.h"
#include "matching.h"

typedef enum fate {
    FATE_ADDED,
    FATE_REMOVED,
    FATE_CHANGED,
    FATE_COUNT
} fate;

typedef struct hull_pair {
    const records *before, *after;
} hull_pair;

typedef struct key_change {
    const char *key, *before, *after; /* A value is NULL where the key is missing. */
} key_change;

static const char *const fate_names[FATE_COUNT] = {"added", "removed", "changed"};
static const char *const fate_marks[FATE_COUNT] = {"+ ", "- ", "~ "};
static const bit_names change_names = {{"position", "shape", "contents", "textures", "entity"}};

static fate fate_of(const difference *item)
{
    if (item->before == HULL_NONE)
        return FATE_ADDED;
    return item->after == HULL_NONE ? FATE_REMOVED : FATE_CHANGED;
}

/* A thing is shown as it is in the second hull, if it is there. */
static const records *shown_hull(hull_pair hulls, const difference *item)
{
    return item->after != HULL_NONE ? hulls.after : hulls.before;
}

static uint32_t shown_index(const difference *item)
{
    return item->after != HULL_NONE ? item->after : item->before;
}

static key_change *list_key_changes(hull_pair hulls, const difference *item)
{
    key_change *list = NULL, each;
    const hull_world *old = hulls.before->world, *new = hulls.after->world;
    for (uint32_t i = 0; hull_get_key(old, item->before, i, &each.key, &each.before); i++) {
        each.after = hull_entity_value(new, item->after, each.key);
        if (!each.after || strcmp(each.before, each.after) != 0)
            arrput(list, each);
    }
    for (uint32_t i = 0; hull_get_key(new, item->after, i, &each.key, &each.after); i++) {
        each.before = hull_entity_value(old, item->before, each.key);
        if (!each.before)
            arrput(list, each);
    }
    return list;
}

static void print_counts(output *out, const char *noun, const difference *list)
{
    uint32_t counts[FATE_COUNT] = {0};
    for (size_t i = 0; i < arrlenu(list); i++)
        counts[fate_of(&list[i])]++;
    output_format(out, "%s: %u added, %u removed, %u changed\n", noun, counts[FATE_ADDED],
                  counts[FATE_REMOVED], counts[FATE_CHANGED]);
}

static void print_placed_solid(output *out, const records *hull, uint32_t solid)
{
    print_solid_title(out, hull, solid);
    output_text(out, ", ");
    print_bounds(out, solid_bounds(hull, solid));
    output_char(out, '\n');
}

/* The triangles of one patch or mesh that share a fate take one entry. */
static bool is_same_surface(hull_pair hulls, const difference *first, const difference *next)
{
    if (fate_of(first) != fate_of(next) || first->changes != next->changes)
        return false;
    const records *hull = shown_hull(hulls, first);
    uint32_t a = shown_index(first), b = shown_index(next);
    const hull_file_detail *from = &hull->details[a], *to = &hull->details[b];
    bool is_mesh = hull->strings[from->source_file] != '\0';
    return hull->solids[a].kind == HULL_SOLID_TRIANGLE &&
           hull->solids[b].kind == HULL_SOLID_TRIANGLE && from->source_file == to->source_file &&
           from->source_entity == to->source_entity &&
           (is_mesh || from->source_line == to->source_line);
}

static void print_solids(output *out, hull_pair hulls, const difference *list)
{
    print_counts(out, "Solids", list);
    for (size_t i = 0, next; i < arrlenu(list); i = next) {
        const difference *item = &list[i];
        output_text(out, fate_marks[fate_of(item)]);
        print_placed_solid(out, shown_hull(hulls, item), shown_index(item));
        if (fate_of(item) == FATE_CHANGED) {
            output_text(out, "    new ");
            output_bit_names(out, &change_names, item->changes);
            output_text(out, "; was ");
            print_placed_solid(out, hulls.before, item->before);
        }
        for (next = i + 1; next < arrlenu(list) && is_same_surface(hulls, item, &list[next]);)
            next++;
        if (next > i + 1)
            output_format(out, "    and %u more of its triangles\n", (unsigned)(next - i - 1));
    }
}

static void print_value(output *out, const char *value)
{
    output_text(out, value ? "\"" : "(none)");
    output_escaped(out, value ? value : "");
    output_text(out, value ? "\"" : "");
}

static uint32_t entity_line(const records *hull, uint32_t index)
{
    hull_entity entity = {0};
    hull_get_entity(hull->world, index, &entity);
    return entity.source_line;
}

static void print_entity(output *out, hull_pair hulls, const difference *item)
{
    output_text(out, fate_marks[fate_of(item)]);
    print_entity_title(out, shown_hull(hulls, item), shown_index(item));
    output_format(out, ", line %u\n", entity_line(shown_hull(hulls, item), shown_index(item)));
    key_change *keys = fate_of(item) == FATE_CHANGED ? list_key_changes(hulls, item) : NULL;
    for (size_t i = 0; i < arrlenu(keys); i++) {
        output_text(out, "    ");
        output_escaped(out, keys[i].key);
        output_text(out, ": ");
        print_value(out, keys[i].before);
        output_text(out, " -> ");
        print_value(out, keys[i].after);
        output_char(out, '\n');
    }
    arrfree(keys);
}

void print_differences(output *out, const records *before, const records *after)
{
    hull_pair hulls = {before, after};
    output_text(out, "From ");
    output_escaped(out, before->path);
    output_text(out, " to ");
    output_escaped(out, after->path);
    output_char(out, '\n');
    print_solids(out, hulls, solid_differences(before, after));
    const difference *entities = entity_differences(before, after);
    print_counts(out, "Entities", entities);
    for (size_t i = 0; i < arrlenu(entities); i++)
        print_entity(out, hulls, &entities[i]);
}

static void json_entity_members(json *writer, const records *hull, uint32_t entity)
{
    json_count(writer, "entity", entity);
    json_string(writer, "classname", classname_of(hull, entity));
    json_count(writer, "source_line", entity_line(hull, entity));
}

static void json_key_changes(json *writer, hull_pair hulls, const difference *item)
{
    key_change *keys = list_key_changes(hulls, item);
    json_begin_array(writer, "changes");
    for (size_t i = 0; i < arrlenu(keys); i++) {
        json_begin_object(writer, NULL);
        json_string(writer, "key", keys[i].key);
        json_string(writer, "before", keys[i].before);
        json_string(writer, "after", keys[i].after);
        json_end_object(writer);
    }
    json_end_array(writer);
    arrfree(keys);
}

static void json_difference(json *writer, hull_pair hulls, const difference *item, bool is_solid)
{
    void (*write_members)(json *, const records *, uint32_t) =
        is_solid ? json_solid_members : json_entity_members;
    json_begin_object(writer, NULL);
    write_members(writer, shown_hull(hulls, item), shown_index(item));
    if (fate_of(item) == FATE_CHANGED) {
        if (is_solid)
            json_bit_names(writer, "changes", &change_names, item->changes);
        else
            json_key_changes(writer, hulls, item);
        json_begin_object(writer, "before");
        write_members(writer, hulls.before, item->before);
        json_end_object(writer);
    }
    json_end_object(writer);
}

static void json_fates(json *writer, hull_pair hulls, const difference *list, bool is_solid)
{
    json_begin_object(writer, is_solid ? "solids" : "entities");
    for (fate wanted = FATE_ADDED; wanted < FATE_COUNT; wanted++) {
        json_begin_array(writer, fate_names[wanted]);
        for (size_t i = 0; i < arrlenu(list); i++) {
            if (fate_of(&list[i]) == wanted)
                json_difference(writer, hulls, &list[i], is_solid);
        }
        json_end_array(writer);
    }
    json_end_object(writer);
}

void json_differences(json *writer, const records *before, const records *after)
{
    hull_pair hulls = {before, after};
    json_begin_object(writer, "diff");
    json_fates(writer, hulls, solid_differences(before, after), true);
    json_fates(writer, hulls, entity_differences(before, after), false);
    json_end_object(writer);
}
