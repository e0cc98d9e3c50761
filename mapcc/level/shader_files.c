/* Finds the scripts that a path stands for, in the order in which the game loads them. */
#include "base/heap.h"
#include "base/text.h"
#include "parse/scanner.h"
#include "shaders.h"

typedef struct script_search {
    source_set *sources;
    const rule_set *rules;
    shader_set *shaders;
} script_search;

static void read_script(const script_search *search, uint32_t file)
{
    source_file script = sources_as_text(search->sources, file);
    if (script.text)
        shaders_parse(script, file, search->rules, search->sources->messages, search->shaders);
}

/* Games list scripts that they no longer ship, so one that is missing is no fault. */
static bool read_listed_scripts(const script_search *search, const char *folder)
{
    uint32_t file = sources_read(search->sources, path_join(folder, "shaderlist.txt", ""));
    source_file list = sources_as_text(search->sources, file);
    if (!list.text)
        return false;
    scanner in = scan_start(list.text, list.size, file, NULL);
    while (scan_gap(&in) != '\0') {
        token word = scan_word(&in, "");
        const char *name = heap_string(word.text, word.length);
        const char *suffix = ends_ignoring_case(name, ".shader") ? "" : ".shader";
        read_script(search, sources_read(search->sources, path_join(folder, name, suffix)));
    }
    return true;
}

static bool read_unlisted_scripts(const script_search *search, const char *folder,
                                  const char *suffix)
{
    const char **paths = sources_list(folder, suffix);
    for (size_t i = 0; i < arrlenu(paths); i++) {
        size_t known = arrlenu(search->sources->failures);
        uint32_t file = sources_read(search->sources, paths[i]);
        if (sources_require(search->sources, file, (source_place){0}, "script") && file >= known)
            read_script(search, file);
    }
    return paths != NULL;
}

/* The game loads every script; the list only settles which definition comes first. */
static bool read_script_folder(const script_search *search, const char *folder)
{
    bool found = read_listed_scripts(search, folder);
    if (search->sources->options->read_file)
        return found;
    if (search->rules->scripts & SCRIPTS_SHADER)
        found |= read_unlisted_scripts(search, folder, ".shader");
    if (search->rules->scripts & SCRIPTS_MTR)
        found |= read_unlisted_scripts(search, folder, ".mtr");
    return found;
}

void shaders_read(source_set *sources, const char *path, const rule_set *rules, shader_set *shaders)
{
    script_search search = {sources, rules, shaders};
    if (ends_ignoring_case(path, ".shader") || ends_ignoring_case(path, ".mtr")) {
        uint32_t file = sources_read(sources, path);
        if (sources_require(sources, file, (source_place){0}, "script"))
            read_script(&search, file);
        return;
    }
    static const char *const folders[] = {"", "scripts", "materials", "shaders"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
        if (read_script_folder(&search, path_join(path, folders[i], "")))
            return;
    diagnose(sources->messages, SEVERITY_ERROR, (source_place){0}, "there is no %s script in '%s'",
             rules->scripts == SCRIPTS_MTR ? ".mtr" : ".shader", path);
}
