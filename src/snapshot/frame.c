/* The public calls on snapshots, and the header and the checksum that frame one. */
#include "detect/nearby.h"
#include "snapshot/stream.h"
#include "state/check.h"

#include <carom/snapshot.h>

#include <inttypes.h>

/* As in PNG, the odd bytes show a file that was mangled as text. */
static const uint8_t MAGIC[8] = {0x89, 'c', 'a', 'r', 'o', 'm', '\r', '\n'};

/* The header past the magic. Returns the size of the whole snapshot. Any revision of the physics may be read. */
static uint64_t stream_header(stream *io, uint64_t size)
{
    STREAM_U32S(io, &io->format, &(uint32_t){(uint32_t)carom_physics_revision()});
    return crm_stream_bits(io, size, sizeof size);
}

/* Writes as much as fits of what lies between the header and the checksum. Returns the size of the whole snapshot. */
static size_t write_world(const carom_world *world, uint8_t *out, size_t capacity)
{
    stream io = {.out = out,
                 .place = SNAPSHOT_HEADER,
                 .size = capacity,
                 .format = SNAPSHOT_FORMAT,
                 .world = (carom_world *)world};
    crm_stream_world(&io, world->settings);
    return io.place + SNAPSHOT_CHECKSUM;
}

size_t carom_snapshot_size(const carom_world *world)
{
    return world != NULL ? write_world(world, NULL, 0) : 0;
}

carom_status carom_write_snapshot(const carom_world *world, void *buffer, size_t capacity, size_t *size)
{
    REQUIRE(world);
    REQUIRE(buffer);
    size_t needed = write_world(world, buffer, capacity);
    if (capacity < needed) {
        return crm_fail(CAROM_INVALID, "capacity is %zu, but the snapshot takes %zu bytes", capacity, needed);
    }
    memcpy(buffer, MAGIC, sizeof MAGIC);
    stream frame = {.out = buffer, .place = sizeof MAGIC, .size = needed, .format = SNAPSHOT_FORMAT};
    stream_header(&frame, needed);
    frame.place = needed - SNAPSHOT_CHECKSUM;
    crm_stream_bits(&frame, crm_snapshot_checksum(buffer, frame.place), SNAPSHOT_CHECKSUM);
    SET_OUTPUT(size, needed);
    return CAROM_OK;
}

bool carom_is_snapshot(const void *data, size_t size)
{
    size_t telling = sizeof MAGIC - 2; /* without the line ends, which a transfer as text may have changed */
    return data != NULL && size >= telling && memcmp(data, MAGIC, telling) == 0;
}

/* Checks the frame, and sets `io` to read what is inside it. */
static carom_status open_frame(stream *io, const uint8_t *data, size_t size)
{
    if (!carom_is_snapshot(data, size)) {
        return crm_fail(CAROM_BAD_DATA, "this is not a carom snapshot");
    }
    if (size < SNAPSHOT_HEADER + SNAPSHOT_CHECKSUM) {
        return crm_fail(CAROM_BAD_DATA, "the snapshot is damaged: it is cut short after %zu bytes", size);
    }
    *io = (stream){.in = data, .place = sizeof MAGIC, .size = size - SNAPSHOT_CHECKSUM};
    uint64_t stated_size = stream_header(io, 0);
    if (stated_size != size) {
        return crm_fail(CAROM_BAD_DATA, "the snapshot is damaged: it %s, with %zu bytes for %" PRIu64,
                        size < stated_size ? "is cut short" : "is too long", size, stated_size);
    }
    stream tail = {.in = data, .place = io->size, .size = size};
    if (crm_stream_bits(&tail, 0, SNAPSHOT_CHECKSUM) != crm_snapshot_checksum(data, io->size)) {
        return crm_fail(CAROM_BAD_DATA, "the snapshot is damaged: its checksum does not match");
    }
    if (io->format < 1 || io->format > SNAPSHOT_FORMAT) {
        return crm_fail(CAROM_BAD_DATA,
                        "the snapshot has format version %" PRIu32
                        ", and this release reads up to %d: it needs a later carom",
                        io->format, SNAPSHOT_FORMAT);
    }
    return CAROM_OK;
}

carom_status carom_create_world_from_snapshot(const void *data, size_t size, const carom_world_def *host,
                                              carom_world **world)
{
    REQUIRE(world);
    *world = NULL;
    REQUIRE(data);
    carom_world_def settings = host != NULL ? *host : carom_world_defaults();
    settings.time = 0;
    TRY(crm_check_world_def(&settings));
    stream io = {0};
    TRY(open_frame(&io, data, size));
    carom_status status = crm_stream_world(&io, settings);
    if (io.world != NULL) {
        ARRAY_FREE(&io.world->heap, io.points);
    }
    if (status != CAROM_OK || io.world == NULL) {
        carom_destroy_world(io.world);
        return status == CAROM_NO_MEMORY
                   ? status
                   : crm_fail(CAROM_BAD_DATA, "the snapshot is damaged: %s", carom_error_message());
    }
    index_for_queries(io.world);
    *world = io.world;
    return CAROM_OK;
}

carom_status carom_restore_snapshot(carom_world *world, const void *data, size_t size)
{
    REQUIRE(world);
    carom_world *restored = NULL;
    carom_status status = carom_create_world_from_snapshot(data, size, &world->settings, &restored);
    if (restored != NULL) {
        /* The new world has no calendar yet, so nothing points into it. */
        carom_world old = *world;
        *world = *restored;
        *restored = old;
        carom_destroy_world(restored);
    }
    return status;
}
