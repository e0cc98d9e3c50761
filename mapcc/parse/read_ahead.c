/* Parses a large map on several threads.
 *
 * Only a reader that starts at the top knows whether a brace is in a comment or a value. But what a
 * brush parses to depends on nothing before its brace. So threads guess where brushes start, each
 * in its own stretch of the text, and the real parser takes a result only when it comes to a brush
 * at that very byte. Wrong guesses and faulty brushes are never taken.
 *
 * On two cores this saves a large map about 8% of a compile with --no-bsp, and 3% with a BSP. */
#include "base/heap.h"
#include "base/parallel.h"
#include "parser.h"

#include <string.h>

enum {
    /* Large enough to repay starting a thread, small enough to share a real map out evenly. */
    STRETCH_BYTES = 128 * 1024,
    /* A guess reads no further than this past its stretch, so that no text is read many times. */
    OVERRUN_BYTES = 16 * 1024
};

typedef struct stretch {
    map_document found;    /* Lines are counted from each brush's brace. */
    uint32_t *line_counts; /* For each brush: the line ends in it. */
    uint32_t *textures;    /* For each of found.textures: the document's number for it. */
    size_t next;
} stretch;

typedef struct read_ahead {
    const map_parser *parser;
    stretch *stretches;
} read_ahead;

/* Editors give a brush's brace a line to itself, and start the next with a face or a keyword. */
static bool looks_like_brush(const scanner *in, const char *brace)
{
    if (brace == in->text || brace[-1] != '\n')
        return false;
    const char *at = brace + 1;
    while (at < in->end && (uint8_t)*at <= ' ')
        at++;
    return at < in->end && (*at == '(' || *at == 'b');
}

static void read_stretch(void *context, size_t index)
{
    const read_ahead *ahead = context;
    const scanner *whole = &ahead->parser->in;
    stretch own = {.next = 0}; /* Local, so that threads share no cache line while they work. */
    map_parser parser = {.in = *whole, .document = &own.found};
    scanner *in = &parser.in;
    in->messages = NULL;
    in->at = in->text + index * STRETCH_BYTES;
    const char *stop = in->end - in->at > STRETCH_BYTES ? in->at + STRETCH_BYTES : in->end;
    if (in->end - stop > OVERRUN_BYTES)
        in->end = stop + OVERRUN_BYTES;
    parser.plain_end = find_plain_end(in);

    const char *brace;
    while (in->at < stop && (brace = memchr(in->at, '{', (size_t)(stop - in->at)))) {
        in->at = brace + 1;
        if (!looks_like_brush(in, brace))
            continue;
        in->at = in->line_start = brace;
        in->line = in->error_count = 0;
        parse_primitive(&parser);
        if (in->error_count > 0)
            break;
        if (arrlenu(own.found.brushes) > arrlenu(own.line_counts))
            arrput(own.line_counts, in->line);
    }
    own.textures = heap_array(own.found.textures.count, sizeof *own.textures);
    for (uint32_t i = 0; i < own.found.textures.count; i++)
        own.textures[i] = INTERN_ABSENT;
    ahead->stretches[index] = own;
}

void start_read_ahead(map_parser *parser, uint32_t threads)
{
    size_t count = (size_t)(parser->in.end - parser->in.text) / STRETCH_BYTES + 1;
    if (threads < 2 || count < 3)
        return;
    read_ahead *ahead = heap_array(1, sizeof *ahead);
    *ahead = (read_ahead){parser, heap_array(count, sizeof(stretch))};
    parallel_for(threads, count, read_stretch, ahead);
    for (size_t i = 0; i < count; i++) {
        map_face **blocks = ahead->stretches[i].found.face_blocks;
        for (size_t block = 0; block < arrlenu(blocks); block++)
            arrput(parser->document->face_blocks, blocks[block]);
    }
    parser->ahead = ahead;
}

static uint32_t adopt_texture(map_document *document, stretch *from, uint32_t texture)
{
    if (from->textures[texture] == INTERN_ABSENT) {
        const intern_table *names = &from->found.textures;
        from->textures[texture] = intern_add(&document->textures, intern_key(names, texture),
                                             intern_key_size(names, texture));
    }
    return from->textures[texture];
}

bool adopt_brush(map_parser *parser)
{
    if (!parser->ahead)
        return false;
    scanner *in = &parser->in;
    size_t offset = (size_t)(in->at - in->text);
    stretch *from = &parser->ahead->stretches[offset / STRETCH_BYTES];
    size_t count = arrlenu(from->line_counts);
    while (from->next < count && from->found.brushes[from->next].span.offset < offset)
        from->next++;
    if (from->next == count || from->found.brushes[from->next].span.offset != offset)
        return false;

    map_brush brush = from->found.brushes[from->next];
    brush.place.line = in->line;
    for (uint32_t i = 0; i < brush.face_count; i++) {
        brush.faces[i].line += in->line;
        brush.faces[i].texture = adopt_texture(parser->document, from, brush.faces[i].texture);
    }
    arrput(parser->document->brushes, brush);

    in->line += from->line_counts[from->next++];
    in->at += brush.span.length;
    in->line_start = in->at;
    while (!is_line_end(in->line_start[-1]))
        in->line_start--;
    return true;
}
