/* Turning fields into bytes and back. */
#include "snapshot/stream.h"

#include "base/tuning.h"
#include "math/random.h"

static uint64_t load_bytes(const uint8_t *data, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint64_t)data[i] << (8 * i);
    }
    return value;
}

uint64_t crm_stream_bits(stream *io, uint64_t value, size_t size)
{
    if (is_reading(io)) {
        io->damaged |= size > io->size - io->place;
        if (io->damaged) {
            return 0;
        }
        value = load_bytes(io->in + io->place, size);
    }
    uint8_t *out = io->out != NULL ? io->out + io->place : NULL;
    for (size_t i = 0; out != NULL && i < size; i++) {
        out[i] = (uint8_t)(value >> (8 * i));
    }
    io->place += size;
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

void crm_stream_fields(stream *io, field_kind kind, void *const *fields, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (kind == FIELD_BOOL) {
            STREAM_SMALL(io, *(bool *)fields[i], 1);
        } else if (kind == FIELD_32 || kind == FIELD_FLOAT) {
            uint32_t bits = 0;
            memcpy(&bits, fields[i], sizeof bits);
            bits = (uint32_t)crm_stream_bits(io, bits, sizeof bits);
            if (is_reading(io)) {
                memcpy(fields[i], &bits, sizeof bits);
                io->damaged |= kind == FIELD_FLOAT && !isfinite(*(float *)fields[i]);
            }
        } else {
            uint64_t bits = 0;
            memcpy(&bits, fields[i], sizeof bits);
            bits = crm_stream_bits(io, bits, sizeof bits);
            if (is_reading(io)) {
                memcpy(fields[i], &bits, sizeof bits);
                io->damaged |= kind == FIELD_FINITE && !(fabs(*(double *)fields[i]) < SNAPSHOT_LARGEST_NUMBER);
            }
        }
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
