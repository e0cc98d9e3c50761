#include "report.h"

#include "base/heap.h"
#include "base/text.h"
#include "parse/scanner.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct sorted_place {
    source_place place;
    uint32_t message;
} sorted_place;

static int compare_places(const void *left, const void *right)
{
    const sorted_place *a = left, *b = right;
    if (a->place.file != b->place.file)
        return a->place.file < b->place.file ? -1 : 1;
    if (a->place.line != b->place.line)
        return a->place.line < b->place.line ? -1 : 1;
    return (a->message > b->message) - (a->message < b->message);
}

static void advance_to_line(scanner *in, uint32_t line)
{
    /* With no lone CR in the way, which is nearly always, memchr can do the walking. */
    scanner quick = *in;
    bool has_lone_return = false;
    for (const char *feed; quick.line < line && !has_lone_return; quick.line++) {
        feed = memchr(quick.at, '\n', (size_t)(quick.end - quick.at));
        has_lone_return =
            !feed || (feed > quick.at && memchr(quick.at, '\r', (size_t)(feed - quick.at) - 1));
        quick.at = feed ? feed + 1 : quick.end;
    }
    if (!has_lone_return)
        *in = quick;
    while (in->line < line && in->at < in->end)
        scan_step(in);
}

static void copy_excerpt(const scanner *in, mapcc_message *report, char *excerpt)
{
    size_t before = report->column > 0 ? report->column - 1 : 0;
    size_t skipped = before < EXCERPT_BYTES * 3 / 4 ? 0 : before - EXCERPT_BYTES / 2;
    if (in->line != report->line || skipped > (size_t)(in->end - in->at))
        return;
    size_t length = 0;
    for (const char *at = in->at + skipped;
         length < EXCERPT_BYTES - 1 && at < in->end && *at && !is_line_end(*at); at++)
        excerpt[length++] = *at;
    excerpt[length] = '\0';
    report->excerpt_column = report->column - (uint32_t)skipped;
}

void report_messages(const diagnostics *messages, mapcc_message *reports,
                     char (*excerpts)[EXCERPT_BYTES])
{
    /* In order of place, one pass over each file finds every line. */
    sorted_place order[DIAGNOSTICS_KEPT_ERRORS + DIAGNOSTICS_KEPT_OTHERS];
    size_t count = arrlenu(messages->items);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (sorted_place){messages->items[i].place, i};
    qsort(order, count, sizeof *order, compare_places);

    scanner in = {.text = NULL};
    for (size_t i = 0; i < count; i++) {
        const diagnostic *item = &messages->items[order[i].message];
        source_file source = {"", NULL, 0};
        if (item->place.file < arrlenu(messages->sources))
            source = messages->sources[item->place.file];
        char *excerpt = excerpts[order[i].message];
        excerpt[0] = '\0';
        mapcc_message *report = &reports[order[i].message];
        *report = (mapcc_message){.path = source.path,
                                  .text = item->text,
                                  .excerpt = excerpt,
                                  .line = item->place.line,
                                  .column = item->place.column,
                                  .severity = item->severity};
        if (!source.text || report->line == 0)
            continue;
        if (!in.text || in.file != item->place.file)
            in = scan_start(source.text, source.size, item->place.file, NULL);
        advance_to_line(&in, report->line);
        copy_excerpt(&in, report, excerpt);
    }
}

typedef struct bounded_text {
    char *buffer;
    size_t size, length;
} bounded_text;

static void put_plain(bounded_text *out, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++, out->length++)
        if (out->length + 1 < out->size)
            out->buffer[out->length] = text[i];
}

/* Returns the width on screen of the first `measured` bytes. */
static size_t put_escaped(bounded_text *out, const char *text, size_t measured)
{
    size_t width = 0;
    for (size_t at = 0; text[at];) {
        shown_character next = show_character(text[at] == '\t' ? " " : text + at);
        put_plain(out, next.text, strlen(next.text));
        if (at < measured)
            width += next.width;
        at += next.source_size;
    }
    return width;
}

size_t mapcc_format_message(const mapcc_message *message, char *buffer, size_t size)
{
    static const char indent[] = "\n    ";
    const char *severity_name = message->severity == MAPCC_NOTE      ? "note"
                                : message->severity == MAPCC_WARNING ? "warning"
                                                                     : "error";
    char heading[64];
    if (message->line == 0)
        (void)snprintf(heading, sizeof heading, ": %s: ", severity_name);
    else
        (void)snprintf(heading, sizeof heading, ":%u:%u: %s: ", message->line,
                       message->column ? message->column : 1, severity_name);
    bounded_text out = {buffer, size, 0};
    put_escaped(&out, message->path, 0);
    put_escaped(&out, heading, 0);
    put_escaped(&out, message->text, 0);
    if (message->excerpt[0]) {
        put_plain(&out, indent, strlen(indent));
        size_t before = message->excerpt_column ? message->excerpt_column - 1 : 0;
        size_t width = put_escaped(&out, message->excerpt, before);
        put_plain(&out, indent, strlen(indent));
        while (width-- > 0)
            put_plain(&out, " ", 1);
        put_plain(&out, "^", 1);
    }
    put_plain(&out, "\n", 1);
    if (size > 0)
        buffer[out.length < size ? out.length : size - 1] = '\0';
    return out.length;
}
