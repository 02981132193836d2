/* The input is a snapshot, whose size and checksum are put right so that the reader gets to its values. */
#include "harness.h"

#include "snapshot/stream.h"

#include <stdlib.h>
#include <string.h>

static void store(uint8_t *place, uint64_t value)
{
    for (size_t i = 0; i < sizeof value; i++) {
        place[i] = (uint8_t)(value >> 8 * i);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < SNAPSHOT_HEADER + SNAPSHOT_CHECKSUM) {
        return 0;
    }
    uint8_t *bytes = malloc(size);
    REQUIRE(bytes);
    memcpy(bytes, data, size);
    store(bytes + SNAPSHOT_HEADER - sizeof(uint64_t), size);
    store(bytes + size - SNAPSHOT_CHECKSUM, crm_snapshot_checksum(bytes, size - SNAPSHOT_CHECKSUM));
    carom_world *world = NULL;
    if (carom_create_world_from_snapshot(bytes, size, small_load().host, &world) == CAROM_OK) {
        exercise(world, false);
    }
    free(bytes);
    return 0;
}
