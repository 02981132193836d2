#include "scene/log/write_gsd.h"

#include "scene/common/ball_columns.h"
#include "scene/common/failure.h"
#include "scene/log/gsd_file.h"

#include <carom/world.h>

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    STEP,
    DIMENSIONS,
    BOX,
    COUNT,
    POSITION,
    VELOCITY,
    DIAMETER,
    MASS,
    IMAGE,
    ID,
    TIME,
    CHUNK_COUNT
};

static const char *const NAMES[CHUNK_COUNT] = {
    [STEP] = "configuration/step",
    [DIMENSIONS] = "configuration/dimensions",
    [BOX] = "configuration/box",
    [COUNT] = "particles/N",
    [POSITION] = "particles/position",
    [VELOCITY] = "particles/velocity",
    [DIAMETER] = "particles/diameter",
    [MASS] = "particles/mass",
    [IMAGE] = "particles/image",
    [ID] = "log/particles/id",
    [TIME] = "log/time",
};

/* GSD's box has its centre at the origin. */
typedef struct cell {
    carom_vec2 center, size;
} cell;

carom_status crs_write_gsd_header(FILE *file)
{
    return crs_gsd_begin(file, NAMES, CHUNK_COUNT);
}

/* On an open plane the balls keep their coordinates, in a box that holds them all. */
static cell cell_of(const carom_world_def *settings, const carom_ball_arrays *balls)
{
    const carom_vec2 min = settings->bounds_min;
    const carom_vec2 max = settings->bounds_max;
    if (settings->bounds != CAROM_BOUNDS_OPEN) {
        return (cell){{(min.x + max.x) / 2, (min.y + max.y) / 2}, {max.x - min.x, max.y - min.y}};
    }
    double side = balls->capacity > 0 ? 0 : 1;
    for (size_t i = 0; i < balls->capacity; i++) {
        side = fmax(side, 2 * (fmax(fabs(balls->positions[i].x), fabs(balls->positions[i].y)) + balls->radii[i]));
    }
    return (cell){{0, 0}, {side, side}};
}

static float narrow(double value)
{
    return (float)fmax(-FLT_MAX, fmin(value, FLT_MAX));
}

/* Rounding must not put a ball on the far edge, which readers take to be outside. */
static float inside(double coordinate, double side)
{
    float half = narrow(side) / 2;
    return fmaxf(-half, fminf(narrow(coordinate), nextafterf(half, 0)));
}

static int32_t image_of(double unwrapped, double wrapped, double side)
{
    return (int32_t)fmax(INT32_MIN, fmin(round((unwrapped - wrapped) / side), INT32_MAX));
}

/* `floats` has room for eight a ball, and `images` for three. */
static carom_status write_frame(FILE *file, const carom_world_def *settings, const carom_ball_arrays *balls,
                                float *floats, int32_t *images)
{
    const size_t count = balls->capacity;
    const cell box = cell_of(settings, balls);
    const carom_vec2 *unwrapped = settings->bounds == CAROM_BOUNDS_PERIODIC ? balls->unwrapped_positions : NULL;
    float *positions = floats;
    float *velocities = floats + 3 * count;
    float *diameters = floats + 6 * count;
    float *masses = floats + 7 * count;
    for (size_t i = 0; i < count; i++) {
        const carom_vec2 place = balls->positions[i];
        positions[3 * i] = inside(place.x - box.center.x, box.size.x);
        positions[3 * i + 1] = inside(place.y - box.center.y, box.size.y);
        velocities[3 * i] = narrow(balls->velocities[i].x);
        velocities[3 * i + 1] = narrow(balls->velocities[i].y);
        diameters[i] = narrow(2 * balls->radii[i]);
        masses[i] = narrow(balls->masses[i]);
        if (unwrapped) {
            images[3 * i] = image_of(unwrapped[i].x, place.x, box.size.x);
            images[3 * i + 1] = image_of(unwrapped[i].y, place.y, box.size.y);
        }
    }
    uint64_t frame = 0;
    CHECK(crs_gsd_count_frames(file, &frame));
    const gsd_chunk chunks[CHUNK_COUNT] = {
        [STEP] = {GSD_UINT64, 1, 1, &frame},
        [DIMENSIONS] = {GSD_UINT8, 1, 1, &(const uint8_t){2}},
        [BOX] = {GSD_FLOAT, 6, 1, (const float[6]){narrow(box.size.x), narrow(box.size.y)}},
        [COUNT] = {GSD_UINT32, 1, 1, &(const uint32_t){(uint32_t)count}},
        [POSITION] = {GSD_FLOAT, count, 3, positions},
        [VELOCITY] = {GSD_FLOAT, count, 3, velocities},
        [DIAMETER] = {GSD_FLOAT, count, 1, diameters},
        [MASS] = {GSD_FLOAT, count, 1, masses},
        [IMAGE] = {GSD_INT32, count, 3, unwrapped ? images : NULL},
        [ID] = {GSD_INT64, count, 1, balls->ids},
        [TIME] = {GSD_DOUBLE, 1, 1, &settings->time},
    };
    return crs_gsd_add_frame(file, chunks, CHUNK_COUNT);
}

carom_status crs_write_gsd_frame(const carom_world *world, FILE *file)
{
    carom_world_def settings;
    carom_ball_arrays balls;
    CHECK(carom_get_world(world, &settings));
    carom_status status = crs_read_columns(world, &balls);
    float *floats = calloc(balls.capacity + 1, 8 * sizeof *floats);
    int32_t *images = calloc(balls.capacity + 1, 3 * sizeof *images);
    if (status == CAROM_OK) {
        status = floats && images ? write_frame(file, &settings, &balls, floats, images) : OUT_OF_MEMORY();
    }
    free(floats);
    free(images);
    crs_free_columns(&balls);
    return status;
}
