#include "options.h"

#include "exit_status.h"
#include "heap.h"
#include "number.h"
#include "output.h"

#include <getopt.h>
#include <stdlib.h>

/* What getopt_long returns, other than a letter. */
enum {
    FOUND_END = -1,
    FOUND_NAME = 0,
    FOUND_OPERAND = 1
};

/* The rules as getopt_long takes them. Both are stb_ds arrays. */
typedef struct getopt_tables {
    char *letters;
    struct option *names;
} getopt_tables;

void usage_error(const command_line *line, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    diagnostic_text text = diagnostic_format(format, values);
    va_end(values);
    report_error(line->program, "%s", text.bytes);
    (void)fprintf(stderr, "Try '%s%s%s --help'.\n", line->program, line->subcommand ? " " : "",
                  line->subcommand ? line->subcommand : "");
    exit(STATUS_WRONG_USAGE);
}

const char *option_text(command_line *line)
{
    const char *value = line->attached_value;
    line->attached_value = NULL;
    /* Negative numbers and "-" are values, but "-o --strict" has lost its own. */
    if (!value && optind < line->word_count && strncmp(line->words[optind], "--", 2) != 0)
        value = line->words[optind++];
    if (!value || (!*value && line->refuses_empty_values))
        usage_error(line, "%s needs a value", line->option);
    return value;
}

uint32_t option_count(command_line *line, uint32_t least, uint32_t most)
{
    const char *text = option_text(line);
    uint32_t value;
    if (!count_from_text(text, &value) || value < least || value > most)
        usage_error(line, "%s needs a whole number from %u to %u, not '%s'", line->option, least,
                    most, text);
    return value;
}

size_t option_choice(command_line *line, const char *const *choices)
{
    const char *text = option_text(line);
    char list[sizeof(diagnostic_text)] = "";
    for (size_t i = 0; choices[i]; i++) {
        if (strcmp(text, choices[i]) == 0)
            return i;
        size_t used = strlen(list);
        (void)snprintf(list + used, sizeof list - used, "%s%s", i > 0 ? " or " : "", choices[i]);
    }
    usage_error(line, "%s needs %s, not '%s'", line->option, list, text);
}

/* Every value is declared optional, so that getopt_long gives only those that are attached. It
 * knows of no option with several values, and would take any next word for one; option_text takes
 * those words. */
static getopt_tables make_tables(const option_rule *rules)
{
    getopt_tables tables = {0};
    /* Operands are then returned where they stand, whatever POSIXLY_CORRECT says. */
    arrput(tables.letters, '-');
    for (const option_rule *rule = rules; rule->name; rule++) {
        arrput(tables.names, ((struct option){rule->name, optional_argument, NULL, FOUND_NAME}));
        if (rule->letter)
            memcpy(arraddnptr(tables.letters, 3), (char[]){rule->letter, ':', ':'}, 3);
    }
    arrput(tables.letters, '\0');
    arrput(tables.names, (struct option){0});
    return tables;
}

static const option_rule *rule_with_letter(const option_rule *rules, int letter)
{
    while (rules->name && rules->letter != letter)
        rules++;
    return rules->name ? rules : NULL;
}

static void apply_rule(command_line *line, const option_rule *rule, void *context)
{
    if (rule->flag)
        *rule->flag = true;
    if (rule->spelling)
        *rule->spelling = line->option;
    if (rule->text)
        *rule->text = option_text(line);
    if (rule->list) {
        const char *value = option_text(line);
        arrput(*rule->list, value);
    }
    if (rule->count)
        *rule->count = option_count(line, rule->least, rule->most);
    if (rule->read)
        rule->read(line, context);
    if (line->attached_value)
        usage_error(line, "%s takes no value", line->option);
}

static void add_operand(const command_line *line, const char ***operands, size_t most,
                        const char *word)
{
    if (arrlenu(*operands) == most)
        usage_error(line, "one file too many: '%s'", word);
    arrput(*operands, word);
}

const char **options_read(command_line *line, const option_rule *rules, void *context,
                          size_t most_operands)
{
    getopt_tables tables = make_tables(rules);
    const char **operands = NULL;
    opterr = 0;
    while (optind < line->word_count) {
        const char *word = line->words[optind];
        int index = 0;
        int found =
            getopt_long(line->word_count, line->words, tables.letters, tables.names, &index);
        if (found == FOUND_END)
            break;
        if (found == FOUND_OPERAND) {
            add_operand(line, &operands, most_operands, word);
            continue;
        }
        bool is_long = found == FOUND_NAME;
        const option_rule *rule = is_long ? &rules[index] : rule_with_letter(rules, found);
        line->option = heap_string(word, is_long ? strcspn(word, "=") : strlen("-o"));
        /* getopt_long also matches the start of a name. */
        if (!rule || (is_long && strcmp(line->option + strlen("--"), rule->name) != 0))
            usage_error(line, "unknown option '%s'", word);
        line->attached_value = optarg;
        apply_rule(line, rule, context);
    }
    /* What follows "--". */
    for (int i = optind; i < line->word_count; i++)
        add_operand(line, &operands, most_operands, line->words[i]);
    return operands;
}
