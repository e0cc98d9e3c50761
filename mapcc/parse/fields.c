/* The smallest parts of a map: brackets, numbers, names and quoted pairs. */
#include "base/number.h"
#include "input_limits.h"
#include "parser.h"

#include <string.h>

bool parse_mark(scanner *in, char mark)
{
    if (scan_gap(in) != mark)
        return scan_expected(in, (char[]){'\'', mark, '\'', '\0'});
    in->at++;
    return true;
}

static bool ends_field(const scanner *in, const char *at)
{
    return at == in->end || (uint8_t)*at <= ' ' || strchr("()[]{}\"/;", *at);
}

bool parse_coordinate(scanner *in, double *value)
{
    scan_gap(in);
    const char *after = number_read(in->at, in->end, value);
    if (!after || !ends_field(in, after) || fabs(*value) > DBL_MAX)
        return scan_expected(in, "a finite number");
    if (fabs(*value) > LIMIT_PLANE_NUMBER)
        return scan_expected(in, "a number within the limit of 1e12");
    in->at = after;
    return true;
}

/* The ways that C libraries print what is not a number: nan, -nan(ind), inf, 1.#QNAN, -1.#IND00. */
static bool accept_non_number(scanner *in)
{
    scanner ahead = *in;
    ahead.at += scan_peek(in) == '-' || scan_peek(in) == '+';
    bool is_microsoft = scan_sees(&ahead, "1.#");
    token word = scan_word(&ahead, "()[]{}\"/;");
    if (!is_microsoft && !token_is(word, "nan") && !token_is(word, "inf") &&
        !token_is(word, "infinity"))
        return false;
    in->at = ahead.at;
    if (scan_sees(in, "(ind)") || scan_sees(in, "(snan)")) {
        scan_word(in, ")");
        in->at++;
    }
    return true;
}

bool accept_number(scanner *in, double *value)
{
    scan_gap(in);
    const char *after = number_read(in->at, in->end, value);
    if (after && ends_field(in, after)) {
        in->at = after;
        return true;
    }
    *value = 0;
    return accept_non_number(in);
}

bool parse_texture_numbers(scanner *in, double *values, int count)
{
    for (int i = 0; i < count; i++) {
        double value;
        if (!accept_number(in, &value))
            return scan_expected(in, "a number");
        if (values)
            values[i] = fabs(value) <= LIMIT_PLANE_NUMBER ? value : 0;
    }
    return true;
}

bool parse_texture_name(map_parser *parser, uint32_t *texture)
{
    scanner *in = &parser->in;
    /* Where a name is due, these are its first letter and not a comment. */
    in->has_line_comment_marks = false;
    char first = scan_gap(in);
    in->has_line_comment_marks = true;
    if (first == '\0' || (scan_crossed_line(in) && (first == '(' || first == '}')))
        return scan_expected(in, "a texture name");

    source_place place = scan_place(in);
    token name;
    if (first != '"')
        name = scan_word(in, "");
    else if (!scan_quoted(in, &name))
        return false;
    if (name.length > LIMIT_NAME_BYTES)
        return scan_error(in, place, "this texture name is longer than the limit of %u bytes",
                          LIMIT_NAME_BYTES);
    *texture = intern_add(&parser->document->textures, name.text, name.length);
    return true;
}

/* Whether a quote with a backslash before it closes the string, as in "C:\maps\". It does if it is
 * the last thing on its line. */
static bool escaped_quote_closes(const scanner *in)
{
    scanner ahead = *in;
    ahead.at += 2;
    scan_spaces(&ahead);
    if (!scan_sees(&ahead, "//"))
        return scan_at_line_end(&ahead);
    while (!scan_at_line_end(&ahead) && *ahead.at != '"')
        ahead.at++;
    return scan_at_line_end(&ahead);
}

static void find_closing_quote(scanner *in)
{
    for (;;) {
        const char *at = in->at;
        while (at < in->end && (uint8_t)*at > '\r' && *at != '"' && *at != '\\')
            at++;
        in->at = at;
        char letter = scan_peek(in);
        if (letter == '"' || letter == '\0')
            return;
        if (scan_sees(in, "\\\\") || (scan_sees(in, "\\\"") && !escaped_quote_closes(in)))
            in->at += 2;
        else
            scan_step(in);
    }
}

static bool parse_string(scanner *in, bool may_span_lines, token *inside)
{
    source_place opening = scan_place(in);
    const char *line_start = in->line_start, *start = ++in->at;
    find_closing_quote(in);
    bool closed = scan_peek(in) == '"';
    /* A string that lacks its closing quote takes the next key's opening quote for it. */
    if (closed && in->line != opening.line)
        closed = may_span_lines && ends_field(in, in->at + 1);
    if (!closed) {
        bool damaged = in->at < in->end && *in->at == '\0';
        in->at = start;
        in->line = opening.line;
        in->line_start = line_start;
        return scan_error(in, opening,
                          damaged ? "this string holds a NUL byte: the file is damaged"
                                  : "this quote is never closed");
    }
    *inside = (token){start, (size_t)(in->at++ - start)};
    if (inside->length > LIMIT_STRING_BYTES)
        return scan_error(in, opening, "this string is longer than the limit of %u bytes",
                          LIMIT_STRING_BYTES);
    return true;
}

/* Whether a whole pair starts here, rather than a value on a line of its own. */
static bool sees_pair(const scanner *in)
{
    scanner ahead = *in;
    ahead.messages = NULL;
    token first;
    if (!parse_string(&ahead, false, &first))
        return false;
    scan_spaces(&ahead);
    return scan_peek(&ahead) == '"';
}

bool parse_pair(scanner *in, token *key, token *value)
{
    if (!parse_string(in, false, key))
        return false;
    if (scan_gap(in) != '"' || (scan_crossed_line(in) && sees_pair(in)))
        return scan_expected(in, "this key's value, in quotes");
    return parse_string(in, true, value);
}

void skip_faulty_line(scanner *in)
{
    if (!scan_crossed_line(in))
        scan_to_line_end(in);
}
