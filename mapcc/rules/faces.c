#include "faces.h"

#include "base/heap.h"
#include "base/text.h"

#include <string.h>

bool matches_any_pattern(const char *const *patterns, const char *text)
{
    for (size_t i = 0; i < arrlenu(patterns); i++)
        if (matches_pattern(patterns[i], text))
            return true;
    return false;
}

static bool matches_tool(const char *const *patterns, const char *texture, bool needs_folder)
{
    for (size_t i = 0; i < arrlenu(patterns); i++)
        if (strchr(patterns[i], '/')
                ? matches_pattern(patterns[i], short_texture_name(texture))
                : !needs_folder && matches_pattern(patterns[i], path_base_name(texture)))
            return true;
    return false;
}

bool matches_tool_name(const char *const *patterns, const char *texture)
{
    return matches_tool(patterns, texture, false);
}

static bool names_face(const rule *item, const face_facts *facts)
{
    switch (item->kind) {
    case RULE_CONTENT_FLAG:
        return facts->content_flags & item->bits;
    case RULE_SURFACE_FLAG:
        return facts->surface_flags & item->bits;
    case RULE_TOOL:
        /* An artist who calls a material "clip" does not have the game's tools in mind. */
        return !facts->has_script &&
               matches_tool(item->patterns, facts->texture, facts->is_in_mesh);
    default:
        return matches_any_pattern(item->patterns, facts->texture) ||
               matches_any_pattern(item->patterns, short_texture_name(facts->texture));
    }
}

static bool holds_for_face(const rule *item, const face_facts *facts, uint32_t contents)
{
    for (size_t i = 0; i < arrlenu(item->conditions); i++) {
        const rule_condition *test = &item->conditions[i];
        bool holds = test->kind == IF_IS      ? (contents & test->bits) != 0
                     : test->kind == IF_WORLD ? facts->is_in_world
                                              : facts->has_numbers;
        if (holds == test->is_negated)
            return false;
    }
    return item->scope != ON_FIRST || facts->is_first;
}

static face_role role_given_by(const rule *item)
{
    if (item->marks_origin)
        return ROLE_ORIGIN;
    if (item->scope == 0 && item->kind == RULE_TEXTURE)
        return item->contents ? ROLE_DECISIVE : ROLE_NEUTRAL;
    if (item->scope == 0)
        return ROLE_PLAIN;
    return item->scope == ON_EVERY ? ROLE_NEUTRAL : item->contents ? ROLE_DECISIVE : ROLE_HINT;
}

/* Nonsolid keeps a solid that is drawn and blocks nothing. Beside any other contents it is dropped.
 */
static uint32_t without_needless_nonsolid(uint32_t contents)
{
    return contents == HULL_CONTENTS_NONSOLID ? contents : contents & ~HULL_CONTENTS_NONSOLID;
}

/* A face has many flags and keywords, so what they give adds up. */
static void add_up_contents(const rule *item, face_meaning *face)
{
    face->contents = item->contents ? (face->contents & ~HULL_CONTENTS_SOLID) | item->contents : 0;
    if (item->scope != 0 || item->marks_origin) {
        face->role = role_given_by(item);
        face->rank = item->number + 1;
    }
}

/* A face has only one texture, so what its name gives replaces all contents but those in `kept`. */
static void replace_contents(const rule *item, uint32_t kept, face_meaning *face)
{
    face->contents = item->contents ? item->contents | kept : 0;
    face->added_contents = 0;
    face->conversion = NULL;
    face->role = role_given_by(item);
    face->is_overridden = item->kind == RULE_TEXTURE;
    /* A "texture" rule leads its role, unless it says "none", which gives way to any contents. */
    face->rank = !face->is_overridden ? item->number + 1 : item->contents ? UINT32_MAX : 0;
    if (kept == 0)
        arrclear(face->reasons);
}

/* `flagged` is the contents from the earlier kinds of rule, such as the face's flag numbers. A tool
 * texture replaces only the solid among those: a clip face that is flagged as water stays water. */
static void apply_rule(const rule *item, const face_facts *facts, uint32_t flagged,
                       face_meaning *face)
{
    if (!holds_for_face(item, facts, face->contents))
        return;
    bool is_tool = item->kind == RULE_TOOL;
    bool sets_contents = item->sets_contents && (!is_tool || (flagged & HULL_CONTENTS_SOLID));
    if (sets_contents && (is_tool || item->kind == RULE_TEXTURE))
        replace_contents(item, is_tool ? flagged & ~HULL_CONTENTS_SOLID : 0, face);
    else if (sets_contents)
        add_up_contents(item, face);
    if (item->kind == RULE_TEXTURE)
        face->added_contents |= item->added_contents;
    else
        face->contents = without_needless_nonsolid(face->contents | item->added_contents);
    face->conversion = item->replaced ? item : face->conversion;
    face->flags |= item->flags;
    face->tag = item->tag ? item->tag : face->tag;
    face->draw = item->draw ? item->draw : face->draw;
    face->surface = item->surface ? item->surface : face->surface;
    if (sets_contents || item->added_contents || item->replaced || item->note)
        arrput(face->reasons, item);
}

/* A condition asks what the whole script makes the face, so those with one wait for the rest. */
static void apply_parms(const face_facts *facts, face_meaning *face)
{
    for (int conditional = 0; conditional < 2; conditional++)
        for (size_t i = 0; i < arrlenu(facts->parms); i++)
            if ((facts->parms[i]->conditions != NULL) == conditional)
                apply_rule(facts->parms[i], facts, 0, face);
}

static uint32_t rank_by_preference(const rule_set *rules, uint32_t contents)
{
    size_t count = arrlenu(rules->preferred);
    for (size_t i = 0; i < count; i++)
        if (contents & rules->preferred[i] || contents == rules->preferred[i])
            return (uint32_t)(count - i);
    return 0;
}

face_meaning describe_face(const rule_set *rules, const face_facts *facts)
{
    face_meaning face = {.contents = HULL_CONTENTS_SOLID, .role = ROLE_PLAIN, .tag = ""};
    for (size_t kind = 0; kind < RULE_CLASS; kind++) {
        const rule *list = rules->rules[kind];
        uint32_t flagged = face.contents;
        if (kind == RULE_PARM)
            apply_parms(facts, &face);
        else
            for (size_t i = 0; i < arrlenu(list); i++)
                if (names_face(&list[i], facts))
                    apply_rule(&list[i], facts, flagged, &face);
    }
    if (face.role == ROLE_PLAIN)
        face.rank = rank_by_preference(rules, face.contents);
    return face;
}

/* `changer` gets the last face whose "replace" made a difference. */
static uint32_t convert(uint32_t contents, const face_meaning *const *faces, uint32_t count,
                        uint32_t *changer)
{
    for (uint32_t i = 0; i < count; i++) {
        const rule *conversion = faces[i]->conversion;
        if (conversion && (contents & conversion->replaced)) {
            contents = (contents & ~conversion->replaced) | conversion->replacement;
            *changer = i;
        }
    }
    return without_needless_nonsolid(contents);
}

static void find_dissent(const face_meaning *const *faces, uint32_t count, brush_meaning *brush)
{
    for (uint32_t i = 0, changer; i < count && brush->dissent == HULL_NONE; i++) {
        if (faces[i]->role == ROLE_PLAIN && faces[i]->contents != brush->contents &&
            convert(faces[i]->contents, faces, count, &changer) != brush->contents)
            brush->dissent = i;
    }
}

brush_meaning describe_brush(const rule_set *rules, const face_meaning *const *faces,
                             uint32_t count)
{
    brush_meaning brush = {.dissent = HULL_NONE};
    const face_meaning *leader = faces[0];
    uint32_t plain_contents = 0;
    for (uint32_t i = 0; i < count; i++) {
        const face_meaning *face = faces[i];
        brush.added_contents |= face->added_contents;
        plain_contents |= face->role == ROLE_PLAIN ? face->contents : 0;
        if (face->role > leader->role ||
            (face->role == leader->role && face->rank > leader->rank)) {
            leader = face;
            brush.leader = i;
        }
    }
    brush.role = leader->role;
    brush.contents =
        brush.role == ROLE_PLAIN && rules->joins_faces ? plain_contents : leader->contents;
    brush.decider = brush.leader;
    if (brush.role <= ROLE_PLAIN)
        brush.contents = convert(brush.contents, faces, count, &brush.decider);
    if (brush.role == ROLE_PLAIN && leader->rank == 0 && !rules->joins_faces)
        find_dissent(faces, count, &brush);
    return brush;
}
