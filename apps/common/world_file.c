#include "common/world_file.h"

#include <carom/snapshot.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool fail(const output_file *file, const char *doing, const char *cause)
{
    char message[2048];
    snprintf(message, sizeof message, "%.1000s: %s%s", file->path, doing, cause);
    carom_set_error_message(message);
    return false;
}

static bool write_snapshot(const output_file *file, const carom_world *world)
{
    size_t size = carom_snapshot_size(world);
    void *bytes = malloc(size);
    bool fine = true;
    if (bytes && carom_write_snapshot(world, bytes, size, &size) != CAROM_OK) {
        fine = fail(file, "", carom_error_message());
    } else if (!bytes || fwrite(bytes, 1, size, file->stream) != size) {
        fine = fail(file, "cannot write: ", strerror(errno));
    }
    free(bytes);
    return fine;
}

bool write_world(const output_file *file, const carom_world *world, const carom_scene_info *info)
{
    if (has_extension(file->path, ".carom")) {
        return write_snapshot(file, world);
    }
    return carom_write_scene(world, info, file->stream) == CAROM_OK || fail(file, "", carom_error_message());
}
