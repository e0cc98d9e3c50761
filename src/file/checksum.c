/* XXH64 with seed 0, from its specification (Yann Collet). The runtime cannot use the library. */
#include "format.h"

#include <string.h>

#define XX_PRIME_1 0x9E3779B185EBCA87u
#define XX_PRIME_2 0xC2B2AE3D27D4EB4Fu
#define XX_PRIME_3 0x165667B19E3779F9u
#define XX_PRIME_4 0x85EBCA77C2B2AE63u
#define XX_PRIME_5 0x27D4EB2F165667C5u

static uint64_t rotate_left(uint64_t bits, unsigned count)
{
    return bits << count | bits >> (64 - count);
}

static uint64_t read_word(const uint8_t *bytes, size_t size)
{
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

static uint64_t mix_word(uint64_t sum, uint64_t word)
{
    return rotate_left(sum + word * XX_PRIME_2, 31) * XX_PRIME_1;
}

static uint64_t hash_stripes(const uint8_t *bytes, size_t count)
{
    uint64_t lanes[4] = {XX_PRIME_1 + XX_PRIME_2, XX_PRIME_2, 0, 0 - XX_PRIME_1};
    for (; count > 0; count--, bytes += 32) {
        lanes[0] = mix_word(lanes[0], read_word(bytes, 8));
        lanes[1] = mix_word(lanes[1], read_word(bytes + 8, 8));
        lanes[2] = mix_word(lanes[2], read_word(bytes + 16, 8));
        lanes[3] = mix_word(lanes[3], read_word(bytes + 24, 8));
    }
    uint64_t hash = rotate_left(lanes[0], 1) + rotate_left(lanes[1], 7) +
                    rotate_left(lanes[2], 12) + rotate_left(lanes[3], 18);
    for (int lane = 0; lane < 4; lane++)
        hash = (hash ^ mix_word(0, lanes[lane])) * XX_PRIME_1 + XX_PRIME_4;
    return hash;
}

uint64_t hull_checksum(const void *bytes, size_t size)
{
    const uint8_t *data = bytes;
    uint64_t hash = (size >= 32 ? hash_stripes(data, size / 32) : XX_PRIME_5) + size;
    size_t at = size - size % 32;
    for (; size - at >= 8; at += 8)
        hash =
            rotate_left(hash ^ mix_word(0, read_word(data + at, 8)), 27) * XX_PRIME_1 + XX_PRIME_4;
    for (; size - at >= 4; at += 4)
        hash =
            rotate_left(hash ^ read_word(data + at, 4) * XX_PRIME_1, 23) * XX_PRIME_2 + XX_PRIME_3;
    for (; at < size; at++)
        hash = rotate_left(hash ^ data[at] * XX_PRIME_5, 11) * XX_PRIME_1;
    hash = (hash ^ hash >> 33) * XX_PRIME_2;
    hash = (hash ^ hash >> 29) * XX_PRIME_3;
    return hash ^ hash >> 32;
}
