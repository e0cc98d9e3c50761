/* Reads a program's command line by a table, with getopt_long. For use under a heap.
 *
 *     const option_rule rules[] = {{"output", 'o', .text = &path}, {"json", .flag = &json}, {0}};
 *     const char **files = options_read(line, rules, NULL, 1);
 *
 * Options and operands may come in any order, until "--" ends the options. A value is the next
 * word, or is attached: --output=a or -oa. Names cannot be shortened, nor letters run together, so
 * a new option never changes what a command line means. A mistake ends the program. */
#ifndef MAPCC_BASE_OPTIONS_H
#define MAPCC_BASE_OPTIONS_H

#include "diagnostics.h"

#include <stdbool.h>

typedef struct command_line {
    const char *program;    /* Its name, for messages. */
    const char *subcommand; /* Or NULL. */
    const char *help;
    int word_count;
    char **words; /* As main gets them: the first is skipped. */
    bool refuses_empty_values;

    /* While an option is being read. */
    const char *option;         /* As it was written, without any value. On the heap. */
    const char *attached_value; /* Until it is taken. */
} command_line;

/* One option. When it is given, each of the pointers that is set is acted on. */
typedef struct option_rule {
    const char *name;   /* Without its dashes. NULL ends a table. */
    char letter;        /* Or zero. */
    bool *flag;         /* Becomes true. */
    const char **text;  /* Gets the value. Of several, the last counts. */
    const char ***list; /* A stb_ds array, to which the value is added. */
    uint32_t *count;    /* Gets a whole number from `least` to `most`. */
    uint32_t least, most;
    /* For anything else. It takes as many values as it needs, with the functions below. */
    void (*read)(command_line *line, void *context);
    const char **spelling; /* Gets command_line.option, for a later message. */
} option_rule;

/* Returns the operands, as a stb_ds array. `context` is for each rule's `read`. Call it once in a
 * program: getopt_long keeps its place in globals. */
const char **options_read(command_line *line, const option_rule *rules, void *context,
                          size_t most_operands);

/* Each takes the option's next value. */
const char *option_text(command_line *line);
uint32_t option_count(command_line *line, uint32_t least, uint32_t most);
/* The index of the value in a list that ends with NULL. */
size_t option_choice(command_line *line, const char *const *choices);

/* Says what is wrong and where the help is, and exits. */
PRINTF_LIKE(2, 3) _Noreturn void usage_error(const command_line *line, const char *format, ...);

#endif
