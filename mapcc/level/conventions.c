#include "conventions.h"

#include "rules/games.h"

bool read_map_and_conventions(source_set *sources, map_document *document, rule_set *rules)
{
    const mapcc_options *options = sources->options;
    diagnostics *messages = sources->messages;
    /* The user's rules come after the game's, but may name the game, so they are read twice. */
    rule_set own = {0};
    uint32_t file = options->rules_path ? sources_read(sources, options->rules_path) : HULL_NONE;
    if (file != HULL_NONE && sources_require(sources, file, (source_place){0}, "rules file"))
        rules_parse(sources_as_text(sources, file), file, messages, &own);
    source_file map = sources_as_text(sources, 0);
    document_parse(map.text, map.size, 0, options->threads, messages, document);
    if (messages->error_count > 0)
        return false;

    const char *game = options->game ? game_from_name(options->game) : NULL;
    game = game ? game : own.game;
    *rules = (rule_set){0};
    rules_use(game ? game : detect_game(document, messages), rules);
    return file == HULL_NONE || rules_parse(messages->sources[file], file, NULL, rules);
}
