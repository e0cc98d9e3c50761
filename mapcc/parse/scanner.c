#include "scanner.h"

#include "base/text.h"
#include "encoding.h"

#include <string.h>

enum {
    CONTROL_Z = 0x1A,
    QUOTED_BYTES = 40 /* Of a faulty token, in a message. */
};

/* A NUL is not blank: in mid-file it means damage, and the text around it cannot be trusted. */
static bool is_blank(char letter)
{
    return letter != '\0' && (uint8_t)letter <= ' ';
}

scanner scan_start(const char *text, size_t size, uint32_t file, diagnostics *messages)
{
    size_t kept = size;
    for (size_t i = size; i > 0 && (uint8_t)text[i - 1] <= ' '; i--)
        if (text[i - 1] == '\0' || text[i - 1] == CONTROL_Z)
            kept = i - 1;
    const char *start = text + byte_order_mark_length(text, kept);
    return (scanner){.text = text,
                     .end = text + kept,
                     .at = start,
                     .line_start = start,
                     .file = file,
                     .line = 1,
                     .messages = messages};
}

bool scan_sees(const scanner *in, const char *bytes)
{
    size_t length = strlen(bytes);
    return (size_t)(in->end - in->at) >= length && memcmp(in->at, bytes, length) == 0;
}

void scan_step(scanner *in)
{
    char letter = *in->at++;
    if (!is_line_end(letter))
        return;
    in->at += letter == '\r' && scan_peek(in) == '\n';
    in->line++;
    in->line_start = in->at;
}

void scan_spaces(scanner *in)
{
    while (!scan_at_line_end(in) && is_blank(*in->at))
        in->at++;
}

void scan_to_line_end(scanner *in)
{
    const char *at = in->at;
    while (at < in->end && !is_line_end(*at))
        at++;
    in->at = at;
}

void scan_next_line(scanner *in)
{
    scan_to_line_end(in);
    if (in->at < in->end)
        scan_step(in);
}

static void skip_block_comment(scanner *in)
{
    source_place opening = scan_place(in);
    in->at += 2;
    while (in->at < in->end && !scan_sees(in, "*/"))
        scan_step(in);
    if (in->at == in->end)
        scan_error(in, opening, "this comment is never closed");
    else
        in->at += 2;
}

char scan_gap(scanner *in)
{
    if (in->at == in->gap_end)
        return scan_peek(in);
    in->gap_start = scan_place(in);
    while (in->at < in->end) {
        char letter = *in->at;
        if (is_blank(letter))
            scan_step(in);
        else if ((letter == '/' && scan_sees(in, "//")) ||
                 ((letter == ';' || letter == '#') && in->has_line_comment_marks))
            scan_to_line_end(in);
        else if (letter == '/' && scan_sees(in, "/*"))
            skip_block_comment(in);
        else
            break;
    }
    in->gap_end = in->at;
    return scan_peek(in);
}

bool scan_crossed_line(const scanner *in)
{
    return in->at == in->gap_end && in->gap_start.line != in->line;
}

token scan_word(scanner *in, const char *stops)
{
    const char *start = in->at;
    while (in->at < in->end && (uint8_t)*in->at > ' ' && !(*stops && strchr(stops, *in->at)))
        in->at++;
    return (token){start, (size_t)(in->at - start)};
}

bool scan_quoted(scanner *in, token *inside)
{
    source_place opening = scan_place(in);
    const char *start = ++in->at;
    while (!scan_at_line_end(in) && *in->at != '"' && *in->at != '\0')
        in->at++;
    if (scan_peek(in) != '"')
        return scan_error(in, opening, "this quote is not closed on its line");
    *inside = (token){start, (size_t)(in->at++ - start)};
    return true;
}

bool token_is(token word, const char *name)
{
    for (size_t i = 0; i < word.length; i++)
        if (!name[i] || lower_ascii(word.text[i]) != lower_ascii(name[i]))
            return false;
    return name[word.length] == '\0';
}

bool scan_error(scanner *in, source_place place, const char *format, ...)
{
    in->error_count++;
    if (in->messages) {
        va_list arguments;
        va_start(arguments, format);
        diagnostic_text text = diagnostic_format(format, arguments);
        va_end(arguments);
        diagnose(in->messages, SEVERITY_ERROR, place, "%s", text.bytes);
    }
    return false;
}

/* Names a slip in the line that looks right on screen. */
static const char *advice_for(const scanner *in, token word)
{
    for (size_t i = 0; i + 1 < word.length; i++)
        if (word.text[i] == ',' && word.text[i + 1] >= '0' && word.text[i + 1] <= '9')
            return " (numbers take a decimal point, and no commas)";
    for (scanner line = {.at = in->line_start, .end = in->end}; !scan_at_line_end(&line);
         line.at++) {
        if (scan_sees(&line, "\xC2\xA0"))
            return " (the line holds a no-break space; use a plain one)";
        if (scan_sees(&line, "\xE2\x80") || scan_sees(&line, "\xE2\x88"))
            return " (the line holds a typographic quote, dash or space; use the plain one)";
        if (scan_sees(&line, "\x1B["))
            return " (the line holds a terminal's colour code)";
    }
    return "";
}

bool scan_expected(scanner *in, const char *what)
{
    source_place place = in->at == in->gap_end && (in->at == in->end || scan_crossed_line(in))
                             ? in->gap_start
                             : scan_place(in);
    if (in->at == in->end)
        return scan_error(in, place, "expected %s, but the file ends", what);
    if (scan_crossed_line(in) || scan_at_line_end(in))
        return scan_error(in, place, "expected %s, but the line ends%s", what,
                          scan_crossed_line(in) ? "" : advice_for(in, (token){"", 0}));
    if (*in->at == '\0')
        return scan_error(in, place, "expected %s, found a NUL byte: the file is damaged", what);
    scanner ahead = *in;
    token word = scan_word(&ahead, "");
    int shown = word.length < QUOTED_BYTES ? (int)word.length : QUOTED_BYTES;
    return scan_error(in, place, "expected %s, found '%.*s'%s", what, shown, word.text,
                      advice_for(in, word));
}
