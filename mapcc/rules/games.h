/* The built-in games: the rules files in mapcc/games, which the build embeds. */
#ifndef MAPCC_RULES_GAMES_H
#define MAPCC_RULES_GAMES_H

typedef struct builtin_rules {
    const char *name; /* Its path under mapcc/games, less ".rules". Only "parts/" are not games. */
    const unsigned char *text;
} builtin_rules;

/* Ends with a null name. */
extern const builtin_rules builtin_rules_files[];

/* Both return NULL for a name that they do not know. The second gives a game's own name, and also
 * knows editors' spellings, such as "Half-Life", and games that need no rules of their own. */
const builtin_rules *find_builtin_rules(const char *name);
const char *game_from_name(const char *name);

/* Both are on the heap. "daikatana, darkmod, ...", for a message: */
const char *game_names(void);
/* A rules file that stands alone, and means what the game does. Give the game's own name. */
const char *game_rules_text(const char *game);

#endif
