/* A module has no files, and so asks nothing of WASI. These take the place of the calls that need them. */
#include "scene/common/failure.h"
#include "scene/table/ball_table.h"

#include <stdio.h>

carom_status crs_read_ball_table(ball_batch *batch, const char *encoding, const carom_world *world, scene_info *info)
{
    (void)batch;
    (void)encoding;
    (void)world;
    (void)info;
    return FAIL(CAROM_IO_ERROR, "cannot read: there are no files in WebAssembly");
}

size_t fwrite(const void *restrict data, size_t size, size_t count, FILE *restrict file)
{
    (void)data;
    (void)size;
    (void)count;
    (void)file;
    return 0;
}
