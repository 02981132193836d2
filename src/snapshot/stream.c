/* Turning fields into bytes and back. */
#include "snapshot/stream.h"

#include "base/tuning.h"
#include "math/random.h"

/* Turns a number into one whose bytes in memory are little-endian, and back. */
static inline uint64_t little_endian(uint64_t value)
{
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(value);
#else
    return value;
#endif
}

/* With a constant size, each of these two is one instruction. */
static inline uint64_t load_bytes(const uint8_t *data, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, data, size);
    return little_endian(value);
}

static inline void store_bytes(uint8_t *data, uint64_t value, size_t size)
{
    value = little_endian(value);
    memcpy(data, &value, size);
}

/* Passes over the next bytes of a reader, and gives them. NULL if it is damaged. */
static const uint8_t *take_bytes(stream *io, size_t size)
{
    io->damaged |= size > io->size - io->place;
    if (io->damaged) {
        return NULL;
    }
    io->place += size;
    return io->in + io->place - size;
}

/* The same for a writer. NULL if they do not fit, and are only counted. */
static uint8_t *take_room(stream *io, size_t size)
{
    io->place += size;
    return io->place <= io->size ? io->out + io->place - size : NULL;
}

uint64_t crm_stream_bits(stream *io, uint64_t value, size_t size)
{
    if (is_reading(io)) {
        const uint8_t *in = take_bytes(io, size);
        return in == NULL ? 0 : size == 1 ? *in : size == 4 ? load_bytes(in, 4) : load_bytes(in, 8);
    }
    uint8_t *out = take_room(io, size);
    if (out != NULL && size == 1) {
        *out = (uint8_t)value;
    } else if (out != NULL && size == 4) {
        store_bytes(out, value, 4);
    } else if (out != NULL) {
        store_bytes(out, value, 8);
    }
    return value;
}

uint8_t crm_stream_small(stream *io, unsigned value, unsigned most)
{
    uint8_t small = (uint8_t)crm_stream_bits(io, value, 1);
    io->damaged |= small > most;
    return small > most ? 0 : small;
}

bool crm_stream_flag(stream *io, bool value)
{
    return crm_stream_small(io, value, 1) != 0;
}

size_t crm_stream_count(stream *io, size_t count, size_t least_size)
{
    count = (size_t)crm_stream_bits(io, count, sizeof(uint32_t));
    bool is_too_many = is_reading(io) && count > (io->size - io->place) / least_size;
    io->damaged |= is_too_many;
    return is_too_many ? 0 : count;
}

const char *crm_stream_name(stream *io, const char *name, char *buffer)
{
    const char *written = is_reading(io) ? NULL : name;
    size_t length = crm_stream_small(io, written != NULL ? (unsigned)strlen(written) : 0, CAROM_MAX_NAME);
    for (size_t i = 0; i < length; i++) {
        buffer[i] = (char)crm_stream_bits(io, written != NULL ? (uint8_t)written[i] : 0, 1);
    }
    buffer[length] = '\0';
    return length > 0 ? buffer : NULL;
}

static void write_fields(uint8_t *out, size_t width, void *const *fields, size_t count)
{
    for (size_t i = 0; i < count; i++, out += width) {
        if (width == 8) {
            uint64_t bits = 0;
            memcpy(&bits, fields[i], sizeof bits);
            store_bytes(out, bits, sizeof bits);
        } else if (width == 4) {
            uint32_t bits = 0;
            memcpy(&bits, fields[i], sizeof bits);
            store_bytes(out, bits, sizeof bits);
        } else {
            *out = *(const bool *)fields[i];
        }
    }
}

/* With no `in` they become zero. False if one makes no sense. */
static bool read_fields(const uint8_t *in, field_kind kind, size_t width, void *const *fields, size_t count)
{
    static const uint8_t ZEROS[8];
    bool is_sound = true;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bytes = in != NULL && is_sound ? in + i * width : ZEROS;
        if (width == 8) {
            uint64_t bits = load_bytes(bytes, sizeof bits);
            memcpy(fields[i], &bits, sizeof bits);
            is_sound &= kind != FIELD_FINITE || fabs(*(double *)fields[i]) < SNAPSHOT_LARGEST_NUMBER;
        } else if (width == 4) {
            uint32_t bits = (uint32_t)load_bytes(bytes, sizeof bits);
            memcpy(fields[i], &bits, sizeof bits);
            is_sound &= kind != FIELD_FLOAT || isfinite(*(float *)fields[i]);
        } else {
            *(bool *)fields[i] = *bytes == 1;
            is_sound &= *bytes <= 1;
        }
    }
    return is_sound;
}

void crm_stream_fields(stream *io, field_kind kind, void *const *fields, size_t count)
{
    size_t width = kind == FIELD_BOOL ? 1 : kind == FIELD_32 || kind == FIELD_FLOAT ? 4 : 8;
    if (is_reading(io)) {
        bool is_sound = read_fields(take_bytes(io, width * count), kind, width, fields, count);
        io->damaged |= !is_sound;
        return;
    }
    uint8_t *out = take_room(io, width * count);
    if (out != NULL) {
        write_fields(out, width, fields, count);
    }
}

carom_status crm_stream_check(const stream *io, bool holds, const char *what)
{
    return is_reading(io) && (io->damaged || !holds) ? crm_fail(CAROM_BAD_DATA, "%s make no sense", what) : CAROM_OK;
}

uint64_t crm_snapshot_checksum(const uint8_t *data, size_t size)
{
    uint64_t sum = size;
    size_t place = 0;
    for (; place + 8 <= size; place += 8) {
        sum = mix_bits(sum) + load_bytes(data + place, 8);
    }
    return mix_bits(mix_bits(sum) + load_bytes(data + place, size - place));
}
