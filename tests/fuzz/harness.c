#include "harness.h"

#include "hull_mesh.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MEMORY_LIMIT = 16 << 20
};

void fuzz_require(bool holds, const char *promise)
{
    if (holds)
        return;
    (void)fprintf(stderr, "broken promise: %s\n", promise);
    abort();
}

static bool read_other(void *user, const char *path, const void **bytes, size_t *size)
{
    const fuzz_text *other = user;
    *bytes = other->bytes;
    *size = other->size;
    return strncmp(path, "in", 2) == 0;
}

static void check_message(const mapcc_message *message)
{
    char shown[512];
    size_t length = mapcc_format_message(message, shown, sizeof shown);
    fuzz_require(strlen(shown) == (length < sizeof shown ? length : sizeof shown - 1),
                 "a message is as long as it says");
    size_t lines = 0;
    for (const char *at = shown; *at; at++) {
        fuzz_require((uint8_t)*at >= ' ' || *at == '\n', "a message holds no control byte");
        lines += *at == '\n';
    }
    fuzz_require(lines <= 3, "text from a file cannot start a line of its own");
}

void fuzz_compile(fuzz_text map, fuzz_text other, mapcc_options options)
{
    options.path = "main.map";
    options.read_file = read_other;
    options.user = &other;
    options.threads = 1;
    options.memory_limit = MEMORY_LIMIT;
    mapcc_result result;
    bool compiled = mapcc_compile(map.bytes, map.size, &options, &result);
    fuzz_require(compiled == (result.bytes != NULL), "there are bytes just after a success");
    fuzz_require(compiled == (result.error_count == 0), "there are errors just after a failure");
    for (size_t i = 0; i < result.message_count; i++)
        check_message(&result.messages[i]);
    hull_world world;
    if (compiled) {
        hull_status status = hull_load(&world, result.bytes, result.size);
        if (status == HULL_OK)
            status = hull_load_mesh(&(hull_mesh){0}, &world, result.bytes);
        fuzz_require(status == HULL_OK, hull_status_text(status));
    }
    mapcc_free(&result);
}
