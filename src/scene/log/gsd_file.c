#include "scene/log/gsd_file.h"

#include "scene/common/failure.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

#define MAGIC 0x65DF65DF65DF65DFU
#define APPLICATION "carom " CAROM_VERSION

/* Sizes and places, in bytes. */
enum {
    HEADER = 256,
    HEADER_INDEX = 8,  /* its place, and then its number of slots */
    HEADER_NAMES = 24, /* likewise, in units of NAME_UNIT */
    HEADER_VERSIONS = 40,
    HEADER_APPLICATION = 48,
    HEADER_SCHEMA = 112,
    NAME_UNIT = 64,
    NAMES = 8 * NAME_UNIT,
    ENTRY = 32,
    ENTRY_PLACE = 16,
    LINK = 8, /* before each index, the place of the one that it has outgrown. No reader looks there */
    FIRST_SLOTS = 128,
    MOST_CHUNKS = 16,
    BLOCK = 4096,
};

typedef struct gsd_index {
    uint64_t place, slots;
    uint64_t used, frames;
} gsd_index;

static void encode(uint8_t *bytes, uint64_t value, size_t width)
{
    for (size_t i = 0; i < width; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

static uint64_t decode(const uint8_t *bytes)
{
    uint64_t value = 0;
    for (size_t i = 0; i < 8; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

static carom_status not_ours(void)
{
    return FAIL(CAROM_BAD_DATA, "it is not a GSD trace that this release of carom has begun, or it is damaged");
}

/* A seek also sends off what was written before it, so writes reach the file in their order. */
static carom_status seek(FILE *file, uint64_t place, int origin)
{
    CHECK(place <= LONG_MAX ? CAROM_OK : not_ours());
    if (fseek(file, (long)place, origin) == 0) {
        return CAROM_OK;
    }
    return errno == ESPIPE ? FAIL(CAROM_IO_ERROR, "a GSD trace needs a regular file")
                           : FAIL(CAROM_IO_ERROR, "cannot write: %s", strerror(errno));
}

static carom_status find_end(FILE *file, uint64_t *end)
{
    CHECK(seek(file, 0, SEEK_END));
    long place = ftell(file);
    *end = (uint64_t)place;
    return place >= 0 ? CAROM_OK : FAIL(CAROM_IO_ERROR, "cannot write: %s", strerror(errno));
}

static carom_status write_at(FILE *file, uint64_t place, const void *bytes, size_t size)
{
    CHECK(seek(file, place, SEEK_SET));
    return fwrite(bytes, 1, size, file) == size && fflush(file) == 0
               ? CAROM_OK
               : FAIL(CAROM_IO_ERROR, "cannot write: %s", strerror(errno));
}

static carom_status read_at(FILE *file, uint64_t place, void *bytes, size_t size)
{
    CHECK(seek(file, place, SEEK_SET));
    if (fread(bytes, 1, size, file) == size) {
        return CAROM_OK;
    }
    return feof(file) ? not_ours() : FAIL(CAROM_IO_ERROR, "a GSD trace needs a regular file that is open for update");
}

static carom_status read_number(FILE *file, uint64_t place, uint64_t *number)
{
    uint8_t bytes[8];
    CHECK(read_at(file, place, bytes, sizeof bytes));
    *number = decode(bytes);
    return CAROM_OK;
}

/* Copies bytes, or with `from` 0 writes zeros. */
static carom_status fill(FILE *file, uint64_t to, uint64_t from, uint64_t size)
{
    uint8_t block[BLOCK] = {0};
    for (uint64_t done = 0; done < size; done += BLOCK) {
        size_t length = size - done < BLOCK ? (size_t)(size - done) : BLOCK;
        CHECK(from != 0 ? read_at(file, from + done, block, length) : CAROM_OK);
        CHECK(write_at(file, to + done, block, length));
    }
    return CAROM_OK;
}

/* Counts the entries of chunks that begin before `limit`. They come first, and an empty slot has the place 0. */
static carom_status count_entries(FILE *file, gsd_index *index, uint64_t limit)
{
    index->used = index->frames = 0;
    for (uint64_t high = index->slots; index->used < high;) {
        uint64_t middle = index->used + (high - index->used) / 2;
        uint64_t place = 0;
        CHECK(read_number(file, index->place + middle * ENTRY + ENTRY_PLACE, &place));
        if (place != 0 && place < limit) {
            index->used = middle + 1;
        } else {
            high = middle;
        }
    }
    if (index->used > 0) {
        CHECK(read_number(file, index->place + (index->used - 1) * ENTRY, &index->frames));
        index->frames++;
    }
    return CAROM_OK;
}

static carom_status read_index(FILE *file, gsd_index *index)
{
    uint8_t header[HEADER];
    uint64_t end = 0;
    CHECK(find_end(file, &end));
    CHECK(read_at(file, 0, header, sizeof header));
    *index = (gsd_index){.place = decode(header + HEADER_INDEX), .slots = decode(header + HEADER_INDEX + 8)};
    bool is_ours = decode(header) == MAGIC && memcmp(header + HEADER_APPLICATION, APPLICATION, sizeof APPLICATION) == 0;
    bool fits = index->place > HEADER + NAMES && index->place <= end && index->slots >= FIRST_SLOTS &&
                index->slots <= (end - index->place) / ENTRY;
    return is_ours && fits ? count_entries(file, index, UINT64_MAX) : not_ours();
}

static carom_status point_header_at(FILE *file, const gsd_index *index)
{
    uint8_t bytes[16];
    encode(bytes, index->place, 8);
    encode(bytes + 8, index->slots, 8);
    return write_at(file, HEADER_INDEX, bytes, sizeof bytes);
}

/* Puts a copy of the index at the end of the file, with more slots. */
static carom_status move_index(FILE *file, gsd_index *index, uint64_t slots)
{
    uint8_t link[LINK];
    uint64_t end = 0;
    encode(link, index->place, LINK);
    CHECK(find_end(file, &end));
    CHECK(write_at(file, end, link, LINK));
    CHECK(fill(file, end + LINK, index->place, index->used * ENTRY));
    CHECK(fill(file, end + LINK + index->used * ENTRY, 0, (slots - index->used) * ENTRY));
    index->place = end + LINK;
    index->slots = slots;
    return point_header_at(file, index);
}

carom_status crs_gsd_begin(FILE *file, const char *const *names, size_t count)
{
    uint8_t start[HEADER + NAMES] = {0};
    uint64_t end = 0;
    CHECK(find_end(file, &end));
    CHECK(end == 0 ? CAROM_OK : FAIL(CAROM_INVALID, "a GSD trace must begin in an empty file"));
    encode(start, MAGIC, 8);
    encode(start + HEADER_NAMES, HEADER, 8);
    encode(start + HEADER_NAMES + 8, NAMES / NAME_UNIT, 8);
    encode(start + HEADER_VERSIONS, 1 << 16 | 4, 4); /* of the schema, 1.4 */
    encode(start + HEADER_VERSIONS + 4, 2 << 16, 4); /* of the file layer */
    memcpy(start + HEADER_APPLICATION, APPLICATION, sizeof APPLICATION);
    memcpy(start + HEADER_SCHEMA, "hoomd", sizeof "hoomd");
    for (size_t i = 0, place = HEADER; i < count; place += strlen(names[i++]) + 1) {
        memcpy(start + place, names[i], strlen(names[i]) + 1);
    }
    CHECK(write_at(file, 0, start, sizeof start));
    return move_index(file, &(gsd_index){0}, FIRST_SLOTS);
}

carom_status crs_gsd_count_frames(FILE *file, uint64_t *frames)
{
    gsd_index index;
    CHECK(read_index(file, &index));
    *frames = index.frames;
    return CAROM_OK;
}

/* Writes the values at `*end`, little-endian, and moves that on. */
static carom_status write_values(FILE *file, const gsd_chunk *chunk, uint64_t *end)
{
    const bool is_wide = chunk->type == GSD_UINT64 || chunk->type == GSD_INT64 || chunk->type == GSD_DOUBLE;
    const size_t width = chunk->type == GSD_UINT8 ? 1 : is_wide ? 8 : 4;
    const size_t size = chunk->rows * chunk->columns * width;
    const size_t flip = *(const uint8_t *)&(const uint16_t){1} == 1 ? 0 : width - 1;
    for (size_t done = 0; done < size; done += BLOCK) {
        uint8_t block[BLOCK];
        size_t length = size - done < BLOCK ? size - done : BLOCK;
        for (size_t i = 0; i < length; i++) {
            block[i] = ((const uint8_t *)chunk->values)[done + (i ^ flip)];
        }
        CHECK(write_at(file, *end + done, block, length));
    }
    *end += size;
    return CAROM_OK;
}

carom_status crs_gsd_add_frame(FILE *file, const gsd_chunk *chunks, size_t count)
{
    gsd_index index;
    CHECK(read_index(file, &index));
    CHECK(index.used + MOST_CHUNKS > index.slots ? move_index(file, &index, 2 * index.slots) : CAROM_OK);
    uint8_t entries[MOST_CHUNKS * ENTRY] = {0};
    size_t length = 0;
    uint64_t end = 0;
    CHECK(find_end(file, &end));
    for (size_t name = 0; name < count && name < MOST_CHUNKS; name++) {
        if (chunks[name].values) {
            uint8_t *entry = entries + length;
            encode(entry, index.frames, 8);
            encode(entry + 8, chunks[name].rows, 8);
            encode(entry + ENTRY_PLACE, end, 8);
            encode(entry + 24, chunks[name].columns, 4);
            encode(entry + 28, name, 2);
            encode(entry + 30, chunks[name].type, 1);
            length += ENTRY;
            CHECK(write_values(file, &chunks[name], &end));
        }
    }
    return write_at(file, index.place + index.used * ENTRY, entries, length);
}

carom_status crs_gsd_rewind(FILE *file, uint64_t size)
{
    gsd_index index;
    CHECK(read_index(file, &index));
    while (index.place >= size) {
        CHECK(index.slots > FIRST_SLOTS ? read_number(file, index.place - LINK, &index.place) : not_ours());
        index.slots /= 2;
    }
    CHECK(index.place > HEADER + NAMES && index.slots <= (size - index.place) / ENTRY ? CAROM_OK : not_ours());
    CHECK(count_entries(file, &index, size));
    CHECK(point_header_at(file, &index));
    return fill(file, index.place + index.used * ENTRY, 0, (index.slots - index.used) * ENTRY);
}
