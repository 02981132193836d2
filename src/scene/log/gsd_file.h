/* The file layer of GSD, version 2.0: frames of named arrays, with an index that says where each lies.
 *
 * All that a call needs is read back from the file, so a trace can be taken up again at any time. Data is written
 * before the index names it, which leaves a file that can be read however the writer ends. */
#ifndef CAROM_SCENE_GSD_FILE_H
#define CAROM_SCENE_GSD_FILE_H

#include <carom/types.h>

#include <stdio.h>

typedef enum gsd_type {
    GSD_UINT8 = 1,
    GSD_UINT32 = 3,
    GSD_UINT64 = 4,
    GSD_INT32 = 7,
    GSD_INT64 = 8,
    GSD_FLOAT = 9,
    GSD_DOUBLE = 10,
} gsd_type;

typedef struct gsd_chunk {
    gsd_type type;
    size_t rows;
    uint32_t columns;
    const void *values; /* in the machine's own byte order; NULL leaves the chunk out */
} gsd_chunk;

/* Begins an empty file of the schema "hoomd". */
carom_status crs_gsd_begin(FILE *file, const char *const *names, size_t count);

carom_status crs_gsd_count_frames(FILE *file, uint64_t *frames);

/* Adds a frame, with a chunk for each name of the file, in their order. */
carom_status crs_gsd_add_frame(FILE *file, const gsd_chunk *chunks, size_t count);

/* Takes out of the index all that lies past `size`. */
carom_status crs_gsd_rewind(FILE *file, uint64_t size);

#endif
