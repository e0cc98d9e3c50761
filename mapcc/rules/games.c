#include "games.h"

#include "base/heap.h"
#include "base/text.h"

#include <string.h>

const builtin_rules *find_builtin_rules(const char *name)
{
    for (const builtin_rules *file = builtin_rules_files; file->name; file++)
        if (same_ignoring_case(file->name, name))
            return file;
    return NULL;
}

static bool is_game(const builtin_rules *file)
{
    return !strchr(file->name, '/');
}

/* Ignores case, spaces and punctuation. */
static bool spells(const char *spelling, const char *name)
{
    for (; *spelling; spelling++)
        if (!strchr(" -_:", *spelling) && lower_ascii(*spelling) != *name++)
            return false;
    return *name == '\0';
}

const char *game_from_name(const char *name)
{
    static const struct {
        const char *alias, *game;
    } aliases[] = {
        {"quake1", "quake"},        {"librequake", "quake"},
        {"hexenii", "hexen2"},      {"quakeii", "quake2"},
        {"ddaynormandy", "quake2"}, {"digitalpaintpaintball2", "quake2"},
        {"hereticii", "heretic2"},  {"soldieroffortune", "sof"},
        {"quake3arena", "quake3"},  {"quakeiii", "quake3"},
        {"quakelive", "quake3"},    {"wrath", "quake3"},
        {"quake4", "doom3"},        {"thedarkmod", "darkmod"},
    };
    for (const builtin_rules *file = builtin_rules_files; file->name; file++)
        if (is_game(file) && spells(name, file->name))
            return file->name;
    for (size_t i = 0; i < sizeof aliases / sizeof *aliases; i++)
        if (spells(name, aliases[i].alias))
            return aliases[i].game;
    return NULL;
}

const char *game_names(void)
{
    char *list = NULL;
    for (const builtin_rules *file = builtin_rules_files; file->name; file++)
        if (is_game(file))
            append_listed(&list, file[1].name && is_game(&file[1]) ? ", " : " or ", file->name);
    return list;
}

/* Built-in files start these lines in the first column, and put nothing after the name. */
static void write_flattened(const char *name, char **text)
{
    for (const char *line = (const char *)find_builtin_rules(name)->text; *line;) {
        size_t length = strcspn(line, "\r\n");
        const char *copy = heap_string(line, length);
        if (starts_ignoring_case(copy, "use "))
            write_flattened(copy + strlen("use "), text);
        else
            append_listed(text, "\n", copy);
        line += length + strcspn(line + length, "\n");
        line += *line == '\n';
    }
}

const char *game_rules_text(const char *game)
{
    char *text = NULL;
    append_listed(&text, "",
                  "# Built on no game, so that this file is all that counts.\ngame none\n");
    write_flattened(game, &text);
    append_listed(&text, "\n", "");
    return text;
}
